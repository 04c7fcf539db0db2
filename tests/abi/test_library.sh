#!/usr/bin/env bash
# Programs written from the manual of release 1.1.0 still compile, and print what they printed. They are its samples and
# the examples of its collide(3), and are never edited.
. tests/support/testlib.sh

released=tests/abi/1.1.0
read -ra compiler <<<"${CC:-cc} -std=c11 -Wall -Werror -Ilib ${SANITIZE:+-fsanitize=$SANITIZE}"

check "every name is still declared" "${compiler[@]}" -fsyntax-only $released/names.c
for program in "$released"/programs/*.c; do
    check "${program##*/} builds" "${compiler[@]}" "$program" -L"$BUILD" -lcollide -lm -o "$TMP/program"
    expect "and gives its answers" 0 "$(cat "${program%.c}.out")" env LD_LIBRARY_PATH="$BUILT" "$TMP/program"
done
contains "the soname is 2" "[libcollide.so.2]" "$(readelf -d "$TMP/program")"
