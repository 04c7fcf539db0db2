#include "picture/replace_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/console.h"
#include "base/text.h"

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

bool replace_file(const char *path, const buffer *contents) {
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
