/* SVG's syntax, the colours, and the legend that explains them. Shapes are calm, so that only answers are
 * loud. */
#include <math.h>

#include "base/text.h"
#include "output/number.h"
#include "picture/drawing.h"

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

enum {
    LEGEND_MARGIN = 16,
    LEGEND_ROW = 20,
    SWATCH = 12,
    SWATCH_GAP = 6,
    ENTRY_GAP = 16,
};

/* No red, amber or magenta, which are for answers. All further layers share the last. */
static const struct {
    const char *name, *colour;
} layer_colours[] = {
    {"l0", "#3b76b8"}, {"l1", "#1f9a7a"}, {"l2", "#8468c9"}, {"l3", "#8c9a2e"}, {"l4", "#22a7cc"},
    {"l5", "#9a7653"}, {"l6", "#2f4b8f"}, {"l7", "#4fae45"}, {"l8", "#2b6670"}, {"l9", "#7d8794"},
};

enum {
    LAST_COLOUR = COUNT_OF(layer_colours) - 1
};

static const char rules[] = "path,circle,rect{stroke-linejoin:round;stroke-linecap:round}\n"
                            "text{font:11px sans-serif;fill:#1f2937;text-anchor:middle}\n"
                            ".legend{text-anchor:start}\n"
                            ".halo{fill:#fff;stroke:#fff;stroke-width:2.5;stroke-linejoin:round;opacity:.7}\n"
                            ".solid{fill-opacity:.2;stroke-width:.9}\n"
                            ".thin{fill:none;stroke-width:1.5}\n"
                            ".dot{stroke:#fff;stroke-width:.6}\n"
                            ".dot.touch{stroke:none}\n"
                            ".ghost{fill:none;stroke-width:1;stroke-dasharray:4 4;opacity:.6}\n"
                            ".trail{fill:none;stroke-width:1.25;stroke-dasharray:1 4}\n"
                            ".stop{stroke-width:2}\n"
                            ".solid.stop{fill-opacity:.4}\n"
                            ".solid.overlap{fill:#ff4d47;fill-opacity:1;stroke-width:1}\n"
                            ".solid.rim{fill:none}\n"
                            ".thin.overlap,.thin.touch{stroke-width:2}\n"
                            ".ring{fill:none;stroke-width:1.5}\n"
                            ".solid.missed,.thin.missed{stroke-width:2}\n"
                            ".arrow{stroke:#111827;fill:#111827;stroke-width:1.25}\n";

const char *style_layer_class(uint32_t layer) {
    return layer_colours[layer < LAST_COLOUR ? layer : LAST_COLOUR].name;
}

const char *style_role_class(uint32_t layer, picture_role role) {
    return role == ROLE_FLOOR ? "floor" : role == ROLE_ROUTE ? "route" : style_layer_class(layer);
}

const char *style_relation_class(collide_relation relation) {
    return relation == COLLIDE_OVERLAP ? "overlap" : relation == COLLIDE_TOUCH ? "touch" : "gap";
}

static void write_colour(buffer *out, const char *name, const char *colour) {
    buffer_printf(out, ".%s{fill:%s;stroke:%s}\n", name, colour, colour);
}

static const char reach_rules[] = ".solid.floor{fill:#fdf0c2;fill-opacity:1;stroke:none}\n"
                                  ".route{fill:#111827;stroke:#111827}\n"
                                  ".thin.route{fill:none;stroke-width:1;stroke-opacity:.6}\n"
                                  ".missed{fill:#d81e28;stroke:#d81e28}\n"
                                  ".thin.missed,.ring.missed{fill:none}\n"
                                  ".solid.missed{fill-opacity:.6}\n";

void style_write(buffer *out, const struct canvas *picture) {
    buffer_add_text(out, "<style>\n");
    for (size_t i = 0; i < COUNT_OF(layer_colours); i++)
        write_colour(out, layer_colours[i].name, layer_colours[i].colour);
    write_colour(out, "overlap", "#d81e28");
    write_colour(out, "touch", "#f09a00");
    write_colour(out, "gap", "#c026d3");
    write_colour(out, "missed", "#111827");
    buffer_printf(out, "%s%s</style>\n", rules, picture->has_reach ? reach_rules : "");
}

typedef struct legend {
    buffer *out;
    double width;
    collide_vec next; /* the top left of the next entry */
} legend;

static void write_entry(legend *layout, const char *form, const char *colour, const char *name,
                        size_t count) {
    buffer text = {0};
    buffer_add_text(&text, excerpt_of(slice_of(name)).text);
    if (count > 0)
        buffer_printf(&text, " (%zu)", count);
    double width = SWATCH + SWATCH_GAP + markup_text_width(buffer_text(&text));
    if (layout->next.x > LEGEND_MARGIN && layout->next.x + width > layout->width - LEGEND_MARGIN)
        layout->next = (collide_vec){LEGEND_MARGIN, layout->next.y + LEGEND_ROW};
    bool is_line = strcmp(form, "thin") == 0;
    buffer_printf(layout->out, "<path d=\"M%.0f,%.0fh%d%s\" class=\"%s %s\"/>", layout->next.x,
                  layout->next.y + (is_line ? SWATCH / 2.0 : 0), SWATCH, is_line ? "" : "v12h-12z", form,
                  colour);
    buffer_printf(layout->out, "<text class=\"legend\" x=\"%.0f\" y=\"%.0f\">",
                  layout->next.x + SWATCH + SWATCH_GAP, layout->next.y + SWATCH - 2);
    markup_text(layout->out, buffer_text(&text));
    buffer_add_text(layout->out, "</text>\n");
    layout->next.x += width + ENTRY_GAP;
    buffer_free(&text);
}

static void write_layers(legend *layout, const struct canvas *picture) {
    size_t count = picture->layer_numbers.count, named = count > LAST_COLOUR + 1 ? LAST_COLOUR : count;
    for (uint32_t i = 0; i < named; i++) {
        const char *name = picture->layers[i].name;
        write_entry(layout, "solid", style_role_class(i, picture->layers[i].role), name[0] ? name : "shapes",
                    0);
    }
    if (named < count)
        write_entry(layout, "solid", style_layer_class(LAST_COLOUR), "other layers", count - named);
}

static void write_answers(legend *layout, const struct canvas *picture) {
    size_t counts[COLLIDE_OVERLAP + 1] = {0}, missed = 0;
    for (size_t i = 0; i < picture->answer_count; i++)
        counts[picture->answers[i].result.relation]++;
    for (size_t i = 0; i < picture->shape_count; i++)
        missed += picture->shapes[i].is_missed;
    for (int relation = COLLIDE_OVERLAP; relation >= COLLIDE_APART; relation--) {
        const char *name = style_relation_class((collide_relation)relation);
        if (counts[relation] > 0)
            write_entry(layout, relation == COLLIDE_OVERLAP ? "solid" : "thin", name, name,
                        picture->has_pairs && picture->panel_count == 1 ? 0 : counts[relation]);
    }
    if (missed > 0)
        write_entry(layout, "solid", "missed", picture->has_reach ? "out of reach" : "no hit", missed);
}

double style_write_legend(buffer *out, const struct canvas *picture, double width, double top) {
    legend layout = {out, width, {LEGEND_MARGIN, top + SWATCH_GAP}};
    write_layers(&layout, picture);
    write_answers(&layout, picture);
    return layout.next.y + LEGEND_ROW + SWATCH_GAP - top;
}
