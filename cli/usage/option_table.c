#include "usage/usage.h"

command_line parsed;

static _Noreturn void refuse_value(const option_entry *option, const char *wanted, const char *value) {
    fatal("%s: expected %s, found \"%s\"", option->name, wanted, SHOWN(value));
}

/* Takes the next item off a list with commas between them. *rest is NULL after the last. */
static slice take_item(const char **rest) {
    slice item = {*rest, *rest + strcspn(*rest, ",")};
    *rest = *item.end ? item.end + 1 : NULL;
    return slice_trim(item);
}

static void read_flag(const option_entry *option, const char *value) {
    (void)value;
    *option->place.flag = option->most > 0;
}

static double number_in_range(const option_entry *option, slice text, bool is_whole) {
    double number = 0;
    if (!decimal_read(text, &number) || number < option->least || number > option->most ||
        (is_whole && number != floor(number)))
        fatal("%s: must be a %snumber from %g to %g, found \"%s\"", option->name, is_whole ? "whole " : "",
              option->least, option->most, SHOWN(text));
    return number;
}

static void read_whole(const option_entry *option, const char *value) {
    *option->place.whole = (unsigned)number_in_range(option, slice_of(value), true);
}

static void read_number(const option_entry *option, const char *value) {
    *option->place.number = number_in_range(option, slice_of(value), false);
}

static void read_length(const option_entry *option, const char *value) {
    static const struct {
        const char *name;
        double millimetres;
    } units[] = {{"", 0},     {"mm", 1},    {"cm", 10},    {"m", 1e3},
                 {"km", 1e6}, {"in", 25.4}, {"ft", 304.8}, {"mi", 1609344}};
    slice text = slice_trim(slice_of(value));
    double number = 0;
    const char *end = decimal_scan(text, &number);
    number = number_in_range(option, (slice){text.start, end ? end : text.end}, false);
    size_t i = 0;
    while (i < COUNT_OF(units) && !slice_is_name((slice){end, text.end}, units[i].name))
        i++;
    if (i == COUNT_OF(units))
        refuse_value(option, "a number, alone or with mm, cm, m, km, in, ft or mi", value);
    *option->place.length = (written_length){option->name, number, units[i].millimetres};
    parsed.given.needs_space |= i > 0;
}

static void read_direction(const option_entry *option, const char *value) {
    const char *rest = value;
    collide_vec *direction = option->place.direction;
    if (!decimal_read(take_item(&rest), &direction->x) || !rest ||
        !decimal_read(take_item(&rest), &direction->y) || rest ||
        !(fabs(direction->x) + fabs(direction->y) > 0) ||
        !(fmax(fabs(direction->x), fabs(direction->y)) <= COLLIDE_MAX_NUMBER))
        refuse_value(option, "a direction, such as 0,-1 where y grows downward", value);
}

static void read_text(const option_entry *option, const char *value) {
    if (value[0] == '\0' || strcmp(value, "-") == 0)
        refuse_value(option, option->place.text == &parsed.given.svg ? "the name of a file" : "a name",
                     value);
    *option->place.text = value;
}

static void read_path(const option_entry *option, const char *value) {
    APPEND(&parsed.memory, *option->place.list, value);
}

static key_use *add_use(const option_entry *option, slice key) {
    static const char *const side_options[] = {[SIDE_A] = "-a", [SIDE_B] = "-b"};
    options *given = &parsed.given;
    const char *name = arena_text(&parsed.memory, key);
    APPEND(&parsed.memory, given->wanted, name);
    APPEND(&parsed.memory, given->uses,
           (key_use){option->letter ? side_options[option->sides] : option->name, name, option->sides,
                     option->splits, .leader = given->uses.count});
    return &LAST(given->uses);
}

/* With no sides, the keys need not exist. */
static void read_keys(const option_entry *option, const char *value) {
    text_list *list = option->place.list;
    for (const char *rest = value; rest;) {
        slice key = take_item(&rest);
        if (key.start == key.end)
            refuse_value(option, "keys with commas between them", value);
        size_t i = 0;
        while (i < list->count && !slice_is(key, list->items[i]))
            i++;
        if (i == MOST_KEPT_KEYS)
            fatal("%s takes at most %d keys", option->name, MOST_KEPT_KEYS);
        if (i == list->count)
            APPEND(&parsed.memory, *list,
                   option->sides ? add_use(option, key)->key : arena_text(&parsed.memory, key));
    }
}

static void read_test(const option_entry *option, const char *value) {
    static const char *const signs[] = {[IS_UNEQUAL] = "!=", [IS_AT_MOST] = "<=", [IS_AT_LEAST] = ">=",
                                        [IS_EQUAL] = "=",    [IS_LESS] = "<",     [IS_MORE] = ">"};
    const char *sign = value + strcspn(value, "=<>");
    sign -= *sign == '=' && sign > value && sign[-1] == '!';
    key_use *use = add_use(option, slice_trim((slice){value, sign}));
    use->test = *sign ? IS_UNEQUAL : IS_TRUE;
    while (*sign && !slice_starts_with(slice_of(sign), signs[use->test]))
        use->test++;
    use->value = *sign ? sign + strlen(signs[use->test]) : "";
    if (!decimal_read(slice_of(use->value), &use->number))
        use->number = NAN;
    if (!use->key[0] || (strchr("<>", *sign) && *sign && isnan(use->number)))
        refuse_value(option, "KEY=VALUE, KEY!=VALUE, KEY<NUMBER or the like, or KEY", value);
    for (const key_use *other = parsed.given.uses.items; other < use && use->test == IS_EQUAL; other++)
        if (other->test == IS_EQUAL && other->sides == use->sides && names_equal(other->key, use->key))
            use->leader = other->leader;
}

static collide_fields fields_named(slice name) {
    const answer_field *field = field_named(name);
    static const collide_fields sets[] = {
        FIELD_ROUTE, COLLIDE_FIELDS_ALL, COLLIDE_FIELDS_DEFAULT, 0, 0, 0, 0};
    int set = place_among(name, "route all default none id a b");
    if (name.start == name.end)
        fatal("--fields: a name is missing; `none` prints the verdict alone");
    if (!field && set < 0)
        fatal("--fields: %s", unknown_field(&parsed.memory, name));
    parsed.given.named_fields |= field ? field->bit : 0;
    return field ? field->bit : sets[set];
}

static void read_fields(const option_entry *option, const char *value) {
    (void)option;
    while (value)
        parsed.given.fields |= fields_named(take_item(&value));
}

/* Counted from 1. */
static unsigned choice_of(const option_entry *option, const char *choices, const char *value) {
    const char *rest = choices;
    for (unsigned choice = 1; rest; choice++)
        if (slice_is_name(take_item(&rest), value))
            return choice;
    fatal("%s: must be one of %s, found \"%s\"", option->name, choices, SHOWN(value));
}

static void read_only(const option_entry *option, const char *value) {
    parsed.given.only = (answer_filter)choice_of(option, "hit, miss", value);
}

static void read_best(const option_entry *option, const char *value) {
    parsed.given.best = (best_rule)choice_of(option, "iou, area, depth, distance", value);
}

static void read_type(const option_entry *option, const char *value) {
    if (!(parsed.given.as = shape_type_named(word_of(slice_of(value)))))
        fatal("%s: %s", option->name, unknown_type(&parsed.memory, slice_of(value)));
}

enum {
    EVERY = PAIR | BATCH | CHECK | SCENE | CAST | REACH | SHAPES,
    ANSWERING = PAIR | BATCH | SCENE | CAST | REACH,
    MEASURING = PAIR | BATCH | CHECK | SCENE,
    WALKING = PAIR | BATCH | CHECK | CAST,
    SELECTING = CHECK | SCENE | CAST | REACH | SHAPES,
};

#define HEADING(title)                                                                                       \
    { .summary = (title) }
#define GIVEN(member) (&parsed.given.member)
#define FLAG(at) .read = read_flag, .place.flag = (at), .most = 1
#define UNFLAG(at) .read = read_flag, .place.flag = (at)
#define WHOLE(at, from, to) .read = read_whole, .place.whole = (at), .least = (from), .most = (to)
#define NUMBER(at, to) .read = read_number, .place.number = (at), .most = (to)
#define LENGTH(at, from)                                                                                     \
    .read = read_length, .place.length = (at), .least = (from), .most = COLLIDE_MAX_NUMBER
#define TEXT(at) .read = read_text, .place.text = (at)
#define KEYS(at, of) .read = read_keys, .place.list = (at), .sides = (of)
#define TEST(of) .read = read_test, .sides = (of)

const option_entry option_table[] = {
    HEADING("Read"),
    {"--each", NULL, 0, SCENE | REACH, "each file is a scene of its own", FLAG(GIVEN(each))},
    {"--as", "TYPE", 0, EVERY, "the type of records and rows that name none", .read = read_type},
    {"--encoding", "NAME", 0, EVERY, "of files that declare none; the default is UTF-8",
     TEXT(GIVEN(encoding))},
    {"--ignore", "KEYS", 0, EVERY, "read records as if they lacked these keys", KEYS(GIVEN(ignored), 0)},
    {"--no-repair", NULL, 0, EVERY, "refuse polygons that cross themselves", UNFLAG(GIVEN(repair))},
    {"--repair", NULL, 0, EVERY, "mend them, as by default", FLAG(GIVEN(repair)),
     .is_given = GIVEN(prints_repaired)},
    {"--tiles", NULL, 0, EVERY, "each cell of a tile layer is an object", FLAG(GIVEN(tiles))},
    {"--cut", NULL, 0, EVERY, "read a drawing as a cutter does: outlines, no paint", FLAG(GIVEN(cut))},
    {"--segmentation", NULL, 0, EVERY, "read COCO's polygons and masks, not its boxes",
     FLAG(GIVEN(segmentation))},
    {"--lonlat", NULL, 0, EVERY, "x and y are longitude and latitude: measure in metres",
     FLAG(GIVEN(lonlat))},
    {"--planar", NULL, 0, EVERY, "take all numbers as they stand, in one plane", FLAG(GIVEN(planar))},

    HEADING("Select (TEST is KEY, KEY=VALUE, KEY!=VALUE, or KEY<N with <, <=, > or >=)"),
    {"--where", "TEST", 0, SELECTING, "read only the shapes that pass", TEST(BOTH_SIDES)},
    {"--where-a", "TEST", 'a', CHECK | SCENE | CAST | REACH, "the same for a alone", TEST(SIDE_A),
     .is_given = GIVEN(has_tests[0])},
    {"--where-b", "TEST", 'b', SCENE | CAST | REACH, "the same for b alone", TEST(SIDE_B),
     .is_given = GIVEN(has_tests[1])},
    {"--from", "TEST", 0, REACH, "move the body by the centre of this one object", TEST(SIDE_A | SIDE_MARKED),
     .is_given = GIVEN(has_start)},

    HEADING("Merge"),
    {"--parts", NULL, 0, SELECTING, "each part of an object is a shape of its own", FLAG(GIVEN(parts))},
    {"--whole", NULL, 0, SELECTING, "they are one shape, as by default", UNFLAG(GIVEN(parts))},
    {"--merge", "KEYS", 0, SCENE | CAST | SHAPES, "shapes with equal values of these are one shape",
     KEYS(GIVEN(merge), BOTH_SIDES), .splits = true},
    {"--merge-a", "KEYS", 0, SCENE | CAST, "the same for a alone", KEYS(GIVEN(merge_a), SIDE_A),
     .splits = true},

    HEADING("Search (a length D may have a unit, as 2mm or 3km)"),
    {"--same", "KEYS", 0, SCENE, "only pairs whose values of these are equal", KEYS(GIVEN(same), BOTH_SIDES),
     .splits = true},
    {"--different", "KEYS", 0, SCENE, "only pairs whose values of each differ",
     KEYS(GIVEN(different), BOTH_SIDES), .splits = true},
    {"--allow", "FILE", 0, SCENE | REACH, "skip what is in FILE, an earlier --json output", .read = read_path,
     .place.list = GIVEN(allow)},
    {"--grow", "D", 0, MEASURING | CAST, "grow each b by D, or each shape of one set",
     LENGTH(GIVEN(grow), -COLLIDE_MAX_NUMBER), .is_given = GIVEN(needs_space)},
    {"--strict", NULL, 's', MEASURING | CAST, "a touch is no hit", FLAG(GIVEN(query.strict))},
    {"--min-depth", "D", 0, MEASURING, "only an overlap deeper than D is a hit", LENGTH(GIVEN(min_depth), 0),
     .is_given = GIVEN(query.has_min_depth)},
    {"--min-iou", "R", 0, MEASURING, "only an overlap with IoU above R is a hit",
     NUMBER(GIVEN(query.min_iou), 1), .is_given = GIVEN(query.has_min_iou)},
    {"--min-area", "A", 0, MEASURING, "only an overlap of more area than A is a hit",
     NUMBER(GIVEN(query.min_area), 1e30), .is_given = GIVEN(query.has_min_area)},
    {"--inside", NULL, 0, MEASURING, "only \"A contains B\" is a hit", FLAG(GIVEN(query.inside))},
    {"--within", "D", 0, MEASURING, "a gap of at most D is a hit too", LENGTH(GIVEN(within), 0),
     .is_given = GIVEN(query.has_within)},

    HEADING("Walk"),
    {"--up", "X,Y", 0, WALKING, "travel is the step of a character, and this is up", .read = read_direction,
     .place.direction = GIVEN(character.up), .is_given = GIVEN(has_up)},
    {"--slope", "DEGREES", 0, WALKING, "a floor leans no more than this (default: 45)",
     NUMBER(GIVEN(character.slope), 89.99), .is_given = GIVEN(character.has_slope)},
    {"--step", "D", 0, WALKING, "walk up ledges of at most D", LENGTH(GIVEN(step), 0)},
    {"--snap", "D", 0, WALKING, "stay on a floor that drops by at most D", LENGTH(GIVEN(snap), 0)},
    {"--one-way", "TEST", 0, WALKING, "these shapes stop it only from above", TEST(SIDE_A | SIDE_MARKED),
     .is_given = &parsed.has_one_way},

    HEADING("Reduce"),
    {"--best", "FIELD", 0, SCENE, "one a for each b, by iou, area, depth or distance", .read = read_best},
    {"--match", "R", 0, SCENE, "pair b with a one to one as COCO does, at IoU R", NUMBER(GIVEN(match), 1),
     .is_given = &parsed.has_match},
    {"--only", "hit|miss", 0, ANSWERING, "print only the hits, or each b that has none", .read = read_only},

    HEADING("Print"),
    {"--json", NULL, 'j', EVERY, "one JSON object a line", FLAG(GIVEN(json))},
    {"--csv", NULL, 0, ANSWERING, "a header and fixed columns, with commas", FLAG(&parsed.csv)},
    {"--tsv", NULL, 0, ANSWERING, "the same with tabs", FLAG(&parsed.tsv)},
    {"--fields", "LIST", 'f', ANSWERING, "only these fields; also all, default, or none", .read = read_fields,
     .is_given = &parsed.has_fields},
    {"--keep", "KEYS", 0, ANSWERING, "also these keys, as a_KEY and b_KEY", KEYS(GIVEN(keep), BOTH_SIDES)},
    {"--id", "KEYS", 0, SCENE | CAST | REACH | SHAPES, "name shapes by these keys",
     KEYS(GIVEN(id), BOTH_SIDES)},
    {"--precision", "N", 'p', ANSWERING | CHECK, "at most N decimals",
     WHOLE(GIVEN(precision), 0, ANY_PRECISION)},
    {"--count", NULL, 'c', ANSWERING, "only the number of hits", FLAG(GIVEN(count))},
    {"--quiet", NULL, 'q', ANSWERING | CHECK, "nothing; only the exit status tells", FLAG(GIVEN(quiet))},
    {"--svg", "FILE", 0, ANSWERING, "also draw the shapes and answers", TEXT(GIVEN(svg))},
    {"--y-up", NULL, 0, ANSWERING, "draw with y pointing up", FLAG(GIVEN(y_up))},

    HEADING("Run"),
    {"--fail-on-hit", NULL, 0, ANSWERING, "exit 1 if something hit, else 0", FLAG(GIVEN(fail_on_hit))},
    {"--fail-on-miss", NULL, 0, ANSWERING, "exit 1 if some pair, or some b, has no hit, else 0",
     FLAG(GIVEN(fail_on_miss))},
    {"--threads", "N", 0, EVERY, "use N threads (default: all cores); same output",
     WHOLE(GIVEN(threads), 1, MOST_THREADS)},
    {"--help", NULL, 'h', EVERY, "show this help", FLAG(&parsed.help)},
    {"--version", NULL, 'V', EVERY, "show the version", FLAG(&parsed.version)},
    {0},
};
