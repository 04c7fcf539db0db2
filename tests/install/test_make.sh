#!/usr/bin/env bash
# What make prints, and when it builds again. The real rules run on a project of two small files.
. tests/support/testlib.sh

mkdir -p "$TMP"/project/{lib,cli/new}
cp -R Makefile .make "$TMP/project"
cp lib/collide.h "$TMP/project/lib"
cd "$TMP/project" || exit

cat >lib/mode.c <<'C'
const char *mode(void);
const char *mode(void) {
#ifdef COLLIDE_ASSERTIONS
    return "checked";
#else
    return "plain";
#endif
}
C
echo "typedef int more;" >lib/more.c
cat >cli/new/main.c <<'C'
#include <stdio.h>
const char *mode(void);
int main(void) {
    printf("%s", mode());
#ifdef HAVE_EXPAT
    printf(" expat");
#endif
#ifdef HAVE_ZLIB
    printf(" zlib");
#endif
#ifdef HAVE_ZSTD
    printf(" zstd");
#endif
}
C

make_here() {
    env -i PATH="$PATH" make CC="${CC:-cc}" "$@"
}

# tool_says TOOL MAKE_ARGUMENT...
tool_says() {
    make_here -s "$@" && "$1"
}

none="WITHOUT=expat zlib zstd fontconfig freetype"
expect "one short line a folder" 0 "  compile cli/
  compile lib/
  link    build/collide" make_here -j1 build/collide "$none"
expect "nothing is built twice" 0 "" make_here build/collide "$none"
expect "-s prints nothing" 0 "" make_here -s -B "$none"
contains "V=1 prints the commands" "-c lib/mode.c" "$(make_here V=1 -B build/collide "$none")"

# shellcheck disable=SC2016 # make expands it
echo 'jobs: ; @echo $(filter -j%,$(MAKEFLAGS))' >jobs.mk
expect "it builds on all cores" 0 "-j$(nproc)" make_here -f Makefile -f jobs.mk jobs
expect "unless told otherwise" 0 "-j7" make_here -j7 -f Makefile -f jobs.mk jobs

expect "the tool has no assertions" 0 plain tool_says build/collide "$none"
expect "the tests' tool has them" 0 checked tool_says build/checked/collide "$none"
expect "and so has any, on request" 0 checked tool_says build/collide "$none" ASSERTIONS=1
expect "until the request ends" 0 plain tool_says build/collide "$none"

for library in expat zlib zstd; do
    built_with $library || continue
    expect "$library alone" 0 "plain $library" tool_says build/collide "${none/$library/}"
done
equal "a change of libraries leaves lib/ alone" "" "$(make_here build/collide | grep lib/)"
expect_error "a misspelt library is refused" "WITHOUT takes any of" make_here WITHOUT=zlip
