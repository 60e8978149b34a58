#!/bin/sh
# Usage: install.sh install PROGRAM...  or  install.sh uninstall
# Puts built programs below $DESTDIR$PREFIX, with their completions, icon and desktop entry, or takes them away.
set -eu
umask 022

prefix=${PREFIX:-$HOME/.local}
case $prefix in
  '~' | '~/'*) prefix=$HOME${prefix#'~'} ;;
  /*) ;;
  *) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}
root=${DESTDIR:-}$prefix

# None of these is in share/reins, which below ~/.local is the data folder.
bash=share/bash-completion/completions/reins
zsh=share/zsh/${ZSH_FUNCTIONS:-site-functions}/_reins
fish=share/fish/vendor_completions.d/reins.fish
entry=share/applications/reins.desktop
png=share/icons/hicolor/512x512/apps/reins.png
svg=share/icons/hicolor/scalable/apps/reins.svg

# put MODE FILE COMMAND... renames the command's output into place, so a program that runs from the old file goes on.
put() {
  mode=$1 file=$root/$2
  shift 2
  if ! mkdir -p "${file%/*}" || [ ! -w "${file%/*}" ]; then
    echo "${file%/*} cannot be written. Choose another PREFIX, or see docs/install.md for installing as root." >&2
    exit 1
  fi
  trap 'rm -f "$file.new"' EXIT
  "$@" >"$file.new"
  chmod "$mode" "$file.new"
  mv -f "$file.new" "$file"
}

# A desktop session's PATH may lack the folder. Exec is quoted once as a command and again as a value.
desktop_entry() {
  grep -v '^Exec=' build/reins.desktop
  printf '%s\n' "$prefix/bin/reins" | sed -e 's/["`$\\]/\\&/g' -e 's/\\/\\\\/g' -e 's/%/%%/g' -e 's/.*/Exec="&"/'
}

if [ "$1" = uninstall ]; then
  for file in bin/reins bin/reins-desktop bin/reins.exe bin/reins-desktop.exe $bash $zsh $fish $entry $png $svg; do
    rm -f "$root/$file"
  done
  echo "Reins is removed from $root. Your threads and settings are kept."
  exit
fi

shift
for program; do
  put 755 "bin/${program##*/}" cat "$program"
done
if [ $# = 1 ]; then
  rm -f "$root/bin/reins-desktop" # It would be of an older version.
  echo "The window was not built, so Reins opens in your browser. On Linux it needs libwebkit2gtk-4.1-dev."
fi
put 644 $bash "$1" completion bash
put 644 $zsh "$1" completion zsh
put 644 $fish "$1" completion fish
if [ "$(uname)" = Linux ]; then
  put 644 $png cat build/appicon.png
  put 644 $svg cat frontend/src/ui/logo.svg
  put 644 $entry desktop_entry
fi
echo "Installed $("$1" --version) in $root/bin."

[ -z "${DESTDIR:-}" ] || exit 0
found=$(command -v reins || true)
if [ -z "$found" ]; then
  printf '%s/bin is not on your PATH. Add this to your shell'"'"'s profile:\n\n  export PATH="%s/bin:$PATH"\n\n' "$prefix" "$prefix"
elif [ ! "$found" -ef "$root/bin/reins" ]; then
  echo "Your PATH finds $found instead. Remove that, or put $prefix/bin before it."
fi
