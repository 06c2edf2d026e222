#!/bin/sh
# Prints the template of an exported page, to which `boxwood export` appends a game.
# Usage: make_page.sh STEM LUA EXPAT JANSSON ZLIB ZSTD
# STEM.js and STEM.wasm are emscripten's output, and the rest are the folders of those sources.
set -eu

emscripten=$(em-config EMSCRIPTEN_ROOT)

heading() {
    printf '\n==== %s ====\n\n' "$1"
}

cat src/host/web/page.html
echo '<script id="licences" type="text/plain">'
echo "This page holds Boxwood and the libraries below. The game's own files are not covered here."
heading Boxwood && cat LICENSE
heading Lua && sed -n '/^\* Copyright (C)/,/^\*\*\*\*/s/^\*\( \|$\)//p' "$2/src/lua.h" | grep -A 99 Copyright
heading Expat && cat "$3/COPYING"
heading Jansson && cat "$4/LICENSE"
heading zlib && cat "$5/LICENSE"
heading Zstandard && cat "$6/LICENSE"
heading musl && cat "$emscripten/system/lib/libc/musl/COPYRIGHT"
heading Emscripten
if [ -f "$emscripten/LICENSE" ]; then
    cat "$emscripten/LICENSE"
else # Debian keeps the holder and the terms in one file with those of much else
    echo 'Copyright The Emscripten Authors'
    sed -n '/^License: Expat$/,/^$/H;/^$/{x;/Permission is hereby/{s/\n \.\?/\n/g;p;q};s/.*//;x}' \
        /usr/share/doc/emscripten/copyright | grep -A 99 Permission
fi
echo '</script>'

printf '<script id="wasm" type="text/plain">'
gzip -9 -n <"$1.wasm" | base64 | tr -d '\n'
echo '</script>'
echo '<script>'
esbuild --minify <"$1.js"
echo '</script>'
# A module runs once the whole page has been read, and so finds the game that follows it.
echo '<script type="module">'
esbuild --bundle --format=esm --minify src/host/web/main.js
echo '</script>'
