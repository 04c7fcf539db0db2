#!/usr/bin/env bash
# `collide reach`: what is ground, start and target, the edge of a map, and what is printed.
. tests/support/testlib.sh
dungeon=$PWD/samples/level/dungeon.tmj
cd "$TMP" || exit

# map FILE OBJECTS ROW...: # is a wall of 16 and ~ is water. $members go into the map.
map() {
    local file=$1 objects=$2 data
    shift 2
    data=$(printf %s "$@" | tr '.#~' 012 | sed 's/./&,/g; s/,$//')
    echo "{\"type\":\"map\",${members-}\"width\":${#1},\"height\":$#,\"tilewidth\":16,\"tileheight\":16,
        \"tilesets\":[{\"firstgid\":1,\"tiles\":[{\"id\":1,\"type\":\"water\"}]}],
        \"layers\":[{\"name\":\"walls\",\"data\":[$data]},{\"name\":\"things\",\"objects\":[$objects]}]}" >"$file"
}

# at ID CLASS COLUMN ROW: a point in the middle of a cell.
at() {
    echo "{\"id\":$1,\"type\":\"$2\",\"x\":$((16 * $3 + 8)),\"y\":$((16 * $4 + 8))}"
}

# answers NAME STATUS OUTPUT ARGUMENTS...: and nothing is on standard error.
answers() {
    local name=$1 wanted="$2 $3"
    shift 3
    run collide reach "$@"
    equal "$name" "$wanted" "$status $out$err"
}

coins=(-a layer=walls --from class=spawn -b class=coin)
tile=box:-8,-8,8,8
map a.tmj "$(at 1 spawn 0 0),$(at 2 coin 4 0),$(at 3 coin 0 3),$(at 4 coin 4 3)" ..... '.###.' '#..#.' '.#.#.'
answers 'an exact fit passes, but not a corner' 0 $'hit touch b=2\nmiss apart b=3\nhit touch b=4' \
    "${coins[@]}" -f none a.tmj $tile
answers 'nor does a point' 1 'miss apart b=3' "${coins[@]}" --only miss --fail-on-miss a.tmj point:0,0
answers 'a route is moves from the start' 0 'hit touch b=2 route=0,0,56,0' "${coins[@]}" --where id!=3 --where id!=4 a.tmj $tile
answers 'in JSON' 0 '{"b":2,"hit":true,"relation":"touch","route":[[0,0],[56,0]]}' \
    -a layer=walls --from id=1 -b id=2 --json a.tmj $tile
answers 'in a table' 0 $'hit,relation,a,b,a_class,b_class,route\ntrue,touch,,2,,coin,"[[0,0],[56,0]]"' \
    -a layer=walls --from id=1 -b id=2 --csv --keep class a.tmj $tile
answers 'a count' 0 2 "${coins[@]}" -c a.tmj $tile
answers 'without --from the body is where it is written' 0 1 -a layer=walls -b class=coin -c a.tmj circle:8,56,8
answers 'without -a, all but the start and the targets is ground' 0 2 --from class=spawn -b class=coin -c a.tmj $tile
collide reach "${coins[@]}" --json --only miss a.tmj $tile >known.jsonl
answers 'a known miss is allowed' 0 '' "${coins[@]}" --only miss --fail-on-miss --allow known.jsonl a.tmj $tile

map gap.tmj "$(at 1 spawn 1 1),$(at 2 coin 5 1)" '...#...' '.......' '...#...'
answers 'a body a little too wide stays behind' 1 'miss apart b=2' "${coins[@]}" gap.tmj box:-8,-8,8,8.001
answers 'each level has its own start' 1 $'file=a.tmj miss apart b=3' \
    --each "${coins[@]}" --only miss --fail-on-miss gap.tmj a.tmj $tile

map edge.tmj "$(at 1 spawn 0 0),$(at 2 coin 2 0)" '.#.'
answers 'the edge of the map is a wall' 1 'miss apart b=2' "${coins[@]}" edge.tmj circle:0,0,2
answers 'but not to a leak' 1 'hit touch' -a layer=walls --from class=spawn -f none --fail-on-hit edge.tmj circle:0,0,2
expect_error 'a start beyond it' 'edge of the map' collide reach "${coins[@]}" edge.tmj box:-9,-1,1,1
members='"infinite":true,' map edge.tmj "$(at 1 spawn 0 0),$(at 2 coin 2 0)" '.#.'
answers 'an infinite map has none' 0 1 "${coins[@]}" -c edge.tmj circle:0,0,2
members='"orientation":"isometric",' map edge.tmj "$(at 1 spawn 0 1),$(at 2 coin 2 1)" '.#.' '.#.' '.#.'
answers 'that of an isometric one slants' 1 'miss apart b=2' "${coins[@]}" edge.tmj circle:0,0,1

map lake.tmj "$(at 1 spawn 0 0)" '.~.#~'
answers 'cells are one target' 0 'hit touch b=walls' -f none --from class=spawn -b class=water lake.tmj circle:0,0,2

echo 'polyline:0,0,-20,0,-20,-40,30,-40,30,0,4,0' >pen.txt
answers 'a ball leaks through a gap of its size' 0 'hit touch' -f none pen.txt circle:0,-20,2
answers 'a larger one does not' 1 'miss apart' pen.txt circle:0,-20,2.001
answers 'a plank does lengthwise' 0 'hit touch' -f none pen.txt rect:0,-30,3,25
answers 'but cannot turn' 1 'miss apart' pen.txt rect:0,-30,5,1

# level NAME X DEPTH CELLS ENTITY: of three cells in a row.
level() {
    echo "{\"identifier\":\"$1\",\"worldX\":$2,\"worldDepth\":$3,\"pxWid\":48,\"pxHei\":16,\"layerInstances\":[
        {\"__identifier\":\"walls\",\"__type\":\"IntGrid\",\"__gridSize\":16,\"__cWid\":3,\"__cHei\":1,\"intGridCsv\":[$4]},
        {\"__type\":\"Entities\",\"entityInstances\":[{\"iid\":\"$1\",\"__identifier\":\"$5\",\"px\":[20,4],
            \"__pivot\":[0,0],\"width\":8,\"height\":8}]}]}"
}
echo "{\"jsonVersion\":\"1.5.3\",\"levels\":[$(level A 0 0 1,0,0 Player),$(level B 48 0 0,0,0 Coin),
    $(level C 100 0 0,0,0 Coin),$(level D 0 1 0,0,1 Coin)]}" >p.ldtk
answers 'in LDtk a body passes to the next level, but no gap and no depth' 0 \
    $'hit touch b=B\nmiss apart b=C\nmiss apart b=D' -a layer=walls --from name=Player -b name=Coin -f none p.ldtk $tile
expect_error 'and has to be in one world' 'several worlds' collide reach -a layer=walls p.ldtk circle:24,8,1

expect_error 'a start in a wall' 'starts in overlap with walls' collide reach -a layer=walls a.tmj circle:24,24,1
expect_error 'several starts' 'picks 3' collide reach -a layer=walls --from class=coin a.tmj $tile
expect_error 'a misspelt start' '"spawn"' collide reach -a layer=walls --from class=spwan a.tmj $tile
expect_error 'a body that moves' 'no move or spin' collide reach pen.txt circle:0,-20,1:move=1,0
expect_error 'an endless one' 'must be bounded' collide reach pen.txt ray:0,-20,1,0
expect_error 'no body' 'takes the body last' collide reach a.tmj gap.tmj
expect_error 'two files' --each collide reach a.tmj gap.tmj $tile
expect_error 'a field of pairs' route collide reach -f depth pen.txt circle:0,-20,1
expect_error 'a route of a pair' route collide -f route point:0,0 point:0,0
expect 'ground that cannot be read leaves no answer' 2 '' collide reach - circle:0,-20,1 <<<$'rect:9,9,1,1\nrect:1'

run collide reach "${coins[@]}" --svg dungeon.svg -c "$dungeon" circle:0,0,10
equal 'the sample has two coins out of reach' '0 3' "$status $out$err"
contains 'which the picture counts' 'out of reach (2)' "$(<dungeon.svg)"
check 'the picture is current; "make picture" draws it again' cmp dungeon.svg "${dungeon%.tmj}.svg"

# A row of walls parts the map, or else has a gap, however its cells are staggered.
for grid in '"orientation":"hexagonal","hexsidelength":8' '"orientation":"staggered"'; do
    for index in odd even; do
        for rows in '1 ### ###' '0 #.# ...'; do
            read -r wanted upper lower <<<"$rows"
            members="$grid,\"staggeraxis\":\"y\",\"staggerindex\":\"$index\"," map rows.tmj \
                '{"id":1,"type":"spawn","x":28,"y":10},{"id":2,"type":"coin","x":28,"y":72}' \
                ... ... ... "$upper" "$lower" ... ... ... ... ...
            expect "no notch leads round $rows, $index, $grid" "$wanted" '' \
                collide reach -q --from class=spawn -b class=coin rows.tmj circle:0,0,1
        done
    done
done
members='"orientation":"hexagonal","hexsidelength":8,"staggeraxis":"x",' map columns.tmj \
    '{"id":1,"type":"spawn","x":8,"y":24},{"id":2,"type":"coin","x":56,"y":24}' ..#.. ..#.. ..#..
expect 'nor round a column' 1 '' collide reach -q --from class=spawn -b class=coin columns.tmj circle:0,0,1
