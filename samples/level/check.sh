#!/bin/sh
# For CI: fails if two objects on one layer overlap, or if a spawn point is inside a wall, unless known.jsonl
# lists the pair. In the sample it lists the ghost, which starts in the wall on purpose.
#
#     check.sh [LEVEL]
#
# To accept what a level has now:
#
#     check.sh --list [LEVEL] > known.jsonl
here=$(dirname "$0")

search() {
    collide scene --strict --same layer "$@" "$level"
    overlaps=$?
    collide scene --strict -a layer=walls -b class=spawn "$@" "$level"
    stuck=$?
    return $((overlaps > stuck ? overlaps : stuck))
}

if [ "${1-}" = --list ]; then
    level=${2:-$here/level.tmj}
    search --json --fields none
else
    level=${1:-$here/level.tmj}
    search --allow "$here/known.jsonl" --fail-on-hit
fi
