/* From weak to strong: what is inherited, an attribute, the rules by specificity and order, the `style`
 * attribute, and then what is `!important`. */
#include <stdlib.h>

#include "formats/svg/css.h"

enum {
    MAX_VARIABLE_DEPTH = 32,
    STEPS_PER_ITEM = 64, /* for what takes memory, or is done again and again */
    FREE_OFFERS = 256,
};

typedef struct offer {
    declaration declared;
    uint64_t rank;
    size_t order;
    const css_rule *doubted; /* its rule, if that only may apply */
} offer;

/* A custom property. Its value refers to those of `scope`, which are its own element's. */
typedef struct variable {
    slice name, value;
    const css_rule *doubted;
    const struct variable *next, *scope;
} variable;

typedef struct cascade {
    css_sheet *sheet;
    const xml_element *element;
    css_style *style;
    LIST(offer) offers;
    uint64_t ranks[CSS_PROPERTY_COUNT]; /* of each property's value */
    bool font_is_in_doubt;
} cascade;

/* The value goes too, so that a `display:none` in doubt does not hide the fault. */
static void add_fault(cascade *c, css_property property, const char *kind, slice source) {
    task *in = c->sheet->in;
    const problem **fault = &c->style->faults[css_definitions[property].role];
    if (!*fault)
        *fault = COPY(
            in->memory,
            (problem[]){problem_at(
                in, member(in, &c->element->place, css_definitions[property].name),
                arena_printf(in->memory, "%s \"%s\" could change the shape, and is not applied; remove it",
                             kind, SHOWN(source)))},
            1);
    c->style->values[property] = (slice){NULL, NULL};
    c->font_is_in_doubt |= property == CSS_FONT || property == CSS_FONT_SIZE;
}

static void fault_rule(cascade *c, css_property property, const css_rule *rule) {
    add_fault(c, property, rule->selector ? "the rule" : "the animation", rule->source);
}

/* ---- Gathering ---- */

static void add_offer(cascade *c, declaration declared, uint64_t rank, const css_rule *doubted) {
    c->sheet->steps += (c->offers.count < FREE_OFFERS ? 1 : STEPS_PER_ITEM) + slice_length(declared.value);
    APPEND(
        &c->sheet->scratch, c->offers,
        (offer){declared, rank | (declared.is_important ? RANK_OF_IMPORTANT : 0), c->offers.count, doubted});
}

static void offer_rules(cascade *c, char sign, slice name) {
    for (const css_rule *rule = css_rules_for(c->sheet, sign, name); rule && c->sheet->steps <= MAX_CSS_STEPS;
         rule = rule->next) {
        match found = selector_match(rule->selector, c->element, &c->sheet->steps);
        for (const declaration *d = found == MATCH_NO ? NULL : rule->declarations; d; d = d->next)
            add_offer(c, *d, rule->rank, found == MATCH_MAYBE || rule->is_in_doubt ? rule : NULL);
    }
}

static int by_rank(const void *a, const void *b) {
    const offer *first = a, *second = b;
    if (first->rank != second->rank)
        return first->rank < second->rank ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static void gather(cascade *c) {
    const xml_element *element = c->element;
    for (size_t i = 0; i < element->attributes.count; i++) {
        const xml_attribute *attribute = &element->attributes.items[i];
        css_property property =
            attribute->space[0] ? CSS_PROPERTY_COUNT : css_property_named(slice_of(attribute->name));
        bool is_misplaced = property >= CSS_D && property <= CSS_RY && strcmp(element->name, "g") == 0;
        if (property == CSS_FONT)
            add_fault(c, CSS_FONT, "the attribute", slice_trim(slice_of(attribute->value)));
        if (property < CSS_PROPERTY_COUNT && !is_misplaced &&
            !(css_definitions[property].traits & NO_ATTRIBUTE))
            add_offer(c, (declaration){property, .value = slice_trim(slice_of(attribute->value))}, 0, NULL);
    }
    offer_rules(c, '*', slice_of(""));
    offer_rules(c, 'e', slice_of(element->name));
    offer_rules(c, '#', slice_of(xml_value_or(element, "id", "")));
    for (slice rest = slice_of(xml_value_or(element, "class", "")); rest.start < rest.end;)
        offer_rules(c, '.', take_word(&rest));
    offer_rules(c, KEY_ANIMATED, BYTES_OF(element));
    slice own = css_without_comments(c->sheet->in->memory, xml_value_or(element, "style", ""));
    for (declaration next; css_take_declaration(&own, &next);)
        add_offer(c, next, RANK_OF_INLINE, NULL);
    if (c->offers.count > 1)
        qsort(c->offers.items, c->offers.count, sizeof(offer), by_rank);
}

static const variable *variable_named(css_sheet *sheet, const variable *scope, slice name) {
    for (; scope && !(scope->name.start && slices_equal(scope->name, name)); scope = scope->next)
        sheet->steps += slice_length(name);
    return scope;
}

static bool are_alike_colours(slice a, slice b) {
    double first = css_alpha(a), second = css_alpha(b);
    return (first > 0 && second > 0) || (first <= 0 && second <= 0);
}

/* Those of one element share a scope, which holds them all. */
static void define_variable(cascade *c, const offer *next, variable **scope) {
    const variable *known = variable_named(c->sheet, c->style->variables, next->declared.name);
    if (slice_is_name(next->declared.value, "inherit") ||
        (next->doubted && known && are_alike_colours(known->value, next->declared.value)))
        return;
    c->sheet->steps += STEPS_PER_ITEM;
    *scope = *scope ? *scope : ZEROS(c->sheet->in->memory, variable, 1);
    (*scope)->next = c->style->variables =
        NEW(c->sheet->in->memory, variable, next->declared.name, next->declared.value, next->doubted,
            c->style->variables, *scope);
}

static const char *find_var(slice text) {
    for (const char *at = text.start; (at = memchr(at, '(', (size_t)(text.end - at))); at++)
        if (at - text.start >= 3 && slice_is_name((slice){at - 3, at}, "var"))
            return at - 3;
    return NULL;
}

/* False if a variable has neither a value nor a fallback, refers to itself, or is in doubt. */
static bool substitute(cascade *c, css_property property, slice text, const variable *scope, unsigned depth,
                       buffer *out) {
    c->sheet->steps += STEPS_PER_ITEM + 4 * slice_length(text);
    for (const char *call; (call = find_var(text));) {
        slice name, fallback;
        buffer_add(out, (slice){text.start, call});
        text.start = call;
        if (depth == MAX_VARIABLE_DEPTH || c->sheet->steps > MAX_CSS_STEPS ||
            !take_call(&text, &name, &fallback))
            return false;
        const variable *found = variable_named(c->sheet, scope, take_until(&fallback, ","));
        size_t length = out->length;
        if (found && found->doubted) {
            fault_rule(c, property, found->doubted);
            return false;
        }
        if (found && !slice_is_name(found->value, "initial") &&
            substitute(c, property, found->value, found->scope, depth + 1, out))
            continue;
        out->length = length;
        if (fallback.start == fallback.end || !substitute(c, property, fallback, scope, depth + 1, out))
            return false;
    }
    buffer_add(out, text);
    return true;
}

static slice resolved(cascade *c, const declaration *declared) {
    buffer text = {.memory = &c->sheet->scratch};
    if (!find_var(declared->value))
        return declared->value;
    bool is_valid = substitute(c, declared->property, declared->value, c->style->variables, 0, &text) &&
                    css_is_valid(declared->property, slice_trim(slice_of(buffer_text(&text))));
    return slice_of(is_valid ? arena_text(c->sheet->in->memory, slice_trim(buffer_slice(&text))) : "unset");
}

static bool is_global_keyword(slice value) {
    return value.start && slice_length(value) <= strlen("inherit") &&
           place_among(value, "inherit initial unset revert") >= 0;
}

/* Anything that is no style, weight or stretch is taken for the size. */
static css_property font_part_of(slice text) {
    css_property part = CSS_FONT_STYLE;
    if (is_digit(text.end[-1]))
        return CSS_FONT_WEIGHT;
    while (part < CSS_FONT_SIZE && place_among(text, css_definitions[part].keywords) < 0)
        part++;
    return part;
}

/* [style] [weight] [stretch] size[/line height] family */
static void expand_font(slice *values, slice rest) {
    for (css_property part = CSS_FONT_STYLE; part <= CSS_FONT_FAMILY; part++)
        values[part] = is_global_keyword(rest) ? rest : slice_of("initial");
    for (css_property part = CSS_FONT; part != CSS_FONT_SIZE && !is_global_keyword(rest);) {
        slice next = take_until(&rest, " /\t\n");
        if (next.start == next.end)
            return;
        if (!slice_is_name(next, "normal"))
            values[part = font_part_of(next)] = next;
        rest = slice_trim((slice){next.end, rest.end});
    }
    if (slice_starts_with(rest, "/")) {
        rest.start++;
        take_word(&rest);
    }
    values[CSS_FONT_FAMILY] = slice_trim(rest);
}

static void apply(cascade *c, const offer *next) {
    css_property property = next->declared.property;
    if (property == CSS_PROPERTY_COUNT || next->doubted)
        return;
    slice value = resolved(c, &next->declared);
    if (!css_is_valid(property, value))
        return;
    c->style->values[property] = value;
    c->ranks[property] = next->rank;
    if (property == CSS_FONT)
        expand_font(c->style->values, value);
}

/* A relative size or weight is inherited as the number that it comes to. */
static void compute_font(css_style *style, const css_style *parent) {
    const double outer = parent->font_size, heavy = parent->font_weight;
    const double sizes[] = {16, 9, 10, 13, 18, 24, 32, 48, outer / 1.2, outer * 1.2};
    const double bolder = heavy < 350   ? 400
                          : heavy < 550 ? 700
                                        : 900,
                 lighter = heavy < 550   ? 100
                           : heavy < 750 ? 400
                                         : 700,
                 weights[] = {400, 700, bolder, lighter};
    int size = css_is(style, CSS_FONT_SIZE, "initial") ? 0 : css_choice(style, CSS_FONT_SIZE);
    int weight = css_is(style, CSS_FONT_WEIGHT, "initial") ? 0 : css_choice(style, CSS_FONT_WEIGHT);
    style->font_size = size >= 0 && css_is_set(style, CSS_FONT_SIZE) ? sizes[size] : outer;
    if (size < 0 && !is_global_keyword(style->values[CSS_FONT_SIZE]))
        style->font_size = svg_length_or_nan(
            style->values[CSS_FONT_SIZE],
            &(length_basis){.viewport = {outer, outer}, outer, parent->root_font_size}, ALONG_X);
    style->font_weight = weight < 0 ? css_fraction(style->values[CSS_FONT_WEIGHT]) : weights[weight];
    if (!css_is_set(style, CSS_FONT_WEIGHT) || !(style->font_weight >= 1 && style->font_weight <= 1000))
        style->font_weight = heavy;
}

static void inherit(cascade *c, const css_style *parent) {
    css_style *style = c->style;
    compute_font(style, parent);
    style->root_font_size = c->element->parent ? parent->root_font_size : style->font_size;
    for (css_property p = 0; p < CSS_PROPERTY_COUNT; p++) {
        bool is_own = css_is_set(style, p) && !is_global_keyword(style->values[p]) &&
                      !(p == CSS_COLOR && css_is(style, p, "currentcolor"));
        bool is_inherited =
            !is_own && (css_is(style, p, "inherit") ||
                        (css_definitions[p].traits & INHERITED && !css_is(style, p, "initial")));
        if (!is_own)
            style->values[p] = is_inherited ? parent->values[p] : (slice){NULL, NULL};
        style->ems[p] = is_inherited ? parent->ems[p] : style->font_size;
        c->sheet->steps += is_inherited ? slice_length(style->values[p]) : 0;
        if (is_own && css_definitions[p].traits & UNAPPLIED && css_choice(style, p) < 0)
            add_fault(c, p, "the value", style->values[p]);
    }
}

/* Another colour, or another degree of opacity, is the same shape. */
static bool would_change(const css_style *style, css_property property, slice value) {
    const css_definition *known = &css_definitions[property];
    slice own = style->values[property];
    if (known->traits & OPACITY)
        return !(css_fraction(own) > 0 && css_fraction(value) > 0);
    if (known->traits & COLOUR) {
        slice colour = css_is(style, property, "currentcolor") ? style->values[CSS_COLOR] : own;
        bool is_black = colour.start == colour.end && (property != CSS_STROKE || own.start < own.end);
        if (are_alike_colours(is_black ? slice_of("black") : colour, value))
            return false;
    }
    if (!css_is_set(style, property))
        return !known->keywords || place_among(value, known->keywords) != 0 || property == CSS_FILL;
    return !slices_equal(own, value);
}

static void weigh_doubts(cascade *c) {
    for (css_property p = CSS_ANIMATION; p <= CSS_ANIMATION_NAME; p++)
        for (slice rest = c->style->values[p]; rest.start < rest.end;)
            offer_rules(c, KEY_KEYFRAMES, unquoted(take_until(&rest, " ,\t\n")));
    for (size_t i = 0; i < c->offers.count; i++) {
        const offer *next = &c->offers.items[i];
        css_property property = next->declared.property;
        if (next->doubted && property < CSS_PROPERTY_COUNT && next->rank >= c->ranks[property] &&
            would_change(c->style, property, resolved(c, &next->declared)))
            fault_rule(c, property, next->doubted);
    }
}

/* So that a length in em is refused, as the text is. */
static void forget_font_size(css_style *style, bool is_root) {
    for (css_property p = 0; p < CSS_PROPERTY_COUNT; p++)
        style->ems[p] = style->ems[p] == style->font_size ? NAN : style->ems[p];
    style->font_size = NAN;
    style->root_font_size = is_root ? NAN : style->root_font_size;
}

void css_compute(css_sheet *sheet, const xml_element *element, const css_style *parent, css_style *style) {
    cascade c = {sheet, element, .style = style};
    variable *scope = NULL;
    *style = (css_style){.variables = parent->variables};
    memcpy(style->faults, parent->faults, sizeof style->faults);
    gather(&c);
    for (size_t i = 0; i < c.offers.count; i++)
        if (c.offers.items[i].declared.property == CSS_PROPERTY_COUNT)
            define_variable(&c, &c.offers.items[i], &scope);
    for (size_t i = 0; i < c.offers.count; i++)
        apply(&c, &c.offers.items[i]);
    inherit(&c, parent);
    weigh_doubts(&c);
    if (c.font_is_in_doubt)
        forget_font_size(style, !element->parent);
    arena_reset(&sheet->scratch);
}

void css_compute_in_place(css_sheet *sheet, const xml_element *element, css_style *style) {
    css_style parent = INITIAL_STYLE;
    sheet->steps += STEPS_PER_ITEM;
    if (element->parent)
        css_compute_in_place(sheet, element->parent, &parent);
    css_compute(sheet, element, &parent, style);
}
