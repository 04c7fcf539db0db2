#include "base/task.h"

#include <unistd.h>

handler *handler_open(task *in, handler *next) {
    next->outer = in->handler;
    next->is_open = true;
    return in->handler = next;
}

enum {
    LONGEST_PATH = 124,
    MOST_OF_A_KIND = 20, /* of messages */
    MOST_KINDS = 64,     /* any further ones count as one */
};

/* ---- Refusals ---- */

static void write_path(buffer *path, const cJSON *node) {
    const cJSON *parent = node->prev;
    if (parent)
        write_path(path, parent);
    if (node->string) {
        buffer_printf(path, "%s%s", path->length ? "." : "", node->string[0] ? SHOWN(node->string) : "\"\"");
    } else if (parent && parent->type == cJSON_Array) {
        size_t index = (size_t)parent->valuedouble;
        for (const cJSON *item = parent->child; item && item != node; item = item->next)
            index++;
        buffer_printf(path, "[%zu]", index);
    }
}

problem problem_at(task *in, const cJSON *at, const char *cause) {
    buffer path = {.memory = in->memory};
    place where = in->where;
    int lines = at ? at->valueint : 0;
    for (const cJSON *node = at; node; node = node->prev) {
        lines = cJSON_IsString(node) ? node->valueint : lines; /* JSON in a string is on the string's line */
        where = cJSON_IsRaw(node) ? (place){node->valuestring, (size_t)node->valuedouble} : where;
    }
    where.line += where.line && lines > 0 ? (size_t)lines : 0;
    if (at)
        write_path(&path, at);
    if (path.length > LONGEST_PATH) {
        for (path.length = LONGEST_PATH; (path.bytes[path.length] & 0xC0) == 0x80;)
            path.length--;
        buffer_add_text(&path, "...");
    }
    return (problem){where, buffer_text(&path), cause, false};
}

void refuse_with(task *in, problem why) {
    handler *nearest = in->handler;
    if (!nearest)
        fatal("%s", problem_text(in, &why));
    in->why = why;
    in->handler = nearest->outer;
    siglongjmp(nearest->exit, 1);
}

void refuse(task *in, const cJSON *at, const char *format, ...) {
    buffer cause = {.memory = in->memory};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&cause, format, arguments);
    va_end(arguments);
    refuse_with(in, problem_at(in, at, cause.bytes));
}

void refuse_as_reported(task *in) {
    refuse_with(in, (problem){in->where, "", "", true});
}

void refuse_further(task *in, const char *advice) {
    in->why.cause = arena_printf(in->memory, "%s; %s", in->why.cause, advice);
    refuse_with(in, in->why);
}

const char *status_text(arena *memory, collide_status status) {
    return arena_printf(memory, "%s%s", collide_status_text(status),
                        status == COLLIDE_OFF_THE_GLOBE ? AS_THEY_STAND : "");
}

void require(task *in, const cJSON *at, collide_status status) {
    if (status != COLLIDE_OK)
        refuse(in, at, "%s", status_text(in->memory, status));
}

collide_shape *task_own(task *in, const cJSON *at, collide_status status) {
    if (status != COLLIDE_OK)
        refuse(in, at, "%s", in->error.message);
    return arena_own(in->memory, in->made);
}

const char *problem_text(task *in, const problem *why) {
    return why->field[0] ? arena_printf(in->memory, "%s: %s", why->field, why->cause) : why->cause;
}

/* ---- Messages. Each is its topic, its place and its text, with a NUL after each ---- */

PRINTF_LIKE(4, 0)
static void add_message(task *in, place where, const char *label, const char *format, va_list arguments) {
    buffer_add_char(&in->messages, '\0');
    if (where.file)
        buffer_printf(&in->messages, where.line ? "%s:%zu: " : "%s: ", where.file, where.line);
    buffer_printf(&in->messages, "%c%s", '\0', label);
    buffer_vprintf(&in->messages, format, arguments);
    buffer_add_char(&in->messages, '\0');
}

void report(task *in, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_message(in, where, "", format, arguments);
    va_end(arguments);
    in->errors++;
}

void warn(task *in, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_message(in, where, "warning: ", format, arguments);
    va_end(arguments);
}

bool warns_once(task *in, const char *topic) {
    word name = word_of(slice_of_bytes(topic, strnlen(topic, sizeof name.text - 1)));
    if (words_equal(&name, &in->topic))
        return false;
    in->topic = name;
    buffer_add_text(&in->messages, name.text);
    return true;
}

void report_problem(task *in, const char *subject, const problem *why) {
    if (!why->was_reported)
        report(in, why->where, "%s%s", subject, problem_text(in, why));
}

static arena lasting;
static dictionary topics, kinds; /* a kind's value is the first message that was not printed */

/* A file that is wrong throughout must not flood the terminal. Two messages are of one kind if they are the
 * same but for their numbers and for what they quote. */
static bool is_wanted(const char *message) {
    char pattern[200];
    size_t used = 0;
    bool is_quoted = false;
    for (const char *at = message; *at && used < sizeof pattern && strncmp(at, ", found ", 8) != 0; at++) {
        is_quoted ^= *at == '"' && (at == message || at[-1] != '\\');
        if (!is_quoted && is_letter(*at))
            pattern[used++] = *at;
    }
    used = kinds.count < MOST_KINDS || dictionary_find(&kinds, slice_of_bytes(pattern, used)) ? used : 0;
    entry *kind = dictionary_add(&lasting, &kinds, slice_of_bytes(pattern, used));
    if (kind->uses == MOST_OF_A_KIND + 1)
        kind->value = arena_text(&lasting, slice_of(message));
    return kind->uses <= MOST_OF_A_KIND;
}

static void add_line(buffer *lines, const char *start, const char *text) {
    buffer_add_text(lines, "collide: ");
    buffer_add_shown(lines, start);
    buffer_add_shown(lines, text);
    buffer_add_char(lines, '\n');
}

void task_print(task *top) {
    buffer lines = {0};
    for (slice rest = buffer_slice(&top->messages); rest.start < rest.end;) {
        slice topic = slice_cut(&rest, '\0'), where = slice_cut(&rest, '\0'), text = slice_cut(&rest, '\0');
        if ((topic.start == topic.end || dictionary_add(&lasting, &topics, topic)->uses == 1) &&
            is_wanted(text.start))
            add_line(&lines, where.start, text.start);
    }
    console_print(STDERR_FILENO, &lines);
    console_print(STDOUT_FILENO, &top->out);
    buffer_free(&lines);
    buffer_free(&top->messages);
}

void task_hand_in(task *done) {
    task *parent = done->parent;
    parent->hits += done->hits;
    parent->misses += done->misses;
    parent->errors += done->errors;
    done->hits = done->misses = done->errors = 0;
    if (parent->parent) {
        if (done->out.length > 0) /* so a task that only loads shapes has nothing to free */
            buffer_add(&parent->out, buffer_slice(&done->out));
        buffer_add(&parent->messages, buffer_slice(&done->messages));
        done->out.length = 0;
        buffer_free(&done->messages);
    } else {
        task_print(parent);
        task_print(done);
    }
}

void report_unshown(void) {
    buffer lines = {.memory = &lasting};
    for (size_t i = 0; i < kinds.count; i++) {
        size_t more = kinds.items[i]->uses - MOST_OF_A_KIND;
        if (kinds.items[i]->value)
            add_line(&lines,
                     arena_printf(&lasting, "%zu more %s not shown, such as: ", more,
                                  more == 1 ? "message of one kind is" : "messages of one kind are"),
                     kinds.items[i]->value);
    }
    console_print(STDERR_FILENO, &lines);
}
