#!/usr/bin/env bash
# Runs the examples of the READMEs and the man pages, each page in a copy of the project's root.
#
# A block that starts with "$ " is a shell session, and must print what it shows, standard error included. A
# command goes on while its line ends in \ or |, and an output line of "..." stands for any lines. A block that
# holds a main() must compile, and is example.c to the sessions after it.
. tests/support/testlib.sh

root=$PWD

# `cc` and `pkg-config` lead to the library under test, built as it was.
mkdir "$TMP/bin"
printf '#!/bin/sh\nPATH=%q exec %s %s "$@"\n' "$PATH" "${CC:-cc}" "${SANITIZE:+-fsanitize=$SANITIZE}" >"$TMP/bin/cc"
chmod +x "$TMP/bin/cc"
printf '%s\n' "Name: collide" "Description: not installed" "Version: 0" "Cflags: -Ilib" \
    "Libs: build/libcollide.a -lm" >"$TMP/bin/collide.pc"
export PATH=$TMP/bin:$PATH PKG_CONFIG_PATH=$TMP/bin PARALLEL_HOME=$TMP/parallel

# A script that prints each command of a session and then runs it, with $? left as the last one set it.
script_for() {
    local line command=
    while IFS= read -r line; do
        [[ -n $command || $line == '$ '* ]] || continue
        command+=$line$'\n'
        [[ $line == *[\\\|] ]] && continue
        # shellcheck disable=SC2016 # expanded by the script
        printf 'last=$?; printf %%s %q; (exit $last); %s' "$command" "${command#'$ '}"
        command=
    done <"$1"
}

pattern_for() {
    sed -e 's/[][\\*?+@!(]/\\&/g' -e 's/^\.\.\.$/*/' "$1"
}

# lacks_library OUTPUT: true if the output names an optional library that this build is without.
lacks_library() {
    local library
    for library in expat zlib zstd fontconfig; do
        [[ $1 == *"$library"* ]] && ! built_with $library && return
    done
    return 1
}

check_session() {
    local name=$1 session=$2 tools actual
    mapfile -t tools < <(grep -owE 'jq|parallel' "$session" | sort -u)
    have "${tools[@]}" || return
    actual=$(bash -c "$(script_for "$session")" 2>&1)
    # shellcheck disable=SC2053 # a pattern
    if [[ $actual == $(pattern_for "$session") ]]; then
        pass "$name"
    elif lacks_library "$actual"; then
        echo "skip - $name needs an optional library"
    else
        fail "$name" "$(diff "$session" - <<<"$actual")"
    fi
}

check_page() {
    local page=$1 place block line
    place=$(mktemp -d "$TMP/page.XXXXXX")
    mkdir "$place/.blocks"
    cp -R samples "$place"
    ln -s "$root"/{lib,man,tests} "$place"
    ln -s "$BUILT" "$place/build"
    run awk -v folder="$place/.blocks" -f tests/docs/blocks.awk "$page"
    ((status == 0)) || fail "$page" "$out" "$err"
    cd "$place" || exit
    for block in .blocks/*; do
        line=${block//[^0-9]/}
        if [[ $block == *.c ]]; then
            cp "$block" example.c
            check "$page:$((10#$line))" cc -std=c11 -Wall -Wextra -Werror -Ilib -fsyntax-only example.c
        else
            check_session "$page:$((10#$line))" "$block"
        fi
    done
    cd "$root" || exit
}

shopt -s nullglob
pages=("$@")
(($#)) || pages=(README.md man/*.[1-9] {lib,samples,tests}/README.m[d])
for page in "${pages[@]}"; do
    check_page "$page"
done
