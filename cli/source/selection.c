#include "source/source.h"

enum {
    MOST_POOLED = 1 << 16,
    MOST_LISTED = 8,
    EXACT_DIGITS = 15,
};

typedef struct key_watch {
    unsigned asked, found; /* on which sides */
    bool passes;           /* of a leader, for the current item */
    bool has_matched, is_checked;
    dictionary values; /* until one has matched */
} key_watch;

selection *selection_new(task *in) {
    return NEW(in->memory, selection, in->memory,
               .watches = ZEROS(in->memory, key_watch, in->given->uses.count));
}

static void remember(selection *choice, dictionary *names, const char *name) {
    if (names->count < MOST_POOLED)
        dictionary_add(choice->memory, names, slice_of(name));
}

/* A key whose value is null is there. */
static ident watch_value(task *in, selection *choice, size_t use, const scene_item *item, unsigned sides) {
    const char *key = in->given->uses.items[use].key;
    key_watch *watch = &choice->watches[use];
    ident value = key_value(in->memory, item, key);
    watch->asked |= sides;
    if ((sides & ~watch->found) && (value.text || item_value(item, key)))
        watch->found |= sides;
    FOR_EACH (other, watch->found ? NULL : item->input.keys)
        remember(choice, &choice->keys, other->string);
    return value;
}

void selection_note(task *in, selection *choice, const scene_item *item, unsigned sides) {
    const key_use *uses = in->given->uses.items;
    for (size_t i = 0; i < in->given->uses.count; i++)
        if (uses[i].test == NO_COMPARISON && (uses[i].sides & sides & ~choice->watches[i].found))
            watch_value(in, choice, i, item, uses[i].sides & sides);
}

/* A missing value is null. A number equals every spelling of itself, unless it has more digits than a double
 * keeps apart. */
static bool value_is(ident value, const key_use *use) {
    return slices_equal(value_compared(value.text ? value.text : "null"), value_compared(use->value)) ||
           (value.text && value.is_number && strlen(value.text) <= EXACT_DIGITS &&
            value_number(value) == use->number);
}

static bool compares_numbers(const key_use *use) {
    return use->test > IS_TRUE && use->test != IS_EQUAL && use->test != IS_UNEQUAL;
}

/* Sets *is_in_doubt if a value that is no number was compared with one. */
static bool passes(task *in, selection *choice, size_t index, const scene_item *item, unsigned sides,
                   bool *is_in_doubt) {
    const key_use *use = &in->given->uses.items[index];
    ident value = watch_value(in, choice, index, item, sides);
    key_watch *watch = &choice->watches[index];
    if (!value.text && names_equal(use->key, "id")) {
        value = id_or_position(in->memory, value, item->position);
        watch->found |= sides;
    }
    if (use->test == IS_TRUE)
        return value.text && !names_equal(value.text, "false") && !names_equal(value.text, "null");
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
        remember(choice, &watch->values, value.text);
    return is_equal == (use->test == IS_EQUAL);
}

/* The sides that a test rules on. */
static unsigned sides_of(const key_use *use) {
    return use->sides & SIDE_MARKED ? SIDE_MARKED : use->sides;
}

/* An item that only a test in doubt would have ruled out is an error. Returns the sides that it keeps. */
static unsigned settle_doubts(task *in, const scene_item *item, unsigned sides) {
    for (size_t i = 0; i < in->given->uses.count; i++) {
        const key_use *use = &in->given->uses.items[i];
        ident value = key_value(in->memory, item, use->key);
        if (compares_numbers(use) && (sides & sides_of(use)) && value.text && isnan(value_number(value))) {
            report(in, item->where.file ? item->where : in->where,
                   "%s: \"%s\" must be a number, found \"%s\"; the test '%s!=%s' leaves such shapes out",
                   use->option, SHOWN(use->key), SHOWN(value.text), SHOWN(use->key), SHOWN(value.text));
            sides &= ~sides_of(use);
        }
    }
    return sides;
}

unsigned selection_sides(task *in, selection *choice, const scene_item *item, unsigned sides,
                         const char *only) {
    const options *given = in->given;
    const key_use *uses = given->uses.items;
    selection_note(in, choice, item, sides);
    unsigned passed = sides, failed = 0;
    bool is_in_doubt = false, is_reach = given->command == REACH && !only;
    for (size_t i = 0; i < given->uses.count; i++) {
        unsigned tested = uses[i].test == NO_COMPARISON ? 0 : uses[i].sides & sides;
        choice->watches[i].passes = false;
        choice->watches[uses[i].leader].passes |= !tested || (only && !is_among(uses[i].key, only)) ||
                                                  passes(in, choice, i, item, tested, &is_in_doubt);
        passed |= tested ? uses[i].sides & SIDE_MARKED : 0;
    }
    for (size_t i = 0; i < given->uses.count; i++) /* the start of a reach has to pass --where too */
        if (!choice->watches[uses[i].leader].passes)
            failed |= is_reach && uses[i].sides == BOTH_SIDES ? ~0U : sides_of(&uses[i]);
    passed = is_in_doubt ? settle_doubts(in, item, passed & ~failed) : passed & ~failed;
    if (is_reach && (passed & SIDE_MARKED || (passed & SIDE_B && !given->has_tests[0])))
        passed &= ~(unsigned)SIDE_A; /* the start is no ground, and without -a no target is */
    choice->offered |= sides;
    choice->chosen |= only ? 0 : passed;
    return passed;
}

static void remember_all(selection *choice, dictionary *names, const dictionary *others) {
    for (size_t i = 0; i < others->count; i++)
        remember(choice, names, others->items[i]->key);
}

void selection_absorb(const options *given, selection *sum, const selection *part) {
    for (size_t i = 0; i < given->uses.count; i++) {
        key_watch *to = &sum->watches[i], *from = &part->watches[i];
        to->asked |= from->asked;
        to->found |= from->found;
        to->has_matched |= from->has_matched;
        remember_all(sum, &to->values, &from->values);
    }
    remember_all(sum, &sum->keys, &part->keys);
    sum->offered |= part->offered;
    sum->chosen |= part->chosen;
}

/* Ends a message with the nearest name if one is near, and says so; or else with a few that there are. */
static bool suggest(const dictionary *names, const char *typed, buffer *message) {
    suggestion search = suggestion_for(slice_of(typed));
    for (size_t i = 0; i < names->count; i++)
        suggestion_offer(&search, names->items[i]->key);
    if (suggestion_likely(&search)) {
        buffer_printf(message, "; did you mean \"%s\"?", SHOWN(search.name));
        return true;
    }
    for (size_t i = 0; i < names->count && i < MOST_LISTED; i++)
        buffer_printf(message, "%s\"%s\"", i ? ", " : "; found ", SHOWN(names->items[i]->key));
    buffer_add_text(message, names->count > MOST_LISTED ? " and more, which `collide shapes` shows" : "");
    return false;
}

/* With a key of one set alone, --same would compare no pair and --where leave none, and so pass any check. */
static bool check_key(const selection *choice, const key_use *use, const key_watch *watch, bool has_pairs,
                      buffer *message) {
    unsigned lacking = watch->asked & ~watch->found;
    bool empties = use->test != NO_COMPARISON && use->test != IS_UNEQUAL && use->sides == BOTH_SIDES &&
                   (lacking & ~choice->chosen);
    if (watch->asked && !watch->found) {
        buffer_printf(message, "no %sshape has the key \"%s\"", has_pairs ? "pair or " : "", SHOWN(use->key));
        suggest(&choice->keys, use->key, message);
    } else if (empties || (lacking && strcmp(use->option, "--same") == 0)) {
        buffer_printf(message, "no shape of the %s set has the key \"%s\"%s",
                      lacking == SIDE_A ? "first" : "second", SHOWN(use->key),
                      !empties            ? ""
                      : lacking == SIDE_A ? "; -b tests the second set alone"
                                          : "; -a tests the first set alone");
    }
    return message->length == 0;
}

/* Leaves a message, which is only a warning if it returns true. To leave out a value that no shape has is
 * harmless, unless it is a misspelt word. */
static bool check_value(const key_use *use, const key_watch *watch, buffer *message) {
    if ((use->test != IS_EQUAL && use->test != IS_UNEQUAL) || !watch->asked || watch->has_matched)
        return true;
    buffer_printf(message, "no shape has the value \"%s\" for \"%s\"", SHOWN(use->value), SHOWN(use->key));
    bool is_near = suggest(&watch->values, use->value, message);
    if (use->test == IS_UNEQUAL && (!is_near || !isnan(use->number) || strcmp(use->value, "null") == 0))
        message->length = 0;
    return use->test == IS_UNEQUAL;
}

/* A batch's lines are out by now, and right but for a key that they leave out, so it only gets a warning. */
bool selection_check(task *in, selection *choice, unsigned sides) {
    bool has_pairs = in->given->command & (PAIR | BATCH);
    size_t errors = in->errors;
    for (size_t i = 0; i < in->given->uses.count && !choice->is_partial; i++) {
        const key_use *use = &in->given->uses.items[i];
        key_watch *watch = &choice->watches[i];
        buffer message = {.memory = in->memory};
        if (watch->is_checked || (use->sides & BOTH_SIDES & ~sides))
            continue;
        watch->is_checked = true;
        bool is_sound =
            check_key(choice, use, watch, has_pairs, &message) && check_value(use, watch, &message);
        if (message.length > 0)
            (is_sound || has_pairs ? warn : report)(in, NOWHERE, "%s: %s", use->option,
                                                    buffer_text(&message));
        choice->has_failed |= !is_sound;
    }
    unsigned empty = choice->is_partial ? 0 : sides & choice->offered & ~choice->chosen;
    choice->offered &= ~empty;
    if (empty && !choice->has_failed)
        warn(in, NOWHERE, "no shape%s passes the tests",
             empty == SIDE_B  ? " of the second set"
             : choice->chosen ? " of the first set"
                              : "");
    return in->errors == errors;
}
