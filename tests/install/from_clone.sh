#!/usr/bin/env bash
# As a packager would: a clone, another compiler, their own flags, and a staging folder.
. tests/install/installed.sh

prefix=$TMP/opt
check "git clone" git clone --quiet . "$TMP/clone"
check "make install" make_in "$TMP/clone" install PREFIX="$prefix" DESTDIR="$TMP/stage" CC=clang \
    CFLAGS="-O3 -Werror -frecord-command-line"
rm -rf "$TMP/clone"
check "nothing lands outside DESTDIR" test ! -e "$prefix"
cp -a "$TMP/stage$prefix" "$prefix"

check "CC and CFLAGS were used" grep -qa 'clang .* -O3 ' "$prefix/bin/collide"
check_files "$prefix"
check_use "$prefix" clang clang++
check "make uninstall" make_in . uninstall PREFIX="$prefix" DESTDIR="$TMP/stage"
equal "nothing is left" "" "$(files_under "$TMP/stage")"
