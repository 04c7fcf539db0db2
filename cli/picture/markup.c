#include "picture/markup.h"

#include <math.h>

#include "base/text.h"
#include "output/number.h"

static const char *replacement_for(const char *character, size_t length) {
    static const char unknown[] = "\xEF\xBF\xBD";
    bool is_noncharacter =
        length == 3 && memcmp(character, unknown, 2) == 0 && (unsigned char)character[2] > 0xBD;
    if (length == 0 || is_noncharacter || (unsigned char)*character < ' ')
        return unknown;
    switch (*character) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    default:
        return NULL;
    }
}

void markup_text(buffer *out, const char *text) {
    for (slice rest = slice_of(text); rest.start < rest.end;) {
        size_t length = utf8_length(rest);
        const char *replacement = replacement_for(rest.start, length);
        if (replacement)
            buffer_add_text(out, replacement);
        else
            buffer_add(out, rest.start, length);
        rest.start += length ? length : 1;
    }
}

double markup_text_width(const char *text) {
    double width = 0;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= 0xE0 ||
            strchr("@MWmw%", byte)) /* a character of three bytes or more is often full width */
            width += 11;
        else if (strchr(" .,:;'|!()/-fijlrtI", byte))
            width += 4;
        else if (byte < 0x80 || byte >= 0xC0)
            width += 7;
    }
    return width;
}

void markup_number(buffer *out, double pixels) {
    number_write(out, fmax(-1e15, fmin(pixels, 1e15)), 2);
}

void markup_attribute(buffer *out, const char *name, double pixels) {
    buffer_printf(out, " %s=\"", name);
    markup_number(out, pixels);
    buffer_add_char(out, '"');
}

/* The halo is an element of its own, since not every renderer can paint a stroke under a fill. */
void markup_label(buffer *out, collide_vec pixel, const char *text) {
    static const char *const openings[] = {"<text class=\"halo\"", "<text"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        buffer_add_text(out, openings[i]);
        markup_attribute(out, "x", pixel.x);
        markup_attribute(out, "y", pixel.y);
        buffer_add_char(out, '>');
        markup_text(out, text);
        buffer_add_text(out, "</text>");
    }
    buffer_add_char(out, '\n');
}

void markup_step(buffer *out, char command, collide_vec pixel) {
    buffer_add_char(out, command);
    markup_number(out, pixel.x);
    buffer_add_char(out, ',');
    markup_number(out, pixel.y);
}
