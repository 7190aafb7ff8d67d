#!/bin/sh
# Usage: register.sh HEADER TYPE PREFIX FILE...
# Prints C that lists, in an array named PREFIXs, the object PREFIX_name of each file name.c.
set -eu
header=$1 type=$2 prefix=$3
shift 3
echo "#include \"$header\""
for file; do
    echo "extern const $type ${prefix}_$(basename "$file" .c);"
done
echo "const $type *const ${prefix}s[] = {"
for file; do
    echo "    &${prefix}_$(basename "$file" .c),"
done
echo '    NULL};'
