#!/bin/sh
# Installs Boxwood from an archive and from a git URL, deletes those sources, and uses what is left.
# Usage, from the top of the sources: check_install.sh ARCHIVE
set -eu

: "${CC:=cc}" "${LUA:=lua5.4}" "${PKG_CONFIG:=pkg-config}"
root=$PWD
archive=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
# The caller's settings must neither steer these builds nor lead Lua to another copy.
unset MAKEFLAGS MFLAGS MAKELEVEL BUILD DESTDIR LIBDIR LUA_MODULE_DIR LUA_VERSION
unset LUA_CPATH_5_4 LUA_PATH_5_4 LUA_INIT LUA_INIT_5_4

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

quietly() {
    "$@" >"$work/log" 2>&1 || fail "$(cat "$work/log")" "Failed: $*"
}

# expect TEXT COMMAND... runs the command, which must print TEXT.
expect() {
    text=$1
    shift
    quietly "$@"
    grep -qF -- "$text" "$work/log" || fail "$(cat "$work/log")" "Expected '$text' from: $*"
}

unpack() {
    mkdir "$work/sources"
    tar -xzf "$archive" -C "$work/sources" --strip-components=1
}

# expect_exports PATTERN NM_ARGUMENT... holds a library to the matching names of boxwood.h, and of
# the header $also_declared.
expect_exports() {
    sed -n 's/^BOXWOOD_API [^(]*[ *]\([a-z_0-9]*\)(.*/\1/p' \
        "$root/src/boxwood.h" ${also_declared:+"$also_declared"} | grep -E "$1" | sort >"$work/declared"
    shift
    nm --defined-only "$@" | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort >"$work/exported"
    [ -s "$work/declared" ] || fail "Found no public names in boxwood.h"
    quietly diff "$work/declared" "$work/exported"
}

# check_module LUA FOLDER
check_module() {
    expect 'right 12, stopped at 15' env LUA_PATH= LUA_CPATH="$2/?.so" "$1" -e '
        local box = require("boxwood").Box(0, 0, 4, 4):union(require("boxwood").Box(8, 0, 4, 4))
        local world = require("boxwood.bump").newWorld()
        world:add("wall", 20, 0, 5, 5)
        world:add("player", 0, 0, 5, 5)
        print(("right %g, stopped at %g"):format(box.right, (world:move("player", 50, 0))))'
    (
        also_declared=$root/src/testing/module.h
        expect_exports '^luaopen_|^boxwood_version$' -D "$2/boxwood.so"
    )
}

check_host() {
    quietly "$prefix/bin/boxwood" new game
    quietly "$prefix/bin/boxwood" run game --frames 2 -o game.svg -o game.png
    expect '<svg' cat game.svg
    expect PNG head -c 4 game.png
    (cd game && expect '2 successes / 0 failures / 0 errors' env -u LUA_CPATH busted -o plainTerminal)
    expect 'memory-limit' cat "$prefix/share/bash-completion/completions/boxwood"
}

check_libraries() {
    cp "$root/scripts/embedding/game.c" "$root/scripts/embedding/game.lua" .
    search=$prefix/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    shared=$(PKG_CONFIG_PATH=$search $PKG_CONFIG --cflags --libs boxwood)
    static=$(PKG_CONFIG_PATH=$search $PKG_CONFIG --cflags --libs --static boxwood)
    # shellcheck disable=SC2086 # Each holds several words.
    {
        quietly $CC game.c $shared -o shared
        quietly $CC -static game.c $static -o static
    }
    expect 'NEEDED' sh -c 'objdump -p shared | grep libboxwood'
    expect 'marks to paint' env LD_LIBRARY_PATH="$prefix/lib" ./shared game.lua
    expect 'marks to paint' ./static game.lua
    expect_exports . -D "$prefix/lib/libboxwood.so"
    expect_exports . -g "$prefix/lib/libboxwood.a"
}

# Installs $work/sources into a new prefix of the name $1, and checks it.
check_install() {
    prefix=$work/$1
    quietly make -C "$work/sources" -j"$(getconf _NPROCESSORS_ONLN)" install CFLAGS=-O0 PREFIX="$prefix"
    rm -rf "$work/sources"
    mkdir "$work/$1-user"
    cd "$work/$1-user"
    check_host
    check_module "$LUA" "$prefix/lib/lua/5.4"
    check_libraries
    quietly make -C "$root" uninstall PREFIX="$prefix"
    left=$(find "$prefix" ! -type d)
    [ -z "$left" ] || fail "make uninstall left:" "$left"
}

# install_rock VERSION SETTING...
install_rock() {
    version=$1
    shift
    cd "$work/sources"
    quietly luarocks --lua-version "$version" --tree "$work/rocks" make CFLAGS=-O0 "$@"
    cd "$work"
}

echo '  install from the archive'
unpack
check_install archive

if [ -e "$root/.git" ]; then
    echo '  install the last commit from a git URL'
    quietly git clone "file://$root" "$work/sources"
    check_install clone
else
    echo '  skip the git URL: these sources are not a repository'
fi

# One folder serves both, as the second build must not reuse what the first one made.
echo '  install the rock for Lua 5.4 and LuaJIT'
unpack
install_rock 5.4
install_rock 5.1 LUA_INCDIR="$($PKG_CONFIG --variable=includedir luajit)"
rm -rf "$work/sources"
check_module "$LUA" "$work/rocks/lib/lua/5.4"
check_module luajit "$work/rocks/lib/lua/5.1"
expect 'needs all of Boxwood' env LUA_CPATH="$work/rocks/lib/lua/5.4/?.so" "$LUA" \
    -e 'print(pcall(require, "boxwood.scene"))'
expect 'needs Lua 5.4' env LUA_CPATH="$work/rocks/lib/lua/5.1/?.so" luajit \
    -e 'print(pcall(require, "boxwood.scene"))'
echo 'Every installation works.'
