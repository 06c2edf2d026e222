#!/bin/sh
# Checks that includes point one way, as docs/architecture.md lays out.
# Usage: check_includes.sh [FOLDER]    The folder is src by default.
set -eu
cd "${1:-src}"

# Each folder, and all that it may include besides itself and the C library's and POSIX's headers.
allowed='
geometry
layout   geometry
world    geometry
bindings geometry layout world boxwood.h embedded.h lua
runtime  geometry layout world bindings boxwood.h embedded.h jansson expat zlib zstd
render   boxwood.h cairo
host     render boxwood.h embedded.h cairo SDL
'

# Prints FILE LINE MARK HEADER for each include, where MARK is the " or < that opens the name.
includes() {
    find . -name '*.[ch]' -exec grep -Hn '^ *# *include' {} + |
        sed -E 's/^\.\/([^:]*):([0-9]*):[^"<]*(["<])([^">]*).*/\1 \2 \3 \4/'
}

includes | ALLOWED=$allowed awk '
    function first_part(path) {
        sub(/\/.*/, "", path)
        return path
    }
    function library_of(header) {
        if (header ~ /(^|\/)(lua|lauxlib)/)
            return "lua"
        return match(header, /jansson|expat|zlib|zstd|cairo|SDL/) ? substr(header, RSTART, RLENGTH) : ""
    }
    BEGIN {
        for (row = split(ENVIRON["ALLOWED"], rows, "\n"); row > 0; row--)
            for (word = split(rows[row], words, " "); word > 0; word--)
                may[words[1], words[word]] = is_folder[words[word]] = 1
    }
    {
        folder = first_part($1)
        target = $3 == "\"" ? first_part($4) : library_of($4)
        if (target == "" && first_part($4) in is_folder)
            target = first_part($4)
        if (target != "" && (!((folder, target) in may) || $4 ~ /\.\./)) {
            printf "%s:%d: %s may not include %s\n", $1, $2, folder, $4 > "/dev/stderr"
            failed = 1
        }
    }
    END { exit failed }'

# tsort names the headers of any loop.
if includes | awk '$3 == "\"" { print $1, $4 }' | tsort 2>&1 >/dev/null | grep . >&2; then
    echo 'These headers include each other.' >&2
    exit 1
fi
