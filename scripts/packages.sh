#!/usr/bin/env bash
# Usage: packages.sh check|install GROUP...
# Names, or installs with apt-get, the Debian packages that the groups in packages.txt lack.
set -euo pipefail
action=$1
shift

is_present() {
    case $1 in
    *.h) echo "#include <$1>" | "${CC:-cc}" -E -x c - >/dev/null 2>&1 ;;
    deb) dpkg-query -W -f '${Status}' "$2" 2>/dev/null | grep -q 'ok installed' ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

missing=()
while read -r group package evidence; do
    if [[ " $* " == *" $group "* ]] && ! is_present "$evidence" "$package"; then
        missing+=("$package")
    fi
done <"$(dirname "$0")/packages.txt"
((${#missing[@]} > 0)) || exit 0

if [[ $action == check ]] || ! command -v apt-get >/dev/null; then
    echo "Missing packages, by their Debian names: ${missing[*]}" >&2
    echo "On Debian or Ubuntu: sudo apt-get install ${missing[*]}" >&2
    exit 1
fi

as_root=()
((EUID == 0)) || as_root=(sudo)
echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
