#!/bin/sh
# Checks that includes point one way, as docs/architecture.md lays out.
# Usage: check_includes.sh [FOLDER]    The folder is src by default.
set -eu
cd "${1:-src}"

# Each folder, and all that it may include besides itself, base and the standard headers.
# "system" stands for every other header, and for the feature-test macros.
allowed='
base     boxwood.h
platform system
layout   geometry world
world    geometry
scene    geometry world boxwood.h
picture  geometry world boxwood.h scene
bindings geometry layout world boxwood.h embedded.h lua
looks    geometry boxwood.h lua scene bindings zlib
formats  geometry layout world boxwood.h embedded.h lua scene picture bindings looks platform jansson expat zlib zstd
runtime  geometry layout world boxwood.h embedded.h lua scene picture bindings looks platform jansson expat zlib zstd formats
render   boxwood.h platform cairo pango png turbojpeg
host     boxwood.h platform cairo render embedded.h SDL jansson zlib
testing  boxwood.h platform lua bindings looks formats runtime host
'
standard='assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal
stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn string tgmath threads time
uchar wchar wctype'

# Prints FILE LINE MARK NAME for each include, where MARK is the " or < that opens the name, and for
# each feature-test macro, where it is #.
includes() {
    find . -name '*.[ch]' -exec grep -HnE '^ *# *(include|define +_[A-Z_]+_SOURCE)' {} + |
        sed -E 's/^\.\/([^:]*):([0-9]*): *# */\1 \2 /
                s/ include *(["<])([^">]*).*/ \1 \2/
                s/ define +([A-Z_]*).*/ # \1/' | LC_ALL=C sort -k1,1 -k2,2n
}

check_layers() {
    includes | ALLOWED=$allowed STANDARD=$standard awk '
    function first_part(path) {
        sub(/\/.*/, "", path)
        return path
    }
    function source_of(header) {
        if (header in is_standard || header ~ /^([a-z0-9]*intrin|arm_neon)\.h$/)
            return "base"
        if (header ~ /(^|\/)(lua|lauxlib)/)
            return "lua"
        if (match(header, /jansson|expat|zlib|zstd|pango|cairo|png|turbojpeg|SDL/))
            return substr(header, RSTART, RLENGTH)
        return first_part(header) in is_named ? first_part(header) : "system"
    }
    BEGIN {
        for (row = split(ENVIRON["ALLOWED"], rows, "\n"); row > 0; row--)
            for (word = split(rows[row], words, " "); word > 0; word--)
                may[words[1], words[word]] = is_named[words[word]] = 1
        for (word = split(ENVIRON["STANDARD"], words); word > 0; word--)
            is_standard[words[word] ".h"] = 1
    }
    {
        folder = first_part($1)
        target = $3 == "\"" ? first_part($4) : source_of($4)
        if ($4 ~ /\.\./ || !(target == "base" || target == folder || (folder, target) in may))
            printf "%s:%d: %s may not %s %s\n", $1, $2, folder, $3 == "#" ? "define" : "include", $4
    }'
}

# An include joins the two entries of the deepest folder that holds both files. An entry is a
# subfolder with all under it, or the files of that folder itself, written FOLDER/*.
check_folder_circles() {
    includes | awk '
    function entry(parts, count, depth,    name, i) {
        for (i = 1; i < depth; i++)
            name = name parts[i] "/"
        return name (depth < count ? parts[depth] "/" : "*")
    }
    function visit(node, depth,    i, next_node, step) {
        path[depth] = node
        on_path[node] = depth
        for (i = 1; i <= degree[node]; i++) {
            next_node = path[depth + 1] = edge[node, i]
            if (!(next_node in on_path)) {
                visit(next_node, depth + 1)
            } else if (on_path[next_node]) {
                print "These includes form a circle of folders:"
                for (step = on_path[next_node]; step <= depth; step++)
                    print "  " reason[path[step], path[step + 1]]
            }
        }
        on_path[node] = 0
    }
    $3 == "\"" {
        from_count = split($1, from_parts, "/")
        to_count = split($4, to_parts, "/")
        for (level = 1; level < from_count && level < to_count; level++)
            if (from_parts[level] != to_parts[level])
                break
        from = entry(from_parts, from_count, level)
        to = entry(to_parts, to_count, level)
        if (from != to && !((from, to) in reason)) {
            reason[from, to] = $1 ":" $2 ": " $4
            edge[from, ++degree[from]] = to
            starts[++start_count] = from
        }
    }
    END {
        for (start = 1; start <= start_count; start++)
            if (!(starts[start] in on_path))
                visit(starts[start], 1)
    }'
}

# tsort names the headers of any loop.
check_header_circles() {
    if includes | awk '$3 == "\"" { print $1, $4 }' | tsort 2>&1 >/dev/null | grep .; then
        echo 'These headers include each other.'
    fi
}

faults=$(check_layers && check_folder_circles && check_header_circles)
if [ -n "$faults" ]; then
    printf '%s\n' "$faults" >&2
    exit 1
fi
