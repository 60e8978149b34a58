#!/bin/sh
# Runs each fuzz target whose name or package matches $2 for the time $1, and fails if any of them found something.
# Shrinking is bounded, or a recorded stream would spend all the time on it.
failed=
for target in $(git grep --untracked -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's|/[^/]*:func |:|' | grep -e "${2:-.}"); do
	echo "== $target"
	go test "./${target%:*}" -run '^$' -fuzz "^${target#*:}\$" -fuzztime "$1" -fuzzminimizetime 20x || failed="$failed $target"
done
[ -z "$failed" ] || { echo "Failed:$failed"; exit 1; }
