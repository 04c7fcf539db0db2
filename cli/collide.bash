# shellcheck shell=bash
# Bash completion for collide(1). It takes the names from `collide --help`, so it fits any version.

# _collide_names SED_SCRIPT
_collide_names() {
    "${COMP_WORDS[0]}" --help 2>/dev/null | sed -nE "$1"
}

# _collide_offer COMPGEN_ARGUMENT...
_collide_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@")
}

_collide() {
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} commands word
    COMPREPLY=()

    # Bash splits --option=value into three words.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current == = ]] && current=

    case $previous in
    -f | --fields)
        _collide_offer -P "${current%"${current##*,}"}" -W "all default none $(_collide_names 's/^Fields.*://p')" \
            -- "${current##*,}"
        return
        ;;
    --only)
        _collide_offer -W "hit miss" -- "$current"
        return
        ;;
    --svg | --allow | @)
        compopt -o default 2>/dev/null
        return
        ;;
    -p | --precision | --min-depth | --min-iou | --within | --same | --different | --threads | :) return ;;
    esac

    if [[ $current == -* ]]; then
        _collide_offer -W "$(_collide_names 's/^  (-.,|   ) (--[a-z-]+).*/\2/p')" -- "$current"
        return
    fi
    commands=$(_collide_names 's/^  collide ([a-z]+) [[A-Z].*/\1/p')
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $'\n'$commands$'\n' == *$'\n'"$word"$'\n'* ]]; then
            compopt -o default 2>/dev/null
            return
        fi
        [[ $word == *:* ]] && commands=
    done
    _collide_offer -W "$commands $(_collide_names 's/^  ([a-z]+:)x.*/\1/p')" -- "$current"
    [[ ${COMPREPLY[0]-} != *: ]] || compopt -o nospace 2>/dev/null
}

complete -F _collide collide
