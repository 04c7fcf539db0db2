#!/usr/bin/env bash
# GeoJSON features and COCO annotations are cut out of their file one by one.
. tests/support/testlib.sh
cd "$TMP" || exit

ids() {
    collide shapes "$@" | sed 's/.*"id":\([0-9]*\).*/\1/' | paste -sd' '
    return "${PIPESTATUS[0]}"
}
feature() {
    printf '{"type":"Feature","properties":{"n":"]}"},"geometry":{"type":"Point","coordinates":[%s,0]}}' "$1"
}
good=$(feature 1)
head='{"type":"FeatureCollection","features":['

# Without ids, the output also shows that the later features keep their positions.
for joint in ',' $',\n' $',\n    '; do
    while IFS='|' read -r bad message; do
        expect "$bad between ${joint@Q}" 2 '1 3 4' ids <<<"$head${joint#,}$good$joint$bad$joint$good$joint$good]}"
        contains 'is named' "$message" "$(grep -F 'features[1]' <<<"$err")"
    done <<END
$(feature NaN)|geometry.coordinates[0]: NaN is not allowed
$(feature 1e999)|out of range
${good/\"n\"/\"n\":1,\"n\"}|duplicate key
7|must be a feature
END
    for bad in "$(feature '[1')" "${good%\}}" "${good/\"n\"/\"n}"; do
        expect "$bad between ${joint@Q} ends the reading" 2 1 ids <<<"$head${joint#,}$good$joint$bad$joint$good]}"
        contains 'which is said' 'so what follows is not read' "$err"
    done
done
expect 'a missing comma' 2 '1 2' ids <<<"$head$good $good]}"
contains 'is named' 'a comma is missing' "$err"
expect 'a trailing comma' 2 '1' ids <<<"$head$good,]}"
expect 'a file that is cut off' 2 '1 2' ids <<<"$head$good,$good"
contains 'says so' 'cut off' "$err"
expect 'a fault beside the features' 2 '1' ids <<<'{"type":"FeatureCollection","bbox":[0,NaN],"features":['"$good]}"
contains 'is named' 'bbox[1]: NaN' "$err"
expect 'collections in a list' 0 '1 2 3' ids <<<"[$head$good]},$head$good,$good]}]"
expect 'a shape may have such a key' 0 '1' ids <<<'{"annotations":[{"bbox":[0,0,1,1]},{}],"type":"point","x":0,"y":0}'

many() {
    seq "$1" | sed "s/.*/$2/" | paste -sd,
}
features=$(many 20000 "$(feature '\&' | tr -d '\134')")
echo "{\"features\":[$features],\"type\":\"FeatureCollection\"}" >late.geojson
collide shapes --threads 1 late.geojson >one.jsonl
equal 'the type after 2 MB of features' '{"type":"point","x":20000,"y":0,"id":20000,"n":"]}","crs":"GeoJSON"}' "$(tail -n 1 one.jsonl)"
check 'the same from a pipe, on many threads' cmp one.jsonl <(collide shapes --threads 5 < <(cat late.geojson))
expect_error 'a wrong type after them' 'type: must be "FeatureCollection"' \
    collide shapes <<<"{\"features\":[$features],\"type\":\"Other\"}"
expect 'annotations between other lists' 0 '7' ids \
    <<<"{\"images\":[$(many 99999 '{"id":&}')],\"annotations\":[{\"id\":7,\"bbox\":[0,0,1,1]}],\"categories\":[{\"id\":1}]}"
expect 'a broken image' 2 '7' ids <<<'{"annotations":[{"id":7,"bbox":[0,0,1,1]}],"images":[{"id":1,{"id":2}]}'

# coco NAME MEMBERS SHAPE [OPTION]
coco() {
    run collide shapes "${@:4}" <<<"[{\"image_id\":1,$2}]"
    equal "$1" "0 $3" "$status ${out%%,\"id\"*}"
}
box='"bbox":[0,0,4,2]'
rect='{"type":"rect","x":0,"y":0,"w":4,"h":2'
coco "CVAT's rotation" "$box"',"attributes":{"rotation":30}' "$rect"',"angle":30'
coco 'a polygon' "$box"',"segmentation":[[0,0,4,0,0,2]]' '{"type":"polygon","points":[[0,0],[4,0],[0,2]]' --segmentation
echo "{\"annotations\":[{$box,\"segmentation\":[[0,0,2,0,2,2,0,2],[1,0,3,0,3,2,1,2]]}]}" >two.json
expect 'polygons are one union' 0 'hit overlap a=1 b=1 area=6' collide scene --segmentation -f area two.json box:0,0,9,9
mask='{"image_id":1,"bbox":[0,0,4,2],"segmentation":{"size":[2,4],"counts":[0,8]}}'
expect 'masks' 0 '1 2' ids --segmentation <<<"[$mask,$mask]"

# Columns of 4 pixels: 5 unset, 2 set, 2 unset, 1 set, 10 unset. As a string: 5 2 2, then 1-2 and 10-2.
blob='{"type":"rect","x":1,"y":1,"w":2,"h":2'
coco 'no bbox, but a mask' '"segmentation":{"size":[4,5],"counts":[5,2,2,1,10]}' "$blob"
coco 'a packed mask' '"segmentation":{"size":[4,5],"counts":"522O8"}' "$blob"
coco 'a run into the next column' '"segmentation":{"size":[40,2],"counts":"W12W1"}' '{"type":"rect","x":0,"y":0,"w":2,"h":40'
coco 'polygons' '"segmentation":[[1,1,3,1,2,2],[2,3,2,2,3,3]]' "$blob"
coco 'keypoints' '"keypoints":[1,1,2,0,0,0,3,3,1]' "$blob"
expect_error 'a mask that is too short' 'segmentation.counts: must be runs that fill' \
    collide shapes <<<'{"image_id":1,"segmentation":{"size":[4,5],"counts":"52"}}'
expect_error 'a caption' 'bbox: is missing' collide shapes <<<'{"image_id":1,"caption":"a cat"}'
coco "Detectron2's corners" '"bbox":[1,1,4,2],"bbox_mode":0' '{"type":"box","x1":1,"y1":1,"x2":4,"y2":2'
expect_error 'its other modes' 'bbox_mode: must be 0, for two corners, or 1' collide shapes <<<"{$box,\"bbox_mode\":4}"
expect_error 'a rotation that is no number' 'attributes.rotation: must be a number' \
    collide shapes <<<"{$box,\"attributes\":{\"rotation\":\"left\"}}"
expect 'its records name the image once' 1 '' collide scene \
    <<<"[{\"image_id\":1,\"annotations\":[{$box}]},{\"annotations\":[{$box}],\"image_id\":2}]"
coco "Detectron2's size" "$box"',"bbox_mode":1' "$rect"
equal 'gets none' '' "$err"
coco 'a box may have the keys of LDtk' "$box"',"jsonVersion":1,"levels":2' "$rect"

# A scene and a single shape read GeoJSON alike.
for features in "$good,null" '{"geometry":{"type":"MultiPoint","coordinates":[[],[1,0]]}}'; do
    expect "$features in a scene" 0 1 collide scene -c - point:1,0 <<<"$head$features]}"
    expect 'and as a shape' 0 'hit touch' collide -f none "$head$features]}" point:1,0
done
bad='{"type":"Feature","geometry":{"type":"GeometryCollection","geometries":[{"type":"MultiPoint","coordinates":[[1,0],[2]]}]}}'
fault='features[1].geometry.geometries[0].coordinates[1]: must be [x, y]'
expect 'a bad part loses its feature alone' 2 '1 3' ids <<<"$head$good,$bad,$good]}"
contains 'is named' "$fault" "$err"
expect_error 'and refuses a single shape' "$fault" collide "$head$good,$bad]}" point:1,0
