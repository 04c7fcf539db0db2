#!/usr/bin/env bash
# Plays the terminal toys in a tmux server of its own.
. tests/support/testlib.sh

toy=$BUILD/samples/shooter/toy
expect_error "the toy needs a terminal" "needs a terminal" "$toy"
have tmux || exit

term() {
    tmux -S "$TMP/socket" -f /dev/null "$@"
}

cleanup() {
    term kill-server 2>/dev/null
}

# shows TEXT: waits for it, colours included.
shows() {
    for _ in {1..300}; do
        [[ $(term capture-pane -e -p -t "$session") == *"$1"* ]] && return
        sleep 0.1
    done
    term capture-pane -p -t "$session"
    return 1
}

start() {
    session=$1
    # shellcheck disable=SC2016 # expanded in the terminal's shell
    term new-session -d -s "$session" -x 80 -y 24 sh -c 'trap : INT; before=$(stty -g); echo earlier text
        "$0"; [ $? = 0 ] && [ "$(stty -g)" = "$before" ] && echo restored; read -r _' "$toy"
    check "$session: it starts" shows "$2"
}

check_restored() {
    check "$session: the terminal's modes are restored" shows restored
    check "$session: so is its text" shows "earlier text"
    equal "$session: and its cursor" 1 "$(term display-message -p -t "$session" '#{cursor_flag}')"
}

green=$'\e[32m#'
start flying "$green"
term send-keys -t flying Right Right Left Down Down Down Down Down Down Down Up
check "a hit shows its normal and rect" shows "band: normal=0,-1 rect=6,32,10,3"
check "the ship turns red" shows $'\e[31m#'
term send-keys -t flying q
check_restored

start interrupted "$green"
term send-keys -t interrupted C-c
check_restored

toy=$BUILD/samples/platformer
start running "#@ __"
term send-keys -t running Right
check "the player runs over the step and up the slope, into the pit" shows "@#######"
term send-keys -t running q
check_restored
