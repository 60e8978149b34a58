#!/bin/sh
# Stands at an agent's path, and runs whatever the test has put in the file "launch".
echo $$ >"$STAND_IN/pid"
. "$STAND_IN/launch"
