#!/bin/sh
# work.sh NAME [LOCK [litter]] notes that NAME has run, and waits for the lock.
# Its litter is a process that has left the session and ignores polite signals.
[ -z "$3" ] || (trap '' HUP TERM && setsid sleep 3600 </dev/null >/dev/null 2>&1 &)
echo "$1" >>runs
echo "Working on $1."
[ -z "$2" ] || flock --shared "$2" true
