#!/usr/bin/env bash
# `collide A B`: arguments, options, output and exit statuses.
. tests/support/testlib.sh

a=rect:0,0,10,10 b=rect:8,1,10,10 far=rect:13,14,1,1 beside=rect:10,0,5,10
answer='hit overlap rect=8,1,2,9 normal=1,0 depth=2 point=10,5.5'

expect "an overlap" 0 "$answer" collide $a $b
expect "a miss" 1 'miss apart distance=5' collide $a $far
expect "JSON" 0 '{"hit":true,"relation":"overlap","rect":{"x":8,"y":1,"w":2,"h":9},"normal":[1,0],"depth":2,"point":[10,5.5]}' \
    collide -j $a $b
expect "decimals that abut" 0 'hit touch rect=0.8,0,0,1 normal=1,0 depth=0 point=0.8,0.5' \
    collide rect:0.7,0,0.1,1 rect:0.8,0,1,1
expect "rounding to the scale" 1 'miss apart distance=0.2' collide point:10.1,0 point:10.3,0
expect "a sweep" 0 'hit overlap start=apart t=0.49 normal=-1,0 point=50,0 slide=49,0' \
    collide rect:50,-10,0.1,20 circle:0,0,1:move=100,0
expect "a move of zero is still a sweep" 1 'miss apart start=apart' collide $a $far:move=0,0

expect "fields come in a fixed order" 0 'hit overlap depth=2 area=18' collide -f 'Area, depth' $a $b
expect "--fields adds up" 0 'hit overlap depth=2 area=18' collide -f area -f depth $a $b
expect "no fields" 0 '{"hit":true,"relation":"overlap"}' collide --json --fields none $a $b
expect "all fields as text" 0 "$answer contacts=10,1,10,10 crossings=8,10,10,1 area=18 iou=0.0989010989011 contains=none common=M8,10L8,1L10,1L10,10Z share=0.18 manifold=8,1,2,8,10,2" \
    collide -f all $a $b
expect "lists as JSON" 1 '{"hit":false,"relation":"apart","closest":[[10,10],[13,14]],"crossings":[],"contains":"none"}' \
    collide -jf closest,contacts,crossings,contains $a $far
expect "--precision" 1 'miss apart distance=1.414' collide -p 3 point:0,0 point:1,1
expect "--precision never gives -0" 0 'hit overlap normal=1,0' collide -p 0 -f normal circle:0,0,1 circle:1,-0.01,1

expect "--quiet" 0 '' collide -q $a $b
expect "--count" 1 '0' collide -c $a $far
expect "--strict" 1 'miss touch' collide -s -f none $a $beside
expect "--min-depth at the depth" 1 'miss overlap' collide -f none --min-depth 2 $a $b
expect "--min-depth below it" 0 'hit overlap' collide -f none --min-depth 1.9 $a $b
expect "--min-iou" 1 'miss overlap' collide -f none --min-iou 0.1 $a $b
expect "--within" 0 'hit apart distance=5' collide --within 5 $a $far
expect "--fail-on-hit on a hit" 1 '' collide -q --fail-on-hit $a $b
expect "--fail-on-hit on a miss" 0 '' collide -q --fail-on-hit $a $far
expect "options stand anywhere" 0 'hit overlap' env POSIXLY_CORRECT=1 collide $a -f none -- $b

printf '[\n{"type":"rect",\n"x":8,"y":1,"w":10,"h":10}]' >"$TMP/b.json"
for same in '{"type":"box","x1":18,"y1":11,"x2":8,"y2":1}' ' RECT : 8, +1, 1e1, 10. ' "@$TMP/b.json" \
    '{" Type ":" Rect","X":"8","cy":6,"Width":10,"height":" 10 ","layer":[1],"r":null}' \
    '{"type":"polygon","points":[8,1,18,1,18,11,8,11],"holes":null}' 'rect:8,1,10,10:angle=90:colour=#f00' \
    '{"type":"polygon","points":[{"x":8,"y":1},{"X":18,"y":1},[18,11],["8",11]]}'; do
    run collide $a "$same"
    equal "another way to write B: ${same//$TMP/}" "$answer" "$out$(grep -v '"layer"\|"colour"' <<<"$err")"
done
expect "@- reads standard input" 0 "$answer" collide $a @- <<<"$b # a comment"

expect "ids as text" 0 'hit overlap a=7 b="a: \"b\""' collide -f none $a:id=7 $b':id="a: \"b\""'
expect "ids as JSON" 0 '{"a":7,"b":"007","hit":true,"relation":"overlap"}' collide -jf none $a:id=7 $b:id=007

refused() {
    expect_error "refuses $1" "collide: $2" collide $a "$1"
    equal "and prints no answer" "" "$out"
}
refused rectangle:0,0,1,1 'b: unknown type "rectangle"; the nearest known one is "rect"'
refused cirlce:0,0,1 'b: unknown type "cirlce"; the nearest known one is "circle"'
refused rect:0,0,1 'b: expected rect:x,y,w,h, found 3 numbers'
refused ray:0,0,1 'b: expected ray:x,y[,dx,dy], found 3 numbers'
refused point:0,5,1,5 'b: expected point:x,y, found 4 numbers'
refused point:0,5, 'b: must be a number, found ""'
refused rect:0,,1,1 'b.y: must be a number, found ""'
refused circle:0,0,nan 'b.r: must be a number, found "nan"'
refused circle:0,0,0x10 'b.r: must be a number, found "0x10"'
refused circle:0,0,-1 'b.r: must not be negative'
refused parabola:0,0,1e15,0,0,1e15,1e15 'b.t: the flight goes beyond the limit'
refused point:2e15,0 'b.x: 2000000000000000 is beyond the limit of 1e15'
refused point:0,0:spin=36001 'b.spin: '
refused polygon:0,0,1,0,1 'b.points: needs an x and a y for each point, found 5 numbers'
refused polygon:0,0,9,0,0,9:hole=1,1,2,x 'b.hole[0][1]: must be a number, found "x"'
refused point:0,0:move=1 'b.move: must be two numbers x,y'
refused point:0,0:angle=1,5 'b.angle: must be one number'
refused point:0,0:angle=1:ANGLE=2 'b.ANGLE: duplicate key'
refused point:0,0:30 'b: expected key=value'
refused circle:0,0,1:r=2 'b.r: is given by its place'
refused '{"type":"circle","x":0,"y":0}' 'b.r: is missing'
refused '{"type":"circle","x":0,"y":null,"r":1}' 'b.y: must be a number, found null'
refused '{"type":"point","x":0,"y":0,"angle":null}' 'b.angle: must be a number, found null'
refused '{"type":"ray","x":0,"y":0,"dx":1}' 'b.dy: is missing'
refused '{"type":"circle","x":0,"y":0,"r":1,"radius":2}' 'b.radius: duplicate key'
refused '{"type":"point","x":0,"y":0} x' 'b: expected nothing after the value'
refused '{"points":[0,0,1,1]}' 'b.type: is missing'
refused '{"type":"polyline","points":[[0,0],[1,1,1]]}' 'b.points[1]: must be a point [x,y], found a list of 3'
refused Makefile 'b: "Makefile" is a file; put @ before it'
refused $'point:0,\xc2\xa01' 'b.y: must be a number, found "\xC2\xA01"'
expect_error "a missing file" "$TMP/none: No such file" collide $a "@$TMP/none"

warned() {
    run collide -q $a "$1"
    equal "warns of $1" "0 collide: warning: $2" "$status $err"
}
warned $b:r=2 'the key "r" is ignored: the type rect has none'

expect_error "no arguments" 'collide --help' collide
expect_error "one shape" 'found 1 argument' collide $a
expect_error "a misspelt command" 'did you mean batch?' collide bacth
expect_error "a file without a command" 'is a file' collide Makefile
expect_error "shapes after batch" 'batch takes files' collide batch $a $b
expect_error "a misspelt option" 'did you mean --strict?' collide --strcit $a $b
expect_error "an option without its value" '--fields needs a value' collide $a $b -f
expect_error "a misspelt field" 'the nearest known one is "depth"' collide -f dept $a $b
expect_error "a negative distance" '--within: must be a number' collide --within -1 $a $b
expect_error "an IoU in per cent" '--min-iou: must be a number from 0 to 1' collide --min-iou 50 $a $b
expect_error "no threads" '--threads: must be a whole number' collide batch --threads 0
expect_error "a picture among the answers" '--svg: expected the name of a file' collide --svg - $a $b
expect_error "another command's option" '--same does not apply' collide --same layer $a $b
expect_error "options that contradict" 'give only one' collide --within 1 --min-depth 1 $a $b

run collide --help
contains "--help starts with examples" "Examples:" "$(head -n 3 <<<"$out")"
check "--help fits four screens" test "$status" = 0 -a "$(wc -l <<<"$out")" -le 96 -a "$(wc -L <<<"$out")" -le 80
while read -r -a command && read -r shown; do
    run "${command[@]}"
    equal "--help: ${command[*]}" "$shown" "$out"
done < <(collide --help | grep -B1 -E '^      [h{]')
expect "--version" 0 "collide $(sed -n 's/.*COLLIDE_VERSION "\(.*\)"/\1/p' lib/collide.h)" collide --version
