#!/usr/bin/env bash
# What the model of test_options.c leaves out: messages, quoting, motion, cells, and the commands beside `scene`.
. tests/support/testlib.sh
cd "$TMP" || exit

cat >room <<'END'
rect:0,0,10,10:id=w1:layer=walls:rock=3
rect:10,0,10,10:id=w2:layer=walls:rock=3
point:10,5:id=ghost:layer=actors:name=Boo
circle:40,5,1:id=bat:layer=actors:flies=true
END

# Tests
expect "a seam hides a point" 1 '' collide scene -s -a layer=walls -b layer=actors room
expect "but not once merged" 0 'hit overlap a=3 b=ghost' \
    collide scene -s -f none --merge rock -a layer=walls -b layer=actors room
expect_error "a misspelt value" 'no shape has the value "wals" for "layer"; did you mean "walls"?' \
    collide scene --fail-on-hit -a layer=wals room
expect_error "a far value lists those there are" 'found "walls", "actors"' collide scene --where layer=sky room
expect_error "one wrong value of two" '"wals"' collide scene --where layer=actors --where layer=wals room
expect_error "a misspelt key" '-b: no shape has the key "layr"; did you mean "layer"?' collide scene -b layr!=x room
run collide scene -c --where layer!=wals room
equal "a misspelt value to leave out gets a warning" \
    '0 3 collide: warning: --where: no shape has the value "wals" for "layer"; did you mean "walls"?' "$status $out $err"
for test in layer!=walls layer!=sky rock!=3.1 name!=null; do
    run collide shapes --where "$test" - < <(cat room - <<<'point:0,0:rock=3.2:name=nul')
    equal "and $test none" '0 ' "$status $err"
done
expect_error "a value that only the other file has" '-a: no shape has the value' \
    collide scene -a layer=actors <(head -n 2 room) room
for option in --merge --id --keep; do
    expect_error "$option with a key that no shape has" "$option: no shape has the key" collide scene $option colour room
done
expect_error "a test without a key" 'expected KEY=VALUE' collide shapes --where =1 room
run collide scene --where layer=walls --where flies room
contains "tests that leave nothing get a warning" 'no shape passes the tests' "$err"
expect "a key may exist only outside the selection" 0 'hit touch a=w1 b=w2' \
    collide scene -f none --where layer=walls --id name room
expect "an argument is never tested" 0 'hit overlap a=w1 b=1' collide scene -f none --where layer=walls room point:1,1
ids() { collide shapes "$@" | sed -E 's/.*"id":([^,}]*).*/\1/' | paste -sd' '; }
printf '{"type":"point","x":0,"y":0,"v":%s}\n' 1 1.50 '"1.5"' false '"FALSE"' null 0 '"a=b"' >values
echo point:0,0 >>values
equal "a number equals its spellings" '2 3' "$(ids --where v=1.5 values)"
equal "a bare key" '1 2 3 7 8' "$(ids --where v values)"
equal "null is also a missing key" '6 9' "$(ids --where v=null values)"
equal "!= passes a missing key" '2 3 4 5 6 7 8 9' "$(ids --where 'v!=1' values)"
equal "a null in quotes is none either" 2 "$(printf '{"x":0,"y":0,"v":%s}\n' '"null"' 1 | ids --where v -)"
equal "a value may hold =" 8 "$(ids --where v=a=b values)"
equal "a position is an id" 4 "$(ids --where id=4 values)"

# Combinations that mean nothing
expect_error "two formats" 'two formats' collide scene --csv --json room
expect_error "two statuses" 'opposite statuses' collide scene --fail-on-hit --fail-on-miss room
expect_error "the best of no hits" 'leaves no hit' collide scene --only miss --best iou room
expect_error "inside and within" 'give only one' collide --inside --within 1 point:0,0 point:0,0
expect_error "two ways to merge" 'give only one' collide scene --merge a --merge-a b room
expect_error "--best for a batch" 'does not apply' collide batch --best iou room
expect_error "-a for shapes" 'does not apply' collide shapes -a layer room
expect_error "a kept key that is a field" 'leave that out with --fields' collide batch --keep t room
expect_error "an ambiguous option" '--min is ambiguous: it could be --min-depth, --min-iou, --min-area' \
    collide --min 1 point:0,0 point:0,0
expect_error "a picture over an input" 'room' collide scene --svg room room
equal "which is left alone" 4 "$(wc -l <room)"

# Thresholds of a pair
expect "inside, on the edge" 0 'hit touch' collide -f none --inside box:0,0,4,4 point:4,1
expect "but not strictly" 1 'miss touch' collide -f none -s --inside box:0,0,4,4 point:4,1
expect "B contains A" 1 'miss overlap' collide -f none --inside box:1,1,2,2 box:0,0,4,4
expect "an area that rounds above its limit" 1 'miss overlap' \
    collide -f none --min-area 0.01 box:0,0,0.8,0.8 box:0.7,0.7,1,1
expect "an area above it" 0 'hit overlap' collide -f none --min-area 0.0099 box:0,0,0.8,0.8 box:0.7,0.7,1,1
expect "a thin shape has no area" 1 'miss overlap' collide -f none --min-area 0 box:0,0,4,4 segment:1,1,2,2
expect_error "a mover that may come inside" 'along a move' collide --inside box:0,0,4,4 point:-1,1:move=2,0
printf '%s\n' ellipse:37.06,16.65,3,2:angle=71 ellipse:37.64,16.54,3,2:angle=45 >ovals
equal "a scene's hit has a pair's digits" "$(collide batch --min-iou 0.05 <(paste -s ovals))" \
    "$(collide scene --min-iou 0.05 ovals | sed 's/ a=1 b=2//')"

# Objects
cat >parts <<'END'
rect:0,0,2,2:id=pair:part=1:move=10,0:side=left:tag=t
point:9,9:id=lone
rect:0,4,2,2:id=pair:part=2:move=10,0:side=right:tag=t
END
expect "each part alone" 0 'hit overlap a=pair b=1 iou=1' collide scene --parts -f iou parts box:0,0,2,2
run collide scene -f iou parts box:0,0,2,2
equal "and the whole" 'hit overlap a=pair b=1 iou=0.5' "$out$err"
expect "a later --whole undoes --parts" 0 "$out" collide scene --parts --whole -f iou parts box:0,0,2,2
expect "a union moves as its parts do" 0 'hit overlap a=pair b=1 t=0.3' collide scene --whole -f t parts box:5,0,6,9
expect "shapes prints it in the place of its first part" 0 \
    '{"type":"union","parts":[{"type":"rect","x":0,"y":0,"w":2,"h":2},{"type":"rect","x":0,"y":4,"w":2,"h":2}],"move":[10,0],"id":"pair","tag":"t"}
{"type":"point","x":9,"y":9,"id":"lone"}' collide shapes --whole parts
sed '3s/move=10/move=11/' parts >unlike
expect "parts that move apart lose only themselves" 2 'hit touch a=lone b=1' collide scene --whole -f none unlike point:9,9
expect_error "also in shapes" 'the parts of pair cannot be one shape: they do not move alike' collide shapes --whole unlike
expect "the nearest of movers is by clearance" 1 'miss apart a=pair b=1 clearance=1' \
    collide scene --best distance -f clearance parts point:9,7
collide scene --only miss --json -a layer=walls -b layer=actors room >known
expect "a known miss is excused" 0 '' collide scene --only miss --fail-on-miss --allow known -a layer=walls -b layer=actors room
expect "against no shapes every b misses" 1 'miss apart b=1' collide scene --only miss /dev/null point:0,0
expect "but not against a file that is not there" 2 '' collide scene --only miss nowhere point:0,0

# Cells
cat >map.tmj <<'END'
{"type":"map","orientation":"orthogonal","width":2,"height":1,"tilewidth":8,"tileheight":8,
 "tilesets":[{"firstgid":1,"name":"t","tilewidth":8,"tileheight":8,"tilecount":2,"columns":2}],
 "layers":[{"type":"tilelayer","name":"A","width":2,"height":1,"data":[1,2]},
           {"type":"tilelayer","name":"B","width":2,"height":1,"data":[1,0]}]}
END
across=$'hit overlap a=A@0,0 b=B@0,0\nhit touch a=A@1,0 b=B@0,0'
expect "cells meet only those of other layers" 0 "$across" collide scene --tiles -f none map.tmj
expect "and when merged" 1 0 collide scene --tiles -c --where layer=A --merge gid map.tmj
expect "or picked" 1 0 collide scene --tiles -c -a layer=A -b layer=A map.tmj
expect "two files are two maps" 0 4 collide scene --planar --tiles -c --where layer=A map.tmj map.tmj

# Casts
printf '%s\n' ray:-5,5:id=east:gun=red ray:-5,50:id=high:gun=blue oops >shots
expect "a cast selects, merges, names and keeps" 2 'hit,relation,a,b,a_layer,b_layer,distance
true,overlap,walls,red,walls,,5
false,apart,,blue,,,
,,,3,,,' collide cast --csv -a layer=walls --merge layer --id gun --keep layer -f distance room shots
run collide cast -b gun=red --keep gun -f none room shots
contains "streamed movers are selected too" $'hit overlap a=w1 b=east b_gun=red\nerror b=3 ' "$out"
expect "a misspelt layer gives no false miss" 2 '' collide cast --where layer=wals room ray:0,0
expect "--fail-on-miss for casts" 1 '' collide cast -q --fail-on-miss room <(head -n 2 shots)
printf '%s\n' rect:0,-3,1,1:move=0,4:layer=shots rect:15,-2,1,1:move=0,8:layer=shots >drops
expect "--merge leaves the movers apart" 0 $'hit overlap a=walls b=1 t=0.5\nhit overlap a=walls b=2 t=0.125' \
    collide cast --merge layer -f t room drops
expect "and needs its key in the scene" 2 '' collide cast --merge gun room <(head -n 2 shots)
expect "the parts of a mover are cast as one, in the place of the first" 2 $'hit overlap a=w1 b=pair t=0\nerror b=lone' \
    bash -o pipefail -c 'collide cast -f t room parts | sed "s/ only.*//"'
coproc collide cast --merge layer -f distance room -
echo ray:-5,5 >&"${COPROC[1]}"
read -r -t 60 answer <&"${COPROC[0]}"
equal "a mover is answered before the next is read" 'hit overlap a=walls b=1 distance=5' "$answer"
movers=${COPROC[1]}
exec {movers}>&-
wait

# Checks that must not pass by mistake
printf '%s\n' rect:0,0,9,9:kind=wall:level=one:floor=1 point:5,5:kind=actor:level=one:floor=2 >level
expect "unions of one name that share no part do meet" 1 'hit overlap a=one b=one' \
    collide scene --fail-on-hit -f none --merge level -a kind=wall -b kind=actor level
expect "and those that share one do not" 1 '' collide scene --merge level -a kind=wall level
expect "blank values are not merged" 1 'hit touch a=1 b=2' collide scene --fail-on-hit -f none --merge name \
    <(printf '{"type":"point","x":0,"y":0,"name":"%s"}\n' '' '')
for option in --same --different; do
    expect_error "a union that would lose the key of $option" 'they differ in "floor"' \
        collide scene --merge level $option floor level
done
for command in scene cast; do
    expect_error "--where with a key of the first file alone, in $command" \
        'no shape of the second set has the key "kind"; -a tests the first set alone' \
        collide $command --fail-on-hit --where kind=wall level drops
done
expect "a file may lack just the value" 1 '' collide scene --where layer=walls room drops
collide scene --only miss --best distance --json room point:99,0:id=far >known
expect "a miss that names its nearest is excused" 0 '' \
    collide scene --only miss --best distance --fail-on-miss --allow known room point:99,0:id=far
expect "and that nearest may still hit it" 0 'hit overlap a=bat b=far' \
    collide scene -f none --fail-on-miss --allow known room point:40,5:id=far
expect_error "a kept key that is a column" 'leave that out with --fields' collide batch --csv --keep normal_x room

# Pictures
drawn() { collide "$@" --svg out.svg >/dev/null; grep -o '<title>[^<]*' out.svg | cut -d'>' -f2 | paste -sd'|'; }
equal "a shape of both sides is drawn once" 'w1|w2|ghost Boo|bat' "$(drawn scene -a layer=walls room)"
equal "and so is a union" 'walls|actors|actors' "$(drawn scene --merge layer -b layer=walls room)"
equal "unless it differs between them" '3|3|ghost Boo|bat' "$(drawn scene --merge rock -a id=w1 room)"
collide cast --only miss --svg out.svg room ray:0,50 >/dev/null
contains "a cast that --only miss reports is marked" 'class="thin missed"' "$(<out.svg)"

# Batches and tables
cat >pairs <<'END'
{"id":-1,"n":"007","a":{"type":"point","x":0,"y":0,"n":-2.50},"b":"point:3,4"}
{"id":"-x","n":"say \"a,b\"\n\tc\\","a":"box:0,0,2,2","b":"box:1,1,3,3"}
{"id":"\u009b\u001b","n":"\"q","a":"point:0,0","b":"point:0,0:n=@sum"}
{"id":"bad","n":[1,"x"],"a":"point:0,0","b":"point:0"}
END
expect "kept values in JSON" 1 '{"id":-1,"n":"007","a_n":-2.5,"hit":false,"relation":"apart"}' \
    collide batch --json -f none --keep n <(head -n 1 pairs)
framed='{"frame":1,"gap":null,"a":"point:0,0:name=p","b":"point:0,0"}'
run collide batch -f none --keep frme,nme,colour - <<<"$framed"
equal "kept keys that no pair has get a warning" '0 hit touch
collide: warning: --keep: no pair or shape has the key "frme"; did you mean "frame"?
collide: warning: --keep: no pair or shape has the key "nme"; did you mean "name"?
collide: warning: --keep: no pair or shape has the key "colour"; found "frame", "gap", "a", "b", "name"' "$status $out
$err"
run collide batch --only miss --threads 4 --keep frame,gap,name,id,type - \
    < <(yes 'p point:0,0 point:0,0' | head -n 3000 && echo "$framed")
equal "but not those of one late pair that is not printed" '0 ' "$status $out$err"
run collide --keep nme point:0,0:name=p point:0,0
contains "a lone pair's do too" 'has the key "nme"; did you mean "name"?' "$err"
run collide batch --csv -f rect,crossings --keep n pairs
equal "CSV" 'hit,relation,id,a,b,n,a_n,b_n,rect_x,rect_y,rect_w,rect_h,crossings,error
false,apart,-1,,,007,-2.5,,,,,,"[]",
true,overlap,'\''-x,,,"say ""a,b""
	c\",,,1,1,1,1,"[[1,2],[2,1]]",
true,touch,\u009b\u001b,,,"""q",,'\''@sum,0,0,0,0,"[[0,0]]",' "$(head -n 5 <<<"$out")"
contains "an error is a row" ',,bad,,,,,,,,,,,' "$out"
run collide batch --tsv -f normal --keep n pairs
equal "cut sees the cells of TSV" 'n|007|say "a,b"\n\tc\\|\"q|' "$(cut -f6 <<<"$out" | paste -sd'|')"
equal "and as many in each row" 11 "$(awk -F'\t' '{ print NF }' <<<"$out" | sort -u)"
for format in --json --csv --tsv -fnone; do
    run collide batch $format --keep n,id pairs
    equal "no control reaches a terminal with $format" 0 "$(grep -c $'\x1b\\|\xc2\x9b' <<<"$out$err")"
done
expect "a header without rows" 1 'hit,relation,a,b' collide scene --csv -f none room point:99,99
expect "a count has no header" 1 0 collide scene --csv -c room point:99,99
expect "a key with a blank" 0 'hit touch "a_my key"=1' \
    collide -f none --keep 'my key' '{"type":"point","x":0,"y":0,"my key":1}' point:0,0
expect "--fail-on-miss with a miss" 1 '' collide batch -q --fail-on-miss <(head -n 2 pairs)
expect "and with none" 0 '' collide batch -q --fail-on-miss <(sed -n 2,3p pairs)

# Help
for command in batch check scene cast shapes; do
    run collide $command --help
    check "$command --help fits three screens" test "$(wc -l <<<"$out")" -le 72 -a "$(wc -L <<<"$out")" -le 80
    equal "and has its own examples alone" "$command" "$(grep -oE '(  |\| )collide [a-z]+' <<<"$out" | sed 's/.* //' | sort -u)"
done
equal "and its own options" '0 1' "$(collide cast --help | grep -c -e --best) $(collide help scene | grep -c -e '^ *--best')"
