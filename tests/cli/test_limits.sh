#!/usr/bin/env bash
# Each limit is refused by name, and costs no other record's answer. The slow ones are in tests/limits.
. tests/support/limits.sh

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
