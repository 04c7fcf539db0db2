#include "formats/side_file.h"

#include <errno.h>
#include <sys/stat.h>

#include "formats/tiled_xml.h"

static const cJSON *parse(reading *in, const record *from) {
    if (from->kind == RECORD_XML) {
        const xml_element *root = xml_parse(from->text, in->memory, &in->why);
        return root ? tiled_from_xml(in, root) : NULL;
    }
    if (from->kind == RECORD_JSON) {
        const cJSON *root = json_parse(from, in->memory, &in->why);
        return root && (cJSON_IsObject(root) || json_expected(root, "an object", &in->why)) ? root : NULL;
    }
    if (from->kind == RECORD_TEXT)
        problem_set(&in->why, "it is neither JSON nor XML");
    else
        record_refuse(from, &in->why);
    return NULL;
}

static void read_first_record(reading in, side_file *file, buffer *fault) {
    record_reader *reader =
        records_open(file->path, (record_request){.options = &in.options, .is_side_file = true});
    record first;
    in.where = NOWHERE;
    if (records_next(reader, &first)) {
        in.where = (place){file->path, first.where.line};
        file->first_line = first.where.line;
        file->root = parse(&in, &first);
    } else {
        problem_set(&in.why, "it is empty");
    }
    records_close(reader);
    if (file->root)
        return;
    buffer_add_text(fault, "cannot be read: ");
    if (in.where.line > 0)
        buffer_printf(fault, "line %zu: ", in.where.line + in.why.lines_down);
    problem_write(fault, &in.why);
}

/* A level may name anything, and a pipe or a device would never end. */
static void load(reading *in, side_file *file, bool may_open) {
    buffer fault = {0};
    struct stat status;
    if (!may_open)
        buffer_add_text(&fault, "was not opened");
    else if (stat(file->path, &status) != 0)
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
