#include "base/output_guard.h"

#include <sys/stat.h>

#include "base/fatal.h"
#include "base/text.h"

static const char *guarded_path;
static struct stat guarded;

/* A terminal or /dev/null may well be both read and written. */
void output_guard_set(const char *path) {
    guarded_path = stat(path, &guarded) == 0 && S_ISREG(guarded.st_mode) ? path : NULL;
}

void output_guard_check(int descriptor) {
    struct stat input;
    if (guarded_path && fstat(descriptor, &input) == 0 && input.st_dev == guarded.st_dev &&
        input.st_ino == guarded.st_ino)
        fatal("--svg: %s is an input too, and the picture would replace it; give the picture another name",
              excerpt_of(slice_of(guarded_path)).text);
}
