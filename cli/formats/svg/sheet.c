#include "formats/svg/css.h"

slice css_without_comments(arena *memory, const char *text) {
    if (!strstr(text, "/*"))
        return slice_of(text);
    char *copy = arena_text(memory, slice_of(text)), quote = 0;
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
        name.start += slice_starts_with(name, "-webkit-") ? strlen("-webkit-") : 0; /* an alias in browsers */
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
    for (declaration next, *kept; css_take_declaration(&block, &next); link = &kept->next)
        *link = kept = COPY(memory, &next, 1);
    return first;
}

static slice spell_key(css_sheet *sheet, char sign, slice name) {
    buffer key = {.memory = &sheet->scratch};
    buffer_add_char(&key, sign);
    buffer_add(&key, name);
    return buffer_slice(&key);
}

static void add_rule(css_sheet *sheet, selector key, css_rule rule) {
    entry *list = dictionary_add(sheet->in->memory, &sheet->rules, spell_key(sheet, key.sign, key.name));
    rule.rank |= ++sheet->count;
    rule.next = list->value;
    list->value = COPY(sheet->in->memory, &rule, 1);
}

const css_rule *css_rules_for(css_sheet *sheet, char sign, slice name) {
    const entry *list = sheet->count ? dictionary_find(&sheet->rules, spell_key(sheet, sign, name)) : NULL;
    return list ? list->value : NULL;
}

static void add_animation(css_sheet *sheet, char sign, slice name, slice source, const declaration *steps) {
    add_rule(sheet, (selector){sign, .name = name},
             (css_rule){NULL, source, true, RANK_OF_ANIMATION, steps, NULL});
}

/* `condition` is empty unless the rule is in doubt. */
static void read_rule(css_sheet *sheet, const cJSON *at, slice selectors, slice block, slice condition) {
    slice rest = block;
    take_until(&rest, "{");
    if (rest.start < rest.end)
        refuse(sheet->in, at, "the rules nested in \"%s\" are not applied; write them out", SHOWN(selectors));
    const declaration *declarations = read_block(sheet->in->memory, block);
    bool is_in_doubt = condition.start < condition.end;
    while (declarations && selectors.start < selectors.end) {
        uint32_t specificity = 0;
        slice text = take_until(&selectors, ",");
        const selector *read = selector_read(sheet->in->memory, text, &specificity);
        add_rule(sheet, selector_key(read),
                 (css_rule){read, is_in_doubt ? condition : text, is_in_doubt, (uint64_t)specificity << 32,
                            declarations, NULL});
    }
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
    while (place_among(name, "keyframes -webkit-keyframes") >= 0 && block.start < block.end) {
        take_until(&block, "{");
        add_animation(sheet, KEY_KEYFRAMES, unquoted(parameters), prelude,
                      read_block(sheet->in->memory, take_until(&block, "}")));
    }
    for (declaration next; slice_is_name(name, "font-face") && css_take_declaration(&block, &next);)
        if (next.property == CSS_FONT_FAMILY)
            add_animation(sheet, KEY_FONT_FACE, unquoted(next.value), prelude, NULL);
}

static _Noreturn void refuse_sheet(const css_sheet *sheet, const cJSON *at, slice name) {
    refuse(sheet->in, at,
           "the style sheet %s is in another file, which is not opened; put its rules in a <style>",
           SHOWN(name));
}

static void read_sheet(css_sheet *sheet, const cJSON *at, slice rest, slice condition, unsigned depth) {
    if (depth == 8)
        refuse(sheet->in, at, "at-rules are nested beyond the limit of 8");
    while (slice_length(rest = slice_trim(rest)) > 0) {
        slice prelude = take_until(&rest, *rest.start == '@' ? ";{" : "{"), parameters = prelude;
        slice block = rest.start[-1] == '{' ? take_until(&rest, "}") : slice_of("");
        bool is_at_rule = slice_take_mark(&parameters, '@');
        slice name = take_name(&parameters);
        match applies = slice_is_name(name, "media") ? media_match(parameters) : MATCH_MAYBE;
        if (!is_at_rule)
            read_rule(sheet, at, prelude, block, condition);
        else if (slice_is_name(name, "import"))
            refuse_sheet(sheet, at, slice_trim(parameters));
        else if (place_among(name, "media supports layer container scope") < 0)
            read_definition(sheet, prelude, name, slice_trim(parameters), block);
        else if (applies != MATCH_NO)
            read_sheet(sheet, at, block, applies == MATCH_YES ? condition : prelude, depth + 1);
    }
}

/* To animate an attribute that is no property counts as moving the element. */
static void read_animation(css_sheet *sheet, const xml_element *animation) {
    static const char *const lists[] = {"from", "to", "by", "values", "path"};
    const xml_element *animated =
        svg_href(animation) ? references_follow(sheet, animation) : animation->parent;
    slice name = slice_of(xml_value_or(animation, "attributeName", ""));
    css_property property =
        css_property_named(name) < CSS_PROPERTY_COUNT ? css_property_named(name) : CSS_TRANSFORM;
    for (size_t i = 0; i < COUNT_OF(lists) && !slice_starts_with(name, "stroke-dash"); i++)
        for (slice values =
                 slice_of(xml_value_or(animation, lists[i], name.start == name.end ? "motion" : ""));
             values.start < values.end;)
            add_animation(
                sheet, KEY_ANIMATED, BYTES_OF(animated), slice_of(animation->name),
                NEW(sheet->in->memory, declaration, property, false, name, take_until(&values, ";"), NULL));
}

void css_read_sheets(css_sheet *sheet, const xml_element *root) {
    if (root->style_sheet && strstr(root->style_sheet, "href"))
        refuse_sheet(sheet, NULL, slice_of(strstr(root->style_sheet, "href")));
    for (const xml_element *element = root; element; element = element_after(element)) {
        svg_tag tag = svg_tag_of(element);
        const cJSON at = {.valueint = element->place.valueint};
        slice media = slice_of(xml_value_or(element, "media", ""));
        if (tag == TAG_ANIMATION)
            read_animation(sheet, element);
        if (strcmp(element->name, "link") == 0 && names_equal(xml_value_or(element, "rel", ""), "stylesheet"))
            refuse_sheet(sheet, &at, slice_of(xml_value_or(element, "href", "")));
        if (tag == TAG_STYLE && names_equal(svg_value(element, "type", "text/css"), "text/css") &&
            media_match(media) != MATCH_NO)
            read_sheet(sheet, &at, css_without_comments(sheet->in->memory, element->text),
                       media_match(media) == MATCH_YES ? slice_of("") : media, 0);
    }
}
