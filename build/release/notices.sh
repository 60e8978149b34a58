#!/bin/sh
# Prints the licences and notices of all that is built into the programs: Go, the modules that any system's build links,
# and the page's packages and fonts. It fails if one has none.
set -eu

# notice NAME FOLDER
notice() {
  files=$(find -L "$2" -mindepth 1 -name node_modules -prune -o -name testdata -prune -o -type f ! -name '*.go' ! -name '*.js' \
    \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -name PATENTS \) -print | LC_ALL=C sort)
  [ -n "$files" ] || { echo "$1 has no licence file in $2." >&2; exit 1; }
  echo "$files" | while read -r file; do
    printf '\n======== %s: %s\n\n' "$1" "${file#"$2"/}"
    cat "$file"
  done
}

echo "Reins is built with the software and fonts below, each under its own terms."
printf '\n======== Go\n\n'
cat "$(go list -m -f '{{.Dir}}' golang.org/x/mod)/LICENSE" # The same text: a system's own Go may keep its copy anywhere.

modules=$(for system in linux darwin windows; do
  CGO_ENABLED=1 GOOS=$system go list -deps -tags desktop,production,webkit2_41 -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' . || exit
done)
echo "$modules" | LC_ALL=C sort -u | while read -r name folder; do notice "$name" "$folder"; done

packages=$(npm ls --prefix frontend --omit dev --all --parseable)
echo "$packages" | grep /node_modules/ | LC_ALL=C sort -u | while read -r folder; do notice "${folder##*/node_modules/}" "$folder"; done
