#include "records/file_marks.h"

#include "base/fatal.h"
#include "records/table_search.h"

enum {
    LINE_LOOKAHEAD = 4096
};

#define MARK(bytes) bytes, sizeof(bytes) - 1
#define UNREAD(what) "this seems to be " what ", which is not read"

/* The first that fits counts. A `*` stands for any byte. */
static const struct {
    const char *bytes;
    size_t length;
    const char *cause;
} marks[] = {
    {MARK("\x1F\x8B"), "is compressed with gzip; pipe it through zcat"},
    {MARK("\x28\xB5\x2F\xFD"), "is compressed with zstd; pipe it through zstdcat"},
    {MARK("\3757zXZ"), "is compressed with xz; pipe it through xzcat"},
    {MARK("BZh*1AY&SY"), "is compressed with bzip2; pipe it through bzcat"},
    {MARK("\xFF\xFE\0\0"), "is UTF-32; save it as UTF-8"},
    {MARK("\0\0\xFE\xFF"), "is UTF-32; save it as UTF-8"},
    {MARK("PK\3\4"), UNREAD("a zip archive or a spreadsheet") "; unpack it, or save it as CSV"},
    {MARK("\xD0\xCF\x11\xE0"), UNREAD("an Excel workbook") "; save it as CSV"},
    {MARK("7z\xBC\xAF"), UNREAD("a 7-Zip archive")},
    {MARK("Rar!\x1A"), UNREAD("a RAR archive")},
    {MARK("\0\0\x27\x0A"), UNREAD("a shapefile") TO_GEOJSON},
    {MARK("SQLite format 3\0"), UNREAD("a GeoPackage or another SQLite database") TO_GEOJSON},
    {MARK("fgb\3"), UNREAD("FlatGeobuf") TO_GEOJSON},
    {MARK("PAR1\x15"), UNREAD("Parquet") "; export it as CSV"},
    {MARK("ARROW1\0"), UNREAD("an Arrow file") "; export it as CSV"},
    {MARK("\x93NUMPY"), UNREAD("a NumPy array") "; export it as CSV"},
    {MARK("\x89PNG"), UNREAD("a PNG image")},
    {MARK("\xFF\xD8\xFF"), UNREAD("a JPEG image")},
    {MARK("GIF87a"), UNREAD("a GIF image")},
    {MARK("GIF89a"), UNREAD("a GIF image")},
    {MARK("RIFF****WEBP"), UNREAD("a WebP image")},
    {MARK("BM****\0\0\0\0"), UNREAD("a BMP image")},
    {MARK("II*\0"), UNREAD("a TIFF image")},
    {MARK("MM\0*"), UNREAD("a TIFF image")},
    {MARK("%PDF-"), UNREAD("a PDF document") "; export it as SVG"},
    {MARK("  0\nSECTION"), UNREAD("a DXF drawing") "; export it as SVG"},
    {MARK("  0\r\nSECTION"), UNREAD("a DXF drawing") "; export it as SVG"},
    {MARK("[gd_scene"), UNREAD("a Godot scene")},
    {MARK("[gd_resource"), UNREAD("a Godot resource")},
    {MARK("%YAML 1."), UNREAD("a Unity scene or other YAML")},
    {MARK("return {"), UNREAD("Lua") "; from Tiled, give the map itself"},
    {MARK("\177ELF"), UNREAD("a program")},
    {MARK("\0\0"), UNREAD("a binary file")},
};

/* A mark may also be the start of an id, such as GIF89a. A shape then follows on the same line. */
static bool starts_with_record(slice head, bool *may_change) {
    slice line = {head.start, head.start};
    while (line.end < head.end && slice_length(line) < LINE_LOOKAHEAD && *line.end != '\n' &&
           *line.end != '\r')
        line.end++;
    *may_change = line.end == head.end;
    const char *shape = line_first_shape(line);
    return shape && utf8_is_valid((slice){line.start, shape}) &&
           !memchr(line.start, '\0', (size_t)(shape - line.start));
}

const char *unread_file_cause(slice head, bool *may_change) {
    *may_change = false;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t same = 0;
        while (same < marks[i].length && same < slice_length(head) &&
               (marks[i].bytes[same] == '*' || marks[i].bytes[same] == head.start[same]))
            same++;
        if (same == marks[i].length)
            return starts_with_record(head, may_change) ? NULL : marks[i].cause;
        *may_change |= same == slice_length(head);
    }
    return NULL;
}
