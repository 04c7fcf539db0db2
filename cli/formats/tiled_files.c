#include "formats/tiled_files.h"

#include <errno.h>
#include <sys/stat.h>

static bool has_xml_name(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (names_equal(dot, ".tsx") || names_equal(dot, ".tx") || names_equal(dot, ".xml"));
}

static const cJSON *parse_first_record(arena *memory, const char *path, buffer *fault) {
    record_reader *reader = records_open(path);
    record first;
    problem why = {0};
    const cJSON *root = NULL;
    if (!records_next(reader, &first))
        problem_set(&why, "it is empty");
    else if (first.kind == RECORD_JSON)
        root = json_parse(&first, memory, &why);
    else if (first.kind == RECORD_TEXT)
        problem_set(&why, "it is not JSON; save it as JSON");
    else
        record_refuse(&first, &why);
    if (root && !cJSON_IsObject(root)) {
        json_expected(root, "an object", &why);
        root = NULL;
    }
    records_close(reader);
    buffer_add_text(fault, "cannot be read: ");
    problem_write(fault, &why);
    return root;
}

/* A map may name anything, and a pipe or a device would never end. */
static void load(arena *memory, tiled_file *file, bool may_open) {
    buffer fault = {0};
    struct stat status;
    if (has_xml_name(file->path))
        buffer_add_text(&fault, "is XML; save it as JSON");
    else if (!may_open)
        buffer_add_text(&fault, "was not opened");
    else if (stat(file->path, &status) != 0)
        buffer_printf(&fault, "cannot be read: %s; it must be there, saved as JSON", strerror(errno));
    else if (!S_ISREG(status.st_mode))
        buffer_add_text(&fault, "is not a regular file");
    else
        file->root = parse_first_record(memory, file->path, &fault);
    file->fault = arena_text(memory, buffer_text(&fault), fault.length);
    buffer_free(&fault);
}

static void write_path(buffer *path, const char *from, const char *name) {
    const char *slash = from ? strrchr(from, '/') : NULL;
    if (slash && name[0] != '/')
        buffer_add(path, from, (size_t)(slash + 1 - from));
    else if (strcmp(name, "-") == 0) /* a file, not standard input */
        buffer_add_text(path, "./");
    buffer_add_text(path, name);
}

tiled_file *tiled_file_named(arena *memory, tiled_file *known, const tiled_file *from, const char *name) {
    buffer path = {0};
    write_path(&path, from->path, name);
    tiled_file *file = known->next;
    while (file && strcmp(file->path, buffer_text(&path)) != 0)
        file = file->next;
    if (!file) {
        file = arena_take(memory, 1, sizeof *file);
        *file =
            (tiled_file){.next = known->next, .path = arena_text(memory, buffer_text(&path), path.length)};
        known->next = file;
        load(memory, file, known->path != NULL);
    }
    buffer_free(&path);
    return file;
}
