#!/usr/bin/env bash
# Files written for release 1.1.0 open whole, and mean what they meant. Their ids and extra keys are chosen to look
# like other formats. 1.1.0/answers.txt has commands, each with the output and the status that the release gave.
# Messages may change, so they are not compared. Where the changelog gives an upgrade step, the command has taken it.
. tests/support/testlib.sh

released=$PWD/tests/abi/1.1.0

# replay FOLDER
replay() (
    cd "$1" || exit
    grep '^\$ ' "$released/answers.txt" | while read -ra words; do
        echo "${words[*]}"
        "${words[@]:1}" </dev/null 2>/dev/null
        echo "status $?"
    done
)

# saved_as NAME FILTER...
saved_as() {
    local file
    mkdir -p "$TMP/files"
    for file in "$released"/files/*; do "${@:2}" <"$file" >"$TMP/files/${file##*/}"; done
    check "files $1" diff -U2 "$released/answers.txt" <(replay "$TMP/files")
}

saved_as "as written" cat
saved_as "with CRLF" sed 's/$/\r/'
saved_as "with CR" tr '\n' '\r'
saved_as "with a byte order mark" sed '1s/^/\xef\xbb\xbf/'
saved_as "without a last newline" head -c -1
saved_as "in UTF-16" iconv -f UTF-8 -t UTF-16

# The changelog's jq program that names this key.
step_for() {
    grep -o "jq -c '[^']*'" man/CHANGELOG.md | grep -F "$1" | cut -d"'" -f2 | sed 's/\\|/|/g'
}

if have jq; then
    jq -c "$(step_for .cell)" "$released/files/saved-castle.jsonl" >"$TMP/castle.jsonl"
    expect 'saved cells, once upgraded' 0 16 collide scene --tiles -c "$TMP/castle.jsonl"
    printf '{"type":"point","x":%s}\n' '0,"y":0,"id":1,"grow":2' '1,"y":0,"id":2' |
        jq -c "$(step_for .grow)" >"$TMP/crops.jsonl"
    expect 'a saved attribute called grow, once upgraded' 1 'miss apart b=1 b_grow=2' \
        collide scene --only miss --keep grow -b id=1 "$TMP/crops.jsonl"
fi
