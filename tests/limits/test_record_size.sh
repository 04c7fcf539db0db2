#!/usr/bin/env bash
# A record may take 256 MiB. A larger one is refused by name, under a memory cap.
. tests/support/limits.sh

filler() {
    head -c $(($1 << 20)) /dev/zero | tr '\0' x
}
padded() {
    printf '{"a":"point:0,0","b":"point:0,0","note":"' && filler "$1" && printf '"}'
}
expect "a value just below 256 MiB" 0 1 capped 1024 collide batch -c < <(padded 255)
padded 257 | refuses "a value over 256 MiB" 'larger than the limit of 256 MiB'
filler 257 | refuses "a line over 256 MiB" 'larger than the limit of 256 MiB'
