#!/usr/bin/env bash
# laws.sh PROGRAM: runs PAIRS cases of the laws from case FIRST on, in slices, on JOBS cores.
set -u

first=${FIRST:-0}
end=$((first + ${PAIRS:-1000000}))
slice=10000
for ((at = first; at < end; at += slice)); do
    echo "$at $((end - at < slice ? end - at : slice))"
done | xargs -n 2 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" "$1"
