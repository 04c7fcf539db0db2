#!/usr/bin/env bash
# The memory that a stream takes does not grow with its length or its threads.
. tests/support/limits.sh

expect "many threads under the cap" 0 99999 capped 1024 collide batch -c --threads 500 < <(yes "$good" | head -n 99999)

# The cap is on address space, libraries and stack included.
expect "a million lines in 16 MiB" 0 1000000 capped 16 collide batch -c --threads 1 < <(yes "$good" | head -n 1000000)
expect "a million elements of one array in 16 MiB" 0 1000001 capped 16 collide batch -c --threads 1 \
    < <(printf '[' && repeat 1000000 "$good," && printf '%s]' "$good")
