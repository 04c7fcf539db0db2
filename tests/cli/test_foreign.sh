#!/usr/bin/env bash
# WKT, GeoJSON, records without a type and bare numbers, wherever one shape goes.
. tests/support/testlib.sh
cd "$TMP" || exit

# reads TEXT OURS [OPTION]...: TEXT is the shape OURS as an argument, in @file, in a pair and in a scene.
reads() {
    local text=$1 ours=$2 json=$1 same='hit overlap contains=both'
    shift 2
    [[ $text == "{"* || $text == "["* ]] || json="\"$text\""
    [[ $ours == point:* ]] && same='hit touch contains=both'
    echo "$text" >shape
    local answers
    answers=$(
        collide "$@" -f contains "$ours" "$text" 2>/dev/null # unused keys get warnings
        collide "$@" -f contains "$ours" @shape
        echo "{\"a\":\"$ours\",\"b\":$json}" | collide batch "$@" -f contains
        collide shapes "$@" shape | collide -f contains "$ours" @- | sed 's/ b=1//'
    )
    equal "reads $text $*" "$same"$'\n'"$same"$'\n'"$same"$'\n'"$same" "$answers"
}

# refuses TEXT PART [OPTION]...
refuses() {
    expect_error "refuses $1 ${*:3}" "$2" collide "${@:3}" point:0,0 "$1"
}

square=rect:0,0,4,4
reads 'POINT (1 2)' point:1,2
reads 'SRID=4326;pointzm(1 2 3 NaN)' point:1,2
reads 'Polygon Z ((0 0 1, 4 0 1, 4 4 1, 0 4 1, 0 0 1))' $square
reads 'POLYGON((0 0,4 0,4 4,0 4),(1 1,2 1,1 2))' polygon:0,0,4,0,4,4,0,4:hole=1,1,2,1,1,2
reads 'MULTIPOLYGON (((0 0,4 0,4 4)), EMPTY, ((0 0,4 4,0 4)))' $square
reads 'GEOMETRYCOLLECTION(MULTIPOINT(1 1,(2 2)),LINESTRING(1 1,3 3),POLYGON((0 0,4 0,4 4,0 4)),POINT EMPTY)' $square
expect "WKT as the first argument" 1 'miss apart distance=1' collide 'POINT(1 1)' 'POINT(1 2)'
expect_error "a file's name is not WKT" 'No such file' collide scene 'notes (old)'
refuses 'POINT EMPTY' 'b: the geometry is empty'
refuses 'POLYGON((0 0,4 0,4 4)' 'the WKT is cut off: expected a comma or )'
refuses 'POINT(1,2)' 'WKT at character 8: expected a blank and the number y, found ",2)"'
refuses 'POINT(1-2)' 'WKT at character 7: expected a number'
refuses 'POINT(1 2 3 4 5)' 'WKT at character 15: expected )'
refuses 'POINT(1 2) 3' 'expected the end'
refuses 'POINT(1 2e99)' 'beyond the limit of 1e15'
refuses 'TIN(((0 0,1 1,2 0)))' 'expected a type such as POINT'
refuses "$(printf 'GEOMETRYCOLLECTION(%.0s' {1..200})" 'nested beyond the limit of 100'
expect "WKT in a line of pairs" 0 $'hit overlap id=in\nhit overlap\nhit touch id=point(3)' \
    collide batch -f none <<'END'
in POLYGON ((0 0, 4 0, 0 4)) POINT (1 1) # a comment
"POINT (1 1)" rect:0,0,4,4
point(3) point:0,0 point:0,0
END
expect "a scene takes the parts of WKT singly with --parts" 0 2 collide scene --parts -c - point:1,1 <<<'MULTILINESTRING((0 0,2 2),(0 2,2 0))'

reads '{"type":"Point","coordinates":[1,2],"x":9,"y":9}' point:1,2
reads '{"type":"point","coordinates":[9,9],"x":1,"y":2}' point:1,2
reads '{"type":"polygon","coordinates":[[[0,0],[4,0],[4,4],[0,4]]]}' $square
reads '{"type":"Feature","geometry":{"type":"MultiPolygon","coordinates":[[[]],[[[0,0],[4,0],[4,4]]],[[[0,0],[4,4],[0,4]]]]}}' $square
refuses '{"type":"Polygon","coordinates":[[]]}' 'b: the geometry is empty'
refuses '{"type":"Feature","geometry":{"type":"LineString","coordinates":[[0,0],[1]]}}' 'b.geometry.coordinates[1]: must be [x, y]'
expect "a feature's id may be a huge property" 0 'hit touch b=9007199254740993' collide -f none point:1,2 \
    '{"type":"Feature","properties":{"id":9007199254740993},"geometry":{"type":"Point","coordinates":[1,2]}}'
run collide point:0,0 '{"type":"Point","coordinates":[1,2],"move":[-1,-2]}'
contains "GeoJSON does not move in silence" '"move" is not applied; GeoJSON has none' "$err"

reads '{"x":0,"y":0,"width":4,"height":4,"shape":"point:9,9"}' $square
reads '{"left":0,"top":0,"right":4,"bottom":4}' $square
reads '{"cx":2,"cy":2,"w":4,"h":4}' $square
reads '{"width":640,"height":480,"xmin":0,"ymin":0,"xmax":4,"ymax":4}' $square
reads '{"x_min":"0","y_min":"0","x_max":"4","y_max":"4"}' $square
reads '{"minX":0,"minY":0,"maxX":4,"maxY":4}' $square
reads '{"x":1,"y":2,"r":3}' circle:1,2,3
reads '{"x":1,"y":2,"z":3}' point:1,2
reads '{"lat":2,"lng":1,"height":30,"shape":"disk"}' point:1,2
reads '{"type":"heliport","Latitude":2,"Longitude":1}' point:1,2
reads '{"type":"Point","lon":1,"lat":2}' point:1,2
reads '{"wkt":"POINT(1 2)","x":9,"y":9}' point:1,2
reads '{"geometry":null,"x":1,"y":2}' point:1,2
reads '{"geom":"POLYGON((0 1,4 1,4 3,0 3))","angle":90}' rect:1,0,2,4
reads '{"geometry":{"type":"Point","coordinates":[1,2]}}' point:1,2
reads '{"shape":"circle:1,2,3"}' circle:1,2,3
reads '{"type":"submit","x":0,"y":0,"width":4,"height":4}' $square
reads '{"type":"link","left":0,"top":0,"width":4,"height":4}' $square
expect "a label is kept" 0 '{"type":"rect","x":1,"y":1,"w":2,"h":2,"id":1,"properties":{"type":"submit"}}' \
    collide shapes <<<'{"type":"submit","x":1,"y":1,"width":2,"height":2}'
expect "a record moves its WKT" 0 'hit touch t=0.5' collide -f t point:1,0 '{"wkt":"POINT(0 0)","move":"2,0"}'
refuses '{"type":"rectt","x":0,"y":0,"width":4,"height":4}' 'the nearest known one is "rect"'
refuses '{"type":"triangle","x":0,"y":0,"width":4,"height":4}' $'unknown type "triangle"; `collide --help`'
refuses '{"type":"blob","x":0,"y":0,"r":4}' 'unknown type "blob"'
refuses square:0,0,4 $'unknown type "square"; `collide --help`'
refuses '{"x":0,"y":0,"w":4}' 'b.h: is missing'
refuses '{"x":0,"y":0,"rx":4,"ry":2}' '--as'
refuses '{"xmin":0,"ymin":0,"xmax":4}' 'b.ymax: is missing'
refuses '{"lon":"n/a","lat":0}' 'b.lon: must be a number'
refuses '{"x1":0,"y1":0,"x2":4,"y2":4}' '--as segment or --as box'
refuses '{"wkt":"POLYGN((0 0,1 0,0 1))","x":1,"y":1}' 'b.wkt: WKT at character 1'

reads '{"x1":0,"y1":0,"x2":4,"y2":4}' $square --as box
reads '{"x":1,"y":2,"rx":3,"ry":3}' circle:1,2,3 --as ellipse
reads '{"type":"enemy","x":1,"y":2}' point:1,2 --as point
reads 'circle:1,2,3' circle:1,2,3 --as rect
reads '0 0 4 4' $square --as rect
reads '0, 0, 4, 4' $square --as box
reads '[0,0,4,4]' $square --as rect
reads '0 0 4 0 4 4 0 4' $square --as polygon
expect "bare numbers in a line of pairs" 0 $'hit overlap\nmiss apart id=far' \
    collide batch --as circle -f none <<<$'0,0,1 1,0,1\nfar 0,0,1 5,0,1'
expect "bare numbers as the first argument" 1 'miss apart distance=3' collide --as circle 0,0,1 5,0,1
refuses '0 0 4 4' 'give one with --as'
refuses '0 0 4' 'expected rect:x,y,w,h, found 3 numbers' --as rect
refuses '0,5 1,5' 'must be a number, found "5 1"' --as rect
refuses '0,5;1,5' 'must be a number, found "5;1"' --as rect
refuses '0,,4,4' 'b.y: must be a number' --as rect

run collide point:0,0 circle:0,0,100:start=-30:end=30:gravity=9
equal "a lone pair warns of each unused key" 3 "$(grep -c 'is ignored: the type circle has none' <<<"$err")"
run collide batch <<<'point:0,0 circle:0,0,100:gravity=9'
equal "a batch does not" "" "$err"
expect "a C1 control in an id is escaped" 0 'hit touch b="a\u009bb"' collide -f none point:0,0 $'point:0,0:id=a\xc2\x9bb'
