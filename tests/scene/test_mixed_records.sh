#!/usr/bin/env bash
# Records that have the marks of two formats, or keys with two meanings.
. tests/support/testlib.sh
cd "$TMP" || exit

# reads NAME TEXT OUTPUT [OPTION]..., refuses NAME TEXT MESSAGE: TEXT has the escapes of printf.
reads() { expect "$1" 0 "$3" collide shapes "${@:4}" < <(printf '%b\n' "$2"); }
refuses() { expect_error "$1" "$3" collide shapes < <(printf '%b\n' "$2"); }
point='{"type":"point","x":1,"y":2,"id":' globe=',"crs":"EPSG:4326"}'

reads 'WKT outweighs its bbox' '{"wkt":"POINT(1 2)","bbox":[1,2,1,2]}' "$point"'1,"bbox":[1,2,1,2]}'
reads 'so does a place' 'lon,lat,bbox\n1,2,"0,0,5,5"' "$point"'1,"bbox":"0,0,5,5"'"$globe"
reads 'but not in COCO' '{"image_id":1,"lon":7,"lat":7,"bbox":[1,2,3,4]}' \
    '{"type":"rect","x":1,"y":2,"w":3,"h":4,"id":1,"image_id":1,"lon":7,"lat":7}'
refuses 'x and y do not settle a doubtful bbox' '{"x":1,"y":2,"bbox":[0,0,5,5],"more":{"a":1}}' 'not plainly COCO'
reads 'a caption beside a box' 'image_id,caption,xmin,ymin,xmax,ymax\n7,cat,1,2,3,4' \
    '{"type":"box","x1":1,"y1":2,"x2":3,"y2":4,"id":1,"image_id":"7","caption":"cat"}'
for label in map template section Feature; do
    reads "a page rect of the type $label" '{"type":"'$label'","x":1,"y":2,"w":3,"h":4}' \
        '{"type":"rect","x":1,"y":2,"w":3,"h":4,"id":1,"properties":{"type":"'$label'"}}'
done
for label in MultiPoint LineString GeometryCollection square map; do
    labelled=$point'1,"properties":{"type":"'$label'"}}'
    reads "WKT of the type $label" "type,wkt\n$label,POINT(1 2)" "$labelled"
    reads "a place of the type $label" "type,lon,lat\n$label,1,2" "${labelled%\}}$globe"
    expect 'also in a pair' 0 'hit touch' collide -f none point:1,2 '{"type":"'$label'","geometry":"POINT(1 2)"}'
done
reads 'a class by its number' '{"type":3,"lon":1,"lat":2}' "$point"'1,"properties":{"type":3}'"$globe"
reads 'a map with a place is no rect' '{"type":"map","x":0,"y":0,"width":9,"height":9,"layers":[{"objects":[{"x":1,"y":2}]}]}' \
    "$point"'1,"layer":"","name":"","class":""}'
reads 'coordinates that are no rings' '{"type":"Polygon","points":[0,0,4,0,0,4],"coordinates":[1,2]}' \
    '{"type":"polygon","points":[[0,0],[4,0],[0,4]],"id":1,"coordinates":[1,2]}'

refuses 'a radius that may be red' 'x,y,r,g,b\n1,2,255,0,0' '--as circle or --as point'
refuses 'a circle that may be an arc' 'x,y,r,from,to\n1,2,3,0,90' '--as arc'
reads 'a geometry wins over its box' 'x,y,w,h,wkt\n0,0,4,4,POINT(1 2)' "$point"'1,"properties":{"x":0,"y":0,"w":4,"h":4}}'
refuses 'a place with a radius' 'lon,lat,radius\n1,2,500' '--ignore radius'
refuses 'GeoJSON with a move' '{"type":"Point","coordinates":[1,2],"move":[5,0]}' '"move" is not applied'
run collide shapes --as circle <<<$'x,y,r,g,b\n1,2,255,0,0'
equal '--as settles it' '' "$err"

refuses 'WKT that has lost a comma' 'LINESTRING(0 0 1 1, 2 2)' 'a position of 2 numbers follows one of 4'
refuses 'later on' 'POLYGON((0 0, 4 0 4 4, 0 4))' 'a position of 4 numbers follows one of 2'
expect 'the members of a collection may differ' 0 2 collide scene --parts -c box:0,0,9,9 - \
    <<<'GEOMETRYCOLLECTION(POINT Z(1 1 1), POINT(2 2))'

for lost in '#N/A' '#REF!' '####'; do
    refuses "$lost is no comment" "x,y\n$lost,2" "x: must be a number, found \"$lost\""
done
reads 'a row that is commented out' 'x,y\n#5,5\n#Old, unused\n1,2' "${point}1}"
refuses 'a word under shape leaves no circle without a radius' 'x,y,r,shape\n1,2,,blob' 'r: must be a number'
reads 'a row without geometry' 'id,wkt\n1,\n2,POINT(1 2)' "$point"'"2"}'
reads 'text in the column of a list' 'lon,lat,holes,parts\n1,2,18 holes,7' \
    "$point"'1,"parts":"7","properties":{"holes":"18 holes"}'"$globe"
reads 'a table of points' 'id,points\nt,"0,0,4,0,0,4"' \
    '{"type":"polygon","points":[[0,0],[4,0],[0,4]],"id":"t"}' --as polygon

# reads_back NAME TEXT TEST COUNT
reads_back() {
    collide shapes --parts --repair <<<"$2" >printed 2>/dev/null
    expect "$1" 0 "$4" collide scene --parts -c -a "$3" printed box:-9,-9,9,9
}
reads_back 'a key called part' '{"wkt":"MULTIPOINT(1 1,2 2)","part":"door"}' part 2
contains 'is set aside' '"part":2,"properties":{"part":"door"}' "$(<printed)"
reads_back "a path's key on a repaired polygon" '{"type":"polygon","points":[0,0,4,4,4,0,0,4],"d":5}' d=5 1
reads_back 'a label beside plain properties' '{"type":"submit","x":1,"y":1,"w":2,"h":2,"properties":7}' type=submit 1
reads_back 'the properties of a wrapped feature' \
    '{"z":2,"geometry":{"type":"Feature","properties":{"k":1},"geometry":{"type":"Point","coordinates":[1,1]}}}' k=1 1

echo 'POINT(1' >cut.wkt
run collide scene @cut.wkt point:1,1
equal 'a bad @file gets one message' '2 1' "$status $(wc -l <<<"$err")"
printf 'polygon:0,0,4,4,4,0,0,4:id=%s\n' first second >crossed
run collide --no-repair @crossed point:1,1
equal 'and each bad part one that names it' $'crossed:1: id first\ncrossed:2: id second' \
    "$(cut -d: -f2-4 <<<"$err" | cut -c2- | tr -d '"')"
