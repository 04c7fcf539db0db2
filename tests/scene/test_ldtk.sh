#!/usr/bin/env bash
# LDtk projects: where entities and IntGrid cells end up.
. tests/support/testlib.sh
cd "$TMP" || exit

door='{"__identifier":"Door","iid":"d","px":[8,16],"__pivot":[0.5,1],"width":4,"height":6,
    "fieldInstances":[{"__identifier":"locked","__value":true},{"__identifier":"x","__value":[1]}]}'
things="{\"__identifier\":\"Things\",\"__type\":\"Entities\",\"__pxTotalOffsetX\":1,\"entityInstances\":[$door]}"
grid='{"__identifier":"Walls","__type":"IntGrid","layerDefUid":5,"__gridSize":8,"__cWid":2,"__cHei":2,
    "__pxTotalOffsetY":2,"intGridCsv":[0,2,0,3]}'

# level NAME X Y LAYERS [MEMBERS]
level() {
    echo "{\"identifier\":\"$1\",\"worldX\":$2,\"worldY\":$3,\"pxWid\":100,\"pxHei\":50,${5:+$5,}\"layerInstances\":$4}"
}

# project MEMBERS: writes p.ldtk.
project() {
    echo "{\"jsonVersion\":\"1.5.3\",\"defs\":{\"layers\":[{\"uid\":4},{\"uid\":5,\"intGridValues\":[
        {\"value\":3,\"identifier\":null},{\"value\":2,\"identifier\":\"rock\"}]}]},$1}" >p.ldtk
}

# lies NAME 'X,Y|...': the top left of each shape.
lies() {
    run collide shapes "${3:-p.ldtk}"
    equal "$1" "0 $2" "$status$err $(sed -E 's/^[^x]*x":([^,]*),"y":([^,]*).*/\1,\2/' <<<"$out" | paste -sd'|')"
}

project "\"worldLayout\":\"Free\",\"levels\":[$(level Cave 200 -100 "[$things,$grid]")]"
expect 'an entity has its place in the world, and its fields' 0 \
    '{"type":"rect","x":207,"y":-90,"w":4,"h":6,"id":"d","layer":"Things","name":"Door","level":"Cave","locked":true,"properties":{"x":[1]}}' \
    collide shapes --where cell=null p.ldtk
expect 'tile=null is no misspelling where no tile has a tag' 0 "$(collide shapes p.ldtk)" \
    collide shapes --where tile=null p.ldtk
run collide shapes --tiles p.ldtk
contains 'a cell has its place' '"x":208,"y":-98,"w":8,"h":8,"id":"Cave/Walls@1,0",' "$out"
contains 'and the name of its value' '"layer":"Walls","name":"rock","level":"Cave","value":2' "$out"
contains 'which may be missing' '"name":"","level":"Cave","value":3' "$out"
expect 'cells meet the entity, but not each other' 0 \
    $'hit touch a=d b=Cave/Walls@1,0\nhit overlap a=d b=Cave/Walls@1,1' collide scene --tiles -f none p.ldtk

two="\"levels\":[$(level A -1 -1 "[$things]"),$(level B -1 -1 "[$things]")]"
project "\"worldLayout\":\"LinearHorizontal\",$two"
lies 'a linear world has its levels side by side' '7,10|155,10'
project "\"worldLayout\":\"LinearVertical\",$two"
lies 'or one below the other' '7,10|7,108'
project "\"worldLayout\":\"Free\",$two"
lies 'in a free world -1 is a place' '6,9|6,9'
project "\"levels\":[],\"worlds\":[{\"identifier\":\"One\",\"worldLayout\":\"LinearVertical\",$two},
    {\"identifier\":\"Two\",\"levels\":[$(level C 0 0 "[$things]"),$(level D 0 0 "[$things]" '"worldDepth":1')]}]"
lies 'each world starts afresh' '7,10|7,108|7,10|7,10'
expect 'and worlds and depths never meet' 1 0 collide scene -c p.ldtk
expect 'unless they are laid over each other' 0 3 collide scene -c --planar p.ldtk
expect 'keys tell them apart' 1 0 collide scene -c --planar --same world --same world_depth p.ldtk

mkdir p
level A 30 0 "[$things]" >p/a.ldtkl
level B 0 0 "[${things/\[8,16\]/[8]}]" >p/b.ldtkl
outside() {
    level "$1" 30 0 null "\"externalRelPath\":\"p/$1.ldtkl\""
}
project "\"levels\":[$(outside a)]"
lies 'a level in a file of its own' 37,10
lies 'which can be read alone too' 37,10 p/a.ldtkl
project "\"levels\":[$(outside gone),$(outside b),$(outside a)]"
expect 'a bad level loses no other' 2 1 collide scene -c p.ldtk box:0,0,99,99
contains 'a missing file' 'p.ldtk:2: levels[0].externalRelPath: p/gone.ldtkl cannot be read' "$err"
contains "a fault in a level's file" 'p/b.ldtkl:1: id "d": layerInstances[0].entityInstances[0].px: must be a point' "$err"

project "\"levels\":[$(level A 0 0 "[${grid/0,3\]/0]}]")]"
expect_error 'a wrong cell count' 'p.ldtk:3: levels[0].layerInstances[0].intGridCsv: has 3 cells, but 2 by 2 are 4' \
    collide shapes --tiles p.ldtk
expect_error 'a very old project' 'before LDtk 0.8' collide shapes <<<'{"jsonVersion":"0.6.0","levels":[]}'
