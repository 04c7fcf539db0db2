#!/usr/bin/env bash
# --up and the options that go with it, in a cast, a pair, a batch and a check.
. tests/support/testlib.sh

cat >"$TMP/level.txt" <<'END'
rect:-50,0,100,9:id=ground
rect:4,-2,6,2:id=ledge
polygon:20,0,30,-5,30,0:id=ramp
polygon:-20,0,-30,-20,-30,0:id=cliff
rect:-10,-20,20,2:id=shelf:kind=thin
rect:60,0,20,2:id=belt:move=2,-1
END

# walks NAME OUTPUT OPTION... MOVER: the line, without the verdict.
walks() {
    run collide cast --up 0,-1 -p 3 "${@:3:$#-3}" "$TMP/level.txt" "${!#}"
    equal "$1" "$2" "${out#*b=1 }"
}

walks "stands on a ramp" "travel=0,0 floor=ramp" rect:22,-6,2,4:move=0,3
walks "keeps its pace uphill" "travel=3,-1.5 floor=ramp" rect:22,-6,2,4:move=3,1
walks "runs off the ramp" "travel=-2,0.5" rect:22,-6,2,4:move=-2,0.5
walks "snaps to the ramp" "travel=-2,1 floor=ramp" --snap 1 rect:22,-6,2,4:move=-2,0.5
walks "does not snap in a jump" "travel=0,-1" --snap 4 rect:22,-6,2,4:move=0,-1
walks "slips where the ramp is too steep" "travel=-1.2,0.6" --slope 20 rect:22,-6,2,4:move=0,3
walks "does not climb a cliff" "travel=-2,0 floor=ground" --step 3 rect:-18,-4,2,4:move=-9,1
walks "climbs it if that is a floor" "travel=-4,-4 floor=cliff" --slope 70 rect:-18,-4,2,4:move=-4,1
walks "stops at a ledge" "travel=2,0 floor=ground" --step 1.9 rect:0,-4,2,4:move=5,1
walks "steps onto it" "travel=5,-2 floor=ledge" --step 2 rect:0,-4,2,4:move=5,1
walks "a ball rolls over its edge" "travel=0.5,-0.892 floor=ledge" --step 2 circle:1.1715728752538097,-3,3:move=0.5,1
walks "is carried" "travel=3,-1 floor=belt" rect:65,-4,2,4:move=1,1
walks "stands still without a move" "travel=0,0 floor=ground" rect:0,-4,2,4
walks "bumps its head" "travel=0,-14" rect:0,-4,2,4:move=0,-30
walks "jumps through a shelf" "travel=0,-30" --one-way kind=thin rect:0,-4,2,4:move=0,-30
walks "falls back from half way" "travel=0,19 floor=ground" --one-way kind=thin rect:0,-23,2,4:move=0,99
expect "lands on it" 0 "hit overlap a=shelf b=1 t=0.5 normal=0,-1 travel=0,5 floor=shelf" \
    collide cast --up 0,-1 --one-way kind=thin -f t,normal,travel,floor "$TMP/level.txt" rect:0,-29,2,4:move=0,10
expect "in a table" 0 $'hit,relation,a,b,floor\ntrue,overlap,ground,1,ground' \
    collide cast --up 0,-1 --csv -f floor "$TMP/level.txt" rect:0,-4,2,4:move=0,1

echo polygon:9,0,8,4,6,7,3,9,0,10,-3,9,-6,7,-8,4,-9,0,-8,-4,-6,-7,-3,-9,0,-10,3,-9,6,-7,8,-4:grow=1:kind=thin >"$TMP/dome.txt"
expect "a rounded shelf of many corners" 0 "hit overlap a=1 b=1 travel=0,8" \
    collide cast --up 0,-1 --one-way kind=thin -f travel "$TMP/dome.txt" rect:-1,-23,2,4:move=0,12
expect "a shelf leaves the clearance as it is" 1 "miss apart b=1 clearance=16" \
    collide cast --up 0,-1 --one-way kind=thin -f clearance "$TMP/level.txt" rect:-9,-17,1,1:move=0,-9

expect "a pair, with y up" 0 "hit overlap travel=2,1 floor=a" \
    collide --up 0,5 polygon:0,0,10,5,10,0 rect:0,1,2,2:move=2,-1
expect "a wheel carries it" 0 "hit overlap travel=-0.262,-0.006 floor=a" \
    collide --up 0,1 -p 3 circle:0,0,5:spin=3 circle:0,6,1:move=0,-0.1
expect "a seesaw lifts it" 0 "hit overlap travel=-0.02,0.17 floor=a" \
    collide --up 0,1 -p 2 rect:-10,-1,20,1:spin=2 rect:4,0,1,2:move=0,-0.1
expect "a one-way A" 1 '{"a":7,"hit":false,"relation":"apart","travel":[0,9]}' \
    collide --json --up 0,1 --one-way thin '{"id":7,"x":0,"y":5,"w":9,"h":1,"thin":true}' rect:0,0,2,2:move=0,9
expect "an A that is not" 0 "hit overlap travel=0,3" \
    collide --up 0,1 --one-way thin rect:0,5,9,1 rect:0,0,2,2:move=0,9
echo '{"scene":"level.txt","b":"rect:0,-4,2,4:move=5,1","expect":{"travel":[5,-2],"floor":"ledge"}}' >"$TMP/walk.jsonl"
expect "check names the floor" 0 "1 passed, 0 failed" collide check --up 0,-1 --step 2 "$TMP/walk.jsonl"
run collide check --up 0,-1 "$TMP/walk.jsonl"
contains "and tells a wrong one" 'floor: expected "ledge", got "ground"' "$out"

expect_error "up is a direction" "expected a direction" collide --up 0,0 point:0,0 point:1,1
expect_error "of two numbers" "expected a direction" collide --up 1 point:0,0 point:1,1
expect_error "a step needs up" "--step is for a character" collide --step 1 point:0,0 point:1,1
expect_error "so does the floor" "floor is for a character" collide -f floor point:0,0 point:1,1
expect_error "a wall is no floor" "--slope: must be" collide --up 0,1 --slope 90 point:0,0 point:1,1
expect_error "a ray is no character" "cannot spin or be a ray" collide cast --up 0,-1 "$TMP/level.txt" ray:0,-9,0,1
expect_error "a misspelt key" '"knid"' collide cast --up 0,-1 --one-way knid=thin "$TMP/level.txt" point:0,-9
expect_error "a point on a thin wall" "no side" collide -f travel segment:0,0,10,0 point:5,0:move=1,1
expect_error "a float beside one" "no side" collide -f travel segment:0,0,10,1 point:5,0.5000000596046448:move=1,-1
expect "stuck comes with travel" 0 "hit overlap travel=0,0 stuck=true" \
    collide -f travel path:M-99,0h199v9h-199zM-99,-99h199v96h-199z rect:0,-4,2,4:move=0,0
