#!/usr/bin/env bash
# A program written for release 1.0.0 works with today's library, whether or not it is compiled again.
# 1.0.0/collide.h is that release's header, and is never edited. Additions need no change here.
. tests/support/testlib.sh

released=tests/abi/1.0.0
read -ra compiler <<<"${CC:-cc} -std=c11 ${SANITIZE:+-fsanitize=$SANITIZE}"

# Freestanding, so that it needs no libc of the other word size.
compiles() {
    "${compiler[@]}" -ffreestanding -fsyntax-only "$@"
}

# targets MACRO FLAG...: true if the compiler takes these flags, and then defines the macro.
targets() {
    "${compiler[@]}" "${@:2}" -dM -E -x c /dev/null 2>/dev/null | grep -qw "$1"
}

# check_layout NAME MACRO FLAG...
check_layout() {
    if targets "${@:2}"; then
        check "the pinned $1 layout is the release's" compiles "${@:3}" -I$released tests/abi/layout.c
        check "and today's" compiles "${@:3}" -Ilib tests/abi/layout.c
    else
        echo "skip - the $1 layout, which this compiler does not build for"
    fi
}

if targets __LP64__; then check_layout 64-bit __LP64__; else check_layout 64-bit __LP64__ -m64; fi
check_layout "32-bit x86" __i386__ -m32

# C lets a function or a typedef be declared twice only with the same type.
awk '/^(COLLIDE_API|typedef [a-z0-9_]+ collide_[a-z]+[(;])/, /;/' $released/collide.h >"$TMP/declarations.c"
check "functions and callbacks keep their types" compiles -include lib/collide.h "$TMP/declarations.c"

grep '^COLLIDE_API' $released/collide.h | grep -o 'collide_[a-z_]*(' | tr -d '(' | sort >"$TMP/names"
equal "the release has 30 functions" 30 "$(wc -l <"$TMP/names")"
for library in "-D $BUILD/libcollide.so.1" "-g $BUILD/libcollide.a"; do
    equal "${library##*/} exports them all" "" \
        "$(nm --defined-only "${library%% *}" "${library#* }" | awk '{ print $3 }' | sort | comm -13 - "$TMP/names")"
done

for header in $released lib; do
    check "a program built with $header/collide.h links" \
        "${compiler[@]}" -I"$header" tests/abi/caller.c -L"$BUILD" -lcollide -lm -o "$TMP/caller"
    contains "to the released soname" "[libcollide.so.1]" "$(readelf -d "$TMP/caller")"
    expect "and gets the right answers" 0 "" env LD_LIBRARY_PATH="$BUILT" "$TMP/caller"
done
