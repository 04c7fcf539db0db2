#!/usr/bin/env bash
# A layer answers every query as the union of its cells does, however they are scattered.
. tests/support/testlib.sh
cd "$TMP" || exit

# A generator that is the same in every awk.
dice='function roll(n) { seed = seed * 16807 % 2147483647; return int(seed / 7) % n }'

# Tile 0 is plain, 1 a slope, 2 a ledge under a sensor, and 3 a collision box that fills its cell.
tiles='[{"id":1,"objectgroup":{"objects":[{"x":0,"y":0,"polygon":[[0,8],[8,0],[8,8]]}]}},
    {"id":2,"objectgroup":{"objects":[{"x":0,"y":5,"width":8,"height":3},
        {"type":"sensor","x":1,"y":0,"width":6,"height":6,"ellipse":true}]}},
    {"id":3,"objectgroup":{"objects":[{"x":0,"y":0,"width":8,"height":8}]}}]'

# map SEED SIDE PERCENT ORIENTATION: in two chunks, side by side.
map() {
    awk -v seed="$1" -v side="$2" -v percent="$3" -v kind="$4" -v tiles="${tiles//$'\n'/}" "$dice"'
    BEGIN {
        printf "{\"type\":\"map\",\"orientation\":\"%s\",\"width\":%d,\"height\":%d,", kind, side, side
        printf "\"tilewidth\":8,\"tileheight\":8,\"tilesets\":[{\"firstgid\":1,\"tiles\":%s}],", tiles
        printf "\"layers\":[{\"name\":\"L\",\"chunks\":["
        for (half = 1; half >= 0; half--) {
            printf "{\"x\":%d,\"y\":0,\"width\":%d,\"height\":%d,\"data\":[", half * side / 2, side / 2, side
            for (i = 0; i < side * side / 2; i++)
                printf "%s%d", (i ? "," : ""), (roll(100) >= percent ? 0 : roll(5) ? 1 : 2 + roll(3))
            printf "]}%s", half ? "," : "]}]}\n"
        }
    }'
}

# probes SEED SIDE MOVES: half of them lie on the grid.
probes() {
    awk -v seed="$1" -v side="$2" -v moves="$3" "$dice"'
    function place() { return 8 * (roll(side + 4) - 2) + (on_grid ? 0 : roll(800) / 100) }
    BEGIN {
        for (i = 0; i < 40; i++) {
            on_grid = roll(2); x = place(); y = place(); kind = roll(4)
            shape = kind == 0 ? "point:" x "," y : kind == 1 ? "circle:" x "," y "," 2 + roll(5) : \
                kind == 2 || moves ? "rect:" x "," y "," 4 + 4 * roll(3) ",8" : "segment:" x "," y "," x "," y + 30
            print shape (moves ? ":move=" roll(41) - 20 "," 1 + roll(30) : "")
        }
    }'
}

# agree NAME CELL_OPTIONS ARGUMENTS...: the lines are the same but for the name of a.
agree() {
    local name=$1 cells=$2
    shift 2
    run collide -p 5 "$@"
    local layer="$status$err ${out// a=L / }"
    # shellcheck disable=SC2086
    run collide -p 5 --tiles $cells "$@"
    equal "$name" "$status $(sed -E 's/ a=L(@[0-9,]*)? / /' <<<"$out")" "$layer"
    [[ $out == *hit* ]] || fail "$name" 'nothing was hit'
}

# The last two have so many tiles that they are merged only near each probe.
while read -r side percent orientation; do
    seed=$((${SEED:-1} * 7919 + side + percent))
    name="$side by $side, $percent%, $orientation"
    map "$seed" "$side" "$percent" "$orientation" >m.tmj
    probes "$seed" "$side" 0 >still.txt
    probes "$seed" "$side" 1 >moving.txt
    agree "$name: hits" '--merge layer' scene -f rect,normal,depth,area,contains,crossings m.tmj still.txt
    agree "$name: a selection" '--merge layer' scene -s -a 'class!=sensor' -a 'tile!=1' -f depth,area m.tmj still.txt
    agree "$name: the nearest" '--merge layer' scene --best distance -f distance m.tmj still.txt
    agree "$name: within" '--merge layer' scene --within 5 -f distance m.tmj still.txt
    agree "$name: a least depth" '--merge layer' scene --min-depth 2 -f none m.tmj still.txt
    agree "$name: sweeps" '--merge layer' scene -f start,t,normal,slide m.tmj moving.txt
    agree "$name: casts" '' cast -f t,normal,depth m.tmj moving.txt
    agree "$name: travels" '' cast -f travel m.tmj moving.txt

    run collide -p 5 scene -f rect,depth,area m.tmj still.txt
    expect "$name: what shapes prints" 0 "$out" \
        collide -p 5 scene -f rect,depth,area <(collide shapes m.tmj) still.txt
    run collide -p 5 scene --tiles --merge layer -f area,iou m.tmj box:3,3,200,50
    expect "$name: as an argument" 0 "${out/ b=1/}" collide -p 5 -f area,iou @m.tmj box:3,3,200,50
done <<'END'
8 100 orthogonal
12 50 orthogonal
16 85 orthogonal
10 70 isometric
10 70 staggered
70 50 orthogonal
44 70 isometric
END
