#!/usr/bin/env bash
# As a user would: unpack the tarball, install under a prefix, and throw the sources away.
. tests/install/installed.sh

prefix="$TMP/my tools"
check "make dist" make_in . dist BUILD="$TMP/dist"
check "the tarball unpacks" tar -C "$TMP" -xzf "$TMP/dist/collide-$version.tar.gz"
check "make install" make_in "$TMP/collide-$version" install PREFIX="$prefix" CC=gcc
rm -rf "$TMP/collide-$version"

check_files "$prefix"
check_use "$prefix" gcc g++
check "make uninstall" make_in . uninstall PREFIX="$prefix"
equal "nothing is left" "" "$(files_under "$prefix")"
