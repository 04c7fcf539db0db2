#!/usr/bin/env bash
# Encodings, curved WKT and run-length masks.
. tests/support/testlib.sh
cd "$TMP" || exit

all=box:-999,-999,999,999

if have iconv; then
    # saved ENCODING TEXT
    saved() { printf '%b' "$2" | iconv -f UTF-8 -t "$1" >in; }
    town='name,x,y\nZürich €,25,28\n' named='hit overlap a="Zürich €" b=1'
    saved CP1252 "$town"
    expect 'a named encoding' 0 "$named" collide scene --encoding windows-1252 --id name -f none in $all
    expect_error 'is not guessed' --encoding collide scene in $all
    expect_error 'an unknown one' 'unknown encoding "klingon"' collide scene --encoding klingon in $all
    for encoding in UTF-8 UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
        saved $encoding "\xEF\xBB\xBF$town"
        expect "the mark of $encoding wins" 0 "$named" collide scene --encoding latin1 --id name -f none in $all
    done
    saved UTF-16 "$(yes 'point:1,2:id=😀' | head -n 9999)"
    expect 'characters that a read cuts in two' 0 9999 collide scene -c --where id=😀 in $all
    saved UTF-16 'point:1,2\npoint:1,23'
    expect 'half a character loses the record that it ends' 2 1 collide scene -c <(head -c -1 in) $all
    if built_with expat; then
        rect='<svg xmlns="http://www.w3.org/2000/svg"><rect id="Tür€" width="2" height="2"/></svg>'
        saved CP1252 "<?xml version='1.0' encoding='windows-1252'?>$rect"
        expect "XML's declaration" 0 'hit overlap a=Tür€ b=1' collide scene -f none in $all
        saved CP1252 "$rect"
        expect_error 'XML without one' --encoding collide scene in $all
    fi
fi

# curve WKT FIELD VALUE
curve() {
    expect "$1" 0 "hit overlap $2=$3" collide -p 9 -f "$2" "$1" $all
}
curve 'CIRCULARSTRING (0 0, 1 1, 2 0)' rect 0,0,2,1
curve 'CIRCULARSTRING (0 0, 1 -1, 2 0, 3 1, 4 0)' rect 0,-1,4,2
curve 'CIRCULARSTRING (5 0, 0 -5, 4 3)' rect -5,-5,10,10
curve 'CIRCULARSTRING (5 0, 4 3, 3 4)' rect 3,0,2,4
curve 'CIRCULARSTRING (0 0, 1 1, 2 2)' rect 0,0,2,2
curve 'CircularString Z (0 0 9, 2 0 9, 0 0 9)' rect 0,-1,2,2
curve 'LINEARRING (0 0, 2 0, 0 2, 0 0)' rect 0,0,2,2
curve 'MULTICURVE ((5 5, 6 6), CIRCULARSTRING (0 0, 1 -1, 2 0), EMPTY)' rect 0,-1,6,7
curve 'CURVEPOLYGON (COMPOUNDCURVE ((0 0,25 0),CIRCULARSTRING (25 0,33 8,25 16),(25 16,0 16,0 0)))' area 500.530964915
curve 'CURVEPOLYGON (CIRCULARSTRING (-4 0, 4 0, -4 0), (0 0, 1 0, 1 1, 0 1, 0 0))' area 49.265482457
curve 'MultiSurface (CurvePolygon (CircularString (0 0,16 0,0 0)), ((20 0, 21 0, 21 1, 20 1)))' area 202.06192983
expect 'a closed curve is thin' 1 'miss apart distance=1' collide 'CIRCULARSTRING (0 0, 2 0, 0 0)' point:1,0
expect 'in a line of pairs' 0 'hit touch id=7' collide batch -f none <<<'7 CIRCULARSTRING (0 0, 1 1, 2 0) POINT (1 1)'
expect_error 'an arc that lacks a position' '3, 5, 7... positions' collide 'CIRCULARSTRING (0 0, 1 1, 2 0, 3 3)' $all
expect_error 'a compound curve with a gap' 'must start where' collide 'COMPOUNDCURVE ((0 0, 1 1), (2 2, 3 3))' $all
expect_error 'a ring that is no curve' 'expected a curve' collide 'CURVEPOLYGON (POINT (0 0))' $all

# Seeded masks of 7 by 9 pixels: each has the area of its pixels, and holds the centre of each.
awk 'BEGIN {
    srand(1)
    for (mask = 1; mask <= 60; mask++) {
        runs = ""; run = set = area = 0
        for (pixel = 0; pixel < 63; pixel++) {
            if (rand() < (mask % 6 + 1) / 9) { runs = runs run ","; run = 0; set = !set }
            run++; area += set
            if (set) printf "point:%g,%g:image_id=%d\n", int(pixel / 7) + 0.5, pixel % 7 + 0.5, mask >"centres"
        }
        printf "{\"image_id\":%d,\"segmentation\":{\"size\":[7,9],\"counts\":[%s%d]}}\n", mask, runs, run >"masks"
        if (area) printf "hit overlap a=%d b=1 area=%d\n", mask, area >"areas"
    }
}'
expect 'a mask has the area of its pixels' 0 "$(<areas)" collide scene --planar --segmentation -f area masks $all
expect 'and holds each' 0 "$(wc -l <centres)" collide scene --segmentation -c --same image_id masks centres
expect 'a packed mask' 0 'hit overlap a=1 b=1 area=3' collide scene --segmentation -f area - $all \
    <<<'{"image_id":1,"bbox":[0,0,5,4],"segmentation":{"size":[4,5],"counts":"522O8"}}'
