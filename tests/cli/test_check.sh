#!/usr/bin/env bash
# `collide check`: each kind of expectation can pass, and can fail.
. tests/support/testlib.sh
cd "$TMP" || exit

write_case() {
    echo '{"id":"c","a":"rect:0,0,10,10","b":"rect:8,1,10,10","expect":'"$1}" >in
}

passes() {
    write_case "$1"
    expect "passes $1" 0 '1 passed, 0 failed' collide check in
}
passes '{"hit":true,"Relation":"OVERLAP","depth":"2","distance":null,"contains":"none"}'
passes '{"rect":{"x":8,"y":1,"width":2,"h":9},"normal":{"x":1,"y":0},"point":[10,5.5]}'
passes '{"contacts":[[10,10],[10,1]],"crossings":[[8,10],[10,1]]}'
passes '{"depth":2.000000017}'
passes '{"depth":2.1},"tolerance":0.11'
passes "$(collide -jf all rect:0,0,10,10:id=1 rect:8,1,10,10)"
passes '{"iou":0.0989010989011},"tolerance":0'

fails() {
    write_case "$1"
    expect "fails $1" 1 "in:1: c: $2"$'\n0 passed, 1 failed' collide check in
}
fails '{"hit":false}' 'hit: expected false, got true'
fails '{"relation":"touch"}' 'relation: expected "touch", got "overlap"'
fails '{"depth":2.000000019}' 'depth: expected 2.000000019, got 2'
fails '{"depth":2.000000001},"tolerance":0' 'depth: expected 2.000000001, got 2'
fails '{"depth":null}' 'depth: expected null, got 2'
fails '{"distance":0}' 'distance: expected 0, got null'
fails '{"normal":[1,1]}' 'normal: expected [1,1], got [1,0]'
fails '{"rect":[8,1,2,8]}' 'rect: expected [8,1,2,8], got {"x":8,"y":1,"w":2,"h":9}'
fails '{"crossings":[]}' 'crossings: expected [], got [[8,10],[10,1]]'
fails '{"crossings":[[8,10],[8,10]]}' 'crossings: expected [[8,10],[8,10]], got [[8,10],[10,1]]'

refuses() {
    write_case "$1"
    expect_error "refuses $1" "collide: in:1: $2" collide check in
    equal "and counts it as failed" '0 passed, 1 failed' "$out"
}
refuses '{"dept":2}' 'expect: unknown field "dept"; the nearest known one is "depth"'
refuses '{}' 'expect: names no field'
refuses 'true' 'expect: must be an object'
refuses '{"relation":"overlaps"}' 'expect.relation: must be one of apart, touch, overlap'
refuses '{"hit":1}' 'expect.hit: must be one of false, true'
refuses '{"rect":{"x":8}}' 'expect.rect.y: is missing'
refuses '{"hit":true},"tolerance":-1' 'tolerance: must be at least 0'
expect_error "a character's rule in a record" 'up: is not applied' \
    collide check <<<'{"a":"point:0,0","b":"point:0,0","up":[0,-1],"expect":{"hit":true}}'
expect_error "a pair without expect" 'expect: is missing' collide check <<<'point:0,0 point:0,0'
expect_error "empty input" 'the input is empty' collide check /dev/null

write_case '{"hit":false,"depth":3}'
expect "--json" 1 '{"file":"in","line":1,"id":"c","field":"depth","expected":3,"actual":2}
{"passed":0,"failed":1}' collide check --json --min-depth 5 in
expect "--quiet" 1 '' collide check -q in
