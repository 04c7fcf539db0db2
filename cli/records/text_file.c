#include "records/text_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output_guard.h"

enum {
    READ_BYTES = 64 << 10,
    MAX_DECLARATION = 256,
};

/* A byte that no record may hold keeps an unfinished one from passing for whole. */
static void fail(text_file *file, const char *cause) {
    problem_set(&file->fault, "%s", cause);
    if (file->done > 0 && (file->is_utf8 || file->has_decoder))
        buffer_add_char(&file->text, '\xFF');
    file->has_ended = true;
}

/* What a byte order mark or XML's declaration says, or else `otherwise`. False if more bytes could tell. */
static bool find_encoding(slice head, slice otherwise, slice *name) {
    static const struct {
        const char *bytes, *name;
        size_t length;
    } marks[] = {
        {BOM, "UTF-8", 3},           {"\xFF\xFE\0\0", "UTF-32LE", 4}, {"\0\0\xFE\xFF", "UTF-32BE", 4},
        {"\xFF\xFE", "UTF-16LE", 2}, {"\xFE\xFF", "UTF-16BE", 2},     {"<?xml", NULL, 5}};
    size_t length = slice_length(head), i = 0;
    while (i < COUNT_OF(marks) &&
           memcmp(head.start, marks[i].bytes, length < marks[i].length ? length : marks[i].length) != 0)
        i++;
    bool is_marked = i < COUNT_OF(marks) && length >= marks[i].length;
    *name = is_marked && marks[i].name ? slice_of(marks[i].name) : otherwise;
    if (!is_marked || marks[i].name)
        return is_marked || i == COUNT_OF(marks);

    const char *end = memchr(head.start, '>', length < MAX_DECLARATION ? length : MAX_DECLARATION);
    const char *key = strstr(head.start, "encoding"), *quote = key ? strpbrk(key, "\"'") : NULL;
    if (end && quote && quote < end) {
        slice declared = {quote + 1, quote + 1 + strcspn(quote + 1, "\"'>")};
        if (!slice_is_name(declared, "UTF-16")) /* which it is not, if the declaration could be read */
            *name = declared;
    }
    return end || length >= MAX_DECLARATION;
}

static void choose_decoder(text_file *file) {
    slice name;
    buffer_text(&file->raw);
    if (!find_encoding(buffer_slice(&file->raw), slice_of(file->encoding ? file->encoding : "UTF-8"),
                       &name) &&
        !file->has_ended)
        return;
    file->is_utf8 = slice_is_name(name, "UTF-8");
    if (file->is_utf8)
        return;
    file->decoder = iconv_open("UTF-8", excerpt_of(name).text);
    file->has_decoder = (intptr_t)file->decoder != -1;
    if (!file->has_decoder) {
        problem_set(&file->fault, "unknown encoding \"%s\"; `iconv -l` lists the names",
                    excerpt_of(name).text);
        file->has_ended = true;
    }
}

static void convert(text_file *file) {
    char *from = file->raw.bytes;
    size_t left = file->raw.length;
    int error = E2BIG;
    while (error == E2BIG) {
        size_t room = 2 * left + 16;
        char *to = buffer_reserve(&file->text, room);
        error = iconv(file->decoder, &from, &left, &to, &room) == (size_t)-1 ? errno : 0;
        file->text.length = (size_t)(to - file->text.bytes);
    }
    memmove(file->raw.bytes, from, left);
    file->raw.length = left;
    if (error == EILSEQ || (error && file->has_ended))
        fail(file, "the rest is not text in the file's encoding, and is not read; --encoding names another");
}

static void decode(text_file *file) {
    if (!file->is_utf8 && !file->has_decoder)
        choose_decoder(file);
    if (file->has_decoder) {
        convert(file);
    } else if (file->is_utf8 && file->raw.length > 0) { /* from here on, reads go straight to the text */
        buffer_free(&file->text);
        file->text = file->raw;
        file->raw = (buffer){0};
    }
    memset(buffer_reserve(&file->text, TEXT_PADDING), 0, TEXT_PADDING);
}

/* A file may name anything, and even to open a pipe or a device may take for ever. */
void text_open(text_file *file, const char *path, bool must_be_regular) {
    struct stat about;
    file->descriptor = -1;
    if (must_be_regular && stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        fail(file, "is not a regular file");
    } else {
        file->descriptor =
            strcmp(path, "-") == 0 && !must_be_regular ? dup(STDIN_FILENO) : open(path, O_RDONLY);
        if (file->descriptor < 0)
            fail(file, strerror(errno));
    }
    if (file->descriptor >= 0 && fstat(file->descriptor, &about) == 0 && S_ISREG(about.st_mode)) {
        file->is_regular = true;
        file->size = (size_t)about.st_size;
        output_guard_check(file->descriptor);
    }
    memset(buffer_reserve(&file->text, TEXT_PADDING), 0, TEXT_PADDING);
}

void text_open_bytes(text_file *file, slice bytes) {
    file->descriptor = -1;
    file->has_ended = true;
    file->done = slice_length(bytes);
    buffer_add(&file->raw, bytes.start, file->done);
    decode(file);
}

void text_close(text_file *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->has_decoder)
        iconv_close(file->decoder);
    buffer_free(&file->text);
    buffer_free(&file->raw);
}

static bool has_input(const text_file *file, int milliseconds) {
    return poll(&(struct pollfd){.fd = file->descriptor, .events = POLLIN}, 1, milliseconds) > 0;
}

bool text_is_ready(const text_file *file) {
    return file->is_regular || has_input(file, 0);
}

void text_read(text_file *file) {
    slice kept = text_rest(file);
    if (file->at / READ_BYTES > 16) { /* a large record has passed: give its memory back */
        buffer rest = {0};
        buffer_add(&rest, kept.start, slice_length(kept));
        buffer_free(&file->text);
        file->text = rest;
    } else if (file->at > 0) {
        memmove(file->text.bytes, kept.start, slice_length(kept));
        file->text.length = slice_length(kept);
    }
    file->at = 0;

    buffer *into = file->is_utf8 ? &file->text : &file->raw;
    ssize_t count = read(file->descriptor, buffer_reserve(into, READ_BYTES), READ_BYTES);
    if (count >= 0) {
        into->length += (size_t)count;
        file->done += (size_t)count;
        file->has_ended = count == 0;
    } else if (errno == EAGAIN) {
        has_input(file, -1);
    } else if (errno != EINTR) {
        fail(file, strerror(errno));
    }
    decode(file);
}

outcome text_abandon(text_file *file) {
    file->at = file->text.length;
    file->has_ended = true;
    file->fault.cause[0] = '\0';
    return FOUND;
}

const char *text_find(const text_file *file, const char *at, const char *marks) {
    for (at += strcspn(at, marks); *at == '\0' && at < text_rest(file).end;)
        at += 1 + strcspn(at + 1, marks);
    return at;
}

outcome text_pass(text_file *file, const char *to) {
    const char *at = text_rest(file).start;
    if (at == to)
        return MOVED_ON;
    file->line += count_line_ends((slice){at + (file->after_cr && *at == '\n'), to});
    text_advance(file, to);
    file->after_cr = to[-1] == '\r';
    return MOVED_ON;
}

bool text_skip(text_file *file, bool blanks) {
    const char *at = text_rest(file).start;
    for (;; at++) {
        if (at[0] == BOM[0] && at[1] == BOM[1] && at[2] == BOM[2])
            at += 2;
        else if (is_line_end(*at))
            file->line += *at == '\r' || !file->after_cr;
        else if (*at != DOS_END_OF_FILE && !(blanks && is_blank(*at)))
            break;
        file->after_cr = *at == '\r';
    }
    file->at = (size_t)(at - file->text.bytes);
    return text_sees(file, *at == BOM[0] ? at + 1 + (at[1] == BOM[1]) : at);
}

outcome text_refuse(text_file *file, record *next, record_kind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problem_vset(&file->refusal, format, arguments);
    va_end(arguments);
    *next = (record){.kind = kind, .text = slice_of(file->refusal.cause), .where = {file->name, file->line}};
    return FOUND;
}
