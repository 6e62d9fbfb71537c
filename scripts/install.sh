#!/bin/sh
# Installs a build under $DESTDIR$PREFIX, or removes it. Only the copying uses sudo, and only where it must, so the
# build folder stays the user's. The list of files is installed too, so any checkout can remove them.
# usage: install.sh install BUILD-FOLDER | install.sh uninstall
set -eu
umask 022
prefix=${PREFIX:-/usr/local}
case $prefix in
\~ | \~/*) prefix=$HOME${prefix#?} ;; # only some shells expand it after PREFIX=
/*) ;;
*) prefix=$PWD/$prefix ;;
esac
target=${DESTDIR:-}$prefix
list=share/scrim/installed.txt

fail() {
    echo "install: $*" >&2
    exit 1
}

nearest=$target
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
sudo=
if [ ! -w "$nearest" ]; then
    command -v sudo >/dev/null || fail "$nearest cannot be written, and there is no sudo. Be root, or set PREFIX=~/.local"
    sudo=sudo
fi

remove_listed_files() {
    sed 's|^|./|' "$target/$list" | (cd "$target" && $sudo xargs -d '\n' rm -f)
    for own in include/scrim lib/cmake/scrim share/doc/scrim share/scrim; do
        [ ! -d "$target/$own" ] || $sudo find "$target/$own" -type d -empty -delete
    done
}

case ${1:-} in
install)
    stage=$(mktemp -d)
    trap 'rm -rf "$stage"' EXIT
    DESTDIR=$stage cmake --install "${2:?name the build folder}" --prefix "$prefix" >/dev/null
    touch "$stage$prefix/$list"
    find "$stage$prefix" ! -type d -printf '%P\n' >"$stage$prefix/$list"
    [ ! -e "$target/$list" ] || remove_listed_files
    $sudo mkdir -p "$target"
    # Files are replaced and not overwritten, so a show that is running plays on.
    tar -C "$stage$prefix" -c --verbatim-files-from -T "$stage$prefix/$list" | $sudo tar -C "$target" -x --no-same-owner
    echo "install: installed $target/bin/scrim"
    ;;
uninstall)
    [ -e "$target/$list" ] || fail "nothing was installed under $target; give the PREFIX that it was installed with"
    remove_listed_files
    echo "install: removed Scrim from $target"
    ;;
*) fail "the usage is: install.sh install BUILD-FOLDER | install.sh uninstall" ;;
esac

case ${DESTDIR:-}$prefix in
/usr | /usr/ | /usr/local | /usr/local/) $sudo /sbin/ldconfig || true ;;
esac
