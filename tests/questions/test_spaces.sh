#!/usr/bin/env bash
# Spaces: images, coordinate systems, units, and the globe. The metres are GeographicLib's.
. tests/support/testlib.sh
cd "$TMP" || exit

# Images
printf 'rect:0,0,8,8:kind=cat:image_id=%s\n' 1 2 1 >images
expect "shapes of different images never meet" 0 'hit overlap a=1 b=3' collide scene -f none images
expect "but in one plane" 0 3 collide scene -c --planar images
expect "a shape without an image meets all" 0 3 collide scene -c images point:1,1
expect "also in their own set" 0 4 collide scene -c <(cat images - <<<point:1,1)
expect "the nearest is of the same image" 1 'miss apart a=2 b=1 distance=1' \
    collide scene --best distance images point:9,0:image_id=2
expect "a union is of one image" 0 2 collide scene -c --merge kind images point:1,1
expect_error "and so is @FILE" 'different images' collide @images point:1,1
expect "a pair of two images is apart" 1 'miss apart' collide point:0,0:image_id=1 point:0,0:image_id=2
expect "a cast keeps to its image" 0 'hit overlap a=2 b=1' collide cast -f none images ray:-1,1:image_id=2
expect_error "and needs one" 'several worlds or images' collide cast images ray:-1,1
collide scene -q --svg out.svg images point:1,1
equal "each has a panel, with the shape that has none" '2 2' \
    "$(grep -c '^<svg x=' out.svg) $(grep -c 'class="dot l1"' out.svg)"

# Units
printf 'point:%s,0:unit=mm\n' 0 25.4 >paper
for length in 25.4 25.4mm 2.54CM 1in; do
    expect "--within $length" 0 1 collide scene -c --within $length paper
done
expect "--within 0.9in" 1 0 collide scene -c --within 0.9in paper
expect_error "a plane has no unit" 'no known unit' collide scene --within 2mm images
expect_error "nor has a pair in it" 'no known unit' collide --within 2mm point:0,0 point:1,1
expect_error "an unknown unit" 'mm, cm, m, km' collide --within 2px point:0,0 point:1,1

# features CRS GEOMETRY...
features() {
    local list
    list=$(printf '{"type":"Feature","properties":{},"geometry":%s},' "${@:2}")
    echo "{\"type\":\"FeatureCollection\",\"features\":[${list%,}]${1:+,\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"$1\"\}\}}}"
}
square() { echo "{\"type\":\"Polygon\",\"coordinates\":[[[0,0],[$1,0],[$1,$1],[0,$1],[0,0]]]}"; }

# The globe
printf '%s\n' id,lon,lat east,155.427,-57.67 north,155.42,-57.664 >stations.csv
printf '%s\n' id,lon,lat home,155.42,-57.67 >home.csv
expect "the nearest is by metres" 1 'miss apart a=east b=home distance=417.731' collide scene --best distance stations.csv home.csv
expect "or by degrees" 1 'miss apart a=north b=home distance=0.006' collide scene --planar --best distance stations.csv home.csv
expect "--within takes a unit" 0 'hit apart a=east b=home' collide scene --within 0.6km -f none stations.csv home.csv
expect "a shape that declares no space joins" 1 'miss apart a=home b=1 distance=417.731' \
    collide scene --best distance home.csv point:155.427,-57.67
expect "across the antimeridian" 1 'miss apart distance=35805.411' collide --lonlat point:-179.5,-57.67 point:179.9,-57.67
expect "each pair of a batch has its own space" 1 $'miss apart distance=111319.491\nmiss apart distance=1' \
    collide batch <<<$'{"a":"SRID=4326;POINT(0 0)","b":"point:1,0"}\npoint:0,0 point:1,0'
features '' "$(square 1)" >degree.json
expect "an area is square metres, and there is no way out" 0 'hit overlap a=1 b=1 rect=0,0,1,1 area=12308463900' \
    collide scene -f default,area degree.json box:-999,-999,999,999
expect "@FILE keeps its space" 0 'hit overlap area=12308463900' collide -f area @degree.json box:0,0,2,2
collide shapes degree.json >printed
expect "and so does what shapes prints" 0 'hit overlap a=1 area=12308463900' collide -f area @printed box:0,0,2,2
for options in '-f depth' '--min-depth 1' '--best depth' '--grow 1'; do
    read -ra words <<<"$options"
    expect_error "$options takes a plane" '--planar' collide scene "${words[@]}" degree.json point:0.5,0.5
done
expect_error "and so does a move" '--planar' collide scene degree.json point:2,0:move=-2,0
expect_error "and a cast" '--planar' collide cast degree.json ray:-1,0.5
expect "a radius is in degrees" 0 1 collide scene -c degree.json circle:2,0,1.5
expect_error "so one that passes a pole was meant otherwise" '--within' collide scene degree.json circle:2,0,500
printf 'lon,lat\n0.5,0.5\n5,500\n0.25,0.5\n' >stray.csv
run collide scene -f none degree.json stray.csv
equal "a row off the globe loses no other's answer" $'2 hit overlap a=1 b=1\nhit overlap a=1 b=3' "$status $out"
contains "and has its place" 'stray.csv:3: ' "$err"
printf '%s\n' point:0.5,0.5 point:5,500 point:0,0:move=1,1 circle:2,0,500 point:0.25,0.5 >undeclared
run collide scene -f none degree.json undeclared
equal "nor does one that only joins the globe" $'2 hit overlap a=1 b=1\nhit overlap a=1 b=5' "$status $out"
equal "and each has its place" 'undeclared:2 undeclared:3 undeclared:4' "$(grep -o 'undeclared:.' <<<"$err" | xargs)"
run collide scene --only miss point:5,500 degree.json
equal "against a set of which nothing is left, nothing is a miss" '2 ' "$status $out"
printf 'lon,lat,x,y\n0.5,0.5,0.5,0.5\n0.5,0.5,10,20\n' >both.csv
run collide scene -f none degree.json both.csv
equal "x and y join the globe only where lon and lat agree" '2 hit overlap a=1 b=1' "$status $out"
contains "or else the user chooses" 'both.csv:3: shape 2: its lon and lat give another place' "$err"
# towns COUNT: so many in range, a degree apart, and then one whose numbers are swapped.
towns() {
    echo '{"type":"FeatureCollection","features":['
    seq -f '{"type":"Feature","geometry":{"type":"Point","coordinates":[%g,0]}},' "$1"
    echo '{"type":"Feature","geometry":{"type":"Point","coordinates":[35,139]}}]}'
}
expect_error "one slip does not make metres degrees" ':22: this feature is no longitude' \
    collide scene -c --within 1 <(towns 20)
expect "--lonlat answers the rest" 2 0 collide scene -c --within 1 --lonlat <(towns 20)
expect "and --planar all" 0 19 collide scene -c --within 1 --planar <(towns 20)
expect "among few it is a plane" 0 2 collide scene -c --within 1 <(towns 3)
expect_error "a shape in other numbers" '500000,4000000 is no longitude' collide scene home.csv point:500000,4000000
collide scene -q --svg out.svg stations.csv
# shellcheck disable=SC2016 # for awk
check "north is up" awk -F'"' '/class="dot l0"/ { y[++n] = $4 } END { exit !(n == 2 && y[2] < y[1]) }' out.svg

# Other systems
features '' "$(square 50)" "$(square 900)" >pixels.json
expect "one position out of range makes the file a plane" 0 'hit overlap a=1 b=2 area=2500' collide scene -f area pixels.json
expect_error "which degrees do not meet" 'beyond the range' collide scene pixels.json home.csv
features urn:ogc:def:crs:EPSG::3857 "$(square 1)" >mercator.json
expect "a crs counts, even after the features" 0 'hit overlap a=1 b=1 area=1' collide scene -f area mercator.json box:0,0,2,2
expect_error "two systems" 'EPSG:3857' collide scene mercator.json home.csv
expect "give no count" 2 '' collide scene -c home.csv mercator.json
expect "one system in two spellings" 0 1 collide scene -c mercator.json 'SRID=3857;POINT(1 1)'
expect_error "two in a pair" 'EPSG:25832' collide 'SRID=4326;POINT(1 2)' 'SRID=25832;POINT(1 2)'
expect_error "two in a file" ':2: shapes in EPSG:3857' collide scene - <<<$'SRID=3857;POINT(1 2)\nSRID=25832;POINT(1 2)'
expect "--planar takes them as they stand" 0 1 collide scene --planar -c mercator.json degree.json

printf '%s\n' point:0,0:image_id=1 point:0,0:image_id=2 point:0,0:image_id=2 >spots
expect "to ask for different images lets them meet" 0 2 collide scene -c --different image_id spots
run collide point:0,0:image_id=1 point:0,0:image_id=2
equal "a lone pair's images are not ignored" '1 miss apart' "$status $out$err"
portal() {
    echo "{\"id\":$1,\"x\":0,\"y\":0,\"properties\":[{\"name\":\"world_id\",\"value\":$1}]}"
}
expect "a property does not split a level" 0 1 \
    collide scene -c <<<"{\"type\":\"map\",\"layers\":[{\"objects\":[$(portal 1),$(portal 2)]}]}"
