#!/bin/sh
# replay.sh [OPTION]... <flight.txt: tests the ship against the scene in every frame, with one run of `batch`.
# An answer's id is FRAME/THING. The options go to `batch`: try --only hit, or --json.
set -eu

awk '
    /^#/ || !NF { next }
    FNR == NR {
        name = $1
        sub(/.*:id=/, "", name)
        if (name != "ship") { names[++count] = name; shapes[count] = $1 }
        next
    }
    {
        frame++
        ship = "polygon:" $1 "," ($2 - 3) "," ($1 + 10) "," $2 "," $1 "," ($2 + 3)
        for (i = 1; i <= count; i++)
            print frame "/" names[i], shapes[i] (names[i] == "laser" ? ":angle=" $3 : ""), ship
    }
' "$(dirname "$0")/scene.txt" - | collide batch "$@"
