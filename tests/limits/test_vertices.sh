#!/usr/bin/env bash
# A shape may have a million vertices. More are refused by name, under a memory cap.
. tests/support/limits.sh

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
