/* The text of a file as UTF-8, read a part at a time. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "records/reader.h"

#define BOM "\xEF\xBB\xBF"

enum {
    READ_BYTES = 64 << 10,
    MAX_DECLARATION = 256,
    DOS_END_OF_FILE = '\x1A',
};

/* A byte that no record may hold keeps an unfinished one from passing for whole. */
static void fail(reader *file, const char *cause) {
    file->fault = cause;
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

static void choose_decoder(reader *file) {
    const char *named = file->in->given->encoding;
    slice name;
    buffer_text(&file->raw);
    if (!find_encoding(buffer_slice(&file->raw), slice_of(named ? named : "UTF-8"), &name) &&
        !file->has_ended)
        return;
    file->is_utf8 = slice_is_name(name, "UTF-8");
    file->has_decoder = !file->is_utf8 && (intptr_t)(file->decoder = iconv_open("UTF-8", SHOWN(name))) != -1;
    if (file->is_utf8) /* from here on, reads go straight to the text */
        buffer_add(&file->text, buffer_slice(&file->raw));
    else if (!file->has_decoder)
        fail(file, arena_printf(file->in->memory, "unknown encoding \"%s\"; `iconv -l` lists the names",
                                SHOWN(name)));
}

static void convert(reader *file) {
    char *from = file->raw.bytes;
    int error = E2BIG;
    while (error == E2BIG) {
        size_t room = 2 * file->raw.length + 16;
        char *to = buffer_reserve(&file->text, room);
        error = iconv(file->decoder, &from, &file->raw.length, &to, &room) == (size_t)-1 ? errno : 0;
        file->text.length = (size_t)(to - file->text.bytes);
    }
    memmove(file->raw.bytes, from, file->raw.length);
    if (error == EILSEQ || (error && file->has_ended))
        fail(file, "the rest is not text in the file's encoding, and is not read; --encoding names another");
}

/* A file may name anything, and even to open a pipe or a device may take for ever. Files are told by device
 * and inode, so the picture cannot replace an input under any name. */
void text_open(reader *file, const char *path) {
    const char *picture = file->in->given->svg;
    struct stat about, drawn;
    file->descriptor = -1;
    if (file->what.is_side_file && stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        fail(file, "is not a regular file");
    else if ((file->descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY)) < 0)
        fail(file, strerror(errno));
    file->is_regular = !file->fault && fstat(file->descriptor, &about) == 0 && S_ISREG(about.st_mode);
    file->size = file->is_regular ? (size_t)about.st_size : 0;
    if (file->is_regular && picture && stat(picture, &drawn) == 0 && about.st_dev == drawn.st_dev &&
        about.st_ino == drawn.st_ino)
        fatal("--svg: %s is an input too, and the picture would replace it; give the picture another name",
              SHOWN(picture));
    memset(buffer_reserve(&file->text, LANE_COUNT), 0, LANE_COUNT);
}

void text_close(reader *file) {
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->has_decoder)
        iconv_close(file->decoder);
    buffer_free(&file->text);
    buffer_free(&file->raw);
}

static void read_once(reader *file) {
    struct pollfd input = {.fd = file->descriptor, .events = POLLIN};
    if (!file->is_regular && poll(&input, 1, 0) <= 0) {
        stream_before_wait(file->stream);
        poll(&input, 1, -1);
    }
    buffer *into = file->is_utf8 ? &file->text : &file->raw;
    ssize_t count = read(file->descriptor, buffer_reserve(into, READ_BYTES), READ_BYTES);
    if (count >= 0) {
        into->length += (size_t)count;
        file->done += (size_t)count;
        file->has_ended = count == 0;
    } else if (errno != EAGAIN && errno != EINTR) {
        fail(file, strerror(errno));
    }
    if (!file->is_utf8 && !file->has_decoder && !file->fault)
        choose_decoder(file);
    if (file->has_decoder)
        convert(file);
}

bool text_read_to(reader *file, size_t offset) {
    if (file->at > 0 && !file->has_ended) { /* a new buffer gives back the memory of a large record */
        buffer rest = {0};
        buffer_reserve(&rest, text_length(file) + READ_BYTES + LANE_COUNT);
        buffer_add(&rest, text_part(file, 0, text_length(file)));
        buffer_free(&file->text);
        file->text = rest;
        file->at = 0;
    }
    while (offset >= text_length(file) && !file->has_ended)
        read_once(file);
    memset(buffer_reserve(&file->text, LANE_COUNT), 0, LANE_COUNT);
    file->has_met_end |= offset >= text_length(file);
    return offset < text_length(file);
}

size_t text_find(reader *file, size_t from, const char *marks) {
    while (from <= MAX_RECORD_BYTES && text_has(file, from)) {
        from += strcspn(file->text.bytes + file->at + from, marks);
        if (file->text.bytes[file->at + from])
            break;
        from += from < text_length(file);
    }
    return from;
}

size_t text_after_blanks(reader *file, size_t from) {
    while (from <= MAX_RECORD_BYTES && is_blank(text_at(file, from)))
        from++;
    return from;
}

void text_pass(reader *file, size_t count) {
    if (count == 0)
        return;
    file->where.line += count_line_ends(text_part(file, file->after_cr && text_at(file, 0) == '\n', count));
    file->after_cr = text_at(file, count - 1) == '\r';
    file->at += count;
}

bool text_skip(reader *file, bool blanks) {
    for (; text_has(file, 0); file->at++) {
        char next = file->text.bytes[file->at];
        if (next == BOM[0] && text_at(file, 1) == BOM[1] && text_at(file, 2) == BOM[2])
            file->at += 2;
        else if (is_line_end(next))
            file->where.line += next == '\r' || !file->after_cr;
        else if (next != DOS_END_OF_FILE && !(blanks && is_blank(next)))
            return true;
        file->after_cr = next == '\r';
    }
    return false;
}

void text_skip_to(reader *file, const char *marks) {
    for (char next; text_has(file, 0) && (!(next = text_at(file, 0)) || !strchr(marks, next));)
        text_pass(file, 1 + strcspn(text_part(file, 1, 1).start, marks));
}

slice text_of_side_file(task *in, const char *path, size_t *first_line) {
    reader file = {in, .what.is_side_file = true, .where.line = 1};
    text_open(&file, path);
    text_skip(&file, true);
    const char *fault = text_has(&file, MAX_RECORD_BYTES) ? "it " TOO_LARGE : file.fault;
    slice text = text_part(&file, 0, fault ? 0 : text_length(&file));
    text = slice_of_bytes(arena_text(in->memory, text), slice_length(text));
    *first_line = file.where.line;
    text_close(&file);
    if (fault)
        refuse(in, NULL, "%s%s", file.descriptor < 0 && fault[0] == 'i' ? "" : "cannot be read: ", fault);
    return text;
}

void text_check(task *in, const cJSON *at, slice text) {
    slice rest = text; /* most text is ASCII without NULs */
    while (slice_length(rest) >= LANE_COUNT &&
           !((swar_load(rest.start) | (swar_load(rest.start) - IN_EACH_LANE(1))) & IN_EACH_LANE(0x80)))
        rest.start += LANE_COUNT;
    while (rest.start < rest.end && (signed char)*rest.start > 0)
        rest.start++;
    if (rest.start < rest.end && !utf8_is_valid(rest))
        refuse(in, at, "invalid UTF-8 in \"%s\"" NAME_THE_ENCODING, SHOWN(text));
    if (rest.start < rest.end && memchr(rest.start, '\0', slice_length(rest)))
        refuse(in, at, "a NUL byte is not allowed in \"%s\"", SHOWN(text));
}
