/* Saves a file whole or not at all. */
#ifndef CLI_PICTURE_REPLACE_FILE_H
#define CLI_PICTURE_REPLACE_FILE_H

#include <stdbool.h>

#include "base/buffer.h"

/* Follows a link and keeps the permissions. A pipe, a device or a file that we hold open is written to
 * directly. Sets errno on failure. */
bool replace_file(const char *path, const buffer *contents);

#endif
