#!/usr/bin/env bash
# The samples do what they say.
. tests/support/testlib.sh

expect "the ball bounces" 0 "$(cat tests/samples/bounce.out)" "$BUILD/samples/bounce"
# Over the step and up the slope, across on the lift, and up through the ledge to the coin.
expect "the platformer can be won" 0 "$(cat tests/samples/platformer.out)" "$BUILD/samples/platformer" \
    < <(printf 'C%20s.%20s.%20sB%56sC%14sB%38s.C%37sBA%36s.A%36s.' '' '' '' '' '' '' '' '' '')
expect "the boxes come to rest" 0 "$(printf "rests at a height of %s.5\n" 0 1 2 3 4)" "$BUILD/samples/stack"
expect "the hitboxes are as expected" 0 "7 passed, 0 failed" collide check samples/hitboxes.jsonl
expect "the demo" 0 "$(cat tests/samples/demo.out)" samples/demo.sh

shooter=samples/shooter
expect "the replay's hits" 0 "$(cat tests/samples/replay.out)" \
    $shooter/replay.sh --only hit --fields rect --precision 2 <$shooter/flight.txt
equal "the replay answers five things in each of seven frames" 35 "$($shooter/replay.sh <$shooter/flight.txt | wc -l)"

band=rect:0,32,80,4
expect "a ship across the band" 0 "spans the band" $shooter/spans-band.sh $band polygon:50,31,60,34,50,37
expect "a ship that just reaches its far edge" 0 "spans the band" \
    $shooter/spans-band.sh $band polygon:50,30,60,33,50,36
expect "a ship partly in it" 1 "covers 1 of 4" $shooter/spans-band.sh $band polygon:44,27,54,30,44,33
expect "a ship above it" 1 "clear of the band" $shooter/spans-band.sh $band polygon:4,17,14,20,4,23
expect_error "a ship that is no shape" polygn $shooter/spans-band.sh $band polygn:4,17,14,20,4,23
