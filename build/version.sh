#!/bin/sh
# Prints the version of this tree: 0.1.0 on the tag v0.1.0, else 0.1.0+TIME.COMMIT after it, or 0.0.0+TIME.COMMIT before any.
# The time, in UTC, puts the builds between two releases in order.
set -eu
export TZ=UTC
now=$(date +%Y%m%d%H%M%S)
if [ ! -e .git ] || ! commit=$(git rev-parse --short=7 HEAD 2>/dev/null); then
  echo "0.0.0+$now"
  exit
fi
tag=$(git describe --tags --abbrev=0 --match 'v[0-9]*.[0-9]*.[0-9]*' 2>/dev/null || echo v0.0.0)
if ! git diff --quiet HEAD; then
  echo "${tag#v}+$now.$commit.dirty"
elif git tag --points-at HEAD | grep -qxF "$tag"; then
  echo "${tag#v}"
else
  echo "${tag#v}+$(git log -1 --no-show-signature --format=%cd --date=format-local:%Y%m%d%H%M%S).$commit"
fi
