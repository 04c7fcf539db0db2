#!/usr/bin/env bash
# Tile layers as solids: what the tests choose, which keys there are, and which faults count.
. tests/support/testlib.sh
cd "$TMP" || exit

all=box:-9999,-9999,9999,9999

# map FILE WIDTH HEIGHT LAYERS [TILESET]: with cells of 32.
map() {
    echo "{\"type\":\"map\",\"width\":$2,\"height\":$3,\"tilewidth\":32,\"tileheight\":32,\"layers\":[$4],
        \"tilesets\":[{\"firstgid\":1,\"name\":\"set\",\"tilecount\":4${5:+,$5}}]}" >"$1"
}

# layer NAME DATA [MEMBERS]
layer() {
    echo "{\"name\":\"$1\",\"data\":[$2]${3:+,$3}}"
}

# things OBJECTS
things() {
    echo "{\"name\":\"things\",\"objects\":[$1]}"
}

# answers NAME STATUS OUTPUT ARGUMENTS...: and nothing is on standard error.
answers() {
    local name=$1 wanted="$2 $3"
    shift 3
    run collide "$@"
    equal "$name" "$wanted" "$status $out$err"
}

map full.tmj 4 4 "$(layer walls 1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1),$(things '{"id":1,"type":"spawn","x":64,"y":64},
    {"id":2,"type":"coin","x":62,"y":62,"width":4,"height":4}')"
answers 'a buried object has its way out of the whole layer' 1 \
    $'hit overlap a=walls b=1 depth=64\nhit overlap a=walls b=2 depth=66' \
    scene -s -a layer=walls -b layer=things -f depth --fail-on-hit full.tmj
answers 'cells are read unasked' 0 'hit overlap a=walls b=1' scene -s -b class=spawn -a 'class!=coin' -f none full.tmj
answers 'no line of sight passes along a seam' 0 'hit overlap a=walls b=1' \
    scene -s -f none full.tmj segment:32,-9,32,999
answers 'a cast meets the layer' 0 'hit overlap a=walls b=1 distance=2' cast -f distance full.tmj ray:32,-2,0,1
answers '--tiles makes each cell an object' 0 'hit overlap a=walls@0,0 b=1' scene --tiles -f none full.tmj point:1,1
answers 'which reads back as a cell' 1 0 scene --tiles -c --where layer=walls <(collide shapes --tiles full.tmj)
answers 'cell=null leaves the objects' 0 'hit overlap a=1 b=2' scene --where cell=null -f none full.tmj
map bare.tmj 1 1 "$(things '{"x":0,"y":0},{"x":0,"y":0}')"
answers 'also in a level without cells' 0 1 scene --where cell=null -c bare.tmj
answers 'a test can name cells' 0 'hit overlap a=walls b=1 rect=32,0,32,96 area=2048' \
    scene -a cell=1,0 -a cell=1,2 -f rect,area full.tmj $all
answers 'or their ids' 0 'hit overlap a=walls@1,2 b=1' scene --tiles -a id=walls@1,2 -f none full.tmj $all
answers 'shapes prints the cells joined' 0 \
    '{"type":"rect","x":0,"y":0,"w":128,"h":128,"id":"walls","layer":"walls","gid":1,"class":"","tile":0,"tileset":"set","collider":false,"tile_layer":true}' \
    shapes --where layer=walls full.tmj
map two.tmj 2 1 "$(layer floor 1,1),$(layer walls 2,0)"
answers 'layers that it has printed still do not meet' 1 '' scene <(collide shapes two.tmj)

map floor.tmj 2 2 "$(layer walls 0,0,1,1),$(things '{"id":1,"type":"spawn","x":1,"y":0,"width":4,"height":32}')"
answers 'each level is checked alone' 1 $'file=full.tmj hit overlap a=walls b=1\nfile=full.tmj hit overlap a=walls b=2' \
    scene --each -s -a layer=walls -b class=coin -b class=spawn -f none --fail-on-hit floor.tmj full.tmj
expect_error 'a value that no level has' coin collide scene --each -a layer=walls -b class=cion floor.tmj full.tmj
expect_error 'a layer that is not read is still suggested' '"walls"' collide scene -a layer=wals full.tmj $all
expect_error 'two levels' --each collide scene -s -a layer=walls -b class=spawn floor.tmj full.tmj

map sky.tmj 2 3 "$(layer sky 2,2,2,2,2,2),{\"properties\":[{\"name\":\"collides\",\"value\":true},
    {\"name\":\"grip\",\"value\":1}],\"layers\":[$(layer ground 0,0,0,0,1,3 '"properties":[{"name":"grip","value":2}]'),
    $(things '{"id":5,"x":500,"y":0}')]}" '"tiles":[{"id":2,"properties":[{"name":"grip","value":3}]}]'
fall=rect:1,-9,4,4:move=0,288
expect_error 'a cast must be told which layers are solid' '"sky", "ground"' collide cast sky.tmj $fall
equal 'and answers nothing' '' "$out"
answers "as by a group's property" 0 'hit overlap a=ground b=1 travel=0,69' cast -a collides -f travel sky.tmj $fall
answers 'the nearest value wins' 0 $'hit overlap a=ground b=1 a_grip=2\nhit overlap a=ground b=1 a_grip=3
hit overlap a=5 b=1 a_grip=1' scene -a collides --different grip --keep grip -f none sky.tmj $all
answers 'layers do not meet' 1 '' scene sky.tmj
answers 'unless both sides pick them' 0 'hit overlap a=sky b=ground area=2048' \
    scene -s -a layer=sky -b layer=ground -f area sky.tmj
answers 'and so may the cells of one' 0 'hit touch a=ground b=ground rect=32,64,0,32' \
    scene -a tile=0 -b tile=2 -f rect sky.tmj
answers 'but no solid meets its own cells' 1 '' scene -a layer=ground -b tile=2 sky.tmj
answers 'a range of tiles' 0 'hit overlap a=ground b=1 area=1024' scene -a 'tile<1' -f area sky.tmj $all
echo '{"scene":"sky.tmj","b":"'$fall'","expect":{"travel":[0,69]}}' >casts.jsonl
check 'check selects its scene' collide check -a collides casts.jsonl
expect_error 'and must' '"sky", "ground"' collide check casts.jsonl

ledge='"tilewidth":32,"tileheight":32,"tiles":[{"id":0,"type":"ledge","objectgroup":{"objects":[
    {"x":0,"y":30,"width":32,"height":2},{"type":"sensor","name":"eye","x":0,"y":0,"width":32,"height":30}]}}]'
map ledge.tmj 2 1 "$(layer main 1,2)" "$ledge"
answers 'a test applies to each collision shape' 0 'hit overlap a=main b=1 travel=0,35' \
    cast -a 'class!=sensor' -f travel ledge.tmj $fall
answers 'which has its own name' 0 'hit overlap a=main b=1 area=960' scene -a name=eye -f area ledge.tmj $all
answers "or else its tile's class" 0 'hit overlap a=main b=1 area=64' scene -a class=ledge -f area ledge.tmj $all
answers 'collider' 0 'hit overlap a=main b=1 area=1024' scene -a collider -f area ledge.tmj $all
map ledge.tmj 2 1 "$(layer main 1,0),$(layer more 0,1)" "$ledge"
answers 'collision shapes say what is ground' 0 'hit overlap a=main b=1 travel=0,5' cast -f travel ledge.tmj $fall
map ledge.tmj 2 1 "$(layer main 1,0),$(layer bushes 2,1)" "$ledge"
expect_error 'but not of the cells without' '"main", "bushes"' collide cast ledge.tmj $fall
map ledge.tmj 2 1 "$(things '{"id":7,"gid":1,"x":0,"y":32}')" "$ledge"
answers 'the same in a tile object' 0 'hit overlap a=7 b=1 area=64' scene -a 'class!=sensor' -f area ledge.tmj $all
answers 'unless they are ignored' 0 'hit overlap a=7 b=1 area=1024' scene --ignore collider -a class=ledge -f area ledge.tmj $all
answers 'whose shapes are one' 0 'hit overlap a=7 b=1 area=1024' scene -f area ledge.tmj $all

while read -r fault; do
    map faulty.tmj 1 1 "$(layer walls 1),$fault,$(things '{"id":1,"type":"spawn","x":5,"y":5}')"
    answers "no test lets through $fault" 0 1 scene -c -a layer=walls -b class=spawn faulty.tmj
    expect_error 'but without tests it is an error' 'layers[1]' collide scene faulty.tmj
done <<'END'
{"name":"trees","data":[9]}
{"name":"trees","data":[1,1]}
{"name":"trees","data":"*","encoding":"base64"}
{"name":"trees","objects":[{"x":"left"}]}
END
map faulty.tmj 1 1 "$(layer walls 1),$(layer trees 1,1)" '"tiles":[{"id":3,"type":"spawn"}]'
expect_error 'cells that cannot be read might pass' 'has 2 cells' collide scene -a layer=walls -b class=spawn faulty.tmj
map faulty.tmj 1 1 "$(layer walls 1),{\"name\":\"new\",\"type\":\"voxels\"}"
expect_error 'an unknown type of layer' '"voxels" is no known type' collide scene faulty.tmj
answers 'can be left out' 0 1 scene -c --where 'layer!=new' faulty.tmj $all

# uses FILE: a map whose tileset that is.
uses() {
    map gone.tmj 1 1 "$(things '{"id":1,"gid":1,"x":0,"y":0,"width":32,"height":32}')" "\"source\":\"$1\""
}
uses gone.tsj
expect_error 'a tileset that is needed and missing' gone.tsj collide scene gone.tmj $all
mkfifo pipe.tsj
uses pipe.tsj
expect_error 'one that would never end' 'is not a regular file' timeout 20 collide scene gone.tmj $all
for text in 'secret: 1' '{"a": secret}' '{"secret":1,"secret":2}' '["secret"]' '"secret"' '<secret>' '<secret/>' \
    '<a>&secret;</a>' 'secret,x,y'; do
    echo "$text" >other.txt
    uses other.txt
    run collide scene gone.tmj $all
    equal "the text of $text is not echoed" '2 other.txt' "$status $(grep -oE 'secret|other.txt' <<<"$err")"
done

echo '{"jsonVersion":"1.5.3","defs":{"layers":[{"uid":3,"intGridValues":[{"value":1,"identifier":"water"}]}],
    "tilesets":[{"uid":9,"enumTags":[{"enumValueId":"Solid","tileIds":[0]}]}]},
    "levels":[{"identifier":"L","pxWid":96,"pxHei":32,"layerInstances":[
    {"__identifier":"Water","__type":"IntGrid","layerDefUid":3,"__gridSize":32,"__cWid":3,"__cHei":1,"intGridCsv":[1,0,0]},
    {"__identifier":"Walls","__type":"Tiles","__tilesetDefUid":9,"__gridSize":32,
        "gridTiles":[{"px":[32,0],"t":0},{"px":[64,0],"t":1}]},
    {"__identifier":"Things","__type":"Entities","entityInstances":[
        {"iid":"e","__tags":["actor"],"px":[30,8],"__pivot":[0,0],"width":8,"height":8}]}]}]}' >p.ldtk
answers 'a tagged tile of LDtk is a cell' 0 'hit overlap a=L/Walls b=1 rect=32,0,32,32' scene -a Solid -f rect p.ldtk $all
answers 'so is one of an IntGrid' 0 'hit overlap a=L/Water b=1 area=1024' scene -a name=water -f area p.ldtk $all
answers "an entity's tags are keys too" 0 'hit overlap a=L/Walls b=e depth=6' scene -a Solid -b actor -f depth p.ldtk

echo '{"jsonVersion":"1.5.3","levels":[{"identifier":"L","layerInstances":[{"__identifier":"W","__type":""}]}]}' >p.ldtk
expect_error 'a layer of no kind' '__type: must be' collide shapes p.ldtk

map stag.tmj 1 1 "$(layer L 1 '"offsety":-32')"
sed -i 's/"type":"map"/&,"orientation":"staggered"/' stag.tmj
run collide shapes stag.tmj
contains 'a cell whose origin is 0,0 keeps its outline' '"points":[[16,-32],[32,-16],[16,0],[0,-16]]' "$out"
