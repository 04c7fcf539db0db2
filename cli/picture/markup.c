#include "picture/markup.h"

#include <math.h>

#include "base/text.h"
#include "output/number.h"

/* As in messages, a control character or a stray byte is spelt out. */
void markup_text(buffer *out, const char *text) {
    for (slice rest = slice_of(text); rest.start < rest.end;) {
        char shown[sizeof "\\xFF"] = "";
        size_t length = show_character(&rest, shown);
        const char *entity = *shown == '&'   ? "&amp;"
                             : *shown == '<' ? "&lt;"
                             : *shown == '>' ? "&gt;"
                             : *shown == '"' ? "&quot;"
                                             : NULL;
        bool is_noncharacter =
            length == 3 && memcmp(shown, "\xEF\xBF", 2) == 0 && (unsigned char)shown[2] > 0xBD;
        shown[length] = '\0';
        buffer_add_text(out, entity ? entity : is_noncharacter ? "\xEF\xBF\xBD" : shown);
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

static void markup_number(buffer *out, double pixels) {
    number_write(out, fmax(-1e15, fmin(pixels, 1e15)), PIXEL_DECIMALS);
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
