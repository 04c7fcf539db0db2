#!/usr/bin/env bash
# Untyped rects, COCO and GeoJSON, seen through `collide shapes`.
. tests/support/testlib.sh
cd "$TMP" || exit

# reads NAME INPUT OUTPUT
reads() {
    expect "$1" 0 "$3" collide shapes <<<"$2"
}

# refuses NAME INPUT PART
refuses() {
    expect_error "$1" "$3" collide shapes <<<"$2"
}

reads 'the short form keeps its other keys' 'circle:1,2,3:id=ball:team=red' \
    '{"type":"circle","x":1,"y":2,"r":3,"id":"ball","team":"red"}'

rect='{"type":"rect","x":1,"y":2,"w":3,"h":4,"id":1}'
reads 'x y width height' '{"x":1,"y":2,"width":3,"height":4}' "$rect"
reads 'a DOMRect' '{"x":1,"y":2,"width":3,"height":4,"top":2,"right":4,"bottom":6,"left":1}' "$rect"
refuses "an image's size beside a box" '{"width":640,"height":480,"left":1,"top":2,"right":4,"bottom":6}' '--as box'
reads 'left top width height, in any case and in quotes' '{"Left":"1"," TOP ":2,"width":3,"height":4}' "$rect"
reads 'four sides' '{"left":1,"top":2,"right":4,"bottom":6,"tag":"p"}' \
    '{"type":"box","x1":1,"y1":2,"x2":4,"y2":6,"id":1,"tag":"p"}'
refuses 'a missing side' '{"id":7,"left":1,"top":2,"right":4}' 'id 7: bottom: is missing'
refuses 'a null size' '{"x":1,"y":2,"width":null,"height":4}' 'width: must be a number, found null'
refuses 'an untyped ellipse' '{"x":1,"y":2,"rx":3,"ry":4}' 'type: is missing'

refuses 'shapes inside an object' '{"size":3,"walls":[{"type":"point","x":1,"y":2}]}' 'the list under "walls"'
refuses 'a bad shape without an id, in a long line' \
    "[$(printf '{"bbox":[1,2,3,4]},%.0s' {1..5000})"'{"bbox":[1,2,3]}]' ':1: shape 5001: bbox: must be'
expect_error 'a misspelt shape is not taken for a file' 'the nearest known one is "rect"' collide shapes rct:0,0,1,1
reads 'COCO results' '[{"image_id":9,"bbox":[1,2,3,4],"score":0.5}]' "${rect%\}}"',"image_id":9,"score":0.5}'
reads 'COCO annotations' '{"images":[{"id":9}],"annotations":[{"id":5,"bbox":[1,2,3,4],"width":640}]}' \
    '{"type":"rect","x":1,"y":2,"w":3,"h":4,"id":5,"properties":{"width":640}}'
expect 'a bad annotation loses no other' 2 "${rect/\"id\":1/\"id\":2}" collide shapes \
    <<<$'{"annotations":[\n{"id":5,"bbox":[1,2,3,4,30]},\n{"bbox":[1,2,3,4]}]}'
contains 'and is named' ':2: id 5: annotations[0].bbox: must be [x, y, width, height], found a list of 5' "$err"
run collide shapes <<<'{"bbox":[1,2,3,4],"angle":30}'
contains 'an angle on a COCO box' '"angle" is not applied' "$err"
expect_error 'a move on a segmentation' '"move" is not applied' \
    collide shapes <<<'{"image_id":1,"segmentation":[[0,0,1,0,1,1]],"move":[1,1]}'

reads 'a bare geometry, with a height' '{"type":"Point","coordinates":[1,2,99]}' '{"type":"point","x":1,"y":2,"id":1}'
cat >all.geojson <<'END'
{"type":"FeatureCollection","bbox":[0,0,9,9],"features":[
 {"type":"Feature","geometry":null,"properties":null},
 {"type":"Feature","properties":{"id":"road","type":"lane","lanes":2},
  "geometry":{"type":"LineString","coordinates":[[0,0],[9,0]]}},
 {"type":"Feature","properties":{"part":"x"},"geometry":{"type":"GeometryCollection","geometries":[
   {"type":"MultiPoint","coordinates":[[1,0],[1,0]]},
   {"type":"MultiLineString","coordinates":[[[1,0],[1,5]]]},
   {"type":"Polygon","coordinates":[]}]}},
 {"type":"Feature","id":8,"properties":{"type":"lane"},"geometry":{"type":"MultiPolygon","coordinates":[
   [[[5,0],[9,0],[5,4],[5,0]],[[6,1],[7,1],[6,2],[6,1]]]]}}]}
END
expect 'every GeoJSON type' 0 \
    '{"type":"polyline","points":[[0,0],[9,0]],"id":"road","lanes":2,"properties":{"id":"road","type":"lane"}}
{"type":"point","x":1,"y":0,"id":3,"part":1,"properties":{"part":"x"}}
{"type":"point","x":1,"y":0,"id":3,"part":2,"properties":{"part":"x"}}
{"type":"polyline","points":[[1,0],[1,5]],"id":3,"part":3,"properties":{"part":"x"}}
{"type":"polygon","points":[[5,0],[9,0],[5,4],[5,0]],"holes":[[[6,1],[7,1],[6,2],[6,1]]],"id":8,"properties":{"type":"lane"}}' \
    collide shapes --planar --parts all.geojson
collide shapes --planar --parts all.geojson >all.jsonl
for file in all.geojson all.jsonl; do
    expect "$file: each part is reported, but not against its own object" 0 4 collide scene --parts -c $file
    expect "$file: a property wins over our own key" 0 'hit touch a=road b=8' collide scene --parts -f none --same type $file
done
expect_error 'a ring that crosses itself' 'id "bow": geometry: ' collide shapes --no-repair \
    <<<'{"type":"Feature","id":"bow","geometry":{"type":"Polygon","coordinates":[[[0,0],[2,2],[2,0],[0,2],[0,0]]]}}'
refuses 'a bad position' '{"type":"MultiPoint","coordinates":[[0,0],[1,null]]}' \
    'coordinates[1][1]: must be a number, found null'
refuses 'an unknown geometry' '{"type":"Feature","geometry":{"type":"Circle"}}' 'geometry.type: must be a GeoJSON'
refuses 'a feature without a geometry' '{"type":"Feature"}' 'geometry: is missing'
refuses 'a collection without features' '{"type":"FeatureCollection"}' 'features: is missing'
expect 'a collection of nothing' 1 '' collide shapes <<<'{"type":"FeatureCollection","features":[]}'
contains 'gets a warning' 'no shapes' "$err"
