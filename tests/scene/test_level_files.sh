#!/usr/bin/env bash
# Small level files, each of a kind that is easily misread.
. tests/support/testlib.sh
cd tests/scene/levels || exit

expect "an instance's shape replaces its template's" 1 '' collide scene template-override.tmj point:340,325
expect 'and is the one that is read' 0 'hit touch a=1 b=1' collide scene -f none template-override.tmj point:210,290
expect 'an empty size overrides nothing' 0 \
    '{"type":"rect","x":300,"y":300,"w":80,"h":40,"id":1,"layer":"o","name":"","class":""}' \
    collide shapes template-size.tmj
expect 'type is the class' 0 'hit overlap a=1 b=2' collide scene -f none --different type type-key.tmj
expect 'tile properties from before Tiled 1.2' 0 'hit overlap a=1 b=2' \
    collide scene -f none --different team old-tile-properties.tmj
expect 'a property called Layer is not the layer' 0 'hit overlap a=1 b=2' \
    collide scene -f none --different Layer layer-property.tmj
expect 'and the layer is not that property' 1 '' collide scene --different layer layer-property.tmj

sed 's/{"name":"Layer"/{"name":"speed","value":0},{"name":"Speed"/g' layer-property.tmj >"$TMP/speeds.tmj"
collide shapes "$TMP/speeds.tmj" >"$TMP/speeds.jsonl"
for file in speeds.tmj speeds.jsonl; do
    expect "Speed differs in $file" 0 1 collide scene -c --different Speed "$TMP/$file"
    expect "but speed does not" 1 0 collide scene -c --different speed "$TMP/$file"
done

expect "a ray stops at a cell's collision shape" 0 'hit overlap a=ground@0,3 b=1 distance=60' \
    collide cast --tiles -f distance tiled-tile-layer.tmj ray:4,0,0,1
expect "a tile object's collision shape stretches with it" 0 'hit overlap a=1 b=1 distance=62' \
    collide cast --tiles -f distance tiled-tile-object-collider.tmj ray:4,0,0,1
expect 'also without --tiles' 0 'hit overlap a=1 b=1 distance=62' \
    collide cast -f distance tiled-tile-object-collider.tmj ray:4,0,0,1
expect 'an LDtk entity stands on its pivot' 0 'hit overlap a=d1 b=1 rect=24,16,32,48' \
    collide scene -f rect ldtk-entity.ldtk box:0,0,999,999

expect_error "a template's name cannot steer the terminal" 'a\x1B[31m.tj cannot be read' \
    collide shapes <<<'{"type":"map","layers":[{"objects":[{"template":"a\u001b[31m.tj"}]}]}'

if built_with expat; then
    expect 'a JSON map takes its anchor from an XML tileset' 0 'hit overlap a=1 b=1 distance=32' \
        collide cast -f distance tiled-xml-tileset.tmj ray:40,0,0,1
else
    expect_error 'an XML tileset needs expat' 'needs the expat library' collide shapes tiled-xml-tileset.tmj
fi
