/* A task is one piece of work: its options, its memory, what it has to print, and its way out.
 *
 * A step that cannot go on calls `refuse`, which jumps to the nearest TRY. Nothing leaks, as the task's arena
 * owns all memory and shapes. A refusal names a node of a tree, and gets its line and its path from that. */
#ifndef CLI_BASE_TASK_H
#define CLI_BASE_TASK_H

#include <cJSON.h>
#include <setjmp.h>

#include "base/options.h"

#define AS_THEY_STAND "; --planar takes the numbers as they stand"

typedef enum exit_status {
    EXIT_YES,
    EXIT_NO,
    EXIT_TROUBLE,
} exit_status;

/* Either part may be left out: a NULL file, line 0. */
typedef struct place {
    const char *file;
    size_t line;
} place;

#define NOWHERE ((place){NULL, 0})

/* The id of a pair or a shape, or the value of one of its keys, kept as the text to echo. */
typedef struct ident {
    const char *text; /* valid UTF-8, unquoted; NULL if there is none */
    bool is_number;   /* or, of a key's value, any other JSON but a string */
} ident;

typedef struct problem {
    place where;
    const char *field, *cause; /* the first, such as "b.points[2]", may be empty */
    bool was_reported;         /* it only sums up errors that are in the log already */
} problem;

typedef struct handler {
    struct handler *outer;
    bool is_open;
    sigjmp_buf exit;
} handler;

typedef struct task {
    struct task *parent; /* gets its output and its counts; without one they are printed */
    const options *given;
    unsigned threads;
    arena *memory;
    buffer out, messages;
    size_t hits, misses, errors;
    word topic; /* of its latest warn_once, which is not worded again */

    place where; /* of the record that is being read */
    ident id;    /* of the object that is being read, once that is known */
    problem why; /* the latest refusal */
    handler *handler;
    collide_shape *made; /* these two are for MAKE */
    collide_error error;
} task;

/* TRY (in) STATEMENT else STATEMENT. The second runs if the first refuses, and must not rely on a local
 * variable that the first has changed. Never leave the first by return, break or continue. */
#define TRY(in)                                                                                              \
    for (handler tried, *live = handler_open(in, &tried); tried.is_open;                                     \
         (void)live, tried.is_open = false, (in)->handler = tried.outer)                                     \
        if (sigsetjmp(tried.exit, 0) == 0)

handler *handler_open(task *in, handler *next);

/* `at` is a node of the record, or NULL for all of it. */
problem problem_at(task *in, const cJSON *at, const char *cause);
_Noreturn void refuse(task *in, const cJSON *at, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void refuse_with(task *in, problem why);

/* For errors that have had their messages. */
_Noreturn void refuse_as_reported(task *in);

/* Passes the latest refusal on, with advice. */
_Noreturn void refuse_further(task *in, const char *advice);

const char *status_text(arena *memory, collide_status status);

/* Refuses with the library's words, unless the status is COLLIDE_OK. */
void require(task *in, const cJSON *at, collide_status status);

/* Calls one of the library's constructors with all but its last two arguments. The task owns the shape. */
#define MAKE(in, at, constructor, ...) task_own(in, at, constructor(__VA_ARGS__, &(in)->made, &(in)->error))
collide_shape *task_own(task *in, const cJSON *at, collide_status status);

/* "field: cause" */
const char *problem_text(task *in, const problem *why);

/* "collide: FILE:LINE: message" */
void report(task *in, place where, const char *format, ...) PRINTF_LIKE(3, 4);
void warn(task *in, place where, const char *format, ...) PRINTF_LIKE(3, 4);

/* `subject`, such as "shape 7: ", may be empty. */
void report_problem(task *in, const char *subject, const problem *why);

/* For a warning that every record may earn: only the run's first on a topic is printed. If this is true, the
 * warning must follow. */
bool warns_once(task *in, const char *topic);

/* Hands what the task has to say, and its counts, to its parent. One thread at a time. */
void task_hand_in(task *done);

/* Prints what a task without a parent has to say. */
void task_print(task *top);

/* At the end of the run: says how many messages were only counted, there being too many of their kind. */
void report_unshown(void);

/* ---- The console and files, written without stdio so that no failure goes unnoticed ---- */

/* Prints "collide: ..." and exits with EXIT_TROUBLE. Any thread may call it. */
_Noreturn void fatal(const char *format, ...) PRINTF_LIKE(1, 2);

/* Fatal unless the status is COLLIDE_OK. */
void must_succeed(collide_status status);

/* The name that running out of memory is reported under. It must last. */
extern const char *_Atomic latest_input;

/* Empties the buffer into one of the two. A failure to write the output, such as a full disk, is fatal. */
void console_print(int descriptor, buffer *text);

/* Writes every byte, or returns false with errno set. */
bool write_fully(int descriptor, const char *bytes, size_t count);

/* The path of the file that the file `from` calls `name`. */
const char *path_beside(arena *memory, const char *from, const char *name);

/* Follows a link and keeps the permissions. A pipe, a device or a file that we hold open is written to
 * directly. Returns 0 or the number of the error. */
int replace_file(arena *memory, const char *path, slice contents);

/* The first bytes of what replace_file would do away with. */
slice replaced_head(arena *memory, const char *path);

/* From the first call to the second, a terminal shows the progress of a run of over two seconds. */
void progress_start(void);
void progress_stop(void);

/* Notes the state to show, such as "12000 pairs, 40%". A negative fraction is unknown. */
void progress_note(size_t done, const char *unit, double fraction);

#endif
