#!/usr/bin/env bash
# Each limit is refused by name under a memory cap, and costs no other record's answer.
. tests/support/testlib.sh
cd "$TMP" || exit

good='{"id":"next","a":"point:0,0","b":"point:0,0"}'

# capped MEBIBYTES COMMAND...
capped() (
    sanitized || ulimit -v $(($1 * 1024))
    "${@:2}"
)

repeat() {
    yes "$2" | tr -d '\n' | head -c $(($1 * ${#2}))
}

# refuses NAME MESSAGE: for the record on standard input.
refuses() {
    run capped 1024 collide batch -f none < <(cat && printf '\n%s\n' "$good")
    contains "refuses $1" "$2" "$err"
    equal "and answers the next" "2 error|hit touch id=next" "$status $(awk '/^error / { $0 = $1 } 1' <<<"$out" | paste -sd'|')"
}

nested() {
    echo '{"a":"point:0,0","b":"point:0,0","x":'"$(repeat "$1" '[')$(repeat "$1" ']')}"
}
expect "nesting of 200" 0 1 collide batch -c < <(nested 199)
nested 200 | refuses "nesting of 201" 'deeper than the limit of 200'
(printf '{"a":' && repeat 5000000 '[') | refuses "nesting that never closes" 'deeper than the limit of 200'
expect "a deep element costs only itself" 2 1 collide batch -c <<<"[$(nested 300),$good]"

expect "numbers at the limit" 0 1 collide batch -c <<<'point:1e15,-1e15 point:1e15,-1e15'
echo 'point:1000000000000001,0 point:0,0' | refuses "a number" 'beyond the limit of 1e15'
echo 'point:0,0:spin=-36001 point:0,0' | refuses "a spin" 'a.spin'

zigzag() {
    awk -v count="$1" -v format="$2" 'BEGIN { for (i = 0; i < count; i++) printf "%s" format, i ? "," : "", i, i % 2 }'
}
polyline() {
    printf '{"a":"point:0,0","b":{"type":"polyline","points":[' && "$@" && printf ']}}'
}
too_many='more than the limit of 1,000,000 vertices'
(printf 'point:0,0 polyline:' && zigzag 1000001 %d,%d) | refuses "vertices in the short form" "$too_many"
polyline zigzag 1000001 '[%d,%d]' | refuses "vertices in JSON" "$too_many"

# What follows is about memory, which a sanitizer would multiply.
sanitized && exit

expect "a million vertices" 0 1 capped 1024 collide batch -c < <(polyline zigzag 1000000 '[%d,%d]')
(printf '{"a":{"type":"polyline","points":[' && repeat 10000000 '[0,0],' && printf '[0,0]]}}') |
    refuses "more vertices than memory holds" "$too_many"

filler() {
    head -c $(($1 << 20)) /dev/zero | tr '\0' x
}
padded() {
    printf '{"a":"point:0,0","b":"point:0,0","note":"' && filler "$1" && printf '"}'
}
expect "a value just below 256 MiB" 0 1 capped 1024 collide batch -c < <(padded 255)
padded 257 | refuses "a value over 256 MiB" 'larger than the limit of 256 MiB'
filler 257 | refuses "a line over 256 MiB" 'larger than the limit of 256 MiB'

expect "many threads under the cap" 0 99999 capped 1024 collide batch -c --threads 500 < <(yes "$good" | head -n 99999)

# The cap is on address space, libraries and stack included.
expect "a million lines in 16 MiB" 0 1000000 capped 16 collide batch -c --threads 1 < <(yes "$good" | head -n 1000000)
expect "a million elements of one array in 16 MiB" 0 1000001 capped 16 collide batch -c --threads 1 \
    < <(printf '[' && repeat 1000000 "$good," && printf '%s]' "$good")
