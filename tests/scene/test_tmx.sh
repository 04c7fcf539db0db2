#!/usr/bin/env bash
# Tiled's XML gives what its JSON gives.
. tests/support/testlib.sh
cd "$TMP" || exit

if ! built_with expat; then
    expect_error 'XML needs a library' 'needs the expat library' collide shapes <<<'<map width="1"/>'
    exit
fi

mkdir parts
cat >parts/set.tsx <<'END'
<?xml version="1.0" encoding="UTF-8"?>
<tileset name="set" tilewidth="8" tileheight="8" tilecount="2" objectalignment="center">
 <tileoffset x="1" y="2"/>
 <tile id="1" type="slope">
  <properties><property name="grip" type="float" value="0.5"/></properties>
  <image source="slope.png" width="8" height="12"/>
  <objectgroup><object id="1" x="0" y="12"><polygon points="0,0 8,0 8,-12"/></object></objectgroup>
  <animation><frame tileid="0" duration="9"/></animation>
 </tile>
 <wangsets/>
</tileset>
END
echo '{"name":"set","tilewidth":8,"tileheight":8,"objectalignment":"center","tileoffset":{"x":1,"y":2},"tiles":[{"id":1,
    "type":"slope","imagewidth":8,"imageheight":12,"properties":[{"name":"grip","value":0.5}],"objectgroup":
    {"objects":[{"x":0,"y":12,"polygon":[{"x":0,"y":0},{"x":8,"y":0},{"x":8,"y":-12}]}]}}]}' >parts/set.tsj
echo '<template><tileset firstgid="1" source="set.tsj"/><object name="ramp" gid="2" width="16" height="12"/>
    </template>' >parts/ramp.tx
echo '{"type":"template","tileset":{"firstgid":1,"source":"set.tsx"},
    "object":{"name":"ramp","gid":2,"width":16,"height":12}}' >parts/ramp.tj

# map DATA [ATTRIBUTES]: writes m.tmx.
map() {
    cat >m.tmx <<END
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE map SYSTEM "map.dtd">
<map version="1.10" orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" ${2-}>
 <tileset firstgid="1" source="parts/set.tsx"/>
 <layer name="ground" width="2" height="2">
  $1
 </layer>
 <imagelayer name="sky"><image source="sky.png"/></imagelayer>
 <group offsetx="3"><objectgroup name="empty"/><objectgroup name="R&amp;D" offsety="-1.5">
  <object id="1" name="007" class="box" x="1" y="2" width="3" height="4" rotation="30"><properties>
   <property name="n" type="int" value="-3"/><property name="on" type="bool" value="false"/>
   <property name="code" value="12"/><property name="note">two
lines</property>
   <property name="loot" type="class"><properties><property name="gold" type="int" value="5"/></properties></property>
   <property name="keys" type="list"><item type="int" value="1"/></property>
  </properties></object>
  <object id="2" width="3" height="4"><ellipse/></object>
  <object id="3" x="1" y="2" width="9" height="4"><capsule/></object>
  <object id="4" x="1" y="2" width="9" height="4"><point/></object>
  <object id="5" x="1" y="2"><polyline points="0,0  1e1,-.5"/></object>
  <object id="6" x="1" y="2" width="9" height="4"><text wrap="1">Hi</text></object>
  <object id="7" template="parts/ramp.tx" x="20" y="20"/>
 </objectgroup></group>
</map>
END
}
cat >m.tmj <<'END'
{"type":"map","width":2,"height":2,"tilewidth":8,"tileheight":8,"tilesets":[{"firstgid":1,"source":"parts/set.tsj"}],
 "layers":[{"type":"tilelayer","name":"ground","width":2,"height":2,"data":[0,1,2147483650,0]},
 {"offsetx":3,"layers":[{"name":"R&D","offsety":-1.5,"objects":[
  {"id":1,"name":"007","type":"box","x":1,"y":2,"width":3,"height":4,"rotation":30,"properties":[
   {"name":"n","value":-3},{"name":"on","value":false},{"name":"code","value":"12"},
   {"name":"note","value":"two\nlines"},{"name":"loot","value":{"gold":5}},
   {"name":"keys","value":[{"type":"int","value":1}]}]},
  {"id":2,"x":0,"y":0,"width":3,"height":4,"ellipse":true},
  {"id":3,"x":1,"y":2,"width":9,"height":4,"capsule":true},
  {"id":4,"x":1,"y":2,"point":true},
  {"id":5,"x":1,"y":2,"polyline":[{"x":0,"y":0},{"x":10,"y":-0.5}]},
  {"id":6,"x":1,"y":2,"width":9,"height":4,"text":{"text":"Hi"}},
  {"id":7,"template":"parts/ramp.tj","x":20,"y":20}]}]}]}
END
wanted=$(collide shapes --tiles m.tmj)
equal 'the JSON has two cells and seven objects' 9 "$(wc -l <<<"$wanted")"

same() {
    run collide shapes --tiles "${2:-m.tmx}"
    equal "$1" "0 $wanted" "$status$err $out"
}
map '<data><tile/><tile gid="1"/><tile gid="2147483650"/><tile gid="0"/></data>'
same 'an element for each cell'
map $'<data encoding="base64">\n   AAAAAAEAAAAC\n   AACAAAAAAA==\n  </data>'
same base64
map '<data encoding="csv"><chunk x="1" y="0" width="1" height="1">1</chunk>
    <chunk x="-1" y="1" width="2" height="1">0,2147483650</chunk></data>' 'infinite="1"'
same chunks
map $'<data encoding="csv">\n0,1,\n2147483650,0\n</data>'
same CSV
sed 's/$/\r/' m.tmx >windows.txt
same 'with CRLF, under any name' windows.txt
if have iconv; then
    sed 's/UTF-8/UTF-16/' m.tmx | iconv -t UTF-16 >wide.tmx
    same 'as UTF-16' wide.tmx
fi
run collide shapes m.tmx
equal 'without --tiles too' "$(collide shapes m.tmj 2>/dev/null)" "$out"

# refused NAME MESSAGE SED_SCRIPT
refused() {
    sed "$3" m.tmx >bad.tmx
    expect_error "$1" "$2" collide shapes --tiles bad.tmx
}
refused 'a cut-off file' 'the XML is cut off inside <objectgroup>' '/id="5"/q'
refused 'a bad number' 'bad.tmx:21: id 3: layers[2].layers[1].objects[2].x: must be a number' '/id="3"/s/"1"/"1,5"/'
equal 'loses only its object' 8 "$(wc -l <<<"$out")"
refused 'a bad point' 'polyline[1]: must be a point' 's/1e1,-.5/7/'
refused 'a bad cell' 'bad.tmx:8: layers[0].data[2]: must be an unsigned 32-bit number, found "x"' 's/^2147483650/x/'
refused 'a wrong count' 'bad.tmx:6: layers[0].data: has 3 cells, but 2 by 2 are 4' 's/^0,1,/1,/'
printf '<template>\n<object></template>' >parts/broken.tx
refused 'a broken side file' 'parts/broken.tx cannot be read: line 2 is not valid XML' s/ramp.tx/broken.tx/
refused 'a template as a tileset' 'parts/ramp.tx is no tileset' s/set.tsx/ramp.tx/
expect_error 'a tileset is no map' 'give the map' collide shapes parts/set.tsx
refused 'an unknown shape' ':20: id 2: layers[2].layers[1].objects[1]: <star> is no known shape' 's/<ellipse/<star/'
refused 'an unknown layer' '"voxels" is no known type of layer' 's|</map>|<voxels/>&|'
map '<data encoding="csv"/>' 'infinite="1"'
run collide shapes --tiles m.tmx
equal 'an infinite layer may be empty' '0 7' "$status$err $(wc -l <<<"$out")"
