#!/usr/bin/env bash
# The one-line jobs that the samples are for.
. tests/support/testlib.sh
level=samples/level/level.tmj

expect 'a level lists its overlaps within a layer' 0 $'hit overlap a=4 b=8\nhit overlap a=6 b=9' \
    collide scene --strict --same layer --fields none $level
expect 'a spawn point on the seam of two tiles is inside the wall' 0 'hit overlap a=walls b=19 depth=8' \
    collide scene --strict -a layer=walls -b class=spawn --fields depth $level
expect 'known overlaps pass the check' 0 '' \
    collide scene --strict --same layer --allow samples/level/known.jsonl --fail-on-hit $level
expect 'the check script passes' 0 '' samples/level/check.sh
equal 'and warns of nothing' '' "$err"
equal 'the allow list is current' "$(<samples/level/known.jsonl)" "$(samples/level/check.sh --list)"

cp -r samples/level "$TMP"
sed 's/"x":448, "y":32/"x":445, "y":32/' $level >"$TMP/level/level.tmj"
expect 'the check script fails on a new overlap' 1 \
    'hit overlap a=6 b=7 rect=445,176,3,48 normal=1,0 depth=3 point=448,200' \
    samples/level/check.sh "$TMP/level/level.tmj"

sed 's/"x":24, "y":200/"x":12, "y":200/' $level >"$TMP/level/level.tmj"
expect 'and on a spawn point inside a wall' 1 'hit overlap a=walls b=15 rect=12,192,0,0 normal=1,0 depth=4 point=16,192' \
    samples/level/check.sh "$TMP/level/level.tmj"

expect 'duplicate detections are found within each image' 0 \
    $'hit overlap a=1 b=2 iou=0.904761904762\nhit overlap a=5 b=6 iou=0.6' \
    collide scene --same image_id --min-iou 0.5 --fields iou samples/detections.json
expect 'detections that disagree on the category' 0 'hit overlap a=5 b=6' \
    collide scene --same image_id --different category_id --min-iou 0.5 --fields none samples/detections.json

expect 'points are matched to zones' 0 \
    $'hit overlap a=park b=bench\nhit touch a=park b=gate\nhit touch a=docks b=gate\nhit overlap a=docks b=crane' \
    collide scene --fields none samples/zones.geojson samples/points.jsonl

expect 'a layout has one element over another' 0 'hit overlap a=article b=advert rect=748,96,12,250' \
    collide scene --strict --fields rect samples/layout.json

expect 'a ray reaches the floor' 0 'hit overlap a=5 b=1 normal=0,-1 point=314.774300139,224 distance=248' \
    collide cast --precision 9 $level ray:100,100:angle=30
expect 'a box lands on the ledge and glides over its seams' 0 \
    'hit overlap a=2 b=1 start=apart t=0.889 normal=0,-1 point=43.556,32 slide=40,8' \
    collide cast --precision 3 $level rect:0,0,16,24:move=40,9

if have jq; then
    found=$(collide shapes $level | jq -c 'select(.layer == "solid")' | collide scene - --svg "$TMP/overlaps.svg")
    equal 'one layer can be filtered out and drawn' "$(collide scene --same layer $level | grep -E 'a=[0-9] ')" "$found"
    contains 'the picture names the crate' '>8 crate</text>' "$(<"$TMP/overlaps.svg")"
fi

collide scene --quiet --svg "$TMP/level.svg" $level
check 'the picture is current; "make picture" draws it again' cmp "$TMP/level.svg" samples/level/level.svg

for file in $level samples/{layout.json,detections.json,zones.geojson}; do
    collide shapes "$file" >"$TMP/shapes.jsonl"
    equal "the shapes of $file give the same hits" "$(collide scene -j -f all "$file")" \
        "$(collide scene -j -f all - <"$TMP/shapes.jsonl")"
    expect "the shapes of $file read back unchanged" 0 "$(<"$TMP/shapes.jsonl")" collide shapes "$TMP/shapes.jsonl"
    equal "and without a warning" '' "$err"
done
