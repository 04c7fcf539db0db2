#!/bin/sh
# spans-band.sh BAND SHIP: whether the ship reaches from one edge of a horizontal band to the other.
# `rect` bounds the common points, so it is as tall as the band just when the ship meets both edges.
set -eu

common_height() {
    answer=$(collide --fields rect "$1" "$2") || [ $? -eq 1 ] || exit 2
    echo "$answer" | sed -n 's/.*rect=.*,//p'
}

whole=$(common_height "$1" "$1")
covered=$(common_height "$1" "$2")
case $covered in
"$whole") echo "spans the band" ;;
"") echo "clear of the band" && exit 1 ;;
*) echo "covers $covered of $whole" && exit 1 ;;
esac
