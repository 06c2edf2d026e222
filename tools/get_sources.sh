#!/bin/sh
# Unpacks the sources of Debian's packages, each into FOLDER/PACKAGE, unless they are there.
# It needs no root, and leaves the machine's own package lists alone.
# Usage: get_sources.sh FOLDER PACKAGE...
set -eu

folder=$1
shift
missing=
for package; do
    [ -d "$folder/$package" ] || missing="$missing $package"
done
[ -n "$missing" ] || exit 0
if [ "${NO_INSTALL:-0}" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "Missing sources:$missing. docs/guides/install.md lists the variables that name your own." >&2
    exit 1
fi
sh "$(dirname "$0")/setup.sh" sources

mkdir -p "$folder"
work=$(mktemp -d "$(cd "$folder" && pwd)/apt.XXXXXX")
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/parts" "$work/lists/partial" "$work/cache"
for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.list /etc/apt/sources.list.d/*.sources; do
    [ ! -f "$list" ] || sed -e '/^deb-src/d' -e 's/^deb\([[:space:]]\)/deb-src\1/' \
        -e 's/^Types:.*/Types: deb-src/' "$list" >"$work/parts/own-${list##*/}"
done

private() {
    program=$1
    shift
    "$program" -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/parts" \
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" \
        -o APT::Sandbox::User="$(id -un)" -o Acquire::Retries=1 "$@"
}

# The newest version whose files are there: a mirror may list one before it has them.
fetch() {
    for version in $(private apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -rV); do
        if private apt-get source --only-source "$1=$version" >>"$work/log" 2>&1; then
            echo "  fetch $1 $version"
            return
        fi
        echo "  $1 $version is listed, but cannot be fetched" >&2
    done
    cat "$work/log" >&2
    echo "Found no sources of $1." >&2
    return 1
}

# Many a third party's repository has no sources, which is no reason to stop.
private apt-get update >"$work/log" 2>&1 || true
for package in $missing; do
    mkdir "$work/$package"
    (cd "$work/$package" && fetch "$package")
    mv "$work/$package"/*/ "$folder/$package"
done
