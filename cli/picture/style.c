/* SVG's syntax, the colours, and the legend that explains them. Shapes are calm, so that only answers are
 * loud. */
#include "picture/drawing.h"

/* As in messages, a control character or a stray byte is spelt out. */
void markup_text(buffer *out, const char *text) {
    static const char marks[] = "&<>\"", *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;"};
    for (slice rest = slice_of(text); rest.start < rest.end;) {
        char shown[sizeof "\\xFF"] = "";
        bool is_noncharacter = show_character(&rest, shown) == 3 && memcmp(shown, "\xEF\xBF", 2) == 0 &&
                               (unsigned char)shown[2] > 0xBD;
        buffer_add_text(out, strchr(marks, *shown) ? entities[strchr(marks, *shown) - marks]
                             : is_noncharacter     ? "\xEF\xBF\xBD"
                                                   : shown);
    }
}

double markup_text_width(const char *text) {
    double width = 0;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte >= 0xE0 || strchr("@MWmw%", byte)) /* three bytes or more are often full width */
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
    LAST_LAYER = 9, /* all further ones share its colour */
};

/* Those of layers have no red, amber or magenta, which are for answers. */
static const char *const colours[][2] = {
    {"l0", "#3b76b8"},  {"l1", "#1f9a7a"},     {"l2", "#8468c9"},      {"l3", "#8c9a2e"},
    {"l4", "#22a7cc"},  {"l5", "#9a7653"},     {"l6", "#2f4b8f"},      {"l7", "#4fae45"},
    {"l8", "#2b6670"},  {"l9", "#7d8794"},     {"overlap", "#d81e28"}, {"touch", "#f09a00"},
    {"gap", "#c026d3"}, {"missed", "#111827"},
};

const char *const style_relation_classes[] = {"gap", "touch", "overlap"};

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

static const char reach_rules[] = ".solid.floor{fill:#fdf0c2;fill-opacity:1;stroke:none}\n"
                                  ".route{fill:#111827;stroke:#111827}\n"
                                  ".thin.route{fill:none;stroke-width:1;stroke-opacity:.6}\n"
                                  ".missed{fill:#d81e28;stroke:#d81e28}\n"
                                  ".thin.missed,.ring.missed{fill:none}\n"
                                  ".solid.missed{fill-opacity:.6}\n";

const char *style_layer_class(const entry *layer) {
    picture_role role = ((const drawn_layer *)layer->value)->role;
    return role == ROLE_FLOOR   ? "floor"
           : role == ROLE_ROUTE ? "route"
                                : colours[layer->number < LAST_LAYER ? layer->number : LAST_LAYER][0];
}

void style_write(buffer *out, const struct canvas *picture) {
    buffer_add_text(out, "<style>\n");
    for (size_t i = 0; i < COUNT_OF(colours); i++)
        buffer_printf(out, ".%s{fill:%s;stroke:%s}\n", colours[i][0], colours[i][1], colours[i][1]);
    buffer_printf(out, "%s%s</style>\n", rules, picture->has_reach ? reach_rules : "");
}

/* `next` is the top left of the next entry. */
static void write_entry(buffer *out, double width, collide_vec *next, const char *colour, const char *name,
                        size_t count) {
    const char *text = arena_printf(out->memory, count > 0 ? "%s (%zu)" : "%s", SHOWN(name), count);
    double own = SWATCH + SWATCH_GAP + markup_text_width(text);
    if (next->x > LEGEND_MARGIN && next->x + own > width - LEGEND_MARGIN)
        *next = (collide_vec){LEGEND_MARGIN, next->y + LEGEND_ROW};
    bool is_line = is_among(colour, "gap touch");
    buffer_printf(out, "<path d=\"M%.0f,%.0fh%d%s %s\"/><text class=\"legend\" x=\"%.0f\" y=\"%.0f\">",
                  next->x, next->y + (is_line ? SWATCH / 2.0 : 0), SWATCH,
                  is_line ? "\" class=\"thin" : "v12h-12z\" class=\"solid", colour,
                  next->x + SWATCH + SWATCH_GAP, next->y + SWATCH - 2);
    markup_text(out, text);
    buffer_add_text(out, "</text>\n");
    next->x += own + ENTRY_GAP;
}

double style_write_legend(buffer *out, const struct canvas *picture, double width, double top) {
    collide_vec next = {LEGEND_MARGIN, top + SWATCH_GAP};
    size_t layers = picture->layers.count, named = layers > LAST_LAYER + 1 ? LAST_LAYER : layers,
           counts[COLLIDE_OVERLAP + 1] = {0}, missed = 0;
    for (size_t i = 0; i < named; i++) {
        const entry *layer = picture->layers.items[i];
        write_entry(out, width, &next, style_layer_class(layer), layer->key[0] ? layer->key : "shapes", 0);
    }
    if (named < layers)
        write_entry(out, width, &next, colours[LAST_LAYER][0], "other layers", layers - named);
    for (size_t i = 0; i < picture->answers.count; i++)
        counts[picture->answers.items[i].result.relation]++;
    for (int i = COLLIDE_OVERLAP; i >= COLLIDE_APART; i--)
        if (counts[i] > 0)
            write_entry(out, width, &next, style_relation_classes[i], style_relation_classes[i],
                        picture->has_pairs && picture->panels.count == 1 ? 0 : counts[i]);
    for (size_t i = 0; i < picture->shapes.count; i++)
        missed += picture->shapes.items[i]->is_missed;
    if (missed > 0)
        write_entry(out, width, &next, "missed", picture->has_reach ? "out of reach" : "no hit", missed);
    return next.y + LEGEND_ROW + SWATCH_GAP - top;
}
