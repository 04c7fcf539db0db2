#!/usr/bin/env bash
# Every case file gets the answers it expects.
. tests/support/testlib.sh

for file in tests/cases/*.jsonl; do
    options=()
    [[ $file == */repairs.jsonl ]] && options=(--repair)
    expect "$file" 0 "$(grep -c . "$file") passed, 0 failed" collide check "${options[@]}" "$file"
done

# The answers that define the text and JSON formats, to the byte.
expect "overlapping rects" 0 "hit overlap rect=8,1,2,9 normal=1,0 depth=2 point=10,5.5" \
    collide rect:0,0,10,10 rect:8,1,10,10
expect "circles apart" 1 '{"hit":false,"relation":"apart","distance":3}' \
    collide --json circle:0,0,1 circle:5,0,1
expect "rects that abut in decimals" 0 "hit touch rect=0.8,0,0,1 normal=1,0 depth=0 point=0.8,0.5" \
    collide rect:0.7,0,0.1,1 rect:0.8,0,1,1
expect "a fast ball and a thin wall" 0 "hit overlap start=apart t=0.49 normal=-1,0 point=50,0 slide=49,0" \
    collide rect:50,-10,0.1,20 circle:0,0,1:move=100,0
