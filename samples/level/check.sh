#!/bin/sh
# For CI: fails if two objects on one layer overlap, unless known.jsonl lists the pair.
#
#     check.sh [LEVEL]
#
# To accept the overlaps that a level has now:
#
#     collide scene --strict --same layer --json --fields none level.tmj > known.jsonl
here=$(dirname "$0")
exec collide scene --strict --same layer --allow "$here/known.jsonl" --fail-on-hit "${1:-$here/level.tmj}"
