/* Each thread claims the oldest piece that waits, works on it, and then hands in whichever finished pieces
 * are next in order. The thread that fills them joins in whenever it has none to fill. */
#define _GNU_SOURCE /* for sched_getaffinity */

#include "base/runner.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PIECES_PER_THREAD = 4,
    STACK_BYTES = 8 << 20, /* as the main thread usually has; some systems give other threads far less */
    ADDRESS_SPACE_PER_THREAD = 512 << 20, /* it reserves a stack and a heap */
};

struct runner {
    job todo;
    piece *pieces; /* a ring */
    size_t size, helpers_wanted;
    LIST(pthread_t) helpers;

    pthread_mutex_t lock; /* guards the rest, and each `is_done` */
    pthread_cond_t changed;
    size_t submitted, claimed, handed_in;
    bool is_handing_in, has_ended;
};

unsigned usable_threads(unsigned wanted) {
    long cores = 0;
#ifdef CPU_COUNT
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 0;
#endif
    double most =
        wanted ? wanted : fmin((double)(cores ? cores : sysconf(_SC_NPROCESSORS_ONLN)), MOST_THREADS);
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) == 0)
        most = fmin(most, (double)cap.rlim_cur / ADDRESS_SPACE_PER_THREAD);
    return (unsigned)fmax(most, 1);
}

/* The lock is held when it is called, and when it returns. */
static void work_or_wait(runner *run) {
    if (run->claimed == run->submitted) {
        pthread_cond_wait(&run->changed, &run->lock);
        return;
    }
    piece *p = &run->pieces[run->claimed++ % run->size];
    pthread_mutex_unlock(&run->lock);
    if (run->todo.work)
        run->todo.work(run->todo.context, p);
    pthread_mutex_lock(&run->lock);
    p->is_done = true;
    while (!run->is_handing_in && (p = &run->pieces[run->handed_in % run->size])->is_done) {
        run->is_handing_in = true;
        pthread_mutex_unlock(&run->lock);
        if (run->todo.finish)
            run->todo.finish(run->todo.context, p);
        task_hand_in(&p->in);
        arena_reset(&p->memory);
        pthread_mutex_lock(&run->lock);
        run->is_handing_in = p->is_done = false;
        run->handed_in++;
        pthread_cond_broadcast(&run->changed);
    }
}

/* Until at most so many pieces are out. */
static void work_down_to(runner *run, size_t most) {
    pthread_mutex_lock(&run->lock);
    while (run->submitted - run->handed_in > most)
        work_or_wait(run);
    pthread_mutex_unlock(&run->lock);
}

static void *help(void *shared) {
    runner *run = shared;
    pthread_mutex_lock(&run->lock);
    while (!run->has_ended)
        work_or_wait(run);
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

runner *run_start(task *in, job todo) {
    size_t threads = todo.draws && in->given->svg ? 1 : in->threads,
           size = threads > 1 ? threads * PIECES_PER_THREAD : 1;
    runner *run = NEW(in->memory, runner, todo, ZEROS(in->memory, piece, size), size, threads - 1,
                      .helpers.items = ZEROS(in->memory, pthread_t, threads),
                      .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER);
    for (piece *p = run->pieces; p < run->pieces + size; p++)
        *p = (piece){.in = {in, in->given, 1, .memory = &p->memory}, .run = run};
    return run;
}

piece *run_next(runner *run) {
    work_down_to(run, run->size - 1);
    return &run->pieces[run->submitted % run->size];
}

/* Each piece but the first brings a helper, so that a small job starts few. Fewer than wanted only make it
 * slower. */
void run_submit(runner *run) {
    pthread_attr_t attributes;
    if (run->submitted > 0 && run->helpers.count < run->helpers_wanted &&
        pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        run->helpers.count +=
            pthread_create(&run->helpers.items[run->helpers.count], &attributes, help, run) == 0;
        pthread_attr_destroy(&attributes);
    }
    pthread_mutex_lock(&run->lock);
    run->submitted++;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
}

void run_catch_up(runner *run) {
    if (run->helpers.count == 0)
        work_down_to(run, 0);
}

void run_end(runner *run) {
    work_down_to(run, 0);
    pthread_mutex_lock(&run->lock);
    run->has_ended = true;
    pthread_cond_broadcast(&run->changed);
    pthread_mutex_unlock(&run->lock);
    for (size_t i = 0; i < run->helpers.count; i++)
        pthread_join(run->helpers.items[i], NULL);
    for (piece *p = run->pieces; p < run->pieces + run->size; p++) {
        buffer_free(&p->in.out);
        arena_free(&p->memory);
    }
}

void piece_await_turn(const piece *p) {
    runner *run = p->run;
    pthread_mutex_lock(&run->lock);
    while (p != &run->pieces[run->handed_in % run->size])
        pthread_cond_wait(&run->changed, &run->lock);
    pthread_mutex_unlock(&run->lock);
}

void run_range(task *in, job todo, size_t count, size_t grain, const char *unit) {
    runner *run = run_start(in, todo);
    grain += grain == 0;
    for (size_t begin = 0; begin < count; begin += grain) {
        piece *p = run_next(run);
        p->begin = begin;
        p->end = count - begin < grain ? count : begin + grain;
        run_submit(run);
        if (!in->parent)
            progress_note(begin, unit, (double)begin / (double)count);
    }
    run_end(run);
}
