#!/bin/sh
# Names the system packages that are missing, and installs them where there is apt.
# Usage: setup.sh GROUP...    With NO_INSTALL=1 it only prints the command.
set -eu

: "${CC:=cc}" "${CXX:=c++}" "${PKG_CONFIG:=pkg-config}"

# group | check | apt | dnf | pacman | brew
needs() {
    echo 'build|has_header c stdio.h|gcc libc6-dev|gcc|gcc|gcc
build|has_program $PKG_CONFIG|pkg-config|pkgconf-pkg-config|pkgconf|pkgconf
build|has_lua_library|liblua5.4-dev|lua-devel|lua54|lua@5.4
build|has_library cairo|libcairo2-dev|cairo-devel|cairo|cairo
build|has_library "pangocairo >= 1.50"|libpango1.0-dev|pango-devel|pango|pango
build|has_library libpng|libpng-dev|libpng-devel|libpng|libpng
build|has_library libturbojpeg|libturbojpeg0-dev|turbojpeg-devel|libjpeg-turbo|jpeg-turbo
build|has_library jansson|libjansson-dev|jansson-devel|jansson|jansson
build|has_library expat|libexpat1-dev|expat-devel|expat|expat
build|has_library zlib|zlib1g-dev|zlib-devel|zlib|zlib
build|has_library libzstd|libzstd-dev|libzstd-devel|zstd|zstd
font|has_font|fontconfig fonts-dejavu-core|fontconfig dejavu-sans-fonts|fontconfig ttf-dejavu|fontconfig
window|has_library sdl2|libsdl2-dev|SDL2-devel|sdl2|sdl2
window|has_library SDL2_mixer|libsdl2-mixer-dev|SDL2_mixer-devel|sdl2_mixer|sdl2_mixer
display|has_program Xvfb|xvfb|xorg-x11-server-Xvfb|xorg-server-xvfb|xorg-server
display|has_program xdotool|xdotool|xdotool|xdotool|xdotool
display|has_program import|imagemagick|ImageMagick|imagemagick|imagemagick
display|has_program openbox|openbox|openbox|openbox|openbox
viewer|has_program rsvg-convert|librsvg2-bin|librsvg2-tools|librsvg|librsvg
viewer|has_program pdftotext|poppler-utils|poppler-utils|poppler|poppler
viewer|has_font :lang=ja|fonts-noto-cjk|google-noto-sans-cjk-fonts|noto-fonts-cjk|font-noto-sans-cjk
viewer|has_font :lang=und-zsye:color=true|fonts-noto-color-emoji|google-noto-color-emoji-fonts|noto-fonts-emoji|font-noto-color-emoji
lua|lua_runs ""|lua5.4|lua|lua54|lua@5.4
test|lua_runs "require [[busted.runner]]"|lua-busted|lua-busted|busted|busted
test|has_locale_sources|locales|glibc-locale-source|glibc|glibc
test|has_header c++ vector|g++|gcc-c++|gcc|gcc
test|has_strace|strace|strace|strace|strace
install|has_program git|git|git|git|git
install|has_program luarocks|luarocks|luarocks|luarocks|luarocks
install|has_program luajit|luajit|luajit|luajit|luajit
install|has_library luajit|libluajit-5.1-dev|luajit-devel|luajit|luajit
luajit|has_program luajit|luajit|luajit|luajit|luajit
luajit|has_library luajit|libluajit-5.1-dev|luajit-devel|luajit|luajit
love|has_program love|love|love|love|love
love|has_program xvfb-run && has_program xauth|xvfb xauth|xorg-x11-server-Xvfb|xorg-server-xvfb|xorg-server
tiled|has_program tmxrasterizer|tiled|tiled|tiled|tiled
tiled|has_program compare|imagemagick|ImageMagick|imagemagick|imagemagick
arm64|has_arm64_compiler|gcc-aarch64-linux-gnu libc6-dev-arm64-cross|gcc-aarch64-linux-gnu|aarch64-linux-gnu-gcc|aarch64-unknown-linux-gnu
arm64|has_program qemu-aarch64|qemu-user|qemu-user|qemu-user|qemu
sources|has_program dpkg-source|dpkg-dev|dpkg-dev|dpkg|dpkg
web|has_program emcc|emscripten|emscripten|emscripten|emscripten
web|has_program esbuild|esbuild|golang-github-evanw-esbuild|esbuild|esbuild
node|has_program npm|npm|npm|npm|node
browser|has_program ${CHROMIUM:-chromium}|chromium|chromium|chromium|chromium
windows|has_program x86_64-w64-mingw32-gcc|gcc-mingw-w64-x86-64-win32|mingw64-gcc|mingw-w64-gcc|mingw-w64
wine|has_program wine|wine wine64|wine|wine|wine-stable
lint|has_program clang-format|clang-format|clang-tools-extra|clang|clang-format
lint|has_program clang-tidy|clang-tidy|clang-tools-extra|clang|llvm
lint|has_program luacheck|lua-check|luacheck|luacheck|luacheck
fuzz|has_libfuzzer|clang libclang-rt-dev|clang compiler-rt|clang compiler-rt|llvm
bench|has_header c++ vector|g++|gcc-c++|gcc|gcc
bench|has_header c++ boost/version.hpp|libboost-dev|boost-devel|boost|boost'
}

has_libfuzzer() {
    ls "$(clang --print-runtime-dir 2>/dev/null)"/libclang_rt.fuzzer* >/dev/null 2>&1
}

has_arm64_compiler() {
    echo '#include <stdio.h>' | aarch64-linux-gnu-gcc -E -
}

has_program() {
    command -v "$1" >/dev/null
}

has_header() {
    if [ "$1" = c ]; then compiler=$CC; else compiler=$CXX; fi
    echo "#include <$2>" | $compiler -E -x "$1" -
}

has_library() {
    $PKG_CONFIG --exists "$@"
}

has_lua_library() {
    has_library lua5.4 || has_library 'lua >= 5.4' 'lua < 5.5'
}

# The specs make their locales from these. Only glibc has them.
has_locale_sources() {
    [ -f /usr/share/i18n/locales/tr_TR ] || ! getconf GNU_LIBC_VERSION
}

has_strace() {
    has_program strace || [ "$(uname)" != Linux ]
}

has_font() {
    [ -n "$(fc-list "$@")" ]
}

lua_runs() {
    if has_program lua5.4; then lua=lua5.4; else lua=lua; fi
    "${LUA:-$lua}" -e "assert(_VERSION == 'Lua 5.4') $1"
}

# Prints, each after a space, what the groups lack, as the package manager $1 names it.
missing_packages() {
    needs | while IFS='|' read -r group check apt dnf pacman brew; do
        case " $groups " in *" $group "*) ;; *) continue ;; esac
        eval "$check" </dev/null >/dev/null 2>&1 && continue
        case $1 in
        dnf) printf ' %s' "$dnf" ;;
        pacman) printf ' %s' "$pacman" ;;
        brew) printf ' %s' "$brew" ;;
        *) printf ' %s' "$apt" ;;
        esac
    done
}

find_manager() {
    for name in apt-get dnf pacman brew; do
        if has_program $name; then
            echo $name
            return
        fi
    done
}

stop() {
    printf '%s\n' "$@" >&2
    exit 1
}

advise() {
    case $manager in
    apt-get) line="${sudo}apt-get install" ;;
    dnf) line="${sudo}dnf install" ;;
    pacman) line="${sudo}pacman -S --needed" ;;
    brew) line="brew install" ;;
    *) stop "Those are Debian's names. Install the same with your package manager, then try again." ;;
    esac
    stop "Install them, then try again:" "  $line$missing"
}

groups=$*
manager=$(find_manager)
missing=$(missing_packages "$manager")
[ -n "$missing" ] || exit 0
echo "Missing packages:$missing" >&2

sudo=
[ "$(id -u)" = 0 ] || sudo='sudo '
[ "$manager" = apt-get ] && [ "${NO_INSTALL:-0}" = 0 ] || advise
if [ -n "$sudo" ] && ! has_program sudo; then
    stop "There is no sudo. As root, run this, then try again:" "  apt-get install$missing"
fi

# One broken package source fails the update, but seldom the install.
$sudo apt-get update || echo "apt-get update failed; trying the package lists as they are." >&2
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $missing ||
    stop "apt-get could not install:$missing"

missing=$(missing_packages "$manager")
[ -z "$missing" ] ||
    stop "Installed, but still not usable:$missing" "Check CC, CXX, LUA, PKG_CONFIG and PATH."
