#!/usr/bin/env bash
# --each, tests of numbers, lists of keys, --merge-a, --grow, and checks that must not pass on nothing.
. tests/support/testlib.sh
cd "$TMP" || exit

echo rect:0,0,2,2:kind=wall >one
printf '%s\n' rect:0,0,2,2:kind=wall point:1,1:kind=coin >'level two'
printf '%s\n' rect:0,0,2,2:kind=wall point:2,1:kind=coin point:9,9:kind=bat >three
files=(one 'level two' three)

# --each
expect "each file is a scene" 0 'file="level two" hit overlap a=1 b=2
file=three hit touch a=1 b=2' collide scene --each -f none "${files[@]}"
expect "in JSON" 0 '{"file":"three","a":1,"b":2,"hit":true,"relation":"touch"}' collide scene --each -j -f none one three
expect "in a table" 0 $'file,hit,relation,a,b\nthree,true,touch,1,2' collide scene --each --csv -f none one three
expect "a count for each" 0 $'file=one 0\nfile=three 1' collide scene --each -c one three
expect "a shape goes with each" 0 'file=three hit touch a=3 b=1' collide scene --each -f none one three point:9,9
run collide scene --each -a kind=wall -b kind=bat "${files[@]}"
equal "a value that one file has is no misspelling" '1 ' "$status $out$err"
expect "one that none has is, and leaves no count" 2 '' collide scene --each -c -b kind=cion "${files[@]}"
equal "once" 'collide: -b: no shape has the value "cion" for "kind"; did you mean "coin"?' "$err"
expect "a file that is not there loses no other" 2 'file=three 1' collide scene --each -c absent three
expect_error "three files need it" '--each' collide scene "${files[@]}"
collide scene --each --json one 'level two' >known
expect "a known pair is known in its own file" 0 'file=three hit touch a=1 b=2' \
    collide scene --each -f none --allow known "${files[@]}"
collide scene --each -q --svg out.svg "${files[@]}"
equal "each file has a panel" 3 "$(grep -c '^<svg x=' out.svg)"
for i in {1..60}; do
    { seq -f 'circle:%g,0,1' $((i % 7 * 40)) && echo "bad$i"; } >"many$i"
done
run collide scene --each --threads 1 many*
one="$status $out $err"
run collide scene --each --threads 5 many*
check "answers and messages keep their order on five threads" test "$one" = "$status $out $err" -a -n "$out"

# Tests of numbers
ids() { collide shapes "$@" | sed -E 's/.*"id":([^,}]*).*/\1/' | paste -sd' '; }
printf '{"type":"point","x":0,"y":0,"v":%s}\n' 0.09 '"0.5"' 12 null '""' '"0,25"' -1e3 >scores
for case in 'v<0.5|1 6 7' 'v<=0.5|1 2 6 7' 'v>0.5|3' 'v>=0.5|2 3' 'v > -1e3|1 2 3 6'; do
    equal "${case%|*}" "${case#*|}" "$(ids --where "${case%|*}" scores)"
done
equal "a range" '2 6' "$(ids --where 'v>0.1' --where 'v<9' scores)"
expect_error "the limit is a number" 'KEY<NUMBER' collide shapes --where 'v<few' scores
for text in n/a 1,250; do
    echo "{\"type\":\"point\",\"x\":0,\"y\":0,\"v\":\"$text\"}" | cat scores - >texts
    expect_error "$text is not guessed at" "must be a number, found \"$text\"" collide shapes --where 'v>1' texts
    run collide scene -c --where 'v>1' texts texts
    equal "and the rest are answered" '2 1' "$status $out"
    contains "and it has its place" "texts:$(wc -l <texts): --where" "$err"
    equal "unless another test leaves it out" 3 "$(ids --where 'v>1' --where "v!=$text" texts 2>&1)"
done

# Keys
printf '%s\n' rect:0,0,9,9:kind=wall:floor=1 rect:9,0,9,9:kind=wall:floor=1 rect:0,0,9,9:kind=wall:floor=2 \
    point:9,1:kind=coin:floor=1 point:9,2:kind=coin:floor=1 >house
expect "--merge takes a list" 0 'hit overlap a=wall,1 b=coin,1' collide scene -f none --merge kind,floor --same floor house
equal "and so does --id" '"wall "wall "wall "coin "coin' "$(ids --id kind,floor house)"
expect "and --same" 0 2 collide scene -c --within 1 --same kind,floor house
expect "--merge-a leaves b apart" 0 $'hit overlap a=wall b=4 depth=1\nhit overlap a=wall b=5 depth=2' \
    collide scene -s -a kind=wall -b kind=coin --merge-a kind -f depth house
expect "and a union does not meet its own parts" 0 $'hit overlap a=wall b=4\nhit overlap a=wall b=5' \
    collide scene -a kind=wall --merge-a kind -f none house
expect "a MultiPolygon is of the type polygon" 0 1 collide scene -c -a type=polygon - point:1,0 \
    <<<'MULTIPOLYGON(((0 0,2 0,0 2,0 0)),((5 0,7 0,5 2,5 0)))'

# Default fields
printf '%s\n' rect:0,0,4,1 rect:1,0,4,1 >bars
for case in '--min-iou 0|iou=0.6' '--min-area 0|area=3' '--best area|area=3' '--best depth|depth=1'; do
    read -ra words <<<"${case%|*}"
    equal "${case%|*} prints its measure" "rect=1,0,3,1 ${case#*|}" "$(collide scene "${words[@]}" bars | sed -n '1s/.*b=. //p')"
done

# --grow
printf '%s\n' rect:0,0,99,99:id=sheet circle:8,50,5:id=exact circle:50,7.9,5:id=near >nest
expect "inside with a margin" 1 'miss overlap b=near' \
    collide scene --inside --grow 3 -a id=sheet -b 'id!=sheet' --only miss --fail-on-miss nest
expect "one set grows whole" 0 'hit touch a=1 b=2' collide scene -f none --grow 1.5 <(printf 'point:%s,0\n' 0 3)
expect "a shape of both sides grows as b alone" 0 'hit touch a=1 b=2' \
    collide scene -f none --grow 3 -a id=1 <(printf 'point:%s,0\n' 0 3)
expect "a pair grows B" 1 'miss apart distance=3' collide --grow 2 point:0,0 point:5,0
expect "a cast grows the mover" 0 'hit overlap a=1 b=1 t=0.4' collide cast --grow 1 -f t one point:7,1:move=-10,0
expect "what vanishes meets nothing" 1 'miss apart' collide --grow -1 box:0,0,9,9 box:1,1,2,2
expect_error "a ray does not grow" '--grow' collide scene --grow 1 one ray:0,0

# Checks
expect "--fail-on-miss prints the b that fails" 1 $'hit touch a=1 b=2\nmiss apart b=3' \
    collide scene --fail-on-miss -f none -a kind=wall -b kind!=wall three
expect "an object with no geometry is one" 1 'miss apart b=1' collide scene --fail-on-miss one - <<<'POINT EMPTY'
expect "also where the nearest is asked for" 1 'miss apart b=1' collide scene --best distance one - <<<'POINT EMPTY'
expect "and in a cast" 1 'miss apart b=1' collide cast one - <<<'POINT EMPTY'
for command in scene batch; do
    expect_error "$command does not pass a blank line" 'the input is empty' collide $command --fail-on-hit <<<''
    expect_error "$command does not pass no bytes" 'the input is empty' collide $command --fail-on-hit /dev/null
    run collide $command --fail-on-hit - <<<'[]'
    equal "but an empty list" '0 ' "$status $out$err"
    expect "$command has no count for a file that is not there" 2 '' collide $command -c absent
done

# The scene of a check
cast() { echo "{\"scene\":$1,\"b\":\"ray:5,1,-1,0\",\"expect\":{\"a\":$2}}"; }
expect "-a selects from it" 0 '2 passed, 0 failed' collide check -a kind=coin \
    <(cast "\"$TMP/level two\"" 2 && cast '["point:3,1","point:0,1:kind=coin"]' 2)
expect_error "and is held to its spelling" 'did you mean "coin"' collide check -a kind=cion <(cast "\"$TMP/three\"" null)
echo 'password: hunter2' >secret
run collide check - < <(cast '"secret"' 1)
equal "the text of another file is not echoed" 'collide: (standard input):1: scene: "secret": it holds no shapes' "$err"
mkfifo pipe
expect_error "a pipe is not waited for" 'not a regular file' timeout 60 collide check - < <(cast '"pipe"' 1)
cast '"one"' 7 >$'\e[2J'
expect "a file's name is escaped" 1 $'\\x1B[2J:1: a: expected 7, got 1\n0 passed, 1 failed' collide check $'\e[2J'
