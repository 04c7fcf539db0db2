#!/usr/bin/env bash
# Bash completion, and that the manual knows every name that --help does.
. tests/support/testlib.sh
. cli/collide.bash

# offers EXPECTED WORD...
offers() {
    COMP_WORDS=(collide "${@:2}")
    COMP_CWORD=$(($# - 1))
    _collide
    equal "completes: ${*:2}" "$1" "${COMPREPLY[*]}"
}
offers 'check cast circle: capsule:' c
offers 'circle: capsule:' rect : 0,0,1,1 c
offers '--min-depth --min-iou' batch --mi
offers '--fields --fail-on-hit' --f
offers 'depth,contacts depth,contains' --fields depth,con
offers 'miss' batch --only = m
offers '' batch c

# shellcheck disable=SC2013 # words
for option in $(collide --help | grep -oE -- '--[a-z-]+' | sort -u); do
    check "collide(1) describes $option" grep -qE -- "^\.It .*Fl ${option#-}( |$)" man/collide.1
done
for name in $(collide --help | sed -nE 's/^Fields.*://p; s/^  ([a-z]+):x.*/\1/p'); do
    check "collide(5) describes $name" grep -qE "^\.It .*(Cm|Li) ${name}[ :]" man/collide.5
done
