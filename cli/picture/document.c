/* Lays out the panels of a picture over its legend, and saves the file whole or not at all. A panel is its
 * shapes, the answers, arrows and labels. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/console.h"
#include "base/text.h"
#include "picture/drawing.h"
#include "picture/picture.h"

enum {
    MAX_LINKS = 40
};

/* Keeps the errno of the first failure. */
static bool close_after(int descriptor, bool written) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* With its last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool write_and_rename(const char *path, mode_t mode, const buffer *contents) {
    buffer name = {0};
    buffer_add(&name, path, folder_length(path));
    buffer_add(&name, ".collide-XXXXXX", sizeof ".collide-XXXXXX");
    int descriptor = mkstemp(name.bytes);
    bool saved = descriptor >= 0;
    if (saved) {
        (void)fchmod(descriptor, mode); /* some file systems have no permissions */
        saved = write_fully(descriptor, contents->bytes, contents->length) && fsync(descriptor) == 0;
        saved = close_after(descriptor, saved) && rename(name.bytes, path) == 0;
    }
    int cause = errno;
    if (!saved && descriptor >= 0)
        unlink(name.bytes);
    buffer_free(&name);
    errno = cause;
    return saved;
}

/* The descriptor of ours that is open for writing on this file, or -1. That is what /dev/stderr and /dev/fd/3
 * name, and a new file in its place would lose what was written there and all that follows. */
static int descriptor_of(const struct stat *file) {
    DIR *all = opendir("/dev/fd");
    int found = -1;
    for (const struct dirent *entry; all && found < 0 && (entry = readdir(all));) {
        int descriptor = is_digit(entry->d_name[0]) ? (int)strtol(entry->d_name, NULL, 10) : -1;
        struct stat open_file;
        if (descriptor >= 0 && fstat(descriptor, &open_file) == 0 && open_file.st_dev == file->st_dev &&
            open_file.st_ino == file->st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            found = descriptor;
    }
    if (all)
        closedir(all);
    return found;
}

/* Follows links to the name at their end, which realpath cannot do if there is no such file yet. */
static bool follow_links(const char *path, buffer *target) {
    char link[PATH_MAX];
    buffer_add_text(target, path);
    for (int hops = 0; hops < MAX_LINKS; hops++) {
        ssize_t length = readlink(buffer_text(target), link, sizeof link);
        if (length <= 0)
            return true;
        target->length = link[0] == '/' ? 0 : folder_length(target->bytes);
        buffer_add(target, link, (size_t)length);
    }
    errno = ELOOP;
    return false;
}

/* Follows a link and keeps the permissions. A pipe, a device or a file that we hold open is written to
 * directly. Sets errno on failure. */
static bool replace_file(const char *path, const buffer *contents) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    int descriptor = exists ? descriptor_of(&old) : -1;
    if (descriptor >= 0)
        return write_fully(descriptor, contents->bytes, contents->length);
    if (exists && !S_ISREG(old.st_mode)) {
        descriptor = open(path, O_WRONLY);
        return descriptor >= 0 &&
               close_after(descriptor, write_fully(descriptor, contents->bytes, contents->length));
    }
    buffer target = {0};
    bool saved = (!exists || access(path, W_OK) == 0) && follow_links(path, &target) &&
                 write_and_rename(target.bytes, exists ? old.st_mode & 0777 : mode_of_new_file(), contents);
    int cause = errno;
    buffer_free(&target);
    errno = cause;
    return saved;
}

enum {
    CAPTION_RISE = 6,
    MIN_COLUMNS = 3,
};

typedef struct document {
    const canvas *picture;
    buffer body;
    double width, height;
    size_t unmarked; /* answers whose extent the library could not tell */
} document;

/* A trail is straight, so a shape whose centre swings round a pivot gets none. */
static void write_shape(buffer *out, const view *frame, const drawn_shape *shape) {
    element_write(out, frame, shape, 0, shape->is_cut_short ? "ghost" : NULL);
    if (!shape->moves)
        return;
    element_write(out, frame, shape, 1, "ghost");
    collide_vec from = view_pixel(frame, centre_of(bounds_at(shape, 0))),
                half = view_pixel(frame, centre_of(bounds_at(shape, 0.5))),
                to = view_pixel(frame, centre_of(bounds_at(shape, 1)));
    if (hypot(from.x + to.x - 2 * half.x, from.y + to.y - 2 * half.y) < 1)
        element_write_line(out, frame, from, to, (look){"trail", style_layer_class(shape->layer), NULL});
}

/* An answer is in the first panel that has both its shapes. */
static panel panel_of(const canvas *picture, size_t number) {
    panel content = {.picture = picture,
                     .y_up = picture->panels[number].y_up,
                     .is_globe = picture->panels[number].is_globe};
    for (size_t i = 0; i < picture->shape_count; i++) {
        const drawn_shape *shape = &picture->shapes[i];
        if (number - shape->panels.first < shape->panels.count && !collide_shape_is_empty(shape->built)) {
            content.shapes = must_extend(content.shapes, content.shape_count, sizeof(drawn_shape *));
            content.shapes[content.shape_count++] = shape;
        }
    }
    for (size_t i = 0; i < picture->answer_count; i++) {
        size_t a = picture->shapes[picture->answers[i].a].panels.first,
               b = picture->shapes[picture->answers[i].b].panels.first;
        if ((a > b ? a : b) == number) {
            content.answers = must_extend(content.answers, content.answer_count, sizeof *content.answers);
            content.answers[content.answer_count++] = picture->answers[i];
        }
    }
    return content;
}

/* A nested `svg` element cuts off the rays that would run into the legend or the next panel. */
static void write_panel(document *page, size_t number, size_t columns) {
    static const collide_vec sizes[2][2] = {{{960, 960}, {480, 400}}, {{640, 480}, {320, 260}}};
    const canvas *picture = page->picture;
    buffer *out = &page->body;
    bool is_alone = picture->panel_count == 1;
    collide_vec size = sizes[picture->has_pairs][!is_alone];
    panel content = panel_of(picture, number);
    view frame = view_of(&content, size.x, size.y, is_alone && !picture->has_pairs);
    size_t column = number % columns, line = number / columns;
    page->width = (double)columns * frame.width;
    page->height = (double)(line + 1) * frame.height;
    buffer_printf(out, "<svg x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\">\n",
                  (double)column * frame.width, page->height - frame.height, frame.width, frame.height);
    if (!is_alone)
        buffer_add_text(out, "<rect width=\"100%\" height=\"100%\" fill=\"none\" stroke=\"#d1d5db\"/>\n");
    for (int is_floor = 1; is_floor >= 0; is_floor--)
        for (size_t i = 0; i < content.shape_count; i++)
            if ((content.shapes[i]->role == ROLE_FLOOR) == is_floor)
                write_shape(out, &frame, content.shapes[i]);
    room spare = room_new(&frame, &content);
    page->unmarked += marks_write(out, &spare);
    arrows_write(out, &spare);
    labels_write(out, &spare);
    room_free(&spare);

    buffer caption = {0};
    if (picture->has_pairs && !is_alone)
        buffer_printf(&caption, "%zu: ", number + 1);
    buffer_add_text(&caption, picture->panels[number].caption);
    if (caption.length > 0)
        markup_label(out, (collide_vec){frame.width / 2, frame.height - CAPTION_RISE}, buffer_text(&caption));
    buffer_add_text(out, "</svg>\n");
    buffer_free(&caption);
    free(content.shapes);
    free(content.answers);
}

void picture_save(canvas *picture, report *log) {
    document page = {.picture = picture};
    if (picture->panel_count == 0)
        picture_add_panel(picture, NULL, NULL, SPACE_PLANE);
    size_t count = picture->panel_count < MAX_PANELS ? picture->panel_count : MAX_PANELS;
    size_t columns = count < MIN_COLUMNS ? count : MIN_COLUMNS;
    while (columns * columns < count)
        columns++;
    for (size_t i = 0; i < count; i++)
        write_panel(&page, i, columns);
    page.height += style_write_legend(&page.body, picture, page.width, page.height);

    buffer out = {0};
    buffer_printf(&out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                  "viewBox=\"0 0 %.0f %.0f\">\n",
                  page.width, page.height, page.width, page.height);
    style_write(&out, picture);
    buffer_add_text(&out, "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n");
    buffer_add(&out, page.body.bytes, page.body.length);
    buffer_add_text(&out, "</svg>\n");
    buffer_free(&page.body);

    place file = {picture->path, 0};
    if (picture->panel_count > count)
        report_warning(log, file, "shows only the first %zu of %zu %s", count, picture->panel_count,
                       picture->has_pairs ? "pairs" : "panels");
    if (page.unmarked > 0)
        report_warning(log, file, "does not show the extent of %zu of the answers: it could not be found",
                       page.unmarked);
    if (!replace_file(picture->path, &out))
        report_error(log, file, "cannot save the picture: %s", strerror(errno));
    buffer_free(&out);
}
