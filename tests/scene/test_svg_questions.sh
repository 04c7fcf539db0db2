#!/usr/bin/env bash
# Whole questions about drawings. The areas of the strokes are those of GEOS.
. tests/scene/svg_checks.sh

# asks NAME STATUS OUTPUT CONTENT OPTION...
asks() {
    drawing "$4"
    expect "$1" "$2" "$3" collide scene -p 3 "${@:5}" in.svg
}

strokes() {
    drawing "<g fill='none' stroke='red' stroke-width='3' stroke-miterlimit='9'>$3</g>"
    expect "$1" 0 "hit overlap area=$2" collide -p 2 -f area @in.svg $world
}

strokes 'square caps' 291.33 '<polyline points="11,16,29,39,52,10,70,32" stroke-linecap="square" stroke-linejoin="round"/>'
strokes 'round caps' 253.78 '<polyline points="9,19,31,41,50,20,68,34" stroke-linecap="round"/>'
strokes 'bevels' 246.55 '<polyline points="11,13,27,35,51,18,68,38" stroke-linejoin="bevel"/>'
strokes 'a stretched curve' 373.34 '<path d="M16,44C73,45,58,34,84,70" stroke-linecap="round" transform="scale(2 0.75)"/>'

asks 'tracks that overlap fail' 1 'hit overlap a=1 b=2 depth=0.1' \
    '<g stroke="#c33" stroke-width="0.6" stroke-linecap="round"><path d="M1 5H33"/><path d="M1 5.5H33"/></g>' \
    -f depth --fail-on-hit

node() { echo "<g id='n$2' class='node'><title>$1</title><circle cx='$2' r='9'/><rect x='$2' $unit/></g>"; }
asks 'the nodes of a diagram' 0 'hit overlap a=a b=b depth=3' "<g class='graph'>$square$(node a 20; node b 35; node c 80)</g>" \
    --where class=node --merge title -f depth

asks 'a part on another' 0 'hit overlap a=plate b=washer area=28.274' \
    '<g fill="none" stroke="red"><rect id="plate" width="33" height="33"/><circle id="washer" cx="9" cy="9" r="3"/></g>' --cut -f area
asks 'a part in a hole' 0 'hit apart a=1 b=2 distance=7' \
    '<path d="M0 0H60V60H0Z M20 20H40V40H20Z"/><circle cx="30" cy="30" r="3"/>' --cut --within 9 -f distance
asks 'outlines of one element that cross' 0 'hit overlap a=p b=p#2 area=9' \
    '<path id="p" d="M0 0H30V30H0Z M27 27H50V50H27Z"/>' --cut -f area
asks 'inside the sheet, with a margin' 1 'miss overlap b=near' \
    '<rect id="sheet" width="99" height="99"/><circle id="exact" cx="8" cy="50" r="5"/><circle id="near" cx="50" cy="7.9" r="5"/>' \
    --cut --inside --grow 3 -a id=sheet -b 'id!=sheet' --only miss --fail-on-miss

echo '<svg width="8in" height="4in" viewBox="0 0 800 400"><rect width="100" height="9"/><rect x="103" width="9" height="9"/></svg>' >in.svg
for within in 2 2mm 0.1in; do
    expect "a gap in millimetres, within $within" 0 'hit apart a=1 b=2 distance=0.762' collide scene --within $within -f distance in.svg
done
expect 'or in user units' 0 'hit apart a=1 b=2 distance=3' collide scene --planar --within 9 -f distance in.svg

drawing '<path d="M0 0L4 4" stroke="blue"/><path d="M0 0H4V4" stroke="red"/><path d="M0 0V4H4" stroke="red"/>'
expect 'an engraved line is not joined to a cut' 0 'hit overlap a=2 b=1 area=16' \
    collide scene --cut --where stroke=red -f area in.svg $world
