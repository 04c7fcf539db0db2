/* Rules are sorted by the first name in their selector, so an element looks only at those that start with its
 * id, one of its classes, its own name or `*`. */
#include "formats/svg/css.h"

#include <stdlib.h>

#include "formats/svg/elements.h"
#include "formats/svg/values.h"

const char *const css_names[CSS_PROPERTY_COUNT] = {
    "fill",
    "fill-rule",
    "stroke",
    "stroke-width",
    "color",
    "visibility",
    "marker",
    "marker-start",
    "marker-mid",
    "marker-end",
    "font-size",
    "display",
    "overflow",
    "clip-path",
    "mask",
    "filter",
    "transform",
    "transform-origin",
    "transform-box",
    "x",
    "y",
    "width",
    "height",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
    "d",
};

/* A declaration's rank is these, ORed with the rule's place in the document, counted from 1. */
#define RANK_OF_ELEMENT (UINT64_C(1) << 32)
#define RANK_OF_CLASS (UINT64_C(1) << 40)
#define RANK_OF_ID (UINT64_C(1) << 48)
#define RANK_OF_INLINE (UINT64_C(1) << 56)
#define RANK_OF_IMPORTANT (UINT64_C(1) << 57)

enum {
    MAX_SELECTOR_PARTS = 255 /* so that no count in a rank carries over into the next */
};

typedef struct declaration {
    css_property property;
    bool is_important;
    slice value;
    const struct declaration *next;
} declaration;

/* One part of a compound selector: `#name`, `.name`, or with no sign an element's name or `*`. */
typedef struct simple_selector {
    char sign;
    slice name;
} simple_selector;

typedef struct rule {
    simple_selector key;
    slice selector;
    uint64_t rank;
    const declaration *declarations;
} rule;

bool css_is(const css_style *style, css_property property, const char *keyword) {
    return slice_is_name(style->values[property], keyword);
}

bool css_is_on(const css_style *style, css_property property) {
    return css_is_set(style, property) && !css_is(style, property, "none");
}

/* ---- Syntax ---- */

/* The text with blanks for its comments. */
static slice without_comments(arena *memory, const char *text) {
    if (!strstr(text, "/*"))
        return slice_of(text);
    char *copy = arena_text(memory, text, strlen(text)), quote = 0;
    for (char *at = copy; *at; at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (quote ? *at == quote : *at == '"' || *at == '\'') {
            quote = (char)(quote ? 0 : *at);
        } else if (!quote && at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            memset(at, ' ', end ? (size_t)(end + 2 - at) : strlen(at));
        }
    }
    return slice_of(copy);
}

/* Takes what stands before the first of `stops` outside quotes and brackets, and that stop too. */
static slice take_until(slice *rest, const char *stops) {
    const char *start = rest->start, *at = start;
    size_t depth = 0;
    for (char quote = 0; at < rest->end && (quote || depth > 0 || !strchr(stops, *at)); at++) {
        if (*at == '\\' && at + 1 < rest->end)
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        else if (!quote && strchr("([{", *at))
            depth++;
        else if (!quote && depth > 0 && strchr(")]}", *at))
            depth--;
    }
    rest->start = at + (at < rest->end);
    return slice_trim((slice){start, at});
}

/* CSS_PROPERTY_COUNT for one that we do not read. */
static css_property property_named(slice name) {
    css_property property = CSS_FILL;
    while (property < CSS_PROPERTY_COUNT && !slice_is_name(name, css_names[property]))
        property++;
    return property;
}

/* Passes over those of other properties. */
static bool take_declaration(slice *rest, declaration *next) {
    while (rest->start < rest->end) {
        slice text = take_until(rest, ";");
        *next = (declaration){.property = property_named(take_until(&text, ":"))};
        next->value = take_until(&text, "!");
        next->is_important = slice_is_name(text, "important");
        if (next->property < CSS_PROPERTY_COUNT && slice_length(next->value) > 0)
            return true;
    }
    return false;
}

static bool is_name_byte(char c) {
    return is_letter(c) || is_digit(c) || c == '-' || c == '_' || (unsigned char)c >= 0x80;
}

static bool take_simple_selector(slice *rest, simple_selector *part) {
    const char *at = rest->start;
    if (at == rest->end)
        return false;
    part->sign = (char)(*at == '#' || *at == '.' ? *at++ : 0);
    part->name.start = at;
    if (!part->sign && *at == '*')
        at++;
    else
        while (at < rest->end && is_name_byte(*at))
            at++;
    if (at == part->name.start)
        return false;
    rest->start = part->name.end = at;
    return true;
}

/* ---- Style sheets ---- */

static void add_rule(css_sheet *sheet, slice selector, const declaration *declarations) {
    rule added = {
        .selector = selector, .rank = sheet->rules.length / sizeof added + 1, .declarations = declarations};
    size_t parts = 0;
    for (simple_selector part; parts < MAX_SELECTOR_PARTS && take_simple_selector(&selector, &part);
         parts++) {
        added.key = parts == 0 ? part : added.key;
        if (!slice_is(part.name, "*"))
            added.rank += part.sign == '#' ? RANK_OF_ID : part.sign == '.' ? RANK_OF_CLASS : RANK_OF_ELEMENT;
    }
    if (parts == 0 || slice_length(selector) > 0)
        sheet->has_unread_rules = true;
    else
        buffer_add(&sheet->rules, (const char *)&added, sizeof added);
}

static const declaration *read_block(arena *memory, slice block) {
    const declaration *first = NULL, **link = &first;
    for (declaration next; take_declaration(&block, &next);) {
        declaration *kept = arena_take(memory, 1, sizeof *kept);
        *kept = next;
        *link = kept;
        link = &kept->next;
    }
    return first;
}

static void read_sheet(css_sheet *sheet, slice rest) {
    while (slice_length(rest = slice_trim(rest)) > 0) {
        if (*rest.start == '@') {
            slice prelude = take_until(&rest, ";{");
            if (rest.start[-1] == '{')
                take_until(&rest, "}");
            sheet->has_unread_rules |=
                !slice_starts_with(prelude, "@font-face") && !slice_starts_with(prelude, "@charset");
            continue;
        }
        slice selectors = take_until(&rest, "{");
        const declaration *declarations = read_block(sheet->memory, take_until(&rest, "}"));
        while (declarations && selectors.start < selectors.end)
            add_rule(sheet, take_until(&selectors, ","), declarations);
    }
}

static int compare_keys(simple_selector a, simple_selector b) {
    size_t a_length = slice_length(a.name), b_length = slice_length(b.name);
    if (a.sign != b.sign)
        return a.sign - b.sign;
    return a_length != b_length ? (a_length < b_length ? -1 : 1)
                                : memcmp(a.name.start, b.name.start, a_length);
}

static int by_key(const void *a, const void *b) {
    return compare_keys(((const rule *)a)->key, ((const rule *)b)->key);
}

void css_read_sheets(css_sheet *sheet, const xml_element *root) {
    for (const xml_element *element = root; element; element = element_after(element)) {
        if (svg_tag_of(element) != TAG_STYLE)
            continue;
        const char *media = xml_value_or(element, "media", "");
        if (names_equal(media, "") || names_equal(media, "all") || names_equal(media, "screen"))
            read_sheet(sheet, without_comments(sheet->memory, element->text));
        else
            sheet->has_unread_rules = true;
    }
    if (sheet->rules.length > 0)
        qsort(sheet->rules.bytes, sheet->rules.length / sizeof(rule), sizeof(rule), by_key);
}

void css_free(css_sheet *sheet) {
    buffer_free(&sheet->rules);
}

/* ---- The cascade ---- */

typedef struct cascade {
    css_sheet *sheet;
    slice name, id, classes; /* of the element */
    css_style *style;
    uint64_t ranks[CSS_PROPERTY_COUNT];
} cascade;

static void offer(cascade *c, const declaration *offered, uint64_t rank) {
    rank |= offered->is_important ? RANK_OF_IMPORTANT : 0;
    c->sheet->steps += slice_length(offered->value);
    c->sheet->has_unread_rules |= offered->property == CSS_D; /* only the attribute is read */
    if (rank < c->ranks[offered->property] || offered->property == CSS_D)
        return;
    c->ranks[offered->property] = rank;
    c->style->values[offered->property] = offered->value;
}

static bool part_matches(cascade *c, simple_selector part) {
    if (part.sign != '.')
        return slice_is(part.name, "*") ||
               compare_keys(part, (simple_selector){part.sign, part.sign ? c->id : c->name}) == 0;
    c->sheet->steps += slice_length(c->classes);
    for (slice rest = c->classes; rest.start < rest.end;)
        if (compare_keys(part, (simple_selector){'.', take_word(&rest)}) == 0)
            return true;
    return false;
}

static bool matches(cascade *c, slice selector) {
    c->sheet->steps += slice_length(selector);
    for (simple_selector part; take_simple_selector(&selector, &part);)
        if (!part_matches(c, part))
            return false;
    return true;
}

static rule rule_at(const css_sheet *sheet, size_t index) {
    rule found;
    memcpy(&found, sheet->rules.bytes + index * sizeof found, sizeof found);
    return found;
}

static void offer_rules(cascade *c, simple_selector key) {
    size_t count = c->sheet->rules.length / sizeof(rule), first = 0;
    for (size_t end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_keys(rule_at(c->sheet, middle).key, key) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    for (size_t i = first; i < count && c->sheet->steps <= MAX_CSS_STEPS; i++) {
        rule next = rule_at(c->sheet, i);
        if (compare_keys(next.key, key) != 0)
            return;
        for (const declaration *d = matches(c, next.selector) ? next.declarations : NULL; d; d = d->next)
            offer(c, d, next.rank);
    }
}

static void inherit(css_sheet *sheet, css_style *style, const css_style *parent) {
    for (css_property p = CSS_FILL; p < CSS_PROPERTY_COUNT; p++) {
        bool is_open = !css_is_set(style, p) || css_is(style, p, "unset") ||
                       (p == CSS_COLOR && css_is(style, p, "currentcolor"));
        bool is_inherited = css_is(style, p, "inherit") || (is_open && p <= CSS_MARKER_END);
        if (is_inherited && p != CSS_FONT_SIZE && p != CSS_D) {
            style->values[p] = parent->values[p];
            sheet->steps += slice_length(parent->values[p]);
        } else if (is_open || is_inherited || css_is(style, p, "initial")) {
            style->values[p] = (slice){NULL, NULL};
        }
    }
}

bool css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style) {
    *style = (css_style){0};
    cascade c = {.sheet = sheet,
                 .name = slice_of(element->name),
                 .id = slice_of(xml_value_or(element, "id", "")),
                 .classes = slice_of(xml_value_or(element, "class", "")),
                 .style = style};
    for (size_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute *attribute = &element->attributes[i];
        css_property property = property_named(slice_of(attribute->name));
        if (!attribute->space[0] && property < CSS_PROPERTY_COUNT)
            style->values[property] = slice_trim(slice_of(attribute->value));
    }
    offer_rules(&c, (simple_selector){0, slice_of("*")});
    offer_rules(&c, (simple_selector){0, c.name});
    offer_rules(&c, (simple_selector){'#', c.id});
    for (slice rest = c.classes; rest.start < rest.end;)
        offer_rules(&c, (simple_selector){'.', take_word(&rest)});
    slice own = without_comments(sheet->memory, xml_value_or(element, "style", ""));
    for (declaration next; take_declaration(&own, &next);)
        offer(&c, &next, RANK_OF_INLINE);
    inherit(sheet, style, parent);
    return sheet->steps <= MAX_CSS_STEPS;
}
