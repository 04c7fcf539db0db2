#include "records/table_header.h"

#include <stdio.h>

#include "base/fields.h"
#include "base/shape_types.h"
#include "shape/shape_keys.h"
#include "shape/shape_untyped.h"

const char *const column_groups[GROUP_COUNT] = {"", "a", "b", "expect"};

/* ---- What a column holds ---- */

static column_role role_of(const word *name) {
    static const word shapes[] = {{"a"}, {"b"}, {"wkt"}, {"geometry"}, {"geom"}, {"shape"}};
    static const word lists[] = {{"points"}, {"holes"}, {"parts"}, {"move"}, {"pivot"}, {"bbox"}, {"expect"}};
    static const word optional[] = {{"angle"}, {"spin"}, {"tolerance"}};
    if (strcmp(name->text, "type") == 0)
        return COLUMN_TYPE;
    if (word_is_among(shapes, COUNT_OF(shapes), name))
        return COLUMN_SHAPE;
    if (word_is_among(lists, COUNT_OF(lists), name))
        return COLUMN_LIST;
    if (word_is_among(optional, COUNT_OF(optional), name))
        return COLUMN_OPTIONAL_NUMBER;
    for (size_t i = 0; i < SHAPE_TYPE_COUNT; i++) {
        shape_key key = shape_key_of(&shape_types[i], name);
        if (key >= KEY_FIRST_VALUE && key != KEY_EXTRA)
            return COLUMN_NUMBER;
    }
    return shape_is_untyped_key(name) ? COLUMN_NUMBER : COLUMN_TEXT;
}

static column_role role_of_field(slice name) {
    const answer_field *field = field_named(name);
    size_t count;
    if (!field || field->layout == LAYOUT_PATH || field_choices(field, &count))
        return COLUMN_TEXT;
    return field->layout == LAYOUT_NUMBER ? COLUMN_OPTIONAL_NUMBER : COLUMN_LIST;
}

/* Takes `a.`, `b.`, `expect.` or `expect_` off the name. */
static size_t group_of(slice *name) {
    for (size_t group = GROUP_A; group < GROUP_COUNT; group++) {
        size_t length = strlen(column_groups[group]);
        const char *joint = name->start + (slice_length(*name) > length + 1 ? length : 0);
        if (joint > name->start && (*joint == '.' || (*joint == '_' && length > 1)) &&
            slice_is_name((slice){name->start, joint}, column_groups[group])) {
            name->start = joint + 1;
            return group;
        }
    }
    return GROUP_RECORD;
}

static bool is_side(const word *name) {
    return strcmp(name->text, "a") == 0 || strcmp(name->text, "b") == 0;
}

static bool names_pairs(const csv_row *row) {
    bool has_side[GROUP_COUNT] = {false};
    for (size_t i = 0; i < csv_kept_cells(row); i++) {
        slice name = slice_trim(row->cells[i].text);
        word whole = word_of(name);
        has_side[!is_side(&whole) ? group_of(&name) : whole.text[0] == 'a' ? GROUP_A : GROUP_B] = true;
    }
    return has_side[GROUP_A] && has_side[GROUP_B];
}

static bool names_shapes(const csv_row *row) {
    size_t clues = 0;
    for (size_t i = 0; i < csv_kept_cells(row); i++) {
        word name = word_of(row->cells[i].text);
        column_role role = role_of(&name);
        if (role == COLUMN_SHAPE)
            clues += is_side(&name) ? 0 : 2;
        else if (strcmp(name.text, "bbox") == 0 ||
                 (strcmp(name.text, "points") == 0 && row->filled > 1)) /* alone it is a title */
            clues += 2;
        else
            clues += role == COLUMN_TYPE || role == COLUMN_NUMBER || strcmp(name.text, "d") == 0;
    }
    return clues >= 2;
}

bool is_header(const csv_row *row) {
    return names_pairs(row) || names_shapes(row);
}

/* ---- The columns of a header ---- */

static column read_column(csv_cell cell, size_t index, record_content content, arena *memory) {
    buffer title = {0};
    cell.text = slice_trim(cell.text);
    csv_add_cell(&title, cell);
    if (title.length == 0)
        buffer_printf(&title, "column%zu", index + 1);
    column read = {.title = arena_text(memory, title.bytes, title.length)};
    buffer_free(&title);
    slice key = slice_of(read.title);
    word name = word_of(key);
    if (content == HOLDS_PAIRS && (read.group = group_of(&key)))
        name = word_of(key);
    read.key = key.start;
    read.role = read.group == GROUP_EXPECT ? role_of_field(key) : role_of(&name);
    if (is_side(&name) && content != HOLDS_PAIRS)
        read.role = COLUMN_TEXT;
    return read;
}

/* A repeated name is refused where it matters, and else told apart by the number of its column. */
static bool tell_apart(table_header *header, size_t index, arena *memory, problem *why) {
    column *later = &header->columns[index];
    for (const column *earlier = header->columns; earlier < later; earlier++) {
        bool matters = later->role != COLUMN_TEXT || later->group != GROUP_RECORD;
        if (!names_equal(earlier->title, later->title) ||
            (!matters && strcmp(earlier->title, later->title) != 0))
            continue;
        if (matters || names_equal(later->title, "id"))
            return problem_set(why, "the header has the column \"%s\" twice; rename one",
                               excerpt_of(slice_of(later->title)).text);
        size_t room = strlen(later->title) + sizeof "_16384";
        char *renamed = arena_take(memory, room, 1);
        snprintf(renamed, room, "%s_%zu", later->title, index + 1);
        later->key = renamed;
        break;
    }
    return true;
}

bool header_read(table_header *header, const csv_row *row, record_content content, arena *memory,
                 problem *why) {
    if (row->count > MAX_COLUMNS)
        return problem_set(why, "the table has more than the limit of %d columns", MAX_COLUMNS);
    if (content == HOLDS_PAIRS && !names_pairs(row))
        return problem_set(why,
                           "a table of pairs needs the columns a and b; `collide scene` takes single shapes");
    if (content == HOLDS_SHAPES && !names_shapes(row))
        return problem_set(why, "this is a table of pairs, not of shapes; `collide batch` reads pairs");
    header->count = row->count;
    header->named = row->filled;
    header->columns = arena_take(memory, row->count, sizeof *header->columns);
    for (size_t i = 0; i < row->count; i++) {
        slice name = row->cells[i].text;
        if (!utf8_is_valid(name) || memchr(name.start, '\0', slice_length(name)))
            return problem_set(why, "invalid UTF-8 in the column name \"%s\"; save the file as UTF-8",
                               excerpt_of(name).text);
        header->columns[i] = read_column(row->cells[i], i, content, memory);
        if (!tell_apart(header, i, memory, why))
            return false;
    }
    return true;
}
