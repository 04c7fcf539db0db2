#include "records/unpack.h"

#include <stdint.h>

#ifdef HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

/* RFC 4648, table 1; negative for any other character. */
static int base64_digit(char c) {
    if (is_letter(c))
        return c >= 'a' ? c - 'a' + 26 : c - 'A';
    if (is_digit(c))
        return c - '0' + 52;
    if (c == '+')
        return 62;
    return c == '/' ? 63 : -1;
}

bool unpack_base64(slice text, buffer *out, problem *why) {
    uint32_t bits = 0;
    unsigned held = 0;
    bool is_padded = false;
    for (const char *at = text.start; at < text.end; at++) {
        is_padded |= *at == '=';
        if (*at == '=' || is_blank(*at))
            continue;
        int digit = base64_digit(*at);
        if (digit < 0 || is_padded)
            return problem_set(why, "is not base64 from \"%s\" on",
                               excerpt_of(slice_trim((slice){at, text.end})).text);
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            buffer_add_char(out, (char)(bits >> held & 0xFF));
        }
    }
    return held < 6 || problem_set(why, "the base64 is cut off");
}

#ifdef HAVE_ZLIB
static bool unpack_deflate(slice packed, unsigned char *out, size_t room, size_t *length, problem *why) {
    enum {
        EITHER_HEADER = MAX_WBITS + 32
    };
    z_stream stream = {.next_in = (const Bytef *)packed.start, .avail_in = (uInt)slice_length(packed)};
    stream.next_out = out;
    stream.avail_out = (uInt)room;
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK)
        out_of_memory();
    int status = inflate(&stream, Z_FINISH);
    *length = room - stream.avail_out;
    if (status == Z_BUF_ERROR && stream.avail_out == 0) { /* full or cut off: one more byte tells which */
        unsigned char spare;
        stream.next_out = &spare;
        stream.avail_out = 1;
        status = inflate(&stream, Z_FINISH);
        *length += 1 - stream.avail_out;
    }
    bool is_read = *length > room || (status == Z_STREAM_END && stream.avail_in == 0);
    if (!is_read && status == Z_STREAM_END)
        problem_set(why, "more follows the end of the compressed data");
    else if (!is_read)
        problem_set(why, "the compressed data is damaged: %s", stream.msg ? stream.msg : "it is cut off");
    inflateEnd(&stream);
    return is_read;
}
#endif

#ifdef HAVE_ZSTD
static bool unpack_zstd(slice packed, unsigned char *out, size_t room, size_t *length, problem *why) {
    *length = ZSTD_decompress(out, room, packed.start, slice_length(packed));
    if (ZSTD_getErrorCode(*length) == ZSTD_error_dstSize_tooSmall)
        *length = room + 1;
    return !ZSTD_isError(*length) ||
           problem_set(why, "the compressed data is damaged: %s", ZSTD_getErrorName(*length));
}
#endif

bool unpack(compression method, slice packed, unsigned char *out, size_t room, size_t *length, problem *why) {
#ifdef HAVE_ZLIB
    if (method == COMPRESSION_DEFLATE)
        return unpack_deflate(packed, out, room, length, why);
#endif
#ifdef HAVE_ZSTD
    if (method == COMPRESSION_ZSTD)
        return unpack_zstd(packed, out, room, length, why);
#endif
    if (method != COMPRESSION_NONE)
        return problem_set(why, "this data needs the %s library, and this collide was built without it",
                           method == COMPRESSION_ZSTD ? "zstd" : "zlib");
    *length = slice_length(packed);
    memcpy(out, packed.start, *length < room ? *length : room);
    return true;
}
