# shellcheck shell=bash
# Sourced, in the place of testlib.sh, by the tests of limits.
. tests/support/testlib.sh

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
