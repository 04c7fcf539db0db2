#!/usr/bin/env bash
# `collide batch` on files as people save them, and on broken ones.
. tests/support/testlib.sh
cd "$TMP" || exit

shapes='"a":"circle:0,0,1","b":{"type":"point","x":3,"y":0}'
one='{"id":1,'$shapes'}' two='{"id":"é😀",'$shapes'}' three='{"id":3,'$shapes'}'
first='miss apart id=1 distance=2' second='miss apart id=é😀 distance=2' third='miss apart id=3 distance=2'
printf '%s\n' "$one" "$two" "$three" >clean

# reads NAME: the text on standard input gives the answers of the clean file, and no message.
reads() {
    cat >in
    run collide batch in
    equal "reads $1" "1 $first"$'\n'"$second"$'\n'"$third" "$status $out$err"
}
reads "JSON Lines" <clean
printf '%s' "$one$two $three" | reads "values on one line, with no last newline"
printf '[%s,%s,%s]' "$one" "$two" "$three" | reads "an array"
printf '[%s]\n[]\n[%s,\n%s]' "$one" "$two" "$three" | reads "several arrays"
printf '\n \n%s\r\n\r\n\t%s\r%s # note\r\x1a' "$one" "$two" "$three" | reads "CRLF, CR, blank lines and a DOS end"
printf '\xef\xbb\xbf%s\n' "$one" "$two" "$three" | reads "joined files with a BOM each"
sed 's/é😀/\\u00e9\\ud83d\\ude00/; s/"a"/" A"/; s/"id"/"ID"/' clean | reads "escapes and letter case"
printf '%s\n' '# pairs' '1 circle:0,0,1 point:3,0 # note' $'é😀\tCircle: 0, 0 ,1  "point:3,0"' "$three" | reads "text lines"
if have iconv; then
    for encoding in UTF-16LE UTF-16BE; do
        (printf '\xef\xbb\xbf' && sed 's/$/\r/' clean) | iconv -f UTF-8 -t $encoding | reads "$encoding with a BOM"
        iconv -f UTF-8 -t $encoding clean >bare
        expect_error "$encoding without one is not guessed" --encoding collide batch bare
        expect "but can be named" 1 "$first"$'\n'"$second"$'\n'"$third" collide batch --encoding $encoding bare
    done
fi
if have jq; then
    jq . clean | reads "indented values"
    jq -s . clean | reads "an indented array"
    jq -s . clean | tr -d ' ' | reads "an array broken into lines without indentation"
fi
expect "several files" 1 "$first"$'\n'"$third" collide batch <(echo "$one") - <<<"$three"

for id in 5000000000000001 -12 1700000000.1234567890 '"12"' '""' '"a\tb\"\\"'; do
    expect "echoes the id $id" 1 '{"id":'"$id"',"hit":false,"relation":"apart"}' \
        collide batch -jf none <<<'{"id":'"$id,$shapes}"
done

# broken LINE MESSAGE: between two good lines, it gets the message, and the answers stay lined up.
broken() {
    printf '%s\n' "$one" "$1" "$three" "$three" >in
    run collide batch in
    equal "answers around: $2" "2 $first|error|$third|$third" "$status $(awk '/^error / { $0 = $1 } 1' <<<"$out" | paste -sd'|')"
    equal "one message: $2" 1 "$(wc -l <<<"$err")"
    contains "names the cause: $2" "collide: in:2: $2" "$err"
}
broken '{"a":"point:0,0","b":{"type":"circle","x":0,"y":0,"r":"n/a"}}' 'b.r: must be a number, found "n/a"'
broken '{"a":"point:0,0","b":{"type":"point","x":0,"y":0,}}' 'b: a trailing comma'
broken '{"a":"point:0,0", /* why */ "b":"point:0,0"}' 'a comment'
broken '{"a":"point:0,0", // "why' 'a comment'
broken '{"a":{"type":"point","x":NaN,"y":0}}' 'a.x: NaN is not allowed'
broken '{"a":{"type":"point","x":-Infinity,"y":0}}' 'a.x: -Infinity is not allowed'
broken '{"a":{"type":"point","x":1e999,"y":0}}' 'a.x: the number is out of range'
broken '{"a":{"type":"point","x":.5,"y":0}}' 'a.x: expected a value, found .5'
broken '{"a":{"type":"point","x":1,"y":0,"x":2}}' 'a.x: duplicate key'
broken '{"a":{"type":"point","x":1,"y":0,"X":2},"b":"point:0,0"}' 'a.X: duplicate key'
broken "{$(printf '"k%d":0,' {1..40})\"k7\":0}" 'k7: duplicate key'
broken $'{"id":"caf\xe9",'"$shapes}" 'id: invalid UTF-8 (byte 0xE9)'
broken $'caf\xe9 point:0,0 point:0,0' 'id: invalid UTF-8'
broken '{"id":"C:\users",'"$shapes}" 'id: bad escape \u'
broken '{"id":"\ud83d",'"$shapes}" 'id: bad escape \ud83d'
broken '{"id":"a\u0000b",'"$shapes}" 'id: \u0000 is not allowed'
broken '{"id":9007199254740993,'"$shapes}" 'id: is too large a number to echo digit for digit; quote it'
broken '{"id":[1],'"$shapes}" 'id: must be a string or a number'
broken "{'a':'point:0,0'}" 'JSON needs double quotes'
broken '{a:"point:0,0"}' 'expected a key in double quotes, found a'
broken '{"a":"point:0,0" "b":"point:0,0"}' 'expected a comma or }'
broken '{"a":{"points":[1,2}}' 'a.points: expected a comma or ]'
broken '{"a":"point:0,0"}' 'b: is missing'
broken '{"type":"point","x":0,"y":0}' 'a pair needs the keys "a" and "b"'
broken '{"a":"point:0' 'a: the string is cut off'
broken '{"a":{"type":"point","x":' 'a.x: the JSON is cut off'
broken '{"a":{"points":[[0,0],' 'a.points[1]: the JSON is cut off'
broken 'point:0,0' 'expected two shapes'
broken 'point:0,0 {"type":"point","x":0,"y":0}' 'b: a line of text takes short forms only'
broken 'lone point:0,0' 'expected two shapes'
broken 'point:0,0 point:0,0 point:0,0' 'expected two shapes'

expect_error "digits that a crash has zeroed" 'control character 0x00' collide batch < <(printf '{"a":{"x":1\0\0,"y":0},"b":"point:1,0"}')

expect "a first comment of 2 MiB" 1 "$first" collide batch < <(printf '#%02097152d\n%s' 0 "$one")

lost=0
for ((length = 1; length < ${#one}; length++)); do
    answers=$(printf '%s\n' "${one:0:length}" "$three" "${one:0:length}" "${one:0:length}" "$one" | collide batch 2>/dev/null)
    [[ $(cut -c1-5 <<<"$answers" | paste -sd,) == 'error,miss ,error,error,miss ' ]] || lost=$length
done
equal "wherever a line is cut off, the others are answered" 0 "$lost"

expect "an error keeps its id" 2 '{"id":7,"error":"a.x: NaN is not allowed: a number must be finite"}' \
    collide batch --json <<<'{"id":7,"a":{"x":NaN}}'
expect "an error as text" 2 'error id=7 b.r: must be a number, found "x"' collide batch <<<'7 point:0,0 circle:0,0,x'

# stray NAME MESSAGE: the text on standard input has a fault between records, which costs no answer.
stray() {
    cat >in
    run collide batch in
    equal "answers despite $1" "2 $first"$'\n'"$third" "$status $out"
    contains "names $1" "collide: in:$2" "$err"
}
printf '%s\n' "$one" '// note' "$three" | stray "a comment" '2: a comment'
printf '%s\n' "[$one," '/* a { */' "$three]" | stray "a block comment" '2: a comment'
printf '%s\n' "$one," "$three" | stray "a comma after a line" '1: a trailing comma'
printf '%s\n' "$one" "$three}" | stray "a brace too many" '2: text after the end'
printf '%s\n' "[$one," "$three," ']' | stray "a trailing comma" '3: a trailing comma'
printf '%s\n' "[$one" "$three]" | stray "a missing comma" '2: a comma is missing'
printf '%s\n' "[$one," "$three," | stray "a cut-off array" '2: the JSON is cut off'

# indented EDIT MESSAGE [ANSWERS]: sed breaks the first of two indented pairs, which stand alone and then in an array.
indented() {
    local pair=$'{\n  "a": "circle:0,0,1",\n  "b": {\n    "type": "point",\n    "x": 3,\n    "y": 0\n  }\n}'
    sed "$1" <<<"$pair"$'\n'"$pair" >values
    sed "$1"'; 8s/$/,/; s/^/  /; 1s/^/[/; $s/$/]/' <<<"$pair"$'\n'"$pair" >array
    for file in values array; do
        run collide batch $file
        equal "indented $file: $2" "2 ${3-error|miss apart distance=2}" "$status $(awk '/^error / { $0 = $1 } 1' <<<"$out" | paste -sd'|')"
        contains "indented $file: the line of $2" "collide: $file:$2" "$err"
        [[ ! ${3-} ]] || contains "indented $file: the loss is named" 'what follows is not read' "$err"
    done
}
indented '5s/3/"far"/' '5: b.x: must be a number'
indented '5d' '3: b.x: is missing'
indented '6s/$/,/' '6: b: a trailing comma'
indented '4s|$| // wide|' '4: b: a comment'
indented '4s/point"/point/' '4: b.type: the string is cut off' error
indented '7s/}/]/' '7: b: expected a comma or }' error

run collide batch -c <<<'{"move":[1,0],'"$shapes}"
contains "a shape's key on the pair" 'put it inside the shape' "$err"
run collide batch <<<' [ ] '
equal "an empty list" '1 ' "$status $out$err"
run collide batch </dev/null
equal "empty input" '1 collide: (standard input): warning: the input is empty: there are no pairs' "$status $out$err"
expect "a missing file costs only itself" 2 "$first" collide batch none - <<<"$one"
expect_error "a folder" 'collide: .: Is a directory' collide batch .
expect_error "a compressed file" 'this is not text; unpack' collide batch <(printf '\x1f\x8b\x08\0\0')
expect_error "XML" 'this is XML' collide batch <<<'<?xml version="1.0"?>'

printf '%s\n' 'in point:0,0 circle:0,0,1' 'out point:0,0 circle:5,0,1' 'too point:0,0 circle:5,0,1' >in
expect "--only hit" 0 'hit overlap id=in' collide batch -f none --only hit in
expect "--only miss --count" 0 2 collide batch --only miss -c in
expect "--count" 0 1 collide batch -c in
expect "an error wins over --fail-on-hit" 2 '' collide batch -q --fail-on-hit in none
