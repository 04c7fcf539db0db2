# shellcheck shell=bash
# What a user can do with an installation. Sourced by the two install tests, which .ci/run starts.
. tests/support/testlib.sh

version=$(sed -n 's/.*COLLIDE_VERSION "\(.*\)"/\1/p' lib/collide.h)
unset MAKEFLAGS BUILD ASSERTIONS

# make_in FOLDER ARGUMENT...: LDCONFIG=true leaves this machine's loader cache alone.
make_in() {
    make -s -j"$(nproc)" LDCONFIG=true -C "$@"
}

files_under() {
    (cd "$1" && find . ! -type d | sort)
}

defined_names() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 { print $3 }' | sort
}

# check_files PREFIX
check_files() {
    local lib=$1/lib public page
    equal "the installed files" "./bin/collide
./include/collide.h
./lib/libcollide.a
./lib/libcollide.so
./lib/libcollide.so.${version%%.*}
./lib/libcollide.so.$version
./lib/pkgconfig/collide.pc
./share/bash-completion/completions/collide
./share/man/man1/collide.1
./share/man/man3/collide.3
./share/man/man5/collide.5
./share/man/man7/collide.7" "$(files_under "$1")"
    public=$(grep -v '^#' "$1/include/collide.h" | grep -o 'COLLIDE_API[^(]*' | grep -o '[a-z_]*$' | sort)
    equal "the shared library exports the public names alone" "$public" "$(defined_names -D "$lib/libcollide.so")"
    equal "so does the static library" "$public" "$(defined_names "$lib/libcollide.a")"
    equal "the soname, and no needs but libm and libc" "libc.so.6 libcollide.so.${version%%.*} libm.so.6" \
        "$(objdump -p "$lib/libcollide.so" | awk '/NEEDED|SONAME/ && !/ld-linux/ { print $2 }' | sort | xargs)"
    equal "the library has no writable data" "" \
        "$(size -A "$lib/libcollide.a" | awk '$1 ~ /^\.t?(data|bss)$/ && $2 > 0')"
    equal "the library neither prints nor aborts" "" \
        "$(nm -u "$lib/libcollide.a" | grep -E ' _*(abort|exit|assert_fail|v?f?printf(_chk)?|f?puts|f?write)$')"
    for page in "$1"/share/man/man?/*; do
        contains "${page##*/} renders" "COLLIDE(${page##*.})" "$(mandoc -Tascii "$page")"
    done
}

# check_caller NAME PKG_CONFIG_OPTION COMPILER ARGUMENT...
check_caller() {
    local name=$1 flags
    # shellcheck disable=SC2162 # pkg-config escapes the spaces in a path
    read -a flags < <(pkg-config "$2" --cflags --libs collide)
    shift 2
    check "$name builds" "$@" -Wall -Wextra -Wpedantic -Werror "${flags[@]}" -o "$TMP/caller"
    expect "$name runs" 0 "$(cat tests/samples/bounce.out)" "$TMP/caller"
    rm -f "$TMP/caller"
}

# check_use PREFIX C_COMPILER C++_COMPILER
check_use() {
    local -x PKG_CONFIG_PATH=$1/lib/pkgconfig LD_LIBRARY_PATH=$1/lib
    contains "the tool knows its version" "$version" "$("$1/bin/collide" --version)"
    check "the tool passes the case files" "$1/bin/collide" check --repair tests/cases/*.jsonl
    equal "pkg-config knows the version" "$version" "$(pkg-config --modversion collide)"
    check_caller "a C caller" --libs "$2" -std=c99 samples/bounce.c
    check_caller "a static C caller" --static "$2" -std=c11 -static samples/bounce.c
    check_caller "a C++ caller" --libs "$3" -std=c++11 -x c++ samples/bounce.c -x none
}
