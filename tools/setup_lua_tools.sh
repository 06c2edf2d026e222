#!/bin/sh
# Installs StyLua and the Lua language server from conda-forge, unless they are on PATH.
# Usage: setup_lua_tools.sh FOLDER
set -eu

PATH=$PATH:$1/bin
command -v stylua >/dev/null && command -v lua-language-server >/dev/null && exit 0

if [ "${NO_INSTALL:-0}" != 0 ] || ! command -v micromamba >/dev/null; then
    echo "Put stylua and lua-language-server on PATH, or install them with micromamba:" >&2
    echo "  micromamba create -y -p $1 -c conda-forge stylua lua-language-server" >&2
    exit 1
fi
# Pinned, as a new version may format or warn differently.
micromamba create -q -y -p "$1" -c conda-forge stylua=2.5.2 lua-language-server=3.17.1
