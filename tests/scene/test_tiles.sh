#!/usr/bin/env bash
# Tiled's tile layers: where each cell ends up, in every orientation and encoding.
. tests/support/testlib.sh
cd "$TMP" || exit

# The flips of a gid; the tables below name them.
# shellcheck disable=SC2034
H=$((1 << 31)) V=$((1 << 30)) D=$((1 << 29)) T=$((1 << 28))
plain='"tilewidth":16,"tileheight":8'

# map LAYER [TILESET] [MEMBERS]: writes m.tmj, with cells of 16 by 8 and one tile layer.
map() {
    echo "{\"type\":\"map\",\"width\":2,\"height\":2,$plain,${3:+$3,}\"tilesets\":[{\"firstgid\":1,${2:-$plain}}],
        \"layers\":[{\"type\":\"tilelayer\",\"name\":\"L\",$1}]}" >m.tmj
}

# covers NAME 'ID RECT|...': the tight box of each shape.
covers() {
    run collide scene --tiles --fields rect --precision 3 m.tmj box:-999,-999,999,999
    equal "$1" "0 $2" "$status$err $(sed -E 's/.* a="?([^ "]*)"? .*rect=/\1 /' <<<"$out" | paste -sd'|')"
}

# has_points NAME POINTS: of the map's one shape.
has_points() {
    run collide shapes --tiles m.tmj
    contains "$1" "\"points\":[$2]," "$out"
}

refused() {
    expect_error "$1" "$2" collide shapes --tiles m.tmj
}

map '"data":[0,2,1,0],"offsetx":100' \
    "$plain"',"tiles":[{"id":1,"type":"lava","properties":[{"name":"heat","value":9}]}]'
run collide shapes --tiles m.tmj
contains "a cell has its tile's keys" '"x":116,"y":0,"w":16,"h":8,"id":"L@1,0",' "$out"
contains 'its gid and class' '"layer":"L","gid":2,"class":"lava",' "$out"
contains 'and its properties' '"heat":9' "$out"
map '"data":[1,1,1,1]},{"objects":[{"x":1,"y":1}]'
expect 'an object without an id keeps its number' 0 'hit overlap a=L@0,0 b=1' collide scene --tiles -f none m.tmj
map '"data":[1,1,0,0]},{"type":"tilelayer","name":"L","data":[0,0,0,1]'
expect 'cells meet only those of other layers' 0 $'hit touch a=L@0,0 b=L@1,1\nhit touch a=L@1,0 b=L@1,1' \
    collide scene --tiles -f none m.tmj
cat m.tmj m.tmj >two.tmj
expect 'or of another map in the file' 0 13 collide scene --tiles -c two.tmj

# Large layers are handed on in batches.
map "\"width\":150,\"height\":150,\"data\":[$(seq -s, 22500)]},{\"objects\":[{\"x\":1,\"y\":1}]"
cat m.tmj m.tmj m.tmj m.tmj >four.tmj
collide shapes --tiles --threads 1 four.tmj >four.jsonl
equal 'no cell of a large map is lost' 90004 "$(wc -l <four.jsonl)"
check 'and threads keep their order' cmp four.jsonl <(collide shapes --tiles --threads 4 four.tmj)

large='"tilewidth":20,"tileheight":30,"tileoffset":{"x":1,"y":2}'
map "\"data\":[0,0,$((H + V + 1)),$((D + 1))]" "$large"
covers 'a large tile reaches up and right, also when turned' 'L@0,1 1,-12,20,30|L@1,1 17,-2,30,20'
map '"data":[0,0,1,0]' "$large"',"tilerendersize":"grid"'
covers 'unless it is drawn at the size of a cell' 'L@0,1 0.8,8.533,16,8'
map '"data":[0,0,1,0]' '"tilewidth":32,"tileheight":32,"tilerendersize":"grid","fillmode":"preserve-aspect-fit"'
covers 'where it may keep its proportions' 'L@0,1 4,8,8,8'

# collider OBJECTS: a tileset of one tile.
collider() {
    echo "$plain,\"tiles\":[{\"id\":0,\"objectgroup\":{\"objects\":[$1]}}]"
}
corner=$(collider '{"x":1,"y":2,"width":4,"height":1}')
while read -r flips box; do
    map "\"data\":[$((flips + 1)),0,0,0]" "$corner"
    covers "a collision shape under the flips $flips" "L@0,0 $box"
done <<'END'
0 1,2,4,1
H 11,2,4,1
V 1,5,4,1
H+V 11,5,4,1
D 2,-7,1,4
D+H 5,-7,1,4
D+V 2,3,1,4
D+H+V 5,3,1,4
END
map "\"data\":[0,0,0,0]},{\"objects\":[{\"id\":7,\"gid\":$((H + 1)),\"x\":0,\"y\":0,\"width\":32,\"height\":8,
    \"rotation\":90}]" "$corner"
covers 'on a tile object it flips, stretches and turns' '7 5,22,1,8'
map '"data":[0,1,0,0]' "$(collider '{"x":0,"y":0,"width":4,"height":2,"rotation":90},
    {"x":2,"y":0,"width":4,"height":4,"ellipse":true}')"
covers 'several shapes are the parts of one cell' 'L@1,0 14,0,8,4'
map '"data":[0,0,0,0]},{"objects":[{"id":7,"gid":1,"x":0,"y":8,"width":32,"height":8}]' \
    "$(collider '{"x":0,"y":0,"width":8,"height":4,"capsule":true}')"
expect 'a stretched capsule keeps its curves' 0 'hit overlap a=7 b=1 area=57.1327' \
    collide scene --tiles -p 4 -f area m.tmj box:-99,-99,99,99
map '"data":[1,0,0,0]' "$(collider '{"x":0,"y":0,"width":4,"height":4}')"',
    "grid":{"orientation":"isometric","width":8,"height":4}'
has_points "a tileset's isometric grid slants its shapes" '[4,4],[8,6],[4,8],[0,6]'

map '"data":[0,1,0,0]' "$large" '"orientation":"isometric"'
has_points 'an isometric cell is a diamond, whatever its image' '[24,4],[32,8],[24,12],[16,8]'
map '"data":[0,1,0,0]' "$corner" '"orientation":"isometric"'
covers 'on whose box the image stands' 'L@1,0 17,6,4,1'
map '"data":[0,0,1,0]' '' '"orientation":"staggered"'
has_points 'a staggered cell is a diamond' '[16,4],[24,8],[16,12],[8,8]'
map '"data":[0,0,1,0]' '' '"orientation":"hexagonal","hexsidelength":4'
has_points 'a hexagonal cell' '[16,6],[24,8],[24,12],[16,14],[8,12],[8,8]'
while read -r axis index boxes; do
    map '"data":[1,0,0,1]' '' \
        "\"orientation\":\"hexagonal\",\"hexsidelength\":4,\"staggeraxis\":\"$axis\",\"staggerindex\":\"$index\""
    covers "hexagons staggered on $axis, $index" "$boxes"
done <<'END'
y odd L@0,0 0,0,16,8|L@1,1 24,6,16,8
y even L@0,0 8,0,16,8|L@1,1 16,6,16,8
x odd L@0,0 0,0,16,8|L@1,1 10,12,16,8
x even L@0,0 0,4,16,8|L@1,1 10,8,16,8
END
while read -r flips at; do
    map "\"data\":[$((flips + 1)),0,0,0]" "$(collider '{"x":12,"y":4,"point":true}')" '"orientation":"hexagonal"'
    covers "a hexagonal tile turns by $flips" "L@0,0 $at,0,0"
done <<'END'
D 10,7.464
T 6,7.464
D+T 4,4
H+D 6,0.536
END
oblique='"orientation":"oblique","skewx":4,"skewy":2'
map '"data":[0,0,0,1]' '' "$oblique"
has_points 'an oblique cell is a parallelogram' '[20,10],[36,12],[40,20],[24,18]'
map '"data":[0,0,0,1]' "$corner" "$oblique"
covers 'on whose corner the image stands upright' 'L@1,1 25,12,4,1'
map '"data":[0,0,0,0]},{"objects":[{"x":16,"y":8,"width":16,"height":8}]' '' "$oblique"
has_points 'an object slants with the map' '[20,10],[36,12],[40,20],[24,18]'
map '"data":[0,0,0,0]},{"objects":[{"x":0,"y":0,"width":8,"height":4,"capsule":true}]' '' "$oblique"
expect 'and so does a capsule' 0 'hit overlap a=1 b=1 area=26.781' collide scene -p 4 -f area m.tmj box:-99,-99,99,99

chunk='{"x":-3,"y":-1,"width":2,"height":1,"data":[0,1]}'
map "\"startx\":-3,\"chunks\":[$chunk,{\"x\":4,\"y\":0,\"width\":1,\"height\":1,\"data\":[1]}]" '' '"infinite":true'
covers 'chunks' 'L@-2,-1 -32,-8,16,8|L@4,0 64,0,16,8'
map "\"chunks\":[$chunk]" '' '"orientation":"staggered"'
covers 'row -1 is odd' 'L@-2,-1 -24,-4,16,8'
map "\"chunks\":[{\"x\":0,\"y\":0,\"width\":2,\"height\":2,\"data\":[1]},$chunk]"
expect 'a bad chunk loses no other' 2 1 collide scene --tiles -c m.tmj point:-20,-4
contains 'and is named' 'm.tmj:2: layers[0].chunks[0].data: has 1 cells, but 2 by 2 are 4' "$err"

# packed METHOD DATA [SIZE]
packed() {
    map "\"encoding\":\"base64\",\"compression\":\"$1\",\"data\":\"$2\"${3:+,$3}"
}
# The cells 0, 1, 1 with its horizontal flip, and 0.
while read -r library method data; do
    packed "${method#-}" "$data"
    if [[ $library != - ]] && ! built_with "$library"; then
        refused "$method needs a library" "needs the $library library"
        continue
    fi
    covers "base64 $method" 'L@1,0 16,0,16,8|L@0,1 0,8,16,8'
    packed "${method#-}" "$data" '"width":3,"height":1'
    refused 'with too many cells' 'data: has more than the 3 by 1 cells'
    packed "${method#-}" "$data" '"width":5,"height":1'
    refused 'with too few' 'data: has 4 cells, but 5 by 1 are 5'
    packed "${method#-}" "${data:0:20}"
    refused 'cut off' "$([[ $method == - ]] && echo 'has 15 bytes' || echo 'compressed data is damaged')"
done <<'END'
- - AAAAAAEAAAABAACAAAAAAA==
zlib zlib eJxjYGBgYITgBiDFAAACpACD
zlib gzip H4sIAAAAAAACA2NgYGBghOAGIMUAADa3UgoQAAAA
zstd zstd KLUv/QRYgQAAAAAAAAEAAAABAACAAAAAAKWcG+Y=
END
packed '' 'AAAA*AAA'
refused 'bad base64' 'm.tmj:2: layers[0].data: is not base64 from "*AAA" on'
packed lzma AAAA
refused 'an unknown compression' 'compression: must be zlib, gzip or zstd, found "lzma"'
map '"data":[1,-1,0,0]'
refused 'a bad gid' 'data[1]: must be an unsigned 32-bit number, found -1'
run collide shapes --where cell=null m.tmj
equal 'is no error unless cells are wanted' 1 "$status"
map '"data":[1,9,9,0]' "$plain"',"tilecount":4'
expect 'a gid without a tileset loses no other cell' 2 1 collide scene --tiles -c m.tmj box:0,0,99,99
equal 'and is reported once' 'collide: m.tmj:2: id "L@1,0": layers[0]: no tileset has tile 9; 2 cells are alike' "$err"
map '"data":[1,2,3,0]' '"source":"gone.tsj"'
run collide shapes --tiles m.tmj
equal 'so is a missing tileset' \
    '2 collide: m.tmj:2: layers[0]: tileset gone.tsj cannot be read: No such file or directory' "$status $err"
