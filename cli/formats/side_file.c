#include "formats/side_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/tiled/tiled.h"

static const cJSON *parse(reading *in, const record *from) {
    if (from->kind == RECORD_XML) {
        const xml_element *root = xml_parse(from->text, in->memory, &in->why);
        return root ? tiled_from_xml(in, root) : NULL;
    }
    const cJSON *root = record_tree(from, in->memory, &in->why);
    return cJSON_IsObject(root) ? root : NULL;
}

/* A parser's message may quote the text, and the file may be any that the user can read. */
static void read_first_record(reading in, side_file *file, buffer *fault) {
    record_reader *reader =
        records_open(file->path, (record_request){.options = &in.options, .is_side_file = true});
    record first = {.where.line = 1};
    in.why.lines_down = 0;
    if (records_next(reader, &first))
        file->root = parse(&in, &first);
    file->first_line = first.where.line;
    records_close(reader);
#ifndef HAVE_EXPAT
    if (first.kind == RECORD_XML) {
        buffer_printf(fault, "cannot be read: %s", in.why.cause);
        return;
    }
#endif
    buffer_printf(fault, "cannot be read: line %zu is not valid XML, nor a JSON object",
                  first.where.line + in.why.lines_down);
}

/* A level may name anything, and a pipe or a device would never end. */
static void load(reading *in, side_file *file, bool may_open) {
    buffer fault = {0};
    struct stat status;
    if (!may_open)
        buffer_add_text(&fault, "was not opened");
    else if (stat(file->path, &status) != 0 || access(file->path, R_OK) != 0)
        buffer_printf(&fault, "cannot be read: %s", strerror(errno));
    else if (!S_ISREG(status.st_mode))
        buffer_add_text(&fault, "is not a regular file");
    else
        read_first_record(*in, file, &fault);
    file->fault = arena_text(in->memory, buffer_text(&fault), fault.length);
    buffer_free(&fault);
}

void side_file_write_path(buffer *path, const char *from, const char *name) {
    const char *slash = from ? strrchr(from, '/') : NULL;
    if (slash && name[0] != '/')
        buffer_add(path, from, (size_t)(slash + 1 - from));
    else if (strcmp(name, "-") == 0) /* a file, not standard input */
        buffer_add_text(path, "./");
    buffer_add_text(path, name);
}

side_file *side_file_named(reading *in, side_file *main_file, const side_file *from, const char *name) {
    buffer path = {0};
    side_file_write_path(&path, from->path, name);
    side_file *file = main_file->next;
    while (file && strcmp(file->path, buffer_text(&path)) != 0)
        file = file->next;
    if (!file) {
        file = arena_take(in->memory, 1, sizeof *file);
        *file = (side_file){.next = main_file->next,
                            .path = arena_text(in->memory, buffer_text(&path), path.length)};
        main_file->next = file;
        load(in, file, main_file->path != NULL);
    }
    buffer_free(&path);
    return file;
}
