#include "svg/replace_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/console.h"

/* Keeps the errno of the first failure. */
static bool close_after(int descriptor, bool written) {
    int cause = errno;
    bool closed = close(descriptor) == 0;
    if (!written)
        errno = cause;
    return written && closed;
}

static bool is_standard_output(const struct stat *file) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
           output.st_ino == file->st_ino;
}

static mode_t mode_of_new_file(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool write_and_rename(const char *path, mode_t mode, const buffer *contents) {
    const char *slash = strrchr(path, '/');
    buffer name = {0};
    buffer_add(&name, path, slash ? (size_t)(slash + 1 - path) : 0);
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

bool replace_file(const char *path, const buffer *contents) {
    struct stat old;
    if (stat(path, &old) != 0)
        return write_and_rename(path, mode_of_new_file(), contents);
    if (is_standard_output(&old))
        return write_fully(STDOUT_FILENO, contents->bytes, contents->length);
    if (!S_ISREG(old.st_mode)) {
        int descriptor = open(path, O_WRONLY);
        return descriptor >= 0 &&
               close_after(descriptor, write_fully(descriptor, contents->bytes, contents->length));
    }
    char *target = access(path, W_OK) == 0 ? realpath(path, NULL) : NULL;
    bool saved = target && write_and_rename(target, old.st_mode & 0777, contents);
    int cause = errno;
    free(target);
    errno = cause;
    return saved;
}
