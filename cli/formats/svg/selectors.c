#include "formats/svg/css.h"

enum {
    MAX_PARTS = 100, /* so that no count in a specificity carries over into the next */
    OF_ELEMENT = 1,
    OF_CLASS = 1 << 8,
    OF_ID = 1 << 16,
};

static bool is_combinator(char sign) {
    return sign == ' ' || sign == '>' || sign == '+' || sign == '~';
}

/* After the [. */
static bool take_attribute(slice *rest, selector *part) {
    slice inside = take_until(rest, "]");
    part->name = take_name(&inside);
    inside = slice_trim(inside);
    if (inside.start == inside.end)
        return true;
    part->test = *inside.start;
    inside.start += strchr("~|^$*", part->test) != NULL;
    if (!slice_starts_with(inside, "="))
        return false;
    inside = slice_trim((slice){inside.start + 1, inside.end});
    part->value = unquoted(take_until(&inside, " "));
    return inside.start == inside.end && !memchr(part->value.start, '\\', slice_length(part->value));
}

/* After the colon. Nobody points at a drawing that is checked, and a pseudo-element is not the element. */
static void take_pseudo(arena *memory, slice *rest, selector *part, uint32_t *specificity) {
    bool is_element = slice_starts_with(*rest, ":");
    rest->start += is_element;
    if (!take_call(rest, &part->name, &part->value))
        part->name = take_name(rest);
    size_t length = slice_length(part->value);
    if (slice_is(part->name, "not") && length < MAX_PARTS && !memchr(part->value.start, '(', length)) {
        part->negated = selector_read(memory, part->value, specificity);
        return;
    }
    bool is_known =
        place_among(part->name, "root first-child last-child only-child hover active focus focus-visible "
                                "focus-within visited target before after") >= 0;
    part->sign = is_element || is_known ? ':' : '?';
    *specificity +=
        part->sign == '?' && length > 0 && !slice_starts_with(part->name, "nth-") ? OF_ID : OF_CLASS;
}

/* As in `.w-1\/2`. False for a character that is given by its number. */
static bool take_escaped_name(arena *memory, slice *rest, slice *name) {
    buffer text = {.memory = memory};
    buffer_add(&text, take_name(rest));
    while (slice_length(*rest) > 1 && *rest->start == '\\' && !is_digit(rest->start[1])) {
        buffer_add_char(&text, (rest->start += 2)[-1]);
        buffer_add(&text, take_name(rest));
    }
    *name = buffer_slice(&text);
    return text.length > 0;
}

static bool take_part(arena *memory, slice *rest, selector *part, uint32_t *specificity) {
    slice next = slice_trim_start(*rest);
    if (next.start > rest->start || is_combinator(*next.start)) {
        part->sign = (char)(is_combinator(*next.start) ? *next.start++ : ' ');
        *rest = slice_trim_start(next);
        return true;
    }
    part->sign = (char)(strchr("#.[:*", *rest->start) ? *rest->start++ : 'e');
    if (part->sign == ':')
        take_pseudo(memory, rest, part, specificity);
    if (strchr(":?*", part->sign))
        return true;
    *specificity += part->sign == '#' ? OF_ID : part->sign == 'e' ? OF_ELEMENT : OF_CLASS;
    if (part->sign == '[')
        return take_attribute(rest, part);
    return take_escaped_name(memory, rest, &part->name);
}

const selector *selector_read(arena *memory, slice text, uint32_t *specificity) {
    static const selector unknown = {.sign = '?'};
    const selector *left = NULL;
    for (size_t count = 0; text.start < text.end; count++) {
        selector *part = arena_take(memory, 1, sizeof *part);
        *part = (selector){.left = left, .value = {text.start, text.start}};
        if (count == MAX_PARTS || !take_part(memory, &text, part, specificity) ||
            *specificity > MAX_PARTS * OF_ID) {
            *specificity = 2 * MAX_PARTS * OF_ID;
            return &unknown;
        }
        left = part;
    }
    return left ? left : &unknown;
}

selector selector_key(const selector *rightmost) {
    for (const char *sign = "#.e"; *sign; sign++)
        for (const selector *part = rightmost; part && !is_combinator(part->sign); part = part->left)
            if (part->sign == *sign)
                return *part;
    return (selector){.sign = '*', .name = slice_of("")};
}

static bool holds_at(slice text, size_t offset, slice wanted) {
    return memcmp(text.start + offset, wanted.start, slice_length(wanted)) == 0;
}

static bool passes(slice text, char test, slice wanted, uint64_t *steps) {
    size_t length = slice_length(wanted), spare = slice_length(text) - length;
    if (length > slice_length(text) || (length == 0 && test != '='))
        return false;
    *steps += slice_length(text) * (test == '*' ? length : 1);
    switch (test) {
    case '~':
        while (text.start < text.end)
            if (slices_equal(take_word(&text), wanted))
                return true;
        return false;
    case '*':
        while (spare > 0 && !holds_at(text, spare, wanted))
            spare--;
        return holds_at(text, spare, wanted);
    case '$':
        return holds_at(text, spare, wanted);
    default:
        return holds_at(text, 0, wanted) &&
               (spare == 0 || test == '^' || (test == '|' && text.start[length] == '-'));
    }
}

static bool has_attribute(const xml_element *element, slice name, char test, slice wanted, uint64_t *steps) {
    const xml_attribute *attribute = element->attributes.items;
    *steps += element->attributes.count;
    for (size_t i = 0; i < element->attributes.count; i++, attribute++)
        if (!attribute->space[0] && slice_is(name, attribute->name))
            return !test || passes(slice_of(attribute->value), test, wanted, steps);
    return false;
}

static bool part_matches(const selector *part, const xml_element *element, uint64_t *steps) {
    bool is_first = !element->parent || element->parent->child == element;
    const bool places[] = {false, !element->parent, is_first, !element->next, is_first && !element->next};
    if (part->sign == '#' || part->sign == '.')
        return has_attribute(element, slice_of(part->sign == '#' ? "id" : "class"),
                             part->sign == '#' ? '=' : '~', part->name, steps);
    if (part->sign == '[')
        return has_attribute(element, part->name, part->test, part->value, steps);
    if (part->sign == ':')
        return places[1 + place_among(part->name, "root first-child last-child only-child")];
    return part->sign != 'e' || slice_is(part->name, element->name);
}

static match relative_match(const selector *combinator, const xml_element *element, uint64_t *steps) {
    bool is_upward = combinator->sign == ' ' || combinator->sign == '>';
    const xml_element *other = is_upward || !element->parent ? element->parent : element->parent->child;
    match best = MATCH_NO;
    for (; other && other != element && best != MATCH_YES && ++*steps <= MAX_CSS_STEPS;
         other = is_upward ? other->parent : other->next) {
        if ((combinator->sign == '>' && other != element->parent) ||
            (combinator->sign == '+' && other->next != element))
            continue;
        match found = selector_match(combinator->left, other, steps);
        best = found > best ? found : best;
    }
    return best;
}

match selector_match(const selector *rightmost, const xml_element *element, uint64_t *steps) {
    match worst = MATCH_YES;
    for (const selector *part = rightmost; part && worst != MATCH_NO; part = part->left) {
        match found = MATCH_MAYBE;
        *steps += 2 + slice_length(part->name);
        if (is_combinator(part->sign))
            found = relative_match(part, element, steps);
        else if (part->negated)
            found = (match)(MATCH_YES - selector_match(part->negated, element, steps));
        else if (part->sign != '?')
            found = part_matches(part, element, steps) ? MATCH_YES : MATCH_NO;
        worst = found < worst ? found : worst;
        if (is_combinator(part->sign))
            break;
    }
    return worst;
}
