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
offers '--min-depth --min-iou --min-area' batch --mi
offers '--from --fields --fail-on-hit --fail-on-miss' --f
offers 'depth,contacts depth,contains' --fields depth,con
offers 'miss' batch --only = m
offers 'normal normals' -f nor
offers '' batch c
offers '--where --where-a --where-b --whole' scene --wh
offers '--where --whole' shapes --wh
offers '' batch --wh
offers 'depth distance' scene --best d
offers 'segment sector' --as se
offers '' scene --where layer = c
offers 'polygon: polyline:' pol

# shellcheck disable=SC2013 # words
for option in $(collide --help | grep -oE -- '--[a-z-]+' | sort -u); do
    check "collide(1) describes $option" grep -qE -- "^\.It .*Fl ${option#-}( |$)" man/collide.1
done
for name in $(_collide_fields) $(_collide_types | tr -d :); do
    check "collide(5) describes $name" grep -qE "^\.It .*(Cm|Li) ${name}[ :]" man/collide.5
done
