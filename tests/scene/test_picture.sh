#!/usr/bin/env bash
# --svg: what is drawn, and how the file is saved.
. tests/support/testlib.sh
cd "$TMP" || exit

# draws NAME PART ARGUMENT...
draws() {
    local name=$1 part=$2
    shift 2
    rm -f out.svg
    run collide --svg out.svg "$@"
    contains "$name" "$part" "$(<out.svg)"
}

# In a frame of 640 by 480 with margins of 36, these shapes get 4 pixels to the unit.
frame=rect:0,0,142,102
draws 'a rect fills the frame' '"M36,36L604,36L604,444L36,444Z" class="solid l0"' $frame circle:10,20,5
draws 'a true circle' 'M76,96A20,20 0 0 1 96,116A20,20 0 0 1 76,136' $frame circle:10,20,5
draws 'y up' 'M76,384A20,20 0 0 0 96,364' --y-up $frame circle:10,20,5
draws 'far from the origin' 'M76,96A20,20 0 0 1 96,116A20,20 0 0 1 76,136' rect:1e9,0,142,102 circle:1000000010,20,5
draws 'a true ellipse' 'A20,8 30 0 1 93.32,126A' $frame ellipse:10,20,5,2:angle=30
draws 'a capsule has arcs' '124,116A8,8 0 0 1 116,124L76,124A8,8 0 0 1 68,116' $frame capsule:10,20,20,20,2
draws 'a cubic' 'M40,40C40,76 76,76 76,40' $frame bezier:1,1,1,10,10,10,10,1
draws 'a parabola' 'M40,76C53.33,49.33 66.67,49.33 80,76' $frame parabola:1,10,5,-10,0,10,2
draws 'a point is a dot' '<circle cx="76" cy="116" r="2.5"' $frame point:10,20
draws 'a closed polyline is not filled' 'L40,40" class="thin l1' $frame polyline:1,1,9,1,9,9,1,1
draws 'the normal is an arrow from the contact' 'd="M36,116L18,116' $frame circle:10,20,5
draws 'a touch is the shared edge' '"M36,56L56,56" class="thin touch"' rect:0,0,142,5 rect:0,5,5,97
draws 'a mover is drawn at its contact' 'class="solid stop l1"' rect:50,-10,1,20 circle:0,0,1:move=100,0
equal 'and at its start, its end and its slide' 4 "$(grep -c '<title>B<' out.svg)"
draws 'ids are escaped' '<title>&lt;a&amp;&quot;b&quot;&gt;\x01</title>' \
    '{"type":"point","x":0,"y":0,"id":"<a&\"b\">\u0001"}' point:0,0

printf '%s\n' 'point:0,0 point:0,0' 'point:0,0 point:3,4' >pairs
draws 'a batch has a panel for each pair' '2: miss apart distance=5' batch pairs
printf '%s\n' rect:0,0,4,4 rect:2,2,4,4 rect:9,9,1,1 >shapes
draws 'a scene shows the shapes that hit nothing too' 'class="solid l0"><title>3<' scene shapes
draws 'a cast ray is faint beyond its hit' 'class="thin ghost l1"' cast shapes ray:-5,1
draws 'an empty scene' '</svg>' scene /dev/null

# marks CLASS: the geometry of each element of out.svg that has just that class.
marks() {
    sed -nE "s/^<[a-z]+ ([^>]*) class=\"$1\"\/>$/\1/p" out.svg
}

# labels: in alphabetical order.
labels() {
    sed -nE 's/^<text class="halo"[^>]*>([^<]*)<.*/\1/p' out.svg | sort | xargs
}

# corners: the distinct points of a path, sorted.
corners() {
    grep -oE '[0-9.]+,[0-9.]+' | sort -u | xargs
}

picture() {
    collide --quiet --fields none --svg out.svg "$@"
}

picture $frame polygon:0,0,10,0,0,10
equal 'the common region is red, not its box' '36,36 36,76 76,36' "$(marks 'solid overlap' | corners)"
equal 'and needs no ring' '' "$(marks 'ring overlap')"
picture $frame circle:10,20,5
contains 'it keeps its curves' A20,20 "$(marks 'solid overlap')"
picture $frame circle:10,20,0.5
equal 'a small one gets a ring' 'cx="76" cy="116" r="9"' "$(marks 'ring overlap')"
picture $frame circle:10,20,0.001
equal 'and so does a speck' 'cx="76" cy="116" r="9"' "$(marks 'ring overlap')"
picture circle:71,51,20 segment:0,0,142,102
equal 'a line is red only inside the solid' 2 "$(marks 'thin rim overlap' | corners | wc -w)"
picture segment:0,0,142,102 segment:0,102,142,0
equal 'thin shapes get a ring where they cross' 'cx="320" cy="240" r="9"' "$(marks 'ring overlap')"
picture rect:0,0,10,102 rect:40,0,102,102
equal 'a miss shows its gap' '196 76' "$(marks 'thin gap' | corners | sed -E 's/,[0-9.]+//g')"
picture polygon:0,0,70,0,60,50,70,102,0,102 polygon:70,0,142,0,142,102,70,102,60,50
equal 'a border of several edges is drawn whole' 'd="M316,36L276,236L316,444"' "$(marks 'thin touch')"
picture rect:0,0,10,10 rect:5,5,10,10:move=1,0
equal 'a mover that starts in overlap shows that region' 4 "$(marks 'solid overlap' | corners | wc -w)"
picture 'path:"M0 0H142V102H0Z M9 9V20H20V9Z"' '{"type":"union","parts":["rect:0,0,9,5","rect:0,0,5,9"]}'
equal 'paths and unions are drawn' '36,36 36,72 56,56 56,72 72,36 72,56' "$(marks 'solid overlap' | corners)"

# legend: its entries, with commas between them.
legend() {
    sed -nE 's/.*class="([^"]*)"\/><text class="legend"[^>]*>([^<]*)<.*/\1 \2/p' out.svg | paste -sd, -
}

printf '%s\n' rect:0,0,9,9:layer=walls rect:8,0,9,9:layer=walls rect:17,0,4,4:layer=actors circle:40,0,1 >scene
picture scene scene
equal 'each layer has a colour in the legend' \
    'solid l0 walls,solid l1 actors,solid l2 scene,solid overlap overlap (1),thin touch touch (1)' "$(legend)"
contains 'which its shapes have' 'class="solid l1"><title>3<' "$(<out.svg)"
picture scene --only miss scene
contains 'a miss that is reported stands out' 'class="solid missed"><title>4<' "$(<out.svg)"
printf 'point:0,0:layer=%d\n' {1..30} >scene
picture scene scene
contains 'the legend stays small' 'solid l8 9,solid l9 other layers (21)' "$(legend)"

printf '%s\n' rect:0,0,100,100:id=sheet rect:10,10,30,30:id=part circle:70,70,0.5:id=pin >scene
picture scene scene
equal 'a backdrop does not keep labels away' 'part pin sheet' "$(labels)"
printf '%s\n' rect:0,0,49,100:id=left rect:49,0,2,100:id=between rect:51,0,49,100:id=right rect:0,-9,100,9:id=top \
    rect:0,100,100,9:id=bottom >scene
picture scene scene
equal 'a label that would sit on another shape is left out' 'bottom left right top' "$(labels)"
picture scene <(echo rect:0,0,50,10) <(echo circle:20,-4,5)
equal 'an overlap has an arrow' 1 "$(marks arrow | wc -l)"
picture scene <(echo rect:0,0,50,10) <(printf '%s\n' circle:20,-4,5 circle:20,-4,5)
equal 'of two on one spot, one is left out' 1 "$(marks arrow | wc -l)"

mkdir folder
collide -q point:0,0 point:0,0 --svg folder/kept.svg
good=$(<folder/kept.svg)
chmod 640 folder/kept.svg
collide shapes shapes | awk '{ for (i = 0; i < 10; i++) print }' >crowded
(
    trap '' XFSZ
    ulimit -f 2
    expect_error 'a failed write is an error' 'cannot save the picture' collide scene -q crowded --svg folder/kept.svg
)
equal 'and leaves the old file, and nothing else' "kept.svg $good" "$(ls -A folder) $(<folder/kept.svg)"
run collide scene absent --svg folder/kept.svg
equal 'so does input that cannot be read' "$good" "$(<folder/kept.svg)"
ln -s folder/kept.svg link.svg
run collide scene shapes --svg link.svg
check 'a link is followed' test "$(<folder/kept.svg)" != "$good" -a -L link.svg
contains 'and the permissions stay' '-rw-r-----' "$(ls -l folder/kept.svg)"
contains 'a pipe is written to' '</svg>' "$(collide scene -q shapes --svg /dev/stdout)"
expect_error 'a missing folder' 'nowhere/out.svg: cannot save' collide scene shapes --svg nowhere/out.svg
ln -s folder/new.svg dangling.svg
run collide scene shapes --svg dangling.svg
check 'a dangling link is written through' test -L dangling.svg -a -s folder/new.svg
ln -s loop.svg loop.svg
expect_error 'a loop of links' 'loop.svg: cannot save' collide scene shapes --svg loop.svg
{ echo before >&3 && collide scene -q shapes --svg /dev/fd/3 && echo after >&3; } 3>log
equal 'the file behind /dev/fd keeps its contents' 'before <svg after' "$(sed -n '1p;2s/ .*//p;$p' log | xargs)"
echo before >log
collide scene -q shapes --svg /dev/stderr 2>>log
equal 'and so does the one behind /dev/stderr' 'before <svg' "$(sed -n '1p;2s/ .*//p' log | xargs)"

echo rect:0,0,4,4 >input
ln input alias
refusal='is an input too'
expect_error 'a scene is not overwritten' "$refusal" collide scene input --svg input
expect_error 'nor under another name' "$refusal" collide scene shapes input --svg alias
expect_error 'nor an @file' "$refusal" collide @input point:0,0 --svg input
expect_error 'nor the movers of a cast' "$refusal" collide cast shapes input --svg input
expect_error 'nor an allow list' "$refusal" collide scene shapes --allow input --svg input
expect_error 'nor standard input' "$refusal" collide batch --svg alias <input
expect_error 'nor one that was meant as an input' 'input: --svg would replace' collide scene -q --svg input shapes
equal 'the input is as it was' rect:0,0,4,4 "$(<input)"
echo '<svg xmlns="http://www.w3.org/2000/svg"><rect width="4" height="4"/></svg>' >drawing.svg
expect_error 'nor a drawing' 'not one of our pictures' collide scene -q --svg drawing.svg shapes
equal 'which is as it was too' 1 "$(wc -l <drawing.svg)"
echo '0 0.5 0.5 0.2 0.2' >numbers
expect_error 'nor bare numbers' 'not one of our pictures' collide scene -q --svg numbers shapes
collide -q --svg again.svg point:0,0:id=first point:0,0
expect 'an earlier picture is replaced' 0 '' collide -q --svg again.svg point:0,0:id=second point:0,0
contains 'by the new one' second "$(<again.svg)"
