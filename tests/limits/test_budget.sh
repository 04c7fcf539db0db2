#!/usr/bin/env bash
# Two sea urchins on one centre have more ways out to rule out than the budget allows.
. tests/support/limits.sh

# Each of these runs a whole budget out, which takes minutes under a sanitizer.
sanitized && exit

urchin() {
    awk -v turn="$1" 'BEGIN {
        printf "polygon:"
        for (i = 0; i < 8000; i++) {
            radius = (i % 2 ? 5 : 100) + i * 7919 % 101 / 100
            angle = turn + i * atan2(0, -1) / 4000
            printf "%s%.9f,%.9f", i ? "," : "", radius * cos(angle), radius * sin(angle)
        }
    }'
}
pair="$(urchin 0) $(urchin 1)"

run capped 1024 collide batch <<<"$pair"
equal "the verdict and the other fields stand" "0 hit overlap rect" "$status ${out%%=*}"
contains "a warning names what is left out" "left out normal, depth, point" "$err"

run capped 1024 collide batch -f depth <<<"$pair"
equal "a field that is named still fails" 2 "$status"
contains "and says why" "work budget" "$err"

expect "a threshold needs no whole search" 0 1 collide batch -c --min-depth 0.001 <<<"$pair"
expect "a hit that --only miss hides is not measured" 0 '' collide batch --only miss -f depth <<<"$pair"

printf '%s\n' "${pair% *}" circle:0,0,2 >"$TMP/scene"
mover=${pair#* }:move=1,0
expect "a cast that is only counted needs no depth" 0 1 collide cast -c "$TMP/scene" - <<<"$mover"
run capped 1024 collide cast "$TMP/scene" - <<<"$mover"
equal "a cast from a deep overlap keeps its verdict" "0 hit overlap a" "$status ${out%%=*}"
contains "and names what is left out" "left out normal, depth, point" "$err"
