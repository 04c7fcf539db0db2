#!/usr/bin/env bash
# Unions, paths and repairs as the tool reads and prints them, and casts in `check`.
. tests/support/testlib.sh
cd "$TMP" || exit

# prints SHAPE JSON [OPTION]...: and that reads back, without the options.
prints() {
    expect "prints $1" 0 "$2" collide shapes "${@:3}" "$1"
    expect "and reads it back" 0 "$2" collide shapes <<<"$2"
}
prints arc:1,2,3,0,-90 '{"type":"arc","x":1,"y":2,"r":3,"from":0,"to":-90,"id":1}'
prints sector:1,2,3,0,90:angle=5 '{"type":"sector","x":1,"y":2,"r":3,"from":0,"to":90,"angle":5,"id":1}'
prints roundrect:0,0,4,4,1 '{"type":"roundrect","x":0,"y":0,"w":4,"h":4,"r":1,"id":1}'
prints 'path:"M0 0 h4 a2 2 0 010 4 Q1 4 1 1":fill_rule=EvenOdd:id="a:b"' \
    '{"type":"path","d":"M0,0L4,0A2,2,0,0,1,4,4C2,4,1,3,1,1","fill_rule":"evenodd","id":"a:b"}'
prints '{"type":"union","move":[1,0],"parts":["point:0,0",{"type":"union","angle":30,"parts":["circle:5,5,1"]}]}' \
    '{"type":"union","parts":[{"type":"point","x":0,"y":0},{"type":"union","parts":[{"type":"circle","x":5,"y":5,"r":1}],"angle":30}],"move":[1,0],"id":1}'
expect "quoted path data in a line of pairs" 0 'hit overlap id=p area=8' \
    collide batch -f area <<<'p path:"M0 0 H4 V4 Z":angle=30 rect:-9,-9,20,20'
run collide shapes <<<'{"type":"point","x":0,"y":0,"from":"a","to":"b","d":1,"parts":2}'
equal "the keys of one type are everyday words in another" "" "$err"

refuses() {
    expect_error "refuses $1" "$2" collide point:0,0 "$1"
}
refuses 'path:M0,0L1' 'b.d: at character 7: expected a number'
refuses 'path:M0,0L1,1:fill_rule=odd' 'b.fill_rule: must be nonzero, evenodd or none'
refuses '{"type":"path"}' 'b.d: is missing'
refuses 'union:1,2' 'a union has no short form'
refuses '{"type":"union","parts":[]}' 'b: the geometry is empty'
refuses '{"type":"union","parts":["point:0,0","circle:0,0,-1"]}' 'b.parts[1].r: must not be negative'
refuses '{"type":"union","parts":["point:0,0:move=0,0"]}' 'b.parts[0]: a part cannot move or spin'
refuses '{"type":"union","parts":["rect:0,0,1,1:spin=9"]}' 'b.parts[0]: a part cannot move or spin'

printf '%s\n' rect:0,0,2,2:id=west rect:2,0,2,2:id=east >floor
expect "@file of several shapes is their union" 0 'hit overlap depth=1' collide -f depth @floor point:2,1
expect "also in a scene format" 0 'hit overlap area=7' collide -f area rect:0,0,9,9 @- <<<'[{"bbox":[0,0,2,2]},{"bbox":[1,1,2,2]}]'
expect_error "a part that moves is named by its line" ':2: the parts of the file cannot be one shape: they do not move alike' collide point:0,0 @- <<<$'point:0,0\npoint:1,1:move=1,1'
expect "a bad part leaves no answer" 2 '' collide point:0,0 @- <<<$'point:0,0\ncircle:1,1'

bow_tie=polygon:0,0,4,4,4,0,0,4
expect_error "--no-repair refuses a ring that crosses itself" 'cross' collide --no-repair point:0,0 $bow_tie
run collide polygon:0,0,1,1 point:0,0
check "--repair is named only where it helps" test "$status" = 2 -a "${err/--repair/}" = "$err"
printf '%s\n' $bow_tie $bow_tie polygon:0,0,1,0,0,1 >ties
counts() {
    run collide "${@:2}"
    equal "one warning counts the repairs: ${*:2}" "0 collide: warning: repaired $1" "$status $err"
}
counts '1 polygon' $bow_tie point:1,2
counts '2 polygons' @ties point:1,2
counts '2 polygons' scene ties
counts '2 polygons' shapes ties
counts '1 polygon' batch <<<"$bow_tie point:1,2"
expect "a repaired polygon is printed so that it needs no repair" 0 'hit overlap a=1 area=8' \
    collide -f area "$(collide shapes --repair $bow_tie 2>/dev/null)" rect:0,0,4,4

expect "common reads back as a path" 0 'hit overlap contains=both' collide -f contains sector:0,0,2,0,90 \
    "path:$(collide -f common circle:0,0,2 rect:0,0,5,5 | sed 's/.*common=//')"

# checks STATUS OUTPUT RECORD
checks() {
    echo "$3" >cases/in
    expect "checks $3" "$1" "$2" collide check cases/in
}
mkdir cases
cp floor cases/level
passed='1 passed, 0 failed' failed=$'\n0 passed, 1 failed'
squares='"a":"rect:0,0,2,2","b":"rect:1,1,2,2"'
checks 0 "$passed" '{'"$squares"',"expect":{"common":"M2 2 H1 V1 H1.5 H2 Z"}}'
echo '{'"$squares"',"expect":{"common":"M2 2 H1 V1 Z"}}' >wrong
run collide check wrong
contains "another common region fails" 'common: expected "M2 2 H1 V1 Z", got "M' "$out"
checks 0 "$passed" '{"scene":["rect:0,0,2,2","rect:2,0,2,2"],"b":"ray:3,5,0,-1","expect":{"a":2,"distance":3}}'
checks 0 "$passed" '{"scene":"level","b":"ray:3,5,0,-1","expect":{"a":"east","distance":3}}'
checks 0 "$passed" '{"scene":["POINT EMPTY","rect:2,0,2,2"],"b":"ray:3,5,0,-1","expect":{"a":2,"distance":3}}'
checks 0 "$passed" '{"scene":[],"b":"ray:3,5","expect":{"a":null,"hit":false}}'
checks 0 "$passed" '{'"$squares"',"scene":"kitchen","expect":{"hit":true}}'
corner='"scene":["rect:0,0,100,10","rect:50,-50,10,50"],"b":"rect:30,-12,10,10:move=20,8"'
checks 1 'cases/in:1: normals: expected [[-1,0],[0,-1]], got [[0,-1],[-1,0]]'"$failed" \
    '{'"$corner"',"expect":{"travel":[10,2],"normals":[[-1,0],[0,-1]]}}'
checks 1 'cases/in:1: a: expected "west", got "east"'"$failed" '{"scene":"level","b":"ray:3,5,0,-1","expect":{"a":"west"}}'
checks 1 'cases/in:1: distance: expected 2, got 3'"$failed" '{"scene":"level","b":"ray:3,5,0,-1","expect":{"distance":2}}'
for fault in '"floor","b":"ray:0,0"|"cases/floor": No such file' '["circle:0,0"],"b":"ray:0,0"|scene[0]: expected circle' \
    '"level","b":"point:0,0"|only a ray, or a shape with a move'; do
    echo '{"expect":{"hit":false},"scene":'"${fault%|*}}" >cases/in
    expect_error "a cast with ${fault%|*}" "${fault#*|}" collide check cases/in
done
expect_error "batch takes no cast" 'this is a cast' collide batch cases/in
