#!/bin/sh
# Usage: embed.sh SYMBOL FILE...
# Prints C that defines `const Library SYMBOL` with the bytes of each file under its path.
set -eu
symbol=$1
shift
echo '#include "read/read.h"'
index=0
for file; do
    echo "static const char file_${index}[] = {"
    od -An -v -to1 "$file" | sed "s/ \([0-7]*\)/'\\\\\1',/g"
    echo '0};'
    index=$((index + 1))
done
echo 'static const Source sources[] = {'
index=0
for file; do
    echo "{\"$file\", {file_$index, sizeof file_$index - 1}, 0},"
    index=$((index + 1))
done
echo '{0}};'
echo "const Library $symbol = {sources, $#};"
