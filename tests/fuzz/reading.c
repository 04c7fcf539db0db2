#include "fuzz/reading.h"

#include <sys/socket.h>
#include <unistd.h>

void trial_start(trial *made) {
    *made = (trial){.given = {.command = SCENE, .precision = ANY_PRECISION, .repair = true}};
    made->in = (task){&made->outer, &made->given, 1, .memory = &made->memory};
}

void trial_end(trial *done) {
    buffer_free(&done->in.out);
    buffer_free(&done->in.messages);
    arena_free(&done->memory);
}

/* A read from a socket of packets gives one packet, and not all that is there. */
text_list trial_input(slice bytes, size_t portions) {
    static const char *operand = "-";
    int ends[2];
    promise(socketpair(AF_UNIX, SOCK_SEQPACKET, 0, ends) == 0, "a socket opens");
    size_t portion = 1 + slice_length(bytes) / portions;
    for (size_t count = portions > 1 ? 1 : portion; bytes.start < bytes.end; count = portion) {
        count = count < slice_length(bytes) ? count : slice_length(bytes);
        promise(write_fully(ends[1], bytes.start, count), "the socket takes the bytes");
        bytes.start += count;
    }
    dup2(ends[0], STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
    return (text_list){&operand, 1};
}

typedef struct checking_loader {
    loader load;
    void (*check)(task *in, const scene_item *item);
} checking_loader;

static void check_items(loader *load, task *in, scene_item *items) {
    for (const scene_item *item = items; item; item = item->next) {
        promise(!item->why || (item->why->cause[0] && in->errors + load->in->errors > 0),
                "a refusal has a cause, and is reported");
        promise(!item->sides || item->shape, "what is taken has a shape");
        if (item->sides)
            ((checking_loader *)load)->check(in, item);
    }
}

void trial_load(trial *run, slice bytes, source_request wants, unsigned sides,
                void (*check)(task *in, const scene_item *item)) {
    wants.choice = selection_new(&run->in);
    checking_loader checking = {{wants, &run->in, .take = check_items}, check};
    load_operands(&checking.load, sides, trial_input(bytes, 1));
}
