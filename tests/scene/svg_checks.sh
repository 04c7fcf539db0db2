# shellcheck shell=bash
# What the tests of SVG share. It moves to the scratch folder, and ends the test in a build without expat.
. tests/support/testlib.sh
cd "$TMP" || exit

if ! built_with expat; then
    echo '<svg/>' >in.svg
    expect_error 'without expat, SVG is refused by its name' expat collide shapes in.svg
    exit
fi

world=box:-1e6,-1e6,1e6,1e6
unit='width="2" height="1"'
square='<rect width="10" height="10"/>'
options=()

# drawing LINE...: the first is line 2 of in.svg.
drawing() {
    printf '%s\n' '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 200 100">' \
        "$@" '</svg>' >in.svg
}

# gives NAME FIELDS EXPECTED CONTENT: those fields of each shape, with commas between the shapes, and no message.
gives() {
    drawing "$4"
    run collide scene "${options[@]}" -p 6 -f "$2" in.svg $world
    equal "$1" "0: $3" "$status: $(sed -E 's/^hit overlap a=[^ ]+ b=[^ ]+ ?//' <<<"$out" | paste -sd, -)$err"
}

lies() { gives "$1" rect "rect=$2" "$3"; }
covers() { gives "$1" area "area=$2" "$3"; }

# The ids of the shapes of in.svg that meet the world.
picked() {
    collide scene "${options[@]}" in.svg $world 2>/dev/null | sed -E 's/.* a=([^ ]+) .*/\1/' | xargs
}

# is_nothing NAME CONTENT
is_nothing() {
    drawing "$2" "$square"
    run collide scene "${options[@]}" -c in.svg $world
    equal "$1" '0: 1' "$status: $out$err"
}

# refuses MESSAGE ELEMENT: on its line, and without losing its neighbours.
refuses() {
    drawing "<rect id='before' $unit/>" "$2" "<rect id='after' $unit/>"
    expect_error "$1" "in.svg:3: $1" collide shapes in.svg
    equal '  and loses nothing else' 'before after' "$(picked)"
}
