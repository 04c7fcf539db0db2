#!/usr/bin/env bash
# scene and cast: order, names, keys, parts, allow lists, errors and threads.
. tests/support/testlib.sh
cd "$TMP" || exit

# pairs ARGUMENT...: the hits as "a-b a-b".
pairs() {
    collide scene --fields none "$@" | sed -E 's/^hit [a-z]+ a=(.*) b=(.*)/\1-\2/' | paste -sd ' '
}

cat >row <<'END'
rect:20,0,10,10:id=right:team=1
# a comment takes no position
rect:0,0,10,10:team=1
rect:8,0,12,10:team=2
rect:33,0,1,1
END
expect 'hits are sorted by position, and named by id or position' 0 \
    $'hit touch a=right b=3 depth=0\nhit overlap a=2 b=3 depth=2' collide scene -f depth row
expect 'JSON' 0 '{"a":2,"b":3,"hit":true,"relation":"overlap"}' collide scene -sj -f none row
expect 'count' 0 2 collide scene -c row
expect 'quiet' 0 '' collide scene -q row
expect 'fail on hit' 1 2 collide scene -c --fail-on-hit row
expect 'nothing hit' 1 '' collide scene --min-depth 2 row
equal 'within' 'right-3 right-4 2-3' "$(pairs --within 3 row)"
equal 'a lone shape is b' 'right-1 3-1' "$(pairs row point:20,5)"
equal 'rays and movers take part' '2-beam 3-beam right-1 4-1' \
    "$(pairs row ray:9,-5,0,1:id=beam) $(pairs row point:25,0.5:move=100,0)"
equal 'standard input' 'right-3 2-3' "$(pairs <row)"
expect_error 'standard input only once' 'only one of the inputs' collide scene - - <row

equal 'different' 'right-3 2-3' "$(pairs --different team row)"
equal 'same' 'right-2' "$(pairs --within 10 --same TEAM row)"
expect_error 'an unknown key' 'no shape has the key "taem"' collide scene --same taem row
equal 'and no answers' '' "$out"
expect_error 'an unknown --different key' '--different: no shape has' collide scene --different taem row
expect_error 'a key that one set lacks' 'no shape of the second set has the key "team"' \
    collide scene --same team row point:0,0
cat >keyed <<'END'
{"type":"point","x":0,"y":0,"k":1,"m":"a"}
{"type":"point","x":0,"y":0,"k":"1","m":"b"}
{"type":"point","x":0,"y":0,"k":1.0,"m":"a"}
{"type":"point","x":0,"y":0,"k":null}
{"type":"circle","x":0,"y":0,"r":1}
{"type":"point","x":0,"y":0,"k":"null"}
{"type":"point","x":0,"y":0,"k":9007199254740993}
{"type":"point","x":0,"y":0,"k":9007199254740992}
END
equal 'numbers equal their quoted twins, missing equals null, and long numbers stay distinct' '1-2 1-3 2-3 4-5' \
    "$(pairs --same k keyed)"
equal 'several keys' '1-3 4-5' "$(pairs --same k --same m keyed)"
equal 'type is a key' '4-5' "$(pairs --same k --different type keyed)"

printf 'point:0,0:id=%s\n' u:part=1 v v u:part=2 u:part=1 >parts
equal 'parts never meet their own object; a repeated id or part number hides nothing' \
    'u-v u-v u-u v-v v-u v-u v-u v-u u-u' "$(pairs --parts parts)"
equal 'and are one shape by default' 'u-v u-v u-u v-v v-u v-u' "$(pairs parts)"

echo '{"b":"right","a":"3"}' >allowed
equal 'an allowed pair is skipped in either order' '2-3' "$(pairs --allow allowed row)"
equal 'between two sets the order counts' 'right-3 3-right' \
    "$(pairs row row | grep -oE 'right-3|3-right' | paste -sd ' ')"
equal 'and only that order is skipped' 'right-3' "$(pairs --allow allowed row row | grep -oE 'right-3|3-right')"
collide scene --json row >all
expect 'an earlier output allows everything' 1 '' collide scene --allow all row
: >none
expect 'an empty allow list' 0 2 collide scene -c --allow none row
equal 'is no cause for a warning' '' "$err"
collide scene row >text
expect_error 'an allow list in text' 'text:1: --allow needs the output of --json' collide scene --allow text row
expect_error 'a missing allow list' 'absent' collide scene --allow absent row

printf '%s\n' circle:0,0,1 '{"id":"bad","type":"circle","x":0,"y":0,"r":-1}' '{"type":"rect","x":1' circle:1,0,1 >faulty
expect 'bad shapes keep their positions, and the rest are answered' 2 'hit overlap a=1 b=4' collide scene -f none faulty
contains 'a bad shape is named by place and id' 'faulty:2: id "bad": r: must not be negative' "$err"
contains 'a cut-off line' 'faulty:3:' "$err"
expect 'empty input' 1 '' collide scene --same team none
equal 'gets one warning' 1 "$(grep -c warning <<<"$err")"
expect_error 'pairs are no scene' 'collide batch' collide scene <<<'{"a":"point:0,0","b":"point:0,0"}'
printf '%s\n' rect:0,0,4,4 rect:1,1,4,4 rect:9,0,1,1:move=-9,0 >moving
expect 'a pair without an answer loses no other' 2 1 collide scene -c --min-depth 1 moving
contains 'and is named' 'shapes 1 and 3: ' "$err"

printf '%s\n' ray:-5,5 ray:-5,5,-1,0:id=away circle:0,0,1 circle:0,0,x circle:15,-5,1:move=0,8 >movers
run collide cast -f distance,t row movers
equal 'cast answers each mover in its place' \
    $'hit overlap a=2 b=1 distance=5\nmiss apart b=away\nerror b=3\nerror b=4\nhit overlap a=3 b=5 t=0.5' \
    "$(sed -E 's/^(error b=.) .*/\1/' <<<"$out")"
equal 'and fails for the bad ones' 2 "$status"
contains 'a still shape cannot be cast' 'movers:3: only a ray, or a shape with a move' "$err"
expect 'cast --only' 2 'miss apart b=away' collide cast --only miss row movers
expect 'a glide is a miss that touches' 1 'miss touch b=1' collide cast row rect:0,-2,2,2:move=25,0
expect 'a ray is stopped by a graze' 0 'hit touch a=2 b=1 distance=5' collide cast -f distance row ray:-5,0
expect 'unless strict' 1 'miss touch b=1' collide cast --strict row ray:-5,0
expect 'an unreadable scene gives no false miss' 2 '' collide cast absent ray:0,0

coproc caster { collide cast -f none row -; }
echo ray:-5,5 >&"${caster[1]}"
read -r -t 20 answer <&"${caster[0]}"
equal 'a script that writes one mover gets its answer' 'hit overlap a=2 b=1' "$answer"
requests=${caster[1]}
exec {requests}>&-
wait

awk 'function next_number(n) { seed = (seed * 16807) % 2147483647; return seed % n }
BEGIN {
    seed = 1
    for (i = 1; i <= 6000; i++) {
        x = next_number(900); y = next_number(900)
        if (i % 1000 == 0) print "circle:0,0,-1"
        else printf "%s:%d,%d,%d,%d:g=%d\n", i % 3 ? "rect" : "ellipse", x, y, next_number(12), next_number(12), i % 2
        if (i <= 5000) printf "ray:%d,%d:angle=%d\n", x, y, next_number(360) >"rays"
    }
}' >many
for job in 'scene many' 'scene --same g --json many' 'scene -c many many' 'cast many rays' 'shapes many'; do
    read -ra words <<<"$job"
    run collide "${words[@]}" --threads 1
    one="$status $out $err"
    check "$job has answers" test -n "$out"
    run collide "${words[@]}" --threads 5
    check "$job prints the same on five threads" test "$one" = "$status $out $err"
done

expect 'a mover that --grow leaves empty still travels' 1 'miss apart b=1 travel=5,0' \
    collide cast rect:0,0,3,3 rect:9,9,1,1:move=5,0 --grow -1 --up 0,-1
expect_error 'a cast is no pair, whatever is kept' 'this is a cast' \
    collide batch --keep k <<<$'{"a":"point:0,0","b":"point:0,0"}\n{"scene":["point:0,0"],"b":"ray:0,0"}'
