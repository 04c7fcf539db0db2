/* Saves a file whole or not at all. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/task.h"

enum {
    MAX_LINKS = 40,
    HEAD_BYTES = 4096,
};

/* The descriptor of ours that is open for writing on this file, or -1. That is what /dev/stderr and /dev/fd/3
 * name, and a new file in its place would lose what was written there and all that follows. */
static int descriptor_of(const struct stat *file) {
    DIR *all = opendir("/dev/fd");
    int found = -1;
    for (const struct dirent *listed; all && found < 0 && (listed = readdir(all));) {
        int descriptor = is_digit(listed->d_name[0]) ? (int)strtol(listed->d_name, NULL, 10) : -1;
        struct stat open_file;
        if (descriptor >= 0 && fstat(descriptor, &open_file) == 0 && open_file.st_dev == file->st_dev &&
            open_file.st_ino == file->st_ino && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            found = descriptor;
    }
    if (all)
        closedir(all);
    return found;
}

const char *path_beside(arena *memory, const char *from, const char *name) {
    const char *slash = name[0] == '/' ? NULL : strrchr(from, '/');
    if (slash)
        return arena_printf(memory, "%.*s%s", (int)(slash + 1 - from), from, name);
    return strcmp(name, "-") == 0 ? "./-" : name; /* a file, not standard input */
}

/* Each of these returns 0 or the number of the error. */
static int write_and_close(int descriptor, slice contents, bool syncs) {
    int error = descriptor >= 0 && write_fully(descriptor, contents.start, slice_length(contents)) &&
                        (!syncs || fsync(descriptor) == 0)
                    ? 0
                    : errno;
    return descriptor >= 0 && close(descriptor) != 0 && !error ? errno : error;
}

/* Follows links to the name at their end, which realpath cannot do if there is no such file yet. */
static int write_and_rename(arena *memory, const char *path, mode_t mode, slice contents) {
    char link[PATH_MAX];
    for (ssize_t length, hops = 0; (length = readlink(path, link, sizeof link)) > 0; hops++) {
        if (hops == MAX_LINKS)
            return ELOOP;
        path = path_beside(memory, path, arena_text(memory, slice_of_bytes(link, (size_t)length)));
    }
    char *name = arena_text(memory, slice_of(path_beside(memory, path, ".collide-XXXXXX")));
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return errno;
    (void)fchmod(descriptor, mode); /* some file systems have no permissions */
    int error = write_and_close(descriptor, contents, true);
    if (error || (error = rename(name, path) == 0 ? 0 : errno))
        unlink(name);
    return error;
}

slice replaced_head(arena *memory, const char *path) {
    struct stat old;
    char *head = arena_take(memory, HEAD_BYTES, 1);
    int descriptor =
        stat(path, &old) == 0 && S_ISREG(old.st_mode) && descriptor_of(&old) < 0 ? open(path, O_RDONLY) : -1;
    ssize_t count = descriptor >= 0 ? read(descriptor, head, HEAD_BYTES) : 0;
    if (descriptor >= 0)
        close(descriptor);
    return slice_of_bytes(head, count > 0 ? (size_t)count : 0);
}

int replace_file(arena *memory, const char *path, slice contents) {
    struct stat old;
    mode_t mask = umask(0);
    umask(mask);
    if (stat(path, &old) != 0)
        return write_and_rename(memory, path, 0666 & ~mask, contents);
    int descriptor = descriptor_of(&old);
    if (descriptor >= 0 || !S_ISREG(old.st_mode))
        return write_and_close(descriptor >= 0 ? dup(descriptor) : open(path, O_WRONLY), contents, false);
    return access(path, W_OK) != 0 ? errno : write_and_rename(memory, path, old.st_mode & 0777, contents);
}
