/* Decodes base64, and decompresses zlib, gzip and zstd into room of a known size. */
#ifndef CLI_RECORDS_UNPACK_H
#define CLI_RECORDS_UNPACK_H

#include "base/messages.h"
#include "base/text.h"

typedef enum compression {
    COMPRESSION_NONE,
    COMPRESSION_DEFLATE, /* with zlib's header or gzip's */
    COMPRESSION_ZSTD,
} compression;

/* Adds the bytes to `out`. Blanks may stand anywhere, and the padding may be left off. */
bool unpack_base64(slice text, buffer *out, problem *why);

/* Writes at most `room` bytes. *length is their number, or more than `room` if they do not fit, so data that
 * unpacks without end costs nothing. Without the library, the reason names it. */
bool unpack(compression method, slice packed, unsigned char *out, size_t room, size_t *length, problem *why);

#endif
