#!/usr/bin/env bash
# run.sh TEST...: runs cmocka programs and shell tests, several at once, and prints the output of those that
# fail. Each test's output is kept in $BUILD/logs. The last line is "N passed, N failed".
#
# With --no-summary first, it stops before that. A later run counts such tests if they follow --done.
set -u

export BUILD=${BUILD:-build}
logs=$BUILD/logs
seconds_allowed=${TEST_TIMEOUT:-600}

log_of() {
    local name=${1#"$BUILD"/}
    echo "$logs/${name//\//-}.log"
}

count_passed() {
    grep -acE '^(ok |\[ +OK \])' "$1"
}

# cmocka's status is its failure count modulo 256, so the log is read too.
count_failed() {
    grep -aE '^(not ok |\[  FAILED  \])' "$1" | grep -av 'test(s)' | sort -u | wc -l
}

run_one() {
    local test=$1 log command=("$1") started=$SECONDS
    log=$(log_of "$test")
    [[ $test == *.sh ]] && command=(bash "$test")
    command -v timeout >/dev/null && command=(timeout --foreground "$seconds_allowed" "${command[@]}")
    "${command[@]}" </dev/null >"$log" 2>&1
    local status=$?
    if (($(count_failed "$log") == 0)); then
        if ((status != 0)); then
            echo "not ok - exit status $status" >>"$log"
        elif (($(count_passed "$log") == 0)) && ! grep -aq '^skip ' "$log"; then
            echo "not ok - checked nothing" >>"$log"
        fi
    fi
    local verdict=ok
    (($(count_failed "$log") == 0)) || verdict=FAIL
    printf '%-4s %s (%d passed, %d s)\n' $verdict "${test#"$BUILD"/}" "$(count_passed "$log")" $((SECONDS - started))
    grep -a '^skip ' "$log" | sed 's/^/     /'
}

mkdir -p "$logs"
cores=$(getconf _NPROCESSORS_ONLN)
command -v nproc >/dev/null && cores=$(nproc)
summarises=true
[[ ${1-} == --no-summary ]] && summarises=false && shift
for test; do
    [[ $test == --done ]] && break
    while (($(jobs -rp | wc -l) >= cores)); do wait -n; done
    run_one "$test" &
done
wait
$summarises || exit 0

passed=0 failed=0 tests=0
for test; do
    [[ $test == --done ]] && continue
    ((tests++))
    log=$(log_of "$test")
    failures=$(count_failed "$log")
    ((passed += $(count_passed "$log"), failed += failures))
    if ((failures > 0)); then
        printf '\n---- %s ----\n' "$test"
        grep -avE '^(ok |\[ +(OK|RUN) +\])' "$log"
    fi
done
echo "$passed passed, $failed failed"
((failed == 0 && tests > 0))
