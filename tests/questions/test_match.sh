#!/usr/bin/env bash
# --match: one to one, by score, as COCO's evaluation pairs detections with the truth.
. tests/support/testlib.sh
cd "$TMP" || exit

# matches NAME EXPECTED THRESHOLD TRUTH DETECTIONS: each line as "a-b", and the sets as words.
matches() {
    equal "$1" "$2" "$(collide scene --csv -f none --match "$3" <(tr ' ' '\n' <<<"$4") <(tr ' ' '\n' <<<"$5") 2>&1 |
        sed -E '1d; s/.*,(.*),(.*)/\1-\2/' | paste -sd' ')"
}
square=box:0,0,10,10
matches "a duplicate is a miss" '-1 1-2' 0.5 $square "$square:score=0.2 box:0,0,10,9:score=0.9"
matches "equal scores go by position" '1-1 -2' 0.5 $square "box:0,0,10,9:score=1 $square:score=1"
matches "one without a score is last" '-1 1-2' 0.5 $square "$square $square:score=-5"
matches "a score may be called confidence" '-1 1-2' 0.5 $square "$square:confidence=0.2 box:0,0,10,9:conf=0.9"
matches "the largest IoU wins, and the rest is left over" '2-1 1-' 0.5 "box:0,0,10,8 box:0,0,10,9" $square
matches "a later b takes what is free" '2-1 1-2' 0.5 "box:0,0,10,8 box:0,0,10,9" "$square $square"
matches "of equals the later" '2-1 1-' 0.5 "$square $square" $square
matches "the threshold itself is enough" 1-1 0.5 box:0.1,0,0.7,0.3 box:0.1,0,0.4,0.3
matches "and less is not" '-1 1-' 0.501 box:0,0,10,5 $square
matches "categories must agree" '-1 1-' 0.5 $square:category_id=1 $square:category_id=2
matches "if both have one" 1-1 0.5 $square:category_id=1 $square
matches "and so must images" '2-1 1-' 0.5 "$square:image_id=1 box:0,0,10,9:image_id=2" $square:image_id=2
crowd=box:0,0,99,99:iscrowd=1
matches "a crowd comes last, by share, and is never used up" '2-1 1-2 1-3' 0.5 "$crowd box:0,0,10,6" "$square $square $square"
matches "nor is it left over" -1 0.5 $crowd box:95,0,105,10
matches "iscrowd 0 is none" '-1 1-' 0.5 ${crowd/=1/=0} $square

printf '%s\n' $square box:50,0,60,10 >truth
printf '%s\n' box:0,0,10,8 box:0,0,10,7 >found
expect "a hit has its IoU, and a miss its closest relation" 0 'hit overlap a=1 b=1 rect=0,0,10,8 iou=0.8
miss overlap b=2
miss apart a=2' collide scene --match 0.5 truth found
expect "misses of both kinds are counted" 1 2 collide scene --match 0.5 --only miss -c --fail-on-miss truth found
collide scene --match 0.5 --only miss --json truth found >known
expect "and can be excused" 0 '' collide scene --match 0.5 --only miss --fail-on-miss --allow known truth found
expect_error "a score is a number" 'score: must be a number' collide scene --match 0.5 truth $square:score=high
printf '%s\n' $square:score=high box:0,0,10,8:score=1 >scored
run collide scene --match 0.5 -f none truth scored
equal "a bad score loses no other answer" $'2 hit overlap a=1 b=2\nmiss apart a=2' "$status $out"
contains "and has its place" 'scored:1: ' "$err"

printf 'filename,class,xmin,ymin,xmax,ymax\n1.jpg,cat,0,0,9,9\n2.jpg,dog,0,0,8,9\n' >truth.csv
printf 'filename,class,xmin,ymin,xmax,ymax\n2.jpg,dog,0,0,9,9\n' >found.csv
expect_error "a match across classes" 'found.csv:2: shape 1: its match has another "class"' \
    collide scene --match 0.5 truth.csv found.csv
expect_error "or across files" '--same filename' collide scene --match 0.5 --ignore class truth.csv found.csv
expect "--same keeps them apart" 0 $'hit overlap a=2 b=1\nmiss apart a=1' \
    collide scene --match 0.5 -f none --same filename truth.csv found.csv
expect "--ignore lets them meet" 0 $'hit overlap a=1 b=1\nmiss overlap a=2' \
    collide scene --match 0.5 -f none --ignore filename,class truth.csv found.csv
matches "a column of floats has the same ids" 1-1 0.5 $square:image_id=1:category_id=3 \
    "$square"':image_id="1.0":category_id="3.0"'
printf '%s\n' $square:image_id=1 $square:image_id=2 >images
printf '%s\n' $square $square:image_id=1 >unplaced
run collide scene --match 0.5 -f none images unplaced
equal "a detection that lacks its image takes no truth" $'2 hit overlap a=1 b=2\nmiss apart a=2' "$status $out"
contains "and is named" 'unplaced:1: shape 1: it has no image_id' "$err"
matches "category_id rules over a label" 1-1 0.5 $square:category_id=1:label=x $square:category_id=1:label=y
expect_error "it takes two sets" 'two sets' collide scene --match 0.5 truth
expect_error "and no other threshold" 'alone says' collide scene --match 0.5 --min-iou 0.5 truth found
