#include "formats/svg/css.h"

#include <stdlib.h>

slice css_without_comments(arena *memory, const char *text) {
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

bool css_take_declaration(slice *rest, declaration *next) {
    while (rest->start < rest->end) {
        slice text = take_until(rest, ";"), name = take_until(&text, ":");
        *next = (declaration){
            .property = css_property_named(name), .name = name, .value = take_until(&text, "!")};
        next->is_important = slice_is_name(text, "important");
        if (next->property < CSS_PROPERTY_COUNT || slice_starts_with(name, "--"))
            return true;
    }
    return false;
}

static const declaration *read_block(arena *memory, slice block) {
    const declaration *first = NULL, **link = &first;
    for (declaration next; css_take_declaration(&block, &next);) {
        declaration *kept = arena_take(memory, 1, sizeof *kept);
        *kept = next;
        *link = kept;
        link = &kept->next;
    }
    return first;
}

static void add_rule(css_sheet *sheet, css_rule rule) {
    sheet->rules = arena_extend(sheet->memory, sheet->rules, sheet->count, sizeof rule);
    rule.rank |= sheet->count + 1;
    sheet->rules[sheet->count++] = rule;
}

static void add_animation(css_sheet *sheet, char sign, slice name, slice source, const declaration *steps) {
    add_rule(sheet, (css_rule){{.sign = sign, .name = name}, NULL, source, true, RANK_OF_ANIMATION, steps});
}

/* `condition` is empty unless the rule is in doubt. */
static bool read_rule(css_sheet *sheet, slice selectors, slice block, slice condition, problem *why) {
    slice rest = block;
    take_until(&rest, "{");
    if (rest.start < rest.end)
        return problem_set(why, "the rules nested in \"%s\" are not applied; write them out",
                           excerpt_of(selectors).text);
    const declaration *declarations = read_block(sheet->memory, block);
    bool is_in_doubt = condition.start < condition.end;
    while (declarations && selectors.start < selectors.end) {
        uint32_t specificity = 0;
        slice text = take_until(&selectors, ",");
        const selector *read = selector_read(sheet->memory, text, &specificity);
        add_rule(sheet, (css_rule){selector_key(read), read, is_in_doubt ? condition : text, is_in_doubt,
                                   (uint64_t)specificity << 32, declarations});
    }
    return true;
}

/* A drawing is shown on a screen. */
static match media_match(slice queries) {
    match best = slice_length(slice_trim(queries)) > 0 ? MATCH_NO : MATCH_YES;
    while (queries.start < queries.end) {
        slice query = take_until(&queries, ","), type = take_word(&query);
        type = slice_is_name(type, "only") ? take_word(&query) : type;
        if (place_among(type, "all screen") >= 0 && query.start == query.end)
            return MATCH_YES;
        best = slice_is_name(type, "print") ? best : MATCH_MAYBE;
    }
    return best;
}

static void read_definition(css_sheet *sheet, slice prelude, slice name, slice parameters, slice block) {
    bool is_keyframes = place_among(name, "keyframes -webkit-keyframes") >= 0;
    while (is_keyframes && block.start < block.end) {
        take_until(&block, "{");
        add_animation(sheet, KEY_KEYFRAMES, unquoted(parameters), prelude,
                      read_block(sheet->memory, take_until(&block, "}")));
    }
    for (declaration next; slice_is_name(name, "font-face") && css_take_declaration(&block, &next);)
        if (next.property == CSS_FONT_FAMILY)
            add_rule(sheet, (css_rule){.key = {.sign = KEY_FONT_FACE, .name = unquoted(next.value)}});
}

static bool refuse_sheet(slice name, problem *why) {
    return problem_set(
        why, "the style sheet %s is in another file, which is not opened; put its rules in a <style>",
        excerpt_of(name).text);
}

static bool read_sheet(css_sheet *sheet, slice rest, slice condition, unsigned depth, problem *why) {
    bool is_read = depth < 8 || problem_set(why, "at-rules are nested beyond the limit of 8");
    while (is_read && slice_length(rest = slice_trim(rest)) > 0) {
        slice prelude = take_until(&rest, *rest.start == '@' ? ";{" : "{");
        slice block = rest.start[-1] == '{' ? take_until(&rest, "}") : slice_of("");
        if (!slice_starts_with(prelude, "@")) {
            is_read = read_rule(sheet, prelude, block, condition, why);
            continue;
        }
        slice parameters = {prelude.start + 1, prelude.end}, name = take_name(&parameters);
        match applies = slice_is_name(name, "media") ? media_match(parameters) : MATCH_MAYBE;
        if (slice_is_name(name, "import"))
            is_read = refuse_sheet(slice_trim(parameters), why);
        else if (place_among(name, "media supports layer container scope") < 0)
            read_definition(sheet, prelude, name, slice_trim(parameters), block);
        else if (applies != MATCH_NO)
            is_read = read_sheet(sheet, block, applies == MATCH_YES ? condition : prelude, depth + 1, why);
    }
    return is_read;
}

/* To animate an attribute that is no property counts as moving the element. */
static void read_animation(css_sheet *sheet, const xml_element *animation, references *ids) {
    static const char *const lists[] = {"from", "to", "by", "values", "path"};
    problem ignored;
    const xml_element **animated = arena_take(sheet->memory, 1, sizeof(xml_element *));
    *animated = svg_href(animation) ? references_follow(ids, animation, &ignored) : animation->parent;
    slice name = slice_of(xml_value_or(animation, "attributeName", ""));
    css_property property = css_property_named(name);
    for (size_t i = 0; i < COUNT_OF(lists) && !slice_starts_with(name, "stroke-dash"); i++) {
        slice values = slice_of(xml_value_or(animation, lists[i], name.start == name.end ? "motion" : ""));
        while (values.start < values.end) {
            declaration *step = arena_take(sheet->memory, 1, sizeof *step);
            *step = (declaration){property < CSS_PROPERTY_COUNT ? property : CSS_TRANSFORM, false, name,
                                  take_until(&values, ";"), NULL};
            add_animation(sheet, KEY_ANIMATED, slice_of_bytes(animated, sizeof(xml_element *)),
                          slice_of(animation->name), step);
        }
    }
}

static int compare_key(const css_rule *rule, char sign, slice name) {
    size_t own = slice_length(rule->key.name), other = slice_length(name);
    if (rule->key.sign != sign)
        return rule->key.sign - sign;
    return own != other ? (own < other ? -1 : 1) : memcmp(rule->key.name.start, name.start, own);
}

static int by_key(const void *a, const void *b) {
    const css_rule *other = b;
    return compare_key(a, other->key.sign, other->key.name);
}

bool css_read_sheets(css_sheet *sheet, const xml_element *root, references *ids, problem *why) {
    const char *linked = root->style_sheet ? strstr(root->style_sheet, "href") : NULL;
    if (linked)
        return refuse_sheet(slice_of(linked), why);
    for (const xml_element *element = root; element; element = element_after(element)) {
        svg_tag tag = svg_tag_of(element);
        if (tag == TAG_ANIMATION)
            read_animation(sheet, element, ids);
        bool is_read = strcmp(element->name, "link") != 0 ||
                       !names_equal(xml_value_or(element, "rel", ""), "stylesheet") ||
                       refuse_sheet(slice_of(xml_value_or(element, "href", "")), why);
        if (tag == TAG_STYLE && names_equal(svg_value(element, "type", "text/css"), "text/css")) {
            slice media = slice_of(xml_value_or(element, "media", ""));
            match applies = media_match(media);
            is_read =
                applies == MATCH_NO || read_sheet(sheet, css_without_comments(sheet->memory, element->text),
                                                  applies == MATCH_YES ? slice_of("") : media, 0, why);
        }
        why->lines_down = element->lines_down;
        if (!is_read)
            return false;
    }
    if (sheet->count > 0)
        qsort(sheet->rules, sheet->count, sizeof *sheet->rules, by_key);
    return true;
}

const css_rule *css_first_rule(const css_sheet *sheet, char sign, slice name) {
    size_t first = 0;
    for (size_t end = sheet->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (compare_key(&sheet->rules[middle], sign, name) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    return first < sheet->count && compare_key(&sheet->rules[first], sign, name) == 0 ? &sheet->rules[first]
                                                                                      : NULL;
}

const css_rule *css_next_rule(const css_sheet *sheet, const css_rule *rule) {
    return rule + 1 < sheet->rules + sheet->count && by_key(rule, rule + 1) == 0 ? rule + 1 : NULL;
}
