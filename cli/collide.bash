# shellcheck shell=bash
# Bash completion for collide(1). It takes the names from `collide --help`, so it fits any version.

# _collide_names SED_SCRIPT [COMMAND]
_collide_names() {
    "${COMP_WORDS[0]}" "${@:2}" --help 2>/dev/null | sed -nE "$1"
}

_collide_fields() {
    _collide_names '/^Fields/,/^Exit/{/^Exit/d;s/.*://;p}'
}

_collide_types() {
    _collide_names '/^Shapes/,/^  Add/p' | grep -oE '\<[a-z]+:[xD]' | sed 's/.$//'
}

# _collide_offer COMPGEN_ARGUMENT...
_collide_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@")
}

_collide() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} commands command='' word
    COMPREPLY=()

    # Bash splits --option=value into three words, and KEY=VALUE too.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]} && [[ $previous != -* ]] && return
    [[ $current == = ]] && current=

    case $previous in
    -f | --fields)
        _collide_offer -P "${current%"${current##*,}"}" -W "all default none $(_collide_fields)" \
            -- "${current##*,}"
        return
        ;;
    --only)
        _collide_offer -W "hit miss" -- "$current"
        return
        ;;
    --best)
        _collide_offer -W "iou area depth distance" -- "$current"
        return
        ;;
    --as)
        _collide_offer -W "$(_collide_types | tr -d :)" -- "$current"
        return
        ;;
    --svg | --allow | @)
        compopt -o default 2>/dev/null
        return
        ;;
    -[pab] | --precision | --min-* | --within | --grow | --where* | --same | --different | --merge* | --match | --id | \
        --keep | --ignore | --encoding | --threads | --up | --slope | --step | --snap | --one-way | --from | :)
        return
        ;;
    esac

    commands=$(_collide_names 's/^  collide ([a-z]+) [[A-Z].*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]] && command=$word
        [[ $word == *:* ]] && commands=
    done
    if [[ $current == -* ]]; then
        _collide_offer -W "$(_collide_names '/^Options/,/^$/p' "$command" | grep -oE -- '--[a-z-]+')" -- "$current"
        return
    fi
    if [[ -n $command ]]; then
        compopt -o default 2>/dev/null
        return
    fi
    _collide_offer -W "$commands $(_collide_types)" -- "$current"
    [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace 2>/dev/null
}

complete -F _collide collide
