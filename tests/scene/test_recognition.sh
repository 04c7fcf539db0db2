#!/usr/bin/env bash
# What a file is taken for, what is said of one that is not read, and how messages reach the terminal.
. tests/support/testlib.sh
files=$PWD/tests/scene/misread
cd "$TMP" || exit

expect "CVAT's turned boxes do not meet" 1 '' collide scene "$files/coco-rotation.json"
expect 'but are near' 0 'hit apart a=1 b=2 distance=0.717' \
    collide scene --within 1 -p 3 -f distance "$files/coco-rotation.json"
expect 'the parts of a feature as one' 0 'hit overlap a=a b=b iou=0.004975' \
    collide scene --planar -p 6 -f iou "$files/multi-half.geojson"
expect_error 'TopoJSON is not its bbox' 'is not plainly COCO' collide scene "$files/topology.json" point:20,20
equal 'and has no answer' '' "$out"
for other in '"type":"Tile"' '"tiles":[{"z":1}]' '"crs":{"name":"x"}'; do
    expect_error "a bbox beside $other" 'is not plainly COCO' collide shapes <<<"{\"bbox\":[10,10,11,11],$other}"
done

run collide batch -f none "$files/cut.json-seq"
equal 'a JSON sequence goes on after a cut' $'2 error id=1\nhit touch id=2\nhit touch id=3' "$status $(cut -d' ' -f1-3 <<<"${out/ the*expected a comma or \}/}")"
pair='"a":"point:0,0","b":"point:0,0"}'
for start in '{"a":"poi' '{"a":"\134' '{"a":[' '[{"a":' '{"a":\n' '{\n  "a": "p\n'; do
    expect "also after $start" 2 1 collide batch -c < <(printf '\036%b\036{%s\n' "${start/\\134/\\0134}" "$pair")
done

point='{"type":"point","x":1,"y":2,"id":'
expect 'foreign members of a geometry' 0 "${point}1}" collide shapes <<<'{"type":"Point","coordinates":[1,2],"x":9,"y":9}'
expect 'a large id among the properties' 0 "$point"'"9007199254740993","properties":{"id":9007199254740993}}' collide shapes \
    <<<'{"type":"Feature","properties":{"id":9007199254740993},"geometry":{"type":"Point","coordinates":[1,2]}}'
expect 'a polygon of one empty ring' 0 "${point}2}" collide shapes <<<$'{"type":"Polygon","coordinates":[[]]}\npoint:1,2'
expect 'WKT of several parts' 0 "${point}1,\"part\":1}"$'\n'"${point}1,\"part\":2}"$'\n'"${point}3}" \
    collide shapes --parts <<<$'MULTIPOINT (1 2, 1 2)\nPOLYGON EMPTY\nPOINT (1 2)'

expect 'a list of numbers is one shape' 0 "${point}1}"$'\n'"${point}2}" collide shapes --as point <<<$'[1, 2]\n[[1,2]]'

while IFS='|' read -r start message; do
    printf '%b' "$start" >unread
    expect_error "$start is not read" "$message" collide scene unread
    equal 'in one message' 1 "$(wc -l <<<"$err")"
done <<'END'
\0\0\x27\x0A\0\0\0\0|this is not text
\x89PNG\r\n\x1A\n\0\0|this is not text
PK\x03\x04\x14\0|this is not text
[gd_scene load_steps=2 format=3]\n\n[scene]\nx = 1\n|the formats read are
%PDF-1.7\n1 0 obj\n|the formats read are
  0\r\nSECTION\r\n  2\r\nHEADER\r\n|the formats read are
{"geometryType":"esriGeometryPoint","features":[{"geometry":{"x":1,"y":2}}]}|the formats read are
END
if built_with expat; then
    expect_error 'other XML is named by its root' 'the root <kml>; the formats read are' collide scene - <<<'<kml xmlns="urn:x"/>'
fi
expect 'an id whose shapes come later' 0 'hit touch id=GIF89a' \
    collide batch -f none < <(printf GIF89a && sleep 0.1 && echo ' point:0,0 point:0,0')

{ seq 30 | sed 's/.*/{"id":&,"type":"point","x":"n&","y":0}/' && echo 'circle:0,0,-1'; } >many
run collide shapes many
equal 'twenty messages of one kind' '2 20' "$status $(grep -c '^collide: many:.*must be a number' <<<"$err")"
contains 'another kind is still shown' 'many:31: ' "$err"
contains 'the rest are counted' 'collide: 10 more messages' "$err"
equal 'on any number of threads' "$err" "$(collide shapes --threads 7 many 2>&1)"
equal 'a batch still has a line for each record' 30 "$(seq 30 | collide batch 2>/dev/null | grep -c '^error')"

# tame NAME COMMAND...: it prints something, and no control character.
tame() {
    run "${@:2}"
    if [[ $out$err && ! $out$err =~ $'\e'|$'\x9B'|$'\r'|$'\a' ]]; then pass "$1"; else fail "$1" "$(cat -v <<<"$out$err")"; fi
}
tame 'controls in the name of a file' collide scene $'no\e[2J\r\x9B'
tame 'in an option' collide $'--no\e[2J\xC2\x9B'
tame 'in the id of a bad shape' collide shapes <<<'{"id":"\u009b2J\u001b","type":"point"}'
tame 'in the id of a good one' collide batch <<<'{"id":"\u009b2J\u001b",'"$pair"
tame 'in the id of a bad pair' collide batch <<<'{"id":"\u009b2J\u001b","a":"\u009b\u0007"}'
tame 'in a header' collide shapes <<<$'x,y,id\e,\e\n1,\e,,'
tame "in a template's name" collide shapes <<<'{"type":"map","tilewidth":1,"tileheight":1,"layers":[
    {"type":"objectgroup","objects":[{"id":1,"template":"\u001b[2J.tj"}]}]}'

for far in triangle square; do
    run collide "$far:0,0,1" point:0,0
    equal "no type is near $far" 0 "$(grep -c nearest <<<"$err")"
done
run collide -f wobble point:0,0 point:0,0
equal 'no field is near wobble' '2 0' "$status $(grep -c nearest <<<"$err")"
expect_error 'a type that is near' '"circle"' collide cirlce:0,0,1 point:0,0
