/* SVG's text layout for horizontal scripts that need no shaping. Characters are measured span by span, the
 * innermost span's positions win, and each absolute position starts a chunk that is anchored by itself. */
#include "formats/svg/drawing.h"

enum {
    AT_X,
    AT_Y,
    BY_X,
    BY_Y,
    TURN,
    POSITION_COUNT,
    STEPS_PER_CHARACTER = 200,
};

typedef struct character {
    uint32_t code;
    bool is_shown, is_blank, collapses;
    const font *font;
    double size, anchor;            /* the share of its chunk that lies before the chunk's position */
    double kerning, width, spacing; /* before its box, of it, and after it */
    double top, bottom;             /* from the pen */
    double given[POSITION_COUNT];   /* or NaN */
    collide_vec pen;
} character;

typedef struct layout {
    drawing *d;
    const cJSON *place;
    bool needs_paint;
    arena *memory;
    character *items;
    size_t count, fitted; /* up to the end of the last span that has a textLength */
} layout;

/* What the characters of one element share. */
typedef struct span {
    placed_element at;
    bool keeps_blanks, is_transparent;
    double rise, letter_spacing, word_spacing;
    character model;
} span;

static const font *choose_font(layout *l, const css_style *style) {
    static const double widths[] = {100, 50, 63, 75, 87, 113, 125, 150, 200};
    int stretch = css_choice(style, CSS_FONT_STRETCH);
    slice families = css_is_set(style, CSS_FONT_FAMILY) ? style->values[CSS_FONT_FAMILY] : slice_of("serif");
    if (!(style->font_size >= 0))
        refuse(l->d->in, l->place, "its font-size is no length that can be used here");
    const font *chosen =
        fonts_choose(l->d, l->place, families, style->font_weight,
                     stretch >= 0 ? widths[stretch]
                                  : fmin(fmax(100 * css_fraction(style->values[CSS_FONT_STRETCH]), 50), 200),
                     css_choice(style, CSS_FONT_STYLE) != 0);
    slice family = unquoted(take_until(&families, ","));
    if (css_rules_for(&l->d->sheet, KEY_FONT_FACE, family) && !font_has_family(l->d, chosen, family))
        refuse(l->d->in, l->place, "the @font-face \"%s\" is not opened; install that font", SHOWN(family));
    return chosen;
}

/* How far above the alphabetic baseline the one lies that the span is aligned by. */
static double baseline_height(const css_style *style, const glyph *g) {
    enum {
        FIRST_TOP = 5,
        FIRST_BOTTOM = 8,
        ALPHABETIC = 12
    }; /* in BASELINES */
    const double heights[FIRST_TOP] = {0, g->x_height / 2, (g->ascent - g->descent) / 2, g->ascent / 2,
                                       0.8 * g->ascent};
    int own =
        css_is(style, CSS_ALIGNMENT_BASELINE, "baseline") ? 0 : css_choice(style, CSS_ALIGNMENT_BASELINE);
    int choice = own > 0 ? own : css_choice(style, CSS_DOMINANT_BASELINE);
    return choice < 0 || choice >= ALPHABETIC ? 0
           : choice < FIRST_TOP               ? heights[choice]
           : choice < FIRST_BOTTOM            ? g->ascent
                                              : -g->descent;
}

/* Arabic and the scripts of South and Southeast Asia. */
static bool needs_shaping(uint32_t code) {
    return (code >= 0x600 && code <= 0xDFF) || (code >= 0xF00 && code <= 0x109F) ||
           (code >= 0x1780 && code <= 0x18AF);
}

/* A soft hyphen, a joiner, a mark of direction or a variation selector. */
static bool is_ignorable(uint32_t code) {
    return code == 0xAD || (code >= 0x200B && code <= 0x200F) || (code >= 0x202A && code <= 0x202E) ||
           (code >= 0x2060 && code <= 0x206F) || (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

static void add_character(layout *l, const span *s, uint32_t code) {
    character next = s->model, *last = l->count > 0 ? &LAST(*l) : NULL;
    next.code = code;
    next.is_blank = code == ' ' || code == 0xA0 || is_ignorable(code);
    next.collapses = code == ' ' && !s->keeps_blanks;
    if (next.collapses && (!last || last->code == ' '))
        return;
    if (needs_shaping(code))
        refuse(l->d->in, l->place,
               "U+%04X is of a script whose letters change in a word; turn the text into paths",
               (unsigned)code);
    if ((l->d->sheet.steps += STEPS_PER_CHARACTER) > MAX_CSS_STEPS)
        refuse(l->d->in, l->place, "its characters are beyond the limit of %d steps", MAX_CSS_STEPS);
    bool is_kerned = last && last->font == next.font && last->size == next.size &&
                     !css_is(&s->at.style, CSS_FONT_KERNING, "none");
    glyph g =
        font_measure(l->d, l->place, next.font, is_kerned ? last->code : 0, is_ignorable(code) ? ' ' : code);
    double baseline = baseline_height(&s->at.style, &g) * next.size - s->rise;
    next.top = baseline - g.ascent * next.size;
    next.bottom = baseline + g.descent * next.size;
    next.width = is_ignorable(code) ? 0 : g.advance * next.size;
    next.spacing = next.width > 0 ? s->letter_spacing + (next.is_blank ? s->word_spacing : 0) : 0;
    next.kerning = is_kerned ? g.kerning * next.size : 0;
    APPEND(l->memory, *l, next);
}

/* The XML parser gives only valid UTF-8. */
static void add_characters(layout *l, span *s, const char *text) {
    s->model.font = text[0] ? choose_font(l, &s->at.style) : NULL;
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        uint32_t code = *at < 0x80 ? *at : *at & (*at < 0xE0 ? 0x1FU : *at < 0xF0 ? 0x0FU : 0x07U);
        while ((*++at & 0xC0) == 0x80)
            code = code << 6 | (*at & 0x3FU);
        add_character(l, s, code < ' ' ? ' ' : code);
    }
}

/* ---- Spans ---- */

/* The last turn goes on for the rest of the span. */
static void read_positions(layout *l, const span *s, size_t first) {
    static const char *const names[POSITION_COUNT] = {"x", "y", "dx", "dy", "rotate"};
    for (int kind = 0; kind < POSITION_COUNT; kind++) {
        length_basis basis = svg_basis(&s->at, names[kind]);
        slice rest = slice_trim(slice_of(xml_value_or(s->at.element, names[kind], "")));
        double value = NAN;
        for (size_t i = first; i < l->count && (rest.start < rest.end || (kind == TURN && !isnan(value)));
             i++) {
            if (kind != TURN)
                value = svg_take_length(&rest, &basis, kind % 2 ? ALONG_Y : ALONG_X);
            else if (rest.start < rest.end && !svg_take_number(&rest, &value))
                svg_expected(&basis, rest, "numbers");
            l->items[i].given[kind] = isnan(l->items[i].given[kind]) ? value : l->items[i].given[kind];
        }
    }
}

static void fit_length(layout *l, const span *s, size_t first) {
    double wanted = svg_attribute(&s->at, "textLength", ALONG_X, -1), length = 0;
    if (wanted < 0)
        return;
    if (l->fitted > first)
        refuse(l->d->in, l->place, "a textLength inside another is not applied; remove one");
    l->fitted = l->count;
    size_t end = l->count > first && LAST(*l).collapses ? l->count - 1 : l->count;
    for (size_t i = first; i < end; i++)
        length += l->items[i].width + (i > first ? l->items[i].kerning + l->items[i - 1].spacing : 0);
    bool scales = strcmp(xml_value_or(s->at.element, "lengthAdjust", ""), "spacingAndGlyphs") == 0;
    for (size_t i = first; i < end && length > 0; i++) {
        double factor = scales ? wanted / length : 1;
        l->items[i].width *= factor;
        l->items[i].kerning *= factor;
        l->items[i].spacing = l->items[i].spacing * factor +
                              (!scales && i + 1 < end ? (wanted - length) / (double)(end - first - 1) : 0);
    }
}

static bool keeps_blanks(const placed_element *at) {
    const char *handling = NULL;
    for (const xml_element *element = at->element; element && !handling; element = element->parent)
        handling = xml_value_in(element, "http://www.w3.org/XML/1998/namespace", "space");
    return css_choice(&at->style, CSS_WHITE_SPACE) > 2 || (handling && strcmp(handling, "preserve") == 0);
}

static void read_style(layout *l, span *s, double outer_size) {
    const css_style *style = &s->at.style;
    const double shifts[] = {0, -outer_size / 5, outer_size / 3};
    int shift = s->at.tag == TAG_TEXT ? 0 : css_choice(style, CSS_BASELINE_SHIFT);
    for (css_role role = 0; role < ROLE_COUNT; role++)
        if (style->faults[role] && (role != ROLE_PAINT || l->needs_paint))
            refuse_with(l->d->in, *style->faults[role]);
    if (s->at.tag != TAG_TEXT && css_is_on(style, CSS_CLIP_PATH))
        refuse(l->d->in, l->place, "the clip-path of a span is not applied; put it on the text");
    paints with = l->needs_paint ? paints_of(l->d, &s->at, NULL) : (paints){true, true};
    s->rise += shift >= 0 ? shifts[shift] : svg_property(&s->at, CSS_BASELINE_SHIFT, 0);
    s->letter_spacing = svg_property(&s->at, CSS_LETTER_SPACING, 0);
    s->word_spacing = svg_property(&s->at, CSS_WORD_SPACING, 0);
    s->keeps_blanks = keeps_blanks(&s->at);
    s->is_transparent |= l->needs_paint && css_fraction(style->values[CSS_OPACITY]) <= 0;
    s->model = (character){.is_shown = (with.has_fill || with.has_stroke) && !s->is_transparent &&
                                       css_choice(style, CSS_VISIBILITY) == 0,
                           .size = style->font_size,
                           .anchor = css_choice(style, CSS_TEXT_ANCHOR) / 2.0,
                           .given = {NAN, NAN, NAN, NAN, NAN}};
}

static void read_span(layout *l, span *s, double outer_size) {
    size_t first = l->count;
    read_style(l, s, outer_size);
    add_characters(l, s, s->at.element->lead);
    for (const xml_element *child = s->at.element->child; child; child = child->next) {
        if (is_among(child->name, "textPath tref"))
            refuse(l->d->in, l->place, "a %s is not laid out; turn the text into paths", child->name);
        span inner = *s;
        inner.at.element = child;
        inner.at.tag = svg_tag_of(child);
        css_compute(&l->d->sheet, child, &s->at.style, &inner.at.style);
        if (is_among(child->name, "tspan a altGlyph") && svg_passes_conditions(child) &&
            !css_is(&inner.at.style, CSS_DISPLAY, "none"))
            read_span(l, &inner, s->model.size);
        add_characters(l, s, child->tail);
    }
    fit_length(l, s, first);
    read_positions(l, s, first);
}

static double given_or(const character *c, int kind, double otherwise) {
    return isnan(c->given[kind]) ? otherwise : c->given[kind];
}

static void place_characters(character *all, size_t count) {
    collide_vec pen = {0, 0};
    for (size_t first = 0, end; first < count; first = end) {
        double start = given_or(&all[first], AT_X, pen.x) + given_or(&all[first], BY_X, 0);
        for (end = first;
             end < count && (end == first || (isnan(all[end].given[AT_X]) && isnan(all[end].given[AT_Y])));
             end++) {
            character *c = &all[end];
            pen.x = end == first ? start : pen.x + c->kerning + given_or(c, BY_X, 0);
            pen.y = given_or(c, AT_Y, pen.y) + given_or(c, BY_Y, 0);
            c->pen = pen;
            pen.x += c->width + c->spacing;
        }
        double shift = (pen.x - all[end - 1].spacing - start) * all[first].anchor;
        for (size_t i = first; i < end; i++)
            all[i].pen.x -= shift;
    }
}

/* The characters from `first` that are in one row, with no gap but kerning, make one box. Blanks at its ends
 * are left out. Returns the character after the row. */
static const character *take_row(const character *first, const character *end, collide_rect *box) {
    const character *c = first;
    double left = INFINITY, right = -INFINITY;
    do {
        left = c->is_blank ? left : fmin(left, c->pen.x);
        right = c->is_blank ? right : fmax(right, c->pen.x + c->width);
    } while (++c < end && c->is_shown == first->is_shown && c->top == first->top &&
             c->bottom == first->bottom && c->pen.y == first->pen.y && given_or(c, TURN, 0) == 0 &&
             given_or(first, TURN, 0) == 0 && c->pen.x >= c[-1].pen.x &&
             c->pen.x <= c[-1].pen.x + c[-1].width + fabs(c->kerning) + 1e-9 * c->size);
    *box = (collide_rect){left, first->pen.y + first->top, right - left, first->bottom - first->top};
    return c;
}

static void draw_boxes(arena *memory, const character *all, size_t count, shape_input *figure) {
    collide_path *path = &figure->path;
    for (const character *row = all, *next; row < all + count; row = next) {
        collide_rect box;
        next = take_row(row, all + count, &box);
        if (!row->is_shown || !(box.w > 0 && box.h > 0))
            continue;
        bool is_plain = path->count == 0 && given_or(row, TURN, 0) == 0;
        figure->spec =
            is_plain ? collide_spec_rect(box.x, box.y, box.w, box.h) : (collide_spec){.kind = COLLIDE_PATH};
        collide_affine turn = collide_affine_rotation(given_or(row, TURN, 0), row->pen);
        for (int i = 0; i < 4; i++) {
            collide_vec corner = {box.x + (i == 1 || i == 2) * box.w, box.y + (i >= 2) * box.h};
            corner = collide_affine_apply(turn, corner);
            path->commands = arena_extend(memory, path->commands, path->count, sizeof *path->commands);
            path->commands[path->count++] =
                (collide_command){.verb = i == 0 ? COLLIDE_MOVE_TO : COLLIDE_LINE_TO, .to = corner};
        }
    }
}

static void lay_out(layout *l, const placed_element *at, shape_input *figure) {
    read_span(l, &(span){.at = *at}, at->style.font_size);
    l->count -= l->count > 0 && LAST(*l).collapses;
    place_characters(l->items, l->count);
    if (l->count > 0)
        draw_boxes(at->in->memory, l->items, l->count, figure);
}

void svg_read_text(drawing *d, const placed_element *at, bool needs_paint, shape_input *figure) {
    arena_reset(&d->characters);
    TRY (d->in)
        lay_out(&(layout){d, &at->element->place, needs_paint, .memory = &d->characters}, at, figure);
    else
        refuse_further(d->in, "--where 'element!=text' leaves text out");
}
