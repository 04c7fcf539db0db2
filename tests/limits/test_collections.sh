#!/usr/bin/env bash
# A collection or a table is never held whole, so it has no limit of size.
. tests/support/limits.sh

note=$(repeat 3000 x)
count() {
    capped 64 collide shapes --threads 1 | wc -l
}
expect "300 MB of annotations in 64 MiB" 0 100001 count \
    < <(printf '{"annotations":[' && repeat 100000 "{\"bbox\":[0,0,1,1],\"note\":\"$note\"}," && printf '{"bbox":[0,0,1,1]}]}')
expect "300 MB of images before them" 0 1 count \
    < <(printf '{"images":[' && repeat 100000 "{\"note\":\"$note\"}," && printf '{}],"annotations":[{"bbox":[0,0,1,1]}]}')
feature="{\"note\":\"$note\",\"type\":\"Feature\",\"geometry\":{\"type\":\"Point\",\"coordinates\":[0,0]}}"
expect "300 MB of features before their type" 0 100001 count \
    < <(printf '{"features":[' && repeat 100000 "$feature," && printf '%s],"type":"FeatureCollection"}' "$feature")
expect "300 MB of rows" 0 100000 count < <(echo x,y,note && yes "1,2,$note" | head -n 100000)

expect_error "a quote that is never closed" 'a quote in it is not closed' capped 1024 collide shapes \
    < <(printf 'x,y,note\n1,2,"' && yes "1,2,$note" | head -n 100000)
expect_error "no feature is closed" 'expected a key' capped 1024 collide shapes \
    < <(printf '{"type":"FeatureCollection","features":[' && repeat 10000 "${feature%\}}," | sed 's/{"note"/{"id"/g')
