#include "scene/selection.h"

#include <math.h>
#include <stdlib.h>

#include "base/decimal.h"
#include "output/json_out.h"

ident value_spelling(const cJSON *value, buffer *scratch) {
    if (!value || cJSON_IsNull(value))
        return (ident){0};
    if (cJSON_IsString(value))
        return (ident){value->valuestring, false};
    scratch->length = 0;
    json_write_value(scratch, value);
    return (ident){buffer_text(scratch), true};
}

/* A MultiPolygon is a polygon, as it is to who wrote it. */
static collide_kind kind_of(const shape_input *shape) {
    for (size_t i = 1; i < shape->part_count; i++)
        if (shape->parts[i].spec.kind != shape->parts[0].spec.kind)
            return COLLIDE_UNION;
    return shape->is_multi && shape->part_count > 0 ? shape->parts[0].spec.kind : shape->spec.kind;
}

ident key_value(const scene_item *item, const char *key, buffer *scratch) {
    const cJSON *value = item_value(item, key);
    if (value)
        return value_spelling(value, scratch);
    if (names_equal(key, "id"))
        return item->input.id;
    return (ident){names_equal(key, "type") ? shape_types[kind_of(&item->input)].name.text : NULL, false};
}

/* A table's cell keeps its decimal comma. Before exactly three digits, that could mark thousands. */
double value_number(ident value) {
    double number = 0;
    if (!value.text)
        return NAN;
    if (decimal_read(slice_of(value.text), &number))
        return number;
    excerpt spelt = excerpt_of(slice_of(value.text));
    char *comma = strchr(spelt.text, ',');
    if (!comma || (strlen(comma + 1) == 3 && spelt.text[spelt.text[0] == '-'] != '0'))
        return NAN;
    *comma = '.';
    return decimal_read(slice_of(spelt.text), &number) ? number : NAN;
}

/* An id is a string or a number, so any other value names by its spelling, and an empty text, which editors
 * write for a field left blank, names nothing. */
ident name_by_keys(const scene_item *item, text_list keys, arena *memory) {
    buffer scratch = {0};
    ident name = {0};
    for (size_t i = 0; i < keys.count; i++) {
        ident value = key_value(item, keys.items[i], &scratch);
        if (!value.text || !value.text[0])
            continue;
        size_t before = name.text ? strlen(name.text) + 1 : 0, size = strlen(value.text) + 1;
        char *text = arena_take(memory, before + size, 1);
        if (name.text) {
            memcpy(text, name.text, before);
            text[before - 1] = ',';
        }
        memcpy(text + before, value.text, size);
        name = (ident){text, before == 0 && value.is_number && (is_digit(text[0]) || text[0] == '-')};
    }
    buffer_free(&scratch);
    return name;
}

cJSON *keys_copy(arena *memory, const cJSON *keys) {
    if (!keys)
        return NULL;
    cJSON *copy = arena_take(memory, 1, sizeof *copy), **end = &copy->child;
    *copy = (cJSON){.type = keys->type, .valuedouble = keys->valuedouble};
    copy->string = keys->string ? arena_text(memory, keys->string, strlen(keys->string)) : NULL;
    copy->valuestring =
        keys->valuestring ? arena_text(memory, keys->valuestring, strlen(keys->valuestring)) : NULL;
    for (const cJSON *member = keys->child; member; member = member->next, end = &(*end)->next)
        *end = keys_copy(memory, member);
    return copy;
}

enum {
    MOST_POOLED = 1 << 16,
    MOST_LISTED = 8,
    EXACT_DIGITS = 15,
};

typedef struct key_watch {
    unsigned asked, found; /* on which sides */
    bool passes;           /* of a leader, for the current item */
    bool has_matched, is_checked;
    name_pool values; /* until one has matched; of a test of numbers, those that are none */
} key_watch;

static void pool_add(name_pool *pool, const char *name) {
    size_t count = pool->known.count;
    if (count < MOST_POOLED && numbering_add(&pool->known, slice_of(name)) == count)
        buffer_add(&pool->names, name, strlen(name) + 1);
}

static void pool_add_all(name_pool *pool, const name_pool *other) {
    const char *name = other->names.bytes;
    for (size_t i = 0; i < other->known.count; i++, name += strlen(name) + 1)
        pool_add(pool, name);
}

/* Ends a message with the nearest name if one is near, and says so; or else with a few that there are. */
static bool pool_suggest(const name_pool *pool, const char *typed, buffer *message) {
    suggestion search = suggestion_for(slice_of(typed));
    const char *name = pool->names.bytes;
    for (size_t i = 0; i < pool->known.count; i++, name += strlen(name) + 1)
        suggestion_offer(&search, name);
    if (suggestion_likely(&search)) {
        buffer_printf(message, "; did you mean \"%s\"?", excerpt_of(slice_of(search.name)).text);
        return true;
    }
    name = pool->names.bytes;
    for (size_t i = 0; i < pool->known.count && i < MOST_LISTED; i++, name += strlen(name) + 1)
        buffer_printf(message, "%s\"%s\"", i ? ", " : "; found ", excerpt_of(slice_of(name)).text);
    if (pool->known.count > MOST_LISTED)
        buffer_add_text(message, " and more, which `collide shapes` shows");
    return false;
}

static void pool_free(name_pool *pool) {
    numbering_free(&pool->known);
    buffer_free(&pool->names);
}

static key_watch *watches_of(selection *choice) {
    if (!choice->watches)
        choice->watches = must_allocate(choice->given->use_count, sizeof *choice->watches);
    return choice->watches;
}

/* A key whose value is null is there. */
static ident watch_value(selection *choice, size_t use, const scene_item *item, unsigned sides) {
    const char *key = choice->given->uses[use].key;
    key_watch *watch = &watches_of(choice)[use];
    ident value = key_value(item, key, &choice->scratch);
    watch->asked |= sides;
    if ((sides & ~watch->found) && (value.text || item_value(item, key)))
        watch->found |= sides;
    const cJSON *other = item->input.keys && !watch->found ? item->input.keys->child : NULL;
    for (; other; other = other->next)
        pool_add(&choice->keys, other->string);
    return value;
}

void selection_note(selection *choice, const scene_item *item, unsigned sides) {
    const key_use *uses = choice->given->uses;
    for (size_t i = 0; i < choice->given->use_count; i++)
        if (uses[i].test == NO_COMPARISON && (uses[i].sides & sides & ~watches_of(choice)[i].found))
            watch_value(choice, i, item, uses[i].sides & sides);
}

/* A missing value is null. A number equals every spelling of itself, unless it has more digits than a double
 * keeps apart. */
static bool value_is(ident value, const key_use *use) {
    return strcmp(value.text ? value.text : "null", use->value) == 0 ||
           (value.text && value.is_number && strlen(value.text) <= EXACT_DIGITS &&
            value_number(value) == use->number);
}

static bool compares_numbers(const key_use *use) {
    return use->test > IS_TRUE && use->test != IS_EQUAL && use->test != IS_UNEQUAL;
}

/* Sets *is_in_doubt if a value that is no number was compared with one. */
static bool passes(selection *choice, size_t index, const scene_item *item, unsigned sides,
                   bool *is_in_doubt) {
    const key_use *use = &choice->given->uses[index];
    ident value = watch_value(choice, index, item, sides);
    key_watch *watch = &choice->watches[index];
    position_text spelt;
    if (!value.text && names_equal(use->key, "id")) {
        value = id_or_position(value, item->position, &spelt);
        watch->found |= sides;
    }
    if (use->test == IS_TRUE)
        return value.text && !names_equal(value.text, "false");
    if (compares_numbers(use)) {
        double number = value_number(value);
        if (isnan(number) && value.text && value.text[0])
            return *is_in_doubt = true;
        return number == use->number ? use->test == IS_AT_MOST || use->test == IS_AT_LEAST
               : use->test == IS_AT_MOST || use->test == IS_LESS ? number < use->number
                                                                 : number > use->number;
    }
    bool is_equal = value_is(value, use);
    watch->has_matched |= is_equal;
    if (!watch->has_matched && value.text)
        pool_add(&watch->values, value.text);
    return is_equal == (use->test == IS_EQUAL);
}

static bool is_among(const char *const *keys, const char *key) {
    while (*keys && !names_equal(*keys, key))
        keys++;
    return *keys != NULL;
}

/* The sides that a test rules on. */
static unsigned sides_of(const key_use *use) {
    return use->sides & SIDE_MARKED ? SIDE_MARKED : use->sides;
}

/* An item that only a test in doubt would have ruled out is an error. Returns the sides that it keeps. */
static unsigned settle_doubts(selection *choice, const scene_item *item, unsigned sides) {
    for (size_t i = 0; i < choice->given->use_count; i++) {
        const key_use *use = &choice->given->uses[i];
        ident value = key_value(item, use->key, &choice->scratch);
        if (compares_numbers(use) && (sides & sides_of(use)) && value.text && isnan(value_number(value))) {
            pool_add(&choice->watches[i].values, value.text);
            sides &= ~sides_of(use);
        }
    }
    return sides;
}

/* The start has to pass --where too. It is no ground, and without -a no target is. */
static unsigned sides_in_reach(const selection *choice, unsigned passed) {
    const options *given = choice->given;
    for (size_t i = 0; i < given->use_count; i++)
        if (given->uses[i].sides == BOTH_SIDES && !choice->watches[given->uses[i].leader].passes)
            return 0;
    return passed & SIDE_MARKED || (passed & SIDE_B && !given->has_tests[0]) ? passed & ~(unsigned)SIDE_A
                                                                             : passed;
}

unsigned selection_sides(selection *choice, const scene_item *item, unsigned sides, const char *const *only) {
    const key_use *uses = choice->given->uses;
    size_t count = choice->given->use_count;
    key_watch *watches = watches_of(choice);
    selection_note(choice, item, sides);
    unsigned passed = sides, failed = 0;
    bool is_in_doubt = false;
    for (size_t i = 0; i < count; i++) {
        unsigned tested = uses[i].test == NO_COMPARISON ? 0 : uses[i].sides & sides;
        watches[i].passes = false;
        watches[uses[i].leader].passes |= !tested || (only && !is_among(only, uses[i].key)) ||
                                          passes(choice, i, item, tested, &is_in_doubt);
        passed |= tested ? uses[i].sides & SIDE_MARKED : 0;
    }
    for (size_t i = 0; i < count; i++)
        failed |= watches[uses[i].leader].passes ? 0 : sides_of(&uses[i]);
    passed = is_in_doubt ? settle_doubts(choice, item, passed & ~failed) : passed & ~failed;
    if (choice->given->is_reach && !only)
        passed = sides_in_reach(choice, passed);
    choice->offered |= sides;
    choice->chosen |= only ? 0 : passed;
    return passed;
}

void selection_absorb(selection *sum, selection *part) {
    for (size_t i = 0; part->watches && i < sum->given->use_count; i++) {
        key_watch *to = &watches_of(sum)[i], *from = &part->watches[i];
        to->asked |= from->asked;
        to->found |= from->found;
        to->has_matched |= from->has_matched;
        pool_add_all(&to->values, &from->values);
    }
    pool_add_all(&sum->keys, &part->keys);
    sum->offered |= part->offered;
    sum->chosen |= part->chosen;
    selection_free(part);
}

static const char *side_name(unsigned side) {
    return side == SIDE_A ? "first" : "second";
}

/* With a key of one set alone, --same would compare no pair and --where leave none, and so pass any check. */
static bool check_key(const selection *choice, const key_use *use, const key_watch *watch, buffer *message) {
    excerpt key = excerpt_of(slice_of(use->key));
    unsigned lacking = watch->asked & ~watch->found;
    bool empties = use->test != NO_COMPARISON && use->test != IS_UNEQUAL && use->sides == BOTH_SIDES &&
                   (lacking & ~choice->chosen);
    if (watch->asked && !watch->found) {
        buffer_printf(message, "no %sshape has the key \"%s\"", choice->given->has_pairs ? "pair or " : "",
                      key.text);
        pool_suggest(&choice->keys, use->key, message);
    } else if (empties || (lacking && strcmp(use->option, "--same") == 0)) {
        buffer_printf(message, "no shape of the %s set has the key \"%s\"", side_name(lacking), key.text);
        if (empties)
            buffer_printf(message, "; %s tests the %s set alone", lacking == SIDE_A ? "-b" : "-a",
                          side_name(watch->found));
    }
    return message->length == 0;
}

/* Leaves a message, which is only a warning if it returns true. To leave out a value that no shape has is
 * harmless, unless it is a misspelt word. */
static bool check_value(const key_use *use, const key_watch *watch, buffer *message) {
    excerpt key = excerpt_of(slice_of(use->key));
    if (compares_numbers(use) && watch->values.known.count > 0) {
        excerpt text = excerpt_of(slice_of(watch->values.names.bytes));
        buffer_printf(message,
                      "\"%s\" must be a number, found \"%s\"; the test '%s!=%s' leaves such shapes out",
                      key.text, text.text, key.text, text.text);
        return false;
    }
    if ((use->test != IS_EQUAL && use->test != IS_UNEQUAL) || !watch->asked || watch->has_matched)
        return true;
    buffer_printf(message, "no shape has the value \"%s\" for \"%s\"", excerpt_of(slice_of(use->value)).text,
                  key.text);
    bool is_near = pool_suggest(&watch->values, use->value, message);
    if (use->test == IS_UNEQUAL && (!is_near || !isnan(use->number) || strcmp(use->value, "null") == 0))
        message->length = 0;
    return use->test == IS_UNEQUAL;
}

void selection_check(selection *choice, unsigned sides, report *log) {
    const options *given = choice->given;
    buffer message = {0};
    for (size_t i = 0; i < given->use_count && !choice->is_partial; i++, message.length = 0) {
        const key_use *use = &given->uses[i];
        key_watch *watch = &watches_of(choice)[i];
        if (watch->is_checked || (use->sides & BOTH_SIDES & ~sides))
            continue;
        watch->is_checked = true;
        bool is_sound = check_key(choice, use, watch, &message) && check_value(use, watch, &message);
        /* A batch's lines are out by now, and right but for a key that they leave out. */
        if (!is_sound && !given->has_pairs)
            report_error(log, NOWHERE, "%s: %s", use->option, buffer_text(&message));
        else if (message.length > 0)
            report_warning(log, NOWHERE, "%s: %s", use->option, buffer_text(&message));
        choice->has_failed |= !is_sound;
    }
    buffer_free(&message);
    unsigned empty = choice->is_partial ? 0 : sides & choice->offered & ~choice->chosen;
    choice->offered &= ~empty;
    if (empty && !choice->has_failed)
        report_warning(log, NOWHERE, "no shape%s passes the tests",
                       empty == SIDE_B  ? " of the second set"
                       : choice->chosen ? " of the first set"
                                        : "");
}

void selection_free(selection *choice) {
    for (size_t i = 0; choice->watches && i < choice->given->use_count; i++)
        pool_free(&choice->watches[i].values);
    free(choice->watches);
    pool_free(&choice->keys);
    buffer_free(&choice->scratch);
}
