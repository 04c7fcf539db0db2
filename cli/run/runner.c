/* Every thread takes a piece, works on it, and then prints whichever finished pieces are next in order. So a
 * thread that waits for input never holds back an answer. */
#define _GNU_SOURCE /* for sched_getaffinity */

#include "run/runner.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/console.h"

enum {
    TICKS_PER_SECOND = 4,
    QUIET_TICKS = 2 * TICKS_PER_SECOND,
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_running;
static struct note {
    size_t done;
    const char *unit;
    double fraction;
} latest;

/* It is never joined: once the run is over it shows nothing more, and ends with the process. */
static void *keep_time(void *unused) {
    for (unsigned ticks = 1;; ticks++) {
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / TICKS_PER_SECOND}, NULL);
        pthread_mutex_lock(&lock);
        if (is_running && ticks >= QUIET_TICKS) {
            buffer line = {0};
            buffer_printf(&line, "collide: %u s", ticks / TICKS_PER_SECOND);
            if (latest.unit)
                buffer_printf(&line, ", %zu %s", latest.done, latest.unit);
            if (latest.unit && latest.fraction >= 0)
                buffer_printf(&line, ", %d%%", (int)(100 * latest.fraction));
            console_status(buffer_text(&line));
            buffer_free(&line);
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

void progress_start(void) {
    pthread_t clock;
    is_running = isatty(STDERR_FILENO);
    if (is_running && pthread_create(&clock, NULL, keep_time, NULL) == 0)
        pthread_detach(clock);
}

void progress_stop(void) {
    pthread_mutex_lock(&lock);
    if (is_running)
        console_status("");
    is_running = false;
    pthread_mutex_unlock(&lock);
}

void progress_note(size_t done, const char *unit, double fraction) {
    pthread_mutex_lock(&lock);
    latest = (struct note){done, unit, fraction};
    pthread_mutex_unlock(&lock);
}

enum {
    SLOTS_PER_THREAD = 4,
    STACK_BYTES = 8 << 20, /* as the main thread usually has; some systems give other threads far less */
    ADDRESS_SPACE_PER_THREAD = 512 << 20, /* it reserves a stack and a heap */
};

typedef struct slot {
    piece work;
    bool is_done;
} slot;

typedef struct runner {
    const job *todo;
    crew workers;
    slot *slots;
    size_t slot_count;

    pthread_mutex_t taking; /* guards this group */
    size_t taken;
    bool has_ended;
    pthread_t *helpers;
    unsigned helper_count, helpers_wanted;

    pthread_mutex_t printing; /* guards this group and each `is_done` */
    pthread_cond_t slot_freed;
    size_t printed;
    bool is_printing;

    tally total; /* belongs to the thread that is printing */
} runner;

static long available_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    return sysconf(_SC_NPROCESSORS_ONLN);
}

crew crew_of(unsigned threads) {
    struct rlimit cap;
    double most = threads ? threads : fmin((double)available_cores(), MOST_THREADS);
    if (getrlimit(RLIMIT_AS, &cap) == 0)
        most = fmin(most, (double)cap.rlim_cur / ADDRESS_SPACE_PER_THREAD);
    return (crew){(unsigned)fmax(most, 1), NULL};
}

static void crew_print(crew workers, buffer *out) {
    if (!workers.outer)
        buffer_print(out);
    else if (out->length > 0)
        buffer_add(&workers.outer->out, out->bytes, out->length);
    buffer_clear(out);
}

size_t crew_report(crew workers, report *log) {
    size_t errors = log->errors;
    if (workers.outer)
        report_move(&workers.outer->log, log);
    report_close(log);
    log->errors = 0;
    return errors;
}

size_t runner_slots(crew workers) {
    return workers.threads > 1 ? (size_t)workers.threads * SLOTS_PER_THREAD : 1;
}

static void *work_until_end(void *shared);

/* One more for each piece, so that a small job starts few. Fewer than wanted only make the job slower. */
static void add_helper(runner *run) {
    pthread_attr_t attributes;
    if (run->helper_count == run->helpers_wanted || pthread_attr_init(&attributes) != 0)
        return;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&run->helpers[run->helper_count], &attributes, work_until_end, run) == 0)
        run->helper_count++;
    else
        run->helpers_wanted = run->helper_count;
    pthread_attr_destroy(&attributes);
}

static slot *wait_for_slot(runner *run) {
    pthread_mutex_lock(&run->printing);
    while (run->taken - run->printed == run->slot_count)
        pthread_cond_wait(&run->slot_freed, &run->printing);
    pthread_mutex_unlock(&run->printing);
    return &run->slots[run->taken % run->slot_count];
}

static slot *take_next(runner *run) {
    pthread_mutex_lock(&run->taking);
    slot *next = run->has_ended ? NULL : wait_for_slot(run);
    if (next && run->todo->take(run->todo->context, &next->work)) {
        run->taken++;
        add_helper(run);
    } else {
        run->has_ended = true;
        next = NULL;
    }
    pthread_mutex_unlock(&run->taking);
    return next;
}

void piece_await_turn(const piece *p) {
    runner *run = p->run;
    pthread_mutex_lock(&run->printing);
    while (run->printed % run->slot_count != p->slot)
        pthread_cond_wait(&run->slot_freed, &run->printing);
    pthread_mutex_unlock(&run->printing);
}

void piece_print(piece *p) {
    p->run->total.errors += crew_report(p->run->workers, &p->log);
    crew_print(p->run->workers, &p->out);
}

static void finish_piece(runner *run, piece *p) {
    if (run->todo->finish)
        run->todo->finish(run->todo->context, p);
    piece_print(p);
    run->total.hits += p->hits;
    run->total.misses += p->misses;
    p->hits = p->misses = 0;
    arena_reset(&p->memory);
}

static void hand_in(runner *run, slot *done) {
    pthread_mutex_lock(&run->printing);
    done->is_done = true;
    while (!run->is_printing && run->slots[run->printed % run->slot_count].is_done) {
        slot *oldest = &run->slots[run->printed % run->slot_count];
        run->is_printing = true;
        pthread_mutex_unlock(&run->printing);
        finish_piece(run, &oldest->work);
        pthread_mutex_lock(&run->printing);
        run->is_printing = oldest->is_done = false;
        run->printed++;
        pthread_cond_broadcast(&run->slot_freed);
    }
    pthread_mutex_unlock(&run->printing);
}

static void *work_until_end(void *shared) {
    runner *run = shared;
    for (slot *next = take_next(run); next; next = take_next(run)) {
        run->todo->work(run->todo->context, &next->work);
        hand_in(run, next);
    }
    return NULL;
}

tally run_job(const job *todo, crew workers) {
    runner run = {.todo = todo,
                  .workers = workers,
                  .slot_count = runner_slots(workers),
                  .helpers_wanted = workers.threads - 1};
    run.slots = must_allocate(run.slot_count, sizeof *run.slots);
    run.helpers = must_allocate(workers.threads, sizeof *run.helpers);
    for (size_t i = 0; i < run.slot_count; i++)
        run.slots[i].work = (piece){.slot = i, .run = &run};
    pthread_mutex_init(&run.taking, NULL);
    pthread_mutex_init(&run.printing, NULL);
    pthread_cond_init(&run.slot_freed, NULL);

    work_until_end(&run);
    for (unsigned i = 0; i < run.helper_count; i++)
        pthread_join(run.helpers[i], NULL);

    for (size_t i = 0; i < run.slot_count; i++) {
        piece *p = &run.slots[i].work;
        buffer_free(&p->out);
        arena_free(&p->memory);
    }
    pthread_cond_destroy(&run.slot_freed);
    pthread_mutex_destroy(&run.printing);
    pthread_mutex_destroy(&run.taking);
    free(run.helpers);
    free(run.slots);
    return run.total;
}

typedef struct range {
    const job *todo;
    size_t next, count, grain;
    const char *unit;
} range;

static bool take_from_range(void *context, piece *p) {
    range *items = context;
    size_t left = items->count - items->next;
    p->begin = items->next;
    p->end = items->next += left < items->grain ? left : items->grain;
    return left > 0;
}

static void work_on_range(void *context, piece *p) {
    const range *items = context;
    items->todo->work(items->todo->context, p);
}

static void finish_range(void *context, piece *p) {
    const range *items = context;
    if (items->todo->finish)
        items->todo->finish(items->todo->context, p);
    if (!p->run->workers.outer)
        progress_note(p->end, items->unit, (double)p->end / (double)items->count);
}

tally run_range(const job *todo, crew workers, size_t count, size_t grain, const char *unit) {
    range items = {todo, 0, count, grain ? grain : 1, unit};
    return run_job(&(job){&items, take_from_range, work_on_range, finish_range}, workers);
}
