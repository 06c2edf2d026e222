#!/bin/sh
# Prints C that holds files, for compiling them in:   sh tools/embed.sh NAME PREFIX FILE...
#
# It defines `const bw_embedded_file NAME[]` (see src/embedded.h). Each file's name is its path
# without PREFIX.
set -eu

name=$1
prefix=$2
shift 2

echo '#include "embedded.h"'
number=0
for file in "$@"; do
    number=$((number + 1))
    bytes=$(od -An -v -tu1 "$file")
    echo "static const unsigned char file_$number[] = {"
    echo "$bytes" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
done

echo "const bw_embedded_file $name[] = {"
number=0
for file in "$@"; do
    number=$((number + 1))
    echo "{\"${file#"$prefix"}\", (const char *)file_$number, sizeof file_$number - 1},"
done
echo '{NULL, NULL, 0}};'
