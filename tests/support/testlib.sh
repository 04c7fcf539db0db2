# shellcheck shell=bash
# Sourced by every shell test, which runs from the project's root. It puts the tool under test on the PATH as
# `collide`, gives a scratch folder $TMP, and makes the script's status tell whether every check passed.
set -u

BUILD=${BUILD:-build}
BUILT=$(realpath -m "$BUILD") # holds after a cd
export COLLIDE=${COLLIDE:-$BUILT/collide}
PATH=$(dirname "$COLLIDE"):$PATH
export LC_ALL=C
TMP=$(mktemp -d)

# A test that has more to clean up defines its own `cleanup`.
cleanup() { :; }

finish() {
    local code=$?
    cleanup
    [[ -e $TMP/.failed ]] && code=1
    rm -rf "$TMP"
    exit "$code"
}
trap finish EXIT

# pass NAME
pass() {
    echo "ok - $1"
}

# fail NAME [DETAIL]...: leaves a mark on disk, so that it counts from inside a pipeline too.
fail() {
    echo "not ok - $1"
    shift
    printf '%s\n' "$@" | sed 's/^/    /'
    touch "$TMP/.failed"
}

# run COMMAND...: sets $status, $out and $err.
run() {
    status=0
    "$@" >"$TMP/.out" 2>"$TMP/.err" || status=$?
    out=$(<"$TMP/.out")
    err=$(<"$TMP/.err")
}

# check NAME COMMAND...: the command succeeds.
check() {
    local name=$1 output
    shift
    if output=$("$@" 2>&1); then pass "$name"; else fail "$name" "failed: $*" "$output"; fi
}

# equal NAME EXPECTED ACTUAL
equal() {
    if [[ $2 == "$3" ]]; then pass "$1"; else fail "$1" "expected:" "$2" "actual:" "$3"; fi
}

# contains NAME PART TEXT
contains() {
    if [[ $3 == *"$2"* ]]; then pass "$1"; else fail "$1" "expected to find:" "$2" "in:" "$3"; fi
}

# expect NAME STATUS OUTPUT COMMAND...: the command exits with STATUS and prints exactly OUTPUT.
expect() {
    local name=$1 wanted_status=$2 wanted=$3
    shift 3
    run "$@"
    if [[ $status == "$wanted_status" && $out == "$wanted" ]]; then
        pass "$name"
    else
        fail "$name" "command: $*" "expected status $wanted_status and:" "$wanted" "got status $status and:" "$out" "$err"
    fi
}

# expect_error NAME PART COMMAND...: the command exits with 2, and its standard error contains PART.
expect_error() {
    local name=$1 part=$2
    shift 2
    run "$@"
    if [[ $status == 2 && $err == *"$part"* ]]; then
        pass "$name"
    else
        fail "$name" "command: $*" "expected status 2 and an error with:" "$part" "got status $status and:" "$err"
    fi
}

# have TOOL...: true if these optional tools are installed. Otherwise it reports a skip, or a failure where
# REQUIRE_TOOLS is set, as it is in .ci/run.
have() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null && continue
        if [[ -n ${REQUIRE_TOOLS-} ]]; then fail "$tool is installed"; else echo "skip - checks that need $tool"; fi
        return 1
    done
}

# built_with LIBRARY: true if the tool has expat, zlib or zstd. Where REQUIRE_TOOLS is set, only WITHOUT excuses
# the lack of one, so that CI cannot pass over a reader's tests by accident.
built_with() {
    grep -qw "$1" "$BUILT/config/libraries" && return
    [[ -z ${REQUIRE_TOOLS-} || " ${WITHOUT-} " == *" $1 "* ]] || fail "the tool is built with $1"
    return 1
}

# True in a sanitizer build, which cannot run under a memory cap.
sanitized() {
    [[ -n ${SANITIZE-} ]]
}
