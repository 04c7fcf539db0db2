#!/usr/bin/env bash
# Small level files that would take all memory are refused, and a large honest one is read.
. tests/support/limits.sh
cd "$TMP" || exit

# map SIDE DATA [TILES]: a square layer, and an object after it.
map() {
    echo "{\"type\":\"map\",\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,\"tiles\":[${3-}]}],
        \"layers\":[{\"name\":\"L\",\"width\":$1,\"height\":$1,$2},{\"objects\":[{\"x\":-5,\"y\":-5}]}]}" >m.tmj
}

# refused NAME MESSAGE
refused() {
    run capped 1024 collide scene --tiles -c m.tmj point:-5,-5
    contains "refuses $1" "$2" "$err"
    equal 'and reads the rest' '2 1' "$status $out"
    expect 'as it does if cells are not wanted' 0 1 capped 1024 collide scene --where cell=null -c m.tmj point:-5,-5
}

# gzipped BYTE COUNT
gzipped() {
    echo "\"encoding\":\"base64\",\"compression\":\"gzip\",\"data\":\"$(head -c "$2" /dev/zero | tr '\0' "$1" |
        gzip -1 | base64 -w0)\""
}

map 2000000000 '"data":[1]'
refused 'a layer that claims to be huge' 'beyond the limit of 67108864 cells'
map 8000 '"data":[1]'
refused 'a large claim without the cells' 'has 1 cells'
echo '{"jsonVersion":"1.5.3","levels":[{"layerInstances":[{"__type":"IntGrid","__gridSize":8,"__cWid":99999,
    "__cHei":99999,"intGridCsv":[1]}]}]}' >p.ldtk
expect_error 'the same in LDtk' 'beyond the limit of 67108864 cells' capped 1024 collide shapes --tiles p.ldtk

if built_with zlib; then
    map 2 "$(gzipped '\0' 200000000)"
    refused 'data that unpacks past its layer' 'has more than the 2 by 2 cells'
    map 5000 "$(gzipped '\1' 100000000)"
    refused 'too many filled cells' 'beyond the limit of 2048 MiB'
    million=$(gzipped '\1' 4000000) # each is the gid 0x01010101
    map 1000 "$million" "{\"id\":$((0x01010100)),\"objectgroup\":{\"objects\":[{\"x\":0,\"y\":0,
        \"polyline\":[$(seq -s, 2000)]}]}}"
    refused 'a large collision shape in every cell' 'beyond the limit of 2048 MiB'
    map 1000 "$million"
    expect 'a million cells are read' 0 1000001 capped 1024 collide scene --tiles -c m.tmj box:-9,-9,9000,9000
    expect 'and as one solid take little' 0 2 capped 300 collide scene -c m.tmj box:-9,-9,9000,9000
    sanitized || expect_error 'a layer too large for the memory names its file' 'm.tmj' \
        capped 100 collide scene --tiles --threads 1 -c m.tmj point:0,0
fi

map 1000 "\"data\":[$(awk 'BEGIN { for (i = 0; i < 1e6; i++) printf "%s%d", i ? "," : "", (i + int(i / 1000)) % 2 }')]"
expect 'a checkerboard is merged only near the question' 0 'hit overlap a=L b=1 depth=3' \
    capped 300 collide scene --threads 1 -f depth m.tmj point:4011,4004

if built_with zstd; then
    # A frame's header, and blocks that each stand for 128 KiB of zeros: 4 GiB in all.
    endless=$({ printf '\x28\xb5\x2f\xfd\x00\x38' && printf '\x02\x00\x10\x00%.0s' {1..32768} &&
        printf '\x03\x00\x10\x00'; } | base64 -w0)
    map 8000 "\"encoding\":\"base64\",\"compression\":\"zstd\",\"data\":\"$endless\""
    refused 'zstd that unpacks without end' 'has more than the 8000 by 8000 cells'
fi

if built_with expat; then
    entities='<!ENTITY e0 "1,1,1,1,">'
    for i in {1..40}; do
        entities+="<!ENTITY e$i \"&e$((i - 1));&e$((i - 1));\">"
    done
    echo "<!DOCTYPE map [$entities]><map><layer><data encoding=\"csv\">&e40;</data></layer></map>" >m.tmx
    expect_error 'entities that expand' 'm.tmx:1: entities expand' capped 1024 collide shapes --tiles m.tmx
    echo "<!DOCTYPE map [<!ATTLIST group name CDATA \"$(repeat 100000 x)\">]><map>$(repeat 20000 '<group/>')</map>" >m.tmx
    expect_error 'a long default for every element' 'default attributes expand' capped 1024 collide shapes m.tmx
    echo "<map>$(repeat 100000 '<group>')" >m.tmx
    expect_error 'deep groups' 'nested beyond the limit of 256' capped 1024 collide shapes m.tmx
    echo 1 >cells.txt
    echo '<!DOCTYPE map [<!ENTITY e SYSTEM "cells.txt">]><map><layer><data>&e;</data></layer></map>' >m.tmx
    expect_error 'an external entity' '"cells.txt" is not defined in this file' collide shapes --tiles m.tmx
fi
