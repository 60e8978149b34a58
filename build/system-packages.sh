#!/bin/sh
# Installs the system packages that the tests need, or prints the command that does.
set -eu

has() {
  for program; do command -v "$program" >/dev/null || return 1; done
}

if [ "$(uname)" = Darwin ]; then
  has "${CHROMIUM:-chromium}" gh pdftotext fish && exit
  echo "The tests need Chromium, gh, pdftotext and fish. Run: brew install --cask chromium && brew install gh poppler fish" >&2
  exit 1
fi

has "${CHROMIUM:-chromium}" pkill Xvfb xdotool xclip dbus-daemon bwrap rg pdftotext openssl zsh fish openbox wmctrl xprop gio desktop-file-validate gh gnome-keyring-daemon gcc pkg-config && pkg-config --exists webkit2gtk-4.1 && exit

if has apt-get; then
  install="apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends"
  install="$install chromium xvfb xdotool xclip dbus-daemon bubblewrap ripgrep poppler-utils openssl procps zsh fish openbox wmctrl x11-utils libglib2.0-bin desktop-file-utils gh gnome-keyring gcc libc6-dev pkg-config libwebkit2gtk-4.1-dev fonts-dejavu-core"
elif has dnf; then
  install="dnf install -y chromium xorg-x11-server-Xvfb xdotool xclip dbus-daemon bubblewrap ripgrep poppler-utils openssl procps-ng zsh fish openbox wmctrl xprop glib2 desktop-file-utils gh gnome-keyring gcc pkgconf webkit2gtk4.1-devel"
elif has pacman; then
  install="pacman -S --needed --noconfirm chromium xorg-server-xvfb xdotool xclip dbus bubblewrap ripgrep poppler openssl procps-ng zsh fish openbox wmctrl xorg-xprop glib2 desktop-file-utils github-cli gnome-keyring gcc pkgconf webkit2gtk-4.1"
else
  echo "Install Chromium, Xvfb, xdotool, xclip, dbus-daemon, bubblewrap, ripgrep, pdftotext, openssl, procps, zsh, fish, openbox, wmctrl, xprop, gio, desktop-file-utils, gh, gnome-keyring, gcc, pkg-config and WebKitGTK 4.1 with its headers." >&2
  exit 1
fi

if [ "$(id -u)" = 0 ]; then
  sh -c "$install"
elif sudo -n true 2>/dev/null; then
  sudo sh -c "$install"
else
  printf 'The tests need system packages. Run this, then make again:\n\n  sudo sh -c "%s"\n\n' "$install" >&2
  exit 1
fi
