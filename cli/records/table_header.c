#include "records/table_header.h"

#include <stdio.h>

#include "base/decimal.h"
#include "base/fields.h"

static const key_id group_keys[GROUP_COUNT] = {KEY_UNKNOWN, KEY_A, KEY_B, KEY_EXPECT};

/* ---- Columns ---- */

/* Takes `a.`, `b.`, `expect.` or `expect_` off the name. */
static column_group take_group(slice *name) {
    slice rest = *name;
    key_id key = key_named(slice_take_letters(&rest));
    for (column_group group = GROUP_A; group < GROUP_COUNT && slice_length(rest) > 1; group++) {
        if (key == group_keys[group] && (*rest.start == '.' || (*rest.start == '_' && key == KEY_EXPECT))) {
            name->start = rest.start + 1;
            return group;
        }
    }
    return GROUP_RECORD;
}

/* A group counts as its key. */
static key_set keys_named(csv_row *row) {
    key_set keys = 0;
    while (csv_next(row)) {
        column_group group = take_group(&row->cell);
        keys |= KEY_BIT(group ? group_keys[group] : key_named(row->cell));
    }
    return row->status == CSV_ENDED ? keys : 0;
}

static bool names_pairs(key_set keys) {
    return key_is_in(KEY_B, keys) && key_is_in(KEY_A, keys);
}

/* Alone, "Points" is a title. */
static bool names_shapes(key_set keys, size_t filled) {
    key_set whole =
        KEY_RANGE(KEY_GEOMETRY, KEY_SHAPE) | KEY_BIT(KEY_BBOX) | (filled > 1 ? KEY_BIT(KEY_POINTS) : 0);
    return (keys & whole) ||
           __builtin_popcountll(keys & (NUMBER_KEYS | KEY_BIT(KEY_TYPE) | KEY_BIT(KEY_DATA))) >= 2;
}

bool is_header(slice text, char delimiter) {
    csv_row row = {.rest = text, .delimiter = delimiter};
    key_set keys = keys_named(&row);
    return names_pairs(keys) || names_shapes(keys, row.filled);
}

static column_role role_of(const column *of) {
    if (of->group == GROUP_EXPECT) {
        const answer_field *field = field_named(slice_of(of->name));
        return field && field->layout == LAYOUT_NUMBER ? COLUMN_NUMBER : COLUMN_UNPACKED;
    }
    if (of->key == KEY_BBOX || of->key == KEY_EXPECT)
        return COLUMN_UNPACKED;
    key_set numbers = NUMBER_KEYS | KEY_BIT(KEY_ANGLE) | KEY_RANGE(KEY_SPIN, KEY_GROW) |
                      KEY_BIT(KEY_TOLERANCE) | KEY_BIT(KEY_LIKE_ANGLE);
    return key_is_in(of->key, numbers) ? COLUMN_NUMBER : COLUMN_TEXT;
}

static char *numbered_name(const char *stem, const char *joint, size_t index, arena *memory) {
    size_t room = strlen(stem) + sizeof "_16384";
    char *name = arena_take(memory, room, 1);
    snprintf(name, room, "%s%s%zu", stem, joint, index + 1);
    return name;
}

static column read_column(csv_row *row, const record_request *request) {
    row->cell = slice_trim(row->cell);
    column read = {.title = row->cell.start < row->cell.end
                                ? csv_text(row, request->memory)
                                : numbered_name("column", "", row->count - 1, request->memory)};
    slice name = slice_of(read.title);
    read.group = request->content == HOLDS_PAIRS ? take_group(&name) : GROUP_RECORD;
    read.name = read.title + (name.start - read.title);
    read.key = key_named(name);
    text_list ignored = request->options ? request->options->ignored : (text_list){0};
    bool is_ignored = names_include(ignored, read.title) || names_include(ignored, read.name);
    read.role = is_ignored ? COLUMN_IGNORED : role_of(&read);
    return read;
}

/* A repeated name is refused where it matters, and else told apart by the number of its column. */
static bool tell_apart(column *columns, size_t index, arena *memory, problem *why) {
    column *later = &columns[index];
    bool matters = later->group != GROUP_RECORD || (later->key != KEY_UNKNOWN && later->key < KEY_LIKE_ANGLE);
    for (const column *earlier = columns; earlier < later && later->role != COLUMN_IGNORED; earlier++) {
        if (matters && names_equal(earlier->title, later->title))
            return problem_set(why, "the header has the column \"%s\" twice; rename one",
                               excerpt_of(slice_of(later->title)).text);
        if (strcmp(earlier->name, later->name) == 0 && earlier->group == later->group)
            later->name = numbered_name(later->name, "_", index, memory);
    }
    return true;
}

static void find_layout(table_header *header, column_group group, const shape_type *as) {
    column *end = header->columns + header->count;
    key_set keys = 0;
    for (const column *of = header->columns; of < end; of++)
        keys |= of->group == group && of->role != COLUMN_IGNORED ? KEY_BIT(of->key) : 0;
    const key_layout *form = layout_of(keys, as ? &as->kind : NULL);
    key_set needed = form ? form->needs : keys & KEY_RANGE(KEY_GEOMETRY, KEY_SHAPE) ? 0 : NUMBER_KEYS;
    if (key_is_in(KEY_X, keys & ~needed) && form) /* an empty height must not let x and y take over */
        needed = NUMBER_KEYS;
    for (column *of = header->columns; of < end; of++)
        if (of->group == group && of->role != COLUMN_IGNORED && key_is_in(of->key, needed))
            of->role = COLUMN_LAYOUT;
}

const table_header *header_read(slice text, char delimiter, const record_request *request, problem *why) {
    csv_row row = {.rest = text, .delimiter = delimiter}, whole = row;
    key_set keys = keys_named(&whole);
    text.end = whole.rest.start;
    bool is_sound = false;
    if (whole.count > MAX_COLUMNS)
        problem_set(why, "the table has more than the limit of %d columns", MAX_COLUMNS);
    else if (request->content == HOLDS_PAIRS && !names_pairs(keys))
        problem_set(why, "a table of pairs needs the columns a and b; `collide scene` takes single shapes");
    else if (request->content == HOLDS_SHAPES && !names_shapes(keys, whole.filled))
        problem_set(why, "this is a table of pairs, not of shapes; `collide batch` reads pairs");
    else
        is_sound = text_check(text, why);
    if (!is_sound)
        return NULL;
    table_header *header = arena_take(request->memory, 1, sizeof *header);
    *header = (table_header){delimiter, arena_take(request->memory, whole.count, sizeof(column)), whole.count,
                             whole.filled};
    for (size_t i = 0; csv_next(&row); i++) {
        header->columns[i] = read_column(&row, request);
        if (!tell_apart(header->columns, i, request->memory, why))
            return NULL;
    }
    for (column_group group = GROUP_RECORD; group <= GROUP_B; group++)
        find_layout(header, group, request->options ? request->options->as : NULL);
    return header;
}

/* ---- Rows ---- */

const char *cell_decimal_mark(slice cell) {
    cell = slice_trim(cell);
    const char *mark = cell.start + (slice_starts_with(cell, "-") || slice_starts_with(cell, "+"));
    while (mark < cell.end && is_digit(*mark))
        mark++;
    double number;
    bool has_mark = cell.end - mark >= 2 && (*mark == '.' || *mark == ',') && is_digit(mark[1]);
    slice decimals = {mark + has_mark, cell.end};
    return has_mark && !memchr(decimals.start, '.', slice_length(decimals)) && decimal_read(decimals, &number)
               ? mark
               : NULL;
}

/* The object of a group, in the making. */
typedef struct row_object {
    cJSON *node;
    bool names_shape;  /* it has a type or a geometry */
    size_t has, lacks; /* how many cells of the layout are filled, and empty */
    const column *empty_geometry;
} row_object;

static inline cJSON *add_member(arena *memory, row_object *object, const column *of) {
    if (!object->node)
        object->node = json_new_object(memory, NULL);
    cJSON *member = arena_take(memory, 1, sizeof *member);
    *member = (cJSON){.type = cJSON_String, .string = of->name, .valueint = ~(int)of->key};
    return json_link(object->node, member);
}

static bool read_cell(const table_header *header, const column *of, const csv_row *row, arena *memory,
                      cJSON *member, problem *why) {
    member->valuestring = csv_text(row, memory);
    if (of->role == COLUMN_TEXT)
        return true;
    const char *mark = of->role == COLUMN_UNPACKED ? NULL : cell_decimal_mark(row->cell);
    if (mark && header_allows_decimal_commas(header))
        member->valuestring[mark - row->cell.start] = '.';
    else if (mark && *mark == ',' && of->role == COLUMN_LAYOUT)
        return problem_set(
            why, "must be a number, found \"%s\"; a comma is a decimal mark only beside semicolons or tabs",
            excerpt_of(row->cell).text);
    if (of->role != COLUMN_UNPACKED && (of->group != GROUP_EXPECT || !slice_is(row->cell, "null")))
        return true;
    const cJSON *value = json_unpack(member, memory, why);
    if (value) {
        member->type = value->type;
        member->child = value->child;
    }
    return value != NULL;
}

/* An empty cell is a key left out, unless that would make another shape, such as a point of a circle. */
static void add_empty_cells(const table_header *header, column_group group, row_object *object,
                            arena *memory) {
    static char nothing[] = "";
    if (object->empty_geometry && object->has == 0) {
        add_member(memory, object, object->empty_geometry)->valuestring = nothing;
        return;
    }
    for (size_t i = 0; i < header->count && object->lacks > 0 && !object->names_shape; i++) {
        const column *of = &header->columns[i];
        if (of->group == group && of->role == COLUMN_LAYOUT && !json_member(object->node, of->name))
            add_member(memory, object, of)->valuestring = nothing;
    }
}

static bool add_cell(const table_header *header, const csv_row *row, row_object *objects, arena *memory,
                     problem *why) {
    const column *of = &header->columns[row->count - 1];
    row_object *object = &objects[of->group];
    if (of->role == COLUMN_IGNORED)
        return true;
    if (row->cell.start == row->cell.end) {
        object->lacks += of->role == COLUMN_LAYOUT;
        object->empty_geometry = of->key == KEY_GEOMETRY ? of : object->empty_geometry;
        return true;
    }
    object->has += of->role == COLUMN_LAYOUT;
    object->names_shape |=
        of->key == KEY_TYPE || of->key == KEY_GEOMETRY ||
        (of->key == KEY_SHAPE && (shape_starts_with_type(row->cell) || wkt_starts_with_type(row->cell)));
    return read_cell(header, of, row, memory, add_member(memory, object, of), why) ||
           problem_in_key(why, of->title);
}

/* Most cells of a layout are a bare number, whose end is found by reading it. */
static bool add_plain_number(const table_header *header, csv_row *row, row_object *objects, arena *memory) {
    if (row->count >= header->count)
        return false;
    const column *of = &header->columns[row->count];
    double number;
    const char *end = of->role == COLUMN_LAYOUT ? decimal_scan(row->rest, &number) : NULL;
    if (!end || (end < row->rest.end && *end != row->delimiter) || !number_is_allowed(number))
        return false;
    cJSON *member = add_member(memory, &objects[of->group], of);
    member->type = cJSON_Number;
    member->valuedouble = number;
    objects[of->group].has++;
    row->filled = ++row->count;
    row->status = end < row->rest.end ? CSV_IN_ROW : CSV_ENDED;
    row->rest.start = end + (end < row->rest.end);
    return true;
}

static bool check_width(const table_header *header, const csv_row *row, problem *why) {
    if (row->count >= header->named && row->filled <= header->count)
        return true;
    bool is_long = row->count > header->named;
    size_t count = is_long ? row->filled : row->count;
    return problem_set(why, "the row has %zu cell%s, but the header has %zu%s", count, count == 1 ? "" : "s",
                       header->named, is_long ? "; a cell that holds the delimiter needs double quotes" : "");
}

const cJSON *header_read_row(const table_header *header, slice text, arena *memory, problem *why) {
    row_object objects[GROUP_COUNT] = {{.node = json_new_object(memory, NULL)}};
    csv_row row = {.rest = text, .delimiter = header->delimiter};
    bool is_sound = text_check(text, why);
    while (row.status == CSV_IN_ROW)
        if (!add_plain_number(header, &row, objects, memory) && csv_next(&row))
            is_sound =
                is_sound && (row.count > header->count || add_cell(header, &row, objects, memory, why));
    if (!check_width(header, &row, why) || !is_sound)
        return NULL;
    for (column_group group = GROUP_RECORD; group < GROUP_COUNT; group++) {
        static char names[GROUP_COUNT][sizeof "expect"] = {"", "a", "b", "expect"};
        cJSON *node = objects[group].node;
        if (node)
            add_empty_cells(header, group, &objects[group], memory);
        if (node && group != GROUP_RECORD) {
            node->string = names[group];
            node->valueint = ~(int)group_keys[group];
            json_link(objects[GROUP_RECORD].node, node);
        }
    }
    return objects[GROUP_RECORD].node;
}
