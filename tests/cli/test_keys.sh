#!/usr/bin/env bash
# What a record's keys do to its shape: those that apply, those that are refused, and --ignore.
. tests/support/testlib.sh
cd "$TMP" || exit

all=box:-999,-999,999,999

# gives NAME TEXT ANSWER OPTION...: a scene of TEXT, with the escapes of printf, gives that in a box, and no message.
gives() {
    printf '%b\n' "$2" >in
    run collide scene "${@:4}" in $all
    equal "$1" "0 $3" "$status ${out#hit overlap a=* b=1 }$err"
}
# refuses NAME TEXT MESSAGE [OPTION]...
refuses() {
    printf '%b\n' "$2" >in
    expect_error "$1" "$3" collide scene "${@:4}" in $all
    equal "and has no answer" '' "$out"
}

bar='"x":0,"y":0,"w":25,"h":1'
for key in rotation Angel theta scale vx velocity anchor omega; do
    refuses "$key is not applied" "{$bar,\"$key\":90}" "or give --ignore $key"
    gives "unless it is ignored" "{$bar,\"$key\":90}" area=25 -f area --ignore "other,$key"
done
refuses 'a turn in a table' 'id,x,y,w,h,rotation\nbar,0,0,25,1,90' 'write "angle", in degrees'
gives 'which can be ignored' 'id,x,y,w,h,rotation\nbar,0,0,25,1,90' area=25 -f area --ignore ROTATION
gives 'or named as an attribute' 'x,y,w,h,rotation\n0,0,25,1,90' 'a_rotation=90 area=25' -f area --keep rotation
refuses 'a turn in a short form' 'rect:0,0,25,1:rot=90deg' '--ignore rot'
gives 'which can be ignored' 'rect:0,0,25,1:rot=90deg:angle=90' rect=0,0,25,1 -f rect --ignore rot,angle
refuses 'a CSS transform' "{$bar,\"transform\":\"rotate(30deg)\"}" '--ignore transform'
refuses 'the place of a polygon' '{"type":"polygon","x":5,"y":0,"points":[0,0,4,0,0,4]}' '--ignore x'
refuses 'a direction for a ray' '{"type":"ray","x":0,"y":0,"dir":[0,1]}' '--ignore dir'
for harmless in '"rotation":0' '"scale":1' '"velocity":[0,0]' '"origin":"JFK"' '"transform":"none"' '"mode":2' \
    '"properties":{"rotation":90}'; do
    gives "$harmless changes nothing" "{$bar,$harmless}" area=25 -f area
done
gives 'nor does the heading of a point' 'x,y,heading\n1,2,270' rect=1,2,0,0 -f rect
pair='"a":"rect:0,0,1,1","b":"rect:5,0,1,1"'
expect_error 'a move on a pair' '--ignore move' collide batch <<<"{$pair,\"move\":[-17,0]}"
expect 'which can be ignored' 1 'miss apart distance=4' collide batch --ignore move <<<"{$pair,\"move\":[-17,0]}"
expect_error 'a misspelt tolerance' 'write "tolerance"' collide check <<<"{$pair,\"expect\":{\"distance\":4},\"tolerence\":1}"
expect_error 'a shape of any type is no id' ':1: expected two shapes' collide batch <<<'arc:0,0,1,0,90 point:5,5 point:5,5'
gives 'an ignored property' '{"type":"Feature","properties":{"id":"p"},"geometry":{"type":"Point","coordinates":[1,2]}}' \
    rect=1,2,0,0 -f rect --ignore id
contains 'names nothing' 'a=1 ' "$out"

gives 'cx and cy are a centre' '{"type":"rect","cx":25,"cy":0,"w":16,"h":2}' rect=17,-1,16,2 -f rect
gives 'each of its own axis' '{"type":"roundrect","cx":25,"y":0,"w":16,"h":2,"r":1}' rect=17,0,16,2 -f rect
gives 'a corner wins over them' '{"x":1,"y":1,"cx":2,"cy":2,"w":2,"h":2}' rect=1,1,2,2 -f rect
refuses 'two spellings must agree' '{"lon":1,"lng":2,"lat":0}' 'lng: duplicate key: it reads the same as "lon"'

square='"POLYGON ((0 0,25 0,25 28,0 28,0 0))"'
for column in wkt the_geom WKT_GEOM geometry; do
    gives "$column wins over x and y" "name,$column,x,y\nnorth,$square,1,1" area=700 -f area
done
gives 'and over lon and lat' "lon,lat,wkt\n1,1,$square" area=700 -f area
gives 'unless it is empty' 'wkt,x,y\n,1,1' rect=1,1,0,0 -f rect
gives 'or ignored' "wkt,x,y\n$square,1,1" rect=1,1,0,0 -f rect --ignore wkt
refuses 'one that cannot be read' 'the_geom,x,y\n0101000020E61,1,1' '--ignore the_geom reads the other keys'
gives 'GeoJSON in a column' 'x;y;GeoJSON\n1;1;"{""type"":""Polygon"",""coordinates"":[[[0,0],[25,0],[0,28]]]}"' area=350 -f area
gives 'an angle beside a geometry is an attribute' 'angle,rotation,wkt\n90,90,"LINESTRING (0 0,24 0)"' rect=0,0,24,0 -f rect
gives 'unless the row has none' 'angle,wkt,x,y,w,h\n90,,0,0,4,2' rect=1,-1,2,4 -f rect
gives 'nor in JSON' '{"angle":90,"wkt":"LINESTRING (0 0,24 0)"}' rect=12,-12,0,24 -f rect

level='{"x":0,"y":0,"width":256,"height":256,"entities":{"Chest":[{"x":25,"y":28,"width":16,"height":16}]}}'
refuses 'a level with placed objects is not one rect' "$level" 'in the list under "entities"'
gives 'unless they are ignored' "$level" area=65536 -f area --ignore entities

gives 'grow in a short form' 'rect:0,0,4,4:grow=1' area=35.1416 -f area -p 4
gives 'in JSON, inward' '{"type":"rect","x":0,"y":0,"w":4,"h":4,"grow":-1}' area=4 -f area
gives 'in a table, beside a geometry' 'wkt;grow\nLINESTRING (0 0,4 0);0,5' area=4.7854 -f area -p 4
gives 'twice' '{"shape":"point:0,0:grow=1","grow":1}' rect=-2,-2,4,4 -f rect
gives 'on a part' '{"type":"union","parts":["point:0,0:grow=1","point:5,0"]}' rect=-1,-1,6,2 -f rect
gives 'on GeoJSON' '{"type":"MultiPoint","coordinates":[[0,0],[5,0]],"grow":1}' rect=-1,-1,7,2 -f rect
expect 'what vanishes meets nothing' 1 '' collide scene - $all <<<'rect:0,0,4,4:grow=-3'
refuses 'a ray cannot grow' 'ray:0,0:grow=1' grow

# declares TEXT CRS
declares() {
    equal "$1 declares ${2:-nothing}" "$2" "$(printf '%b\n' "$1" | collide shapes | sed -n 's/.*,"crs":"\([^"]*\)"}$/\1/p')"
}
declares 'lon,lat\n1,2' EPSG:4326
declares 'x,y\n1,2' ''
declares 'SRID=4326;POINT (1 2)' EPSG:4326
declares 'SRID=25832;POINT (1 2)' EPSG:25832
declares 'SRID=0;POINT (1 2)' ''
declares '{"x":1,"y":2,"crs":"EPSG:3857"}' EPSG:3857
declares 'crs,lon,lat\nKGX,1,2' EPSG:4326
refuses 'a union of two systems' '{"type":"union","parts":["SRID=4326;POINT (1 2)","SRID=3857;POINT (1 2)"]}' \
    'parts[1]: is in another coordinate system'
crs='"crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}}'
features='"features":[{"type":"Feature","geometry":{"type":"Point","coordinates":[1,2]}}]'
declares "{\"type\":\"Point\",\"coordinates\":[1,2],$crs}" EPSG:3857
for members in "$crs,$features" "$features,$crs"; do
    echo "{\"type\":\"FeatureCollection\",$members}" >metres.json
    expect_error "a collection's crs, at ${members:0:5}" EPSG:3857 collide scene metres.json 'SRID=4326;POINT (1 2)'
done
