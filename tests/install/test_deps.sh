#!/usr/bin/env bash
# `make deps` against stand-ins for the package managers, which only write down how they were called.
. tests/support/testlib.sh

# machine USER_ID MANAGER INSTALLED_LIBRARIES
machine() {
    local bin=$TMP/bin tool
    rm -rf "$bin"
    mkdir "$bin"
    : >"$TMP/calls"
    for tool in cat env find make mkdir mktemp rm sed sh; do ln -s "$(command -v $tool)" "$bin"; done
    echo "echo $1" >"$bin/id"
    echo "echo $2 \"\$*\" >>'$TMP/calls'" >"$bin/$2"
    echo "printf 'sudo ' >>'$TMP/calls'; \"\$@\"" >"$bin/sudo"
    echo "for last; do :; done; case ' --version $3 ' in *\" \$last \"*) ;; *) exit 1 ;; esac" >"$bin/pkg-config"
    echo "case ' $3 ' in *' font '*) echo found ;; esac" >"$bin/fc-list"
    echo true >"$bin/cc"
    for tool in id "$2" sudo pkg-config fc-list cc; do
        sed -i '1i #!/bin/sh' "$bin/$tool"
        chmod +x "$bin/$tool"
    done
}

make_there() {
    env -i PATH="$TMP/bin" make -s BUILD="$TMP/build" "$@"
}

calls_of_deps() {
    make_there deps "$@" >/dev/null && sed 's/ -[-a-z]*//g' "$TMP/calls"
}

text="fontconfig freetype2 font"
machine 0 apt-get "libcjson cmocka expat zlib libzstd $text"
expect "nothing is installed when nothing is missing" 0 "" calls_of_deps

machine 0 apt-get "libcjson expat libzstd $text"
expect "root installs only what is missing" 0 $'apt-get update\napt-get install libcmocka-dev zlib1g-dev' calls_of_deps

machine 0 apt-get "libcjson cmocka"
expect "what is switched off is not installed" 0 $'apt-get update\napt-get install libexpat1-dev libzstd-dev' \
    calls_of_deps WITHOUT="zlib fontconfig freetype"

machine 0 apt-get "libcjson cmocka expat zlib libzstd"
expect "text takes two libraries and a font" 0 \
    $'apt-get update\napt-get install libfontconfig-dev libfreetype-dev fontconfig fonts-dejavu-core' calls_of_deps

machine 1000 dnf "$text"
expect "a user goes through sudo" 0 "sudo dnf install cjson-devel libcmocka-devel expat-devel zlib-devel libzstd-devel" \
    calls_of_deps

machine 1000 brew "cmocka $text"
expect "brew needs no sudo" 0 "brew install cjson expat zlib zstd" calls_of_deps

machine 0 apt-get cmocka
expect_error "plain make names the missing package" "missing: libcjson-dev" make_there
equal "and installs nothing" "" "$(cat "$TMP/calls")"
