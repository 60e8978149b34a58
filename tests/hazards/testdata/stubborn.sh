#!/bin/bash
# Holds a connection to the test's port until the test closes it or SIGKILL comes.
trap '' TERM HUP INT
exec /bin/cat <"/dev/tcp/127.0.0.1/$1" >/dev/null
