#!/bin/sh
# `make demo`: one pair, a file of pairs, a file of expectations, and a level. Run from the project's root.
set -eu

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show collide rect:0,0,10,10 rect:8,1,10,10
show collide --json rect:50,-10,0.1,20 circle:0,0,1:move=100,0
show collide batch samples/pairs.jsonl
show collide check samples/hitboxes.jsonl
show collide scene --precision 2 --strict --same layer samples/level/level.tmj
show collide cast --precision 2 samples/level/level.tmj ray:100,100:angle=30
