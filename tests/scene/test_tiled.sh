#!/usr/bin/env bash
# Tiled maps: where each kind of object ends up.
. tests/support/testlib.sh
cd "$TMP" || exit
mkdir -p maps/parts

# map OBJECTS [MEMBERS]: writes maps/m.tmj with one object layer.
map() {
    echo "{\"type\":\"map\",${2:+$2,}\"layers\":[{\"name\":\"L\",\"objects\":[$1]}]}" >maps/m.tmj
}

# covers NAME RECT: the tight box of the map's one object.
covers() {
    run collide scene --fields rect --precision 4 maps/m.tmj box:-999,-999,999,999
    equal "$1" "0 $2" "$status ${out#*rect=}"
}

# is NAME SHAPE: the start of the map's one object, as `shapes` prints it.
is() {
    run collide shapes maps/m.tmj
    equal "$1" "$2" "${out%%,\"id\":*}"
}

box='"x":10,"y":20,"width":8,"height":4'
map "{$box,\"rotation\":90}"
covers 'a rect turns about its own corner' 6,20,4,8
map "{$box,\"ellipse\":true,\"rotation\":90}"
covers 'and so does an ellipse' 6,20,4,8
map "{$box,\"capsule\":true}"
is 'a capsule fills its box' '{"type":"capsule","x1":12,"y1":22,"x2":16,"y2":22,"r":2'
map "{$box,\"text\":{\"text\":\"hi\"}}"
covers 'text is its box' 10,20,8,4
map '{"x":10,"y":20,"width":0,"height":0,"ellipse":true}'
is 'no size is a point' '{"type":"point","x":10,"y":20'
map '{"x":10,"y":20,"rotation":180,"polygon":[{"x":0,"y":0},{"x":5,"y":0},{"x":0,"y":3}]}'
covers 'a polygon is relative to its object' 5,17,5,3
map '{"x":10,"y":20,"polyline":[{"x":0,"y":0},{"x":5,"y":-1}]}'
is 'and so is a polyline' '{"type":"polyline","points":[[10,20],[15,19]]'

echo '{"type":"map","layers":[{"type":"imagelayer"},{"offsetx":100,"offsety":1,"layers":[
    {"offsetx":10,"layers":[{"offsety":2,"objects":[{"x":1,"y":1,"width":1,"height":1}]}]}]}]}' >maps/m.tmj
covers 'offsets add up over groups' 111,4,1,1

tilesets='"tilesets":[{"firstgid":9,"source":"parts/centred.tsj"},{"firstgid":1,"tilewidth":16,"tileheight":16,
    "tiles":[{"id":2,"type":"spike","imagewidth":5,"imageheight":7}]},{"firstgid":20,"source":"old.tsx"}]'
echo '{"type":"tileset","tilewidth":4,"tileheight":4,"objectalignment":"center","tileoffset":{"x":1,"y":-3}}' \
    >maps/parts/centred.tsj
map "{$box,\"gid\":1}" "$tilesets"
covers 'a tile stands on its bottom left' 10,16,8,4
equal 'a tileset that is not needed is not missed' '' "$err"
map "{$box,\"gid\":1,\"rotation\":90}" "$tilesets"
covers 'and turns about it' 10,20,4,8
map "{$box,\"gid\":$((0xF0000000 + 9))}" "$tilesets"
covers 'flips are ignored, and the offset grows with the tile' 8,15,8,4
map '{"x":10,"y":20,"width":0,"height":0,"gid":3}' "$tilesets"
expect "no size is the tile's size, and no class is the tile's class" 0 \
    '{"type":"rect","x":10,"y":13,"w":5,"h":7,"id":1,"layer":"L","name":"","class":"spike"}' collide shapes maps/m.tmj
map "{$box,\"gid\":20},{$box,\"gid\":21}" "$tilesets"
run collide scene maps/m.tmj
equal 'a missing tileset is one error' \
    '2 collide: maps/m.tmj:2: layers[0].objects[0].gid: tileset maps/old.tsx cannot be read: No such file or directory' \
    "$status $out$err"

echo '{"type":"template","tileset":{"firstgid":1,"source":"centred.tsj"},
    "object":{"id":99,"gid":1,"name":"lamp","class":"light","width":4,"height":4,
    "properties":[{"name":"lit","value":true},{"name":"hue","value":1}]}}' >maps/parts/lamp.tj
map '{"id":4,"template":"parts/lamp.tj","x":10,"y":20,"width":8,"properties":[{"name":"hue","value":2}]}' "$tilesets"
expect 'an instance overrides its template, whose gid is of its own tileset' 0 \
    '{"type":"rect","x":8,"y":15,"w":8,"h":4,"id":4,"layer":"L","name":"lamp","class":"light","hue":2,"lit":true}' \
    collide shapes maps/m.tmj
map '{"template":"parts/lamp.tj","gid":1,"x":10,"y":20}' "$tilesets"
covers "an instance's own gid is of the map's tilesets" 10,16,4,4
mkfifo maps/pipe.tj
map "{\"id\":4,\"template\":\"a.tx\"},{\"template\":\"gone.tj\"},{\"template\":\"pipe.tj\"},{$box},{$box}"
expect 'a bad template loses no other object' 2 1 collide scene -c maps/m.tmj
contains 'its place is named' 'id 4: layers[0].objects[0].template: maps/a.tx cannot be read' "$err"
contains 'a missing template' 'maps/gone.tj cannot be read' "$err"
contains 'a pipe as a template' 'not a regular file' "$err"

isometric='"orientation":"isometric","tilewidth":64,"tileheight":32,"height":3,"tilesets":[{"firstgid":1}]'
map '{"x":32,"y":0,"width":32,"height":32}' "$isometric"
is 'an isometric rect is a diamond' '{"type":"polygon","points":[[128,16],[160,32],[128,48],[96,32]]'
map '{"x":32,"y":0,"width":32,"height":32,"rotation":90}' "$isometric"
covers 'that turns after the projection' 96,-16,32,64
map '{"x":0,"y":0,"width":16,"height":12,"ellipse":true}' "$isometric"
covers 'an isometric ellipse' 88,2,20,10
map '{"x":0,"y":0,"width":16,"height":12,"ellipse":true,"rotation":90}' "$isometric"
covers 'a turned isometric ellipse' 84,-8,10,20
map '{"x":32,"y":32,"width":8,"height":4,"gid":1}' "$isometric"
covers 'an isometric tile is upright on its bottom centre' 92,28,8,4
map '{"x":32,"y":32,"width":8,"height":4,"text":{}}' "$isometric"
covers 'isometric text is upright' 96,32,8,4
map "{$box}" '"orientation":"hexagonal"'
covers 'a hexagonal map places objects as they are' 10,20,8,4
map "{$box}" '"orientation":"diagonal"'
expect_error 'an unknown orientation' 'orientation: must be orthogonal' collide shapes maps/m.tmj

map $'\n{"id":3,\n"x":null,"y":0}'
expect_error 'a bad number' 'm.tmj:3: id 3: layers[0].objects[0].x: must be a number' collide shapes maps/m.tmj
expect_error 'a tileset is no map' 'give the map' collide shapes maps/parts/centred.tsj
