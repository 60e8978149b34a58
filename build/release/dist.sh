#!/bin/sh
# Usage: VERSION=... dist.sh PROGRAM...
# Lays out what ships beside the programs, from this machine's own build of them, and runs GoReleaser. Nothing is published.
set -eu
umask 022
extras=build/bin/extras

rm -rf $extras
DESTDIR=$extras PREFIX=/usr ZSH_FUNCTIONS=vendor-completions sh build/install.sh install "$@" >/dev/null
sh build/release/notices.sh >$extras/THIRD-PARTY-NOTICES.txt
mkdir -p $extras/usr/share/doc/reins
cp $extras/THIRD-PARTY-NOTICES.txt $extras/usr/share/doc/reins/copyright
[ ! -f CHANGELOG.md ] || gzip -9n <CHANGELOG.md >$extras/usr/share/doc/reins/changelog.gz

# The linker takes in these files. They must not stay, since `wails build` brings its own.
trap 'rm -f rsrc_windows_*.syso' EXIT
trap 'exit 1' INT TERM
build/bin/go-winres simply --arch amd64,arm64 --icon build/appicon.png --manifest gui \
  --product-name Reins --file-description Reins --product-version "${VERSION%%+*}" --file-version "${VERSION%%+*}"

# Only for Windows can the window be cross-compiled. The .deb is for the one that this machine has built.
WINDOW='' LIBC='' skip=nfpm
[ $# = 1 ] || WINDOW=$(go env GOOS)_$(go env GOARCH)
case $WINDOW in
  linux_*) skip='' LIBC=$(objdump -T "$2" | sed -n 's/.*GLIBC_\([0-9.]*[0-9]\).*/\1/p' | sort -V | tail -n 1) ;;
  *) echo "No .deb is made: that takes Linux, with libwebkit2gtk-4.1-dev." ;;
esac
export WINDOW MAINTAINER="${MAINTAINER:-Reins}"
# GoReleaser applies no template to a package's dependencies.
sed "s/@LIBC@/$LIBC/" build/release/goreleaser.yaml >build/bin/goreleaser.yaml
build/bin/goreleaser release --snapshot --clean --timeout 3h --config build/bin/goreleaser.yaml ${skip:+--skip=$skip}
