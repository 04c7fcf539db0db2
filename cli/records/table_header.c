/* The header of a table, and the tree that it makes of each row. */
#include "base/fields.h"
#include "records/reader.h"

static const key_id group_keys[GROUP_COUNT] = {KEY_UNKNOWN, KEY_A, KEY_B, KEY_EXPECT};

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

static column read_column(task *in, csv_row *row, record_content content) {
    const key_set numbers = NUMBER_KEYS | KEY_BIT(KEY_ANGLE) | KEY_RANGE(KEY_SPIN, KEY_GROW) |
                            KEY_BIT(KEY_TOLERANCE) | KEY_BIT(KEY_LIKE_ANGLE);
    row->cell = slice_trim(row->cell);
    column read = {.title = row->cell.start < row->cell.end
                                ? csv_text(row, in->memory)
                                : arena_printf(in->memory, "column%zu", row->count)};
    slice name = slice_of(read.title);
    read.group = content == HOLDS_PAIRS ? take_group(&name) : GROUP_RECORD;
    read.name = read.title + (name.start - read.title);
    read.key = key_named(name);
    const answer_field *field = field_named(name);
    bool is_number =
        read.group == GROUP_EXPECT ? field && field->layout == LAYOUT_NUMBER : key_is_in(read.key, numbers);
    bool is_ignored =
        names_include(in->given->ignored, read.title) || names_include(in->given->ignored, read.name);
    read.role = is_ignored ? COLUMN_IGNORED : is_number ? COLUMN_NUMBER : COLUMN_TEXT;
    return read;
}

/* A repeated name is refused where it matters, and else told apart by the number of its column. */
static void add_column(task *in, table *header, column later) {
    bool matters = later.group != GROUP_RECORD || (later.key != KEY_UNKNOWN && later.key < KEY_LIKE_ANGLE);
    for (size_t i = 0; i < header->columns.count && later.role != COLUMN_IGNORED; i++) {
        const column *earlier = &header->columns.items[i];
        if (matters && names_equal(earlier->title, later.title))
            refuse(in, NULL, "the header has the column \"%s\" twice; rename one", SHOWN(later.title));
        if (strcmp(earlier->name, later.name) == 0 && earlier->group == later.group)
            later.name = arena_printf(in->memory, "%s_%zu", later.name, header->columns.count + 1);
    }
    APPEND(in->memory, header->columns, later);
}

/* The first column of the group that no key or option explains, and whose name has one of these words. */
static const column *column_like(task *in, const table *header, column_group group, const char *words) {
    for (const column *of = header->columns.items; of < header->columns.items + header->columns.count; of++) {
        bool is_spare = of->group == group && of->key == KEY_UNKNOWN && of->role != COLUMN_IGNORED &&
                        !names_include(in->given->wanted, of->name);
        for (slice rest = slice_of(of->name); is_spare && rest.start < rest.end;) {
            slice letters = slice_take_letters(&rest);
            if (place_among(letters, words) >= 0)
                return of;
            rest.start += letters.start == letters.end && rest.start < rest.end;
        }
    }
    return NULL;
}

/* Under such a header as x,y,width_px,height_px, points would quietly miss each other. */
static void refuse_unread_size(task *in, const table *header, column_group group) {
    const column *size = column_like(in, header, group, "radius diameter");
    if (!size && column_like(in, header, group, "h height"))
        size = column_like(in, header, group, "w width");
    if (size)
        refuse(in, NULL,
               "the column \"%s\" may be a size; call such columns w and h, or r, or give --as point",
               SHOWN(size->title));
}

static void find_layout(task *in, table *header, column_group group) {
    const shape_type *as = in->given->as;
    column *end = header->columns.items + header->columns.count;
    key_set keys = 0;
    for (const column *of = header->columns.items; of < end; of++)
        keys |= of->group == group && of->role != COLUMN_IGNORED ? KEY_BIT(of->key) : 0;
    const key_layout *form = layout_of(keys, as ? &as->kind : NULL);
    if (form && form->keys[0] == KEY_X && form->kind == COLLIDE_POINT && !as &&
        !(keys & (KEY_BIT(KEY_TYPE) | KEY_RANGE(KEY_GEOMETRY, KEY_BBOX))))
        refuse_unread_size(in, header, group);
    key_set needed = form ? form->needs : keys & KEY_RANGE(KEY_GEOMETRY, KEY_SHAPE) ? 0 : NUMBER_KEYS;
    if (key_is_in(KEY_X, keys & ~needed) && form) /* an empty height must not let x and y take over */
        needed = NUMBER_KEYS;
    for (column *of = header->columns.items; of < end; of++)
        if (of->group == group && of->role != COLUMN_IGNORED && key_is_in(of->key, needed))
            of->role = COLUMN_LAYOUT;
}

const table *header_read(task *in, slice text, char delimiter, record_content content) {
    csv_row row = {.rest = text, .delimiter = delimiter}, whole = row;
    key_set keys = keys_named(&whole);
    if (whole.count > MAX_COLUMNS)
        refuse(in, NULL, "the table has more than the limit of %d columns", MAX_COLUMNS);
    if (content == HOLDS_PAIRS && !names_pairs(keys))
        refuse(in, NULL, "a table of pairs needs the columns a and b; `collide scene` takes single shapes");
    if (content == HOLDS_SHAPES && !names_shapes(keys, whole.filled))
        refuse(in, NULL, "this is a table of pairs, not of shapes; `collide batch` reads pairs");
    text_check(in, NULL, text);
    table *header = NEW(in->memory, table, delimiter, .named = whole.filled,
                        .allows_decimal_commas = delimiter == ';' || delimiter == '\t');
    while (csv_next(&row))
        add_column(in, header, read_column(in, &row, content));
    for (column_group group = GROUP_RECORD; group <= GROUP_B; group++)
        find_layout(in, header, group);
    return header;
}

/* ---- Rows ---- */

/* The object of a group, in the making. */
typedef struct row_object {
    cJSON *node;
    bool names_shape;  /* it has a type or a geometry */
    size_t has, lacks; /* how many cells of the layout are filled, and empty */
    const column *empty_geometry;
} row_object;

static inline cJSON *add_member(arena *memory, row_object *objects, const column *of, int type) {
    row_object *object = &objects[of->group];
    if (!object->node) {
        object->node = json_add_new(memory, objects->node, key_name(group_keys[of->group]), cJSON_Object);
        object->node->valueint = ~(int)group_keys[of->group];
    }
    cJSON *added = json_add_new(memory, object->node, of->name, type);
    added->valueint = ~(int)of->key;
    return added;
}

/* An empty cell is a key left out, unless that would make another shape, such as a point of a circle. */
static void add_empty_cells(arena *memory, const table *header, row_object *objects, column_group group) {
    static char nothing[] = "";
    const row_object *object = &objects[group];
    bool is_empty = object->empty_geometry && object->has == 0;
    if (is_empty)
        add_member(memory, objects, object->empty_geometry, cJSON_String)->valuestring = nothing;
    for (size_t i = 0; object->lacks > 0 && !is_empty && !object->names_shape && i < header->columns.count;
         i++) {
        const column *of = &header->columns.items[i];
        if (of->group == group && of->role == COLUMN_LAYOUT && !json_member(object->node, of->name))
            add_member(memory, objects, of, cJSON_String)->valuestring = nothing;
    }
}

static void add_cell(arena *memory, const table *header, const csv_row *row, row_object *objects) {
    const column *of = &header->columns.items[row->count - 1];
    row_object *object = &objects[of->group];
    if (row->cell.start == row->cell.end) {
        object->lacks += of->role == COLUMN_LAYOUT;
        object->empty_geometry = of->key == KEY_GEOMETRY ? of : object->empty_geometry;
        return;
    }
    object->has += of->role == COLUMN_LAYOUT;
    object->names_shape |=
        of->key == KEY_TYPE || of->key == KEY_GEOMETRY ||
        (of->key == KEY_SHAPE && (shape_starts_with_type(row->cell) || wkt_starts_with_type(row->cell)));
    char *text = add_member(memory, objects, of, cJSON_String)->valuestring = csv_text(row, memory);
    const char *mark =
        of->role >= COLUMN_NUMBER && header->allows_decimal_commas ? cell_decimal_mark(row->cell) : NULL;
    if (mark)
        text[mark - row->cell.start] = '.';
}

/* Most cells of a layout are a bare number, whose end is found by reading it. */
static bool add_plain_number(arena *memory, const column *of, csv_row *row, row_object *objects) {
    double number;
    const char *end = of->role == COLUMN_LAYOUT ? decimal_scan(row->rest, &number) : NULL;
    if (!end || (end < row->rest.end && *end != row->delimiter) || !number_is_allowed(number))
        return false;
    add_member(memory, objects, of, cJSON_Number)->valuedouble = number;
    objects[of->group].has++;
    row->filled = ++row->count;
    row->status = end < row->rest.end ? CSV_IN_ROW : CSV_ENDED;
    row->rest.start = end + (end < row->rest.end);
    return true;
}

const cJSON *table_read_row(task *in, const table *header, slice text) {
    row_object objects[GROUP_COUNT] = {{.node = json_new(in->memory, NULL, NULL, cJSON_Object)}};
    csv_row row = {.rest = text, .delimiter = header->delimiter};
    while (row.status == CSV_IN_ROW) {
        const column *of = row.count < header->columns.count ? &header->columns.items[row.count] : NULL;
        if (!(of && add_plain_number(in->memory, of, &row, objects)) && csv_next(&row) && of &&
            of->role != COLUMN_IGNORED)
            add_cell(in->memory, header, &row, objects);
    }
    bool is_long = row.filled > header->columns.count;
    size_t count = is_long ? row.filled : row.count;
    if (is_long || count < header->named)
        refuse(in, NULL, "the row has %zu cell%s, but the header has %zu%s", count, count == 1 ? "" : "s",
               header->named, is_long ? "; a cell that holds the delimiter needs double quotes" : "");
    text_check(in, NULL, text);
    for (column_group group = GROUP_RECORD; group < GROUP_COUNT; group++)
        if (objects[group].node)
            add_empty_cells(in->memory, header, objects, group);
    return objects[GROUP_RECORD].node;
}
