#!/usr/bin/env bash
# `collide batch` as a filter: threads, pipes, co-processes, full disks and terminals.
. tests/support/testlib.sh
cd "$TMP" || exit

# Text and JSON lines; every 997th is bad, and every 1499th earns a warning.
awk 'BEGIN {
    for (i = 1; i <= 30000; i++)
        if (i % 997 == 0) print "{\"id\":" i ",\"a\":"
        else if (i % 1499 == 0) print i, "point:0,0:angel=1 point:0,0"
        else if (i % 2) print i, "rect:0,0,10,10 circle:" i % 23 "," i % 17 ",2.5"
        else print "{\"id\":" i ",\"a\":\"capsule:0,0,9,3,1\",\"b\":\"point:" i % 11 "," i % 5 "\",\"expect\":{\"hit\":true}}"
}' >pairs

for command in batch check; do
    collide $command --threads 1 pairs >$command.out 2>$command.err
    for threads in 2 3 16; do
        collide $command --threads $threads pairs >out 2>err
        check "$command prints the same on $threads threads" cmp $command.out out
        check "$command complains the same on $threads threads" cmp $command.err err
    done
done
equal "answers are in input order" "$(seq 30000 | cksum)" "$(grep -o 'id=[0-9]*' batch.out | cut -c4- | cksum)"
dd if=pairs bs=1001 2>/dev/null | collide batch --threads 4 >out 2>/dev/null
check "a pipe gives the same as a file" cmp batch.out out

if have parallel; then
    PARALLEL_HOME=$TMP parallel --pipepart -k -a pairs --block 200k collide batch --threads 1 >out 2>/dev/null
    check "GNU parallel gives the same bytes" cmp batch.out out
    PARALLEL_HOME=$TMP parallel --pipepart -k -a pairs --block 200k --sshlogin 2/: collide batch >out 2>/dev/null
    check "and so with --sshlogin for this host" cmp batch.out out
fi

# ask QUESTION ANSWER: the answer comes while the pipe is still open.
ask() {
    local reply=
    printf '%b' "$1" >&3
    read -r -t 20 reply <&4
    contains "a co-process on $threads threads answers $1" "$2" "$reply"
}
mkfifo questions answers
for threads in 1 4; do
    collide batch --threads $threads <questions >answers 2>/dev/null &
    exec 3>questions 4<answers
    ask '1 point:0,0 point:1,0\n' 'miss apart id=1'
    ask '{"id":2,"a":"point:0,0","b":"point:0,0"}' 'hit touch id=2'
    ask '\n{"id":3,"a":"point\n' 'error id=3'
    ask '4 point:0,0 point:1,0\r' 'miss apart id=4'
    ask '\n[{"id":5,"a":"point:0,0","b":"point:0,0"}' 'hit touch id=5'
    exec 3>&- 4<&-
    wait
done

run bash -c "trap '' PIPE; yes 'point:0,0 point:1,0' 2>/dev/null | collide batch | head -n 1"
equal "| head ends quietly" 'miss apart distance=1' "$out$err"

if [[ -w /dev/full ]]; then
    for command in 'batch pairs' 'check pairs' 'point:0,0 point:0,0' --help; do
        expect_error "a full disk: $command" 'cannot write the output: No space left' sh -c "collide $command >/dev/full"
    done
fi
expect_error "a limit on file size" 'File too large' bash -c 'ulimit -f 8; collide batch pairs >out'

expect "--svg keeps the answer" 0 'hit overlap' collide -f none --svg good.svg rect:0,0,4,4 circle:4,2,1
contains "--svg draws" '</svg>' "$(<good.svg)"
cp good.svg copy.svg
head -n 200 pairs >few
expect_error "--svg reports a failed write" 'good.svg' bash -c 'ulimit -f 8; collide batch -q --svg good.svg few'
expect_error "--svg with a bad shape" 'b.r' collide --svg good.svg point:0,0 circle:0,0,x
check "neither harms the earlier picture" cmp good.svg copy.svg

slow="(echo point:0,0 point:1,0; sleep 3) | collide batch -q"
if have script; then
    contains "progress on a terminal" 'collide: 2 s, 1 pairs' "$(script -qc "$slow" /dev/null </dev/null)"
    equal "none for a short run" '' "$(script -qc 'collide batch -q few' /dev/null </dev/null)"
fi
equal "none off a terminal" '' "$(sh -c "$slow" 2>&1)"
