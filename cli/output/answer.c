#include "output/output.h"

void row_of_scene(row *line, const options *given) {
    line->count = 0;
    for (size_t i = 0; i < 2 + given->kept_names.count; i++)
        row_add(line, i == 0 ? "a" : i == 1 ? "b" : given->kept_names.items[i - 2], (ident){0});
}

void answer_write_text_id(buffer *out, ident id) {
    const char *end = id.text;
    while (!starts_with_invisible(end) && *end != ' ' && *end != '"' && *end != '\'')
        end++;
    if (*end == '\0' && end > id.text)
        buffer_add(out, (slice){id.text, end});
    else
        json_write_string(out, id.text);
}

/* `"id":7,` for each in JSON, and ` id=7` in text. */
static inline void write_ids(buffer *out, bool is_json, const answer_id *ids, size_t count) {
    for (const answer_id *next = ids; next < ids + count; next++) {
        if (next->id.text && is_json) {
            json_write_string(out, next->key);
            buffer_add_char(out, ':');
            json_write_id(out, next->id);
            buffer_add_char(out, ',');
        } else if (next->id.text) {
            buffer_add_char(out, ' ');
            (next->key[1] && strchr(next->key, '=') ? json_write_id
                                                    : answer_write_text_id)(out, (ident){next->key, false});
            buffer_add_char(out, '=');
            answer_write_text_id(out, next->id);
        }
    }
}

/* ---- Values ---- */

static void write_json_numbers(buffer *out, const answer_field *field, field_value value, int decimals) {
    static const char keys[4][6] = {"{\"x\":", ",\"y\":", ",\"w\":", ",\"h\":"};
    bool is_rect = field->layout == LAYOUT_RECT, is_nested = field->layout > LAYOUT_RECT;
    if (is_nested)
        buffer_add_char(out, '[');
    for (size_t i = 0; i < value.count; i++) {
        if (is_rect)
            buffer_add(out, slice_of_bytes(keys[i], sizeof keys[i] - 1));
        else if (i % field_point_size(field) > 0 || i == 0)
            buffer_add_char(out, i ? ',' : '[');
        else
            buffer_add_text(out, "],[");
        number_write(out, value.numbers[i], decimals);
    }
    if (value.count > 0)
        buffer_add_char(out, is_rect ? '}' : ']');
    if (is_nested)
        buffer_add_char(out, ']');
}

/* Outside JSON, `gap` stands between numbers. */
static void write_value(buffer *out, char gap, unsigned precision, const answer_field *field,
                        const collide_result *result, const ident *floor) {
    field_value value = field_get(field, result);
    int decimals = field->rounding == ROUND_LENGTH  ? number_decimals(result->scale, LENGTH_DIGITS)
                   : field->rounding == ROUND_RATIO ? number_decimals(value.numbers[0], RATIO_DIGITS)
                                                    : UNIT_DECIMALS;
    decimals = decimals < (int)precision ? decimals : (int)precision;
    if (field->layout == LAYOUT_SHAPE || value.name) {
        (gap ? answer_write_text_id
             : json_write_id)(out, value.name ? (ident){value.name, field->layout == LAYOUT_FLAG} : *floor);
    } else if (value.path) {
        buffer_add_text(out, gap ? "" : "\"");
        path_write(out, value.path, decimals, ',');
        buffer_add_text(out, gap ? "" : "\"");
    } else if (!gap && field->layout != LAYOUT_NUMBER) {
        write_json_numbers(out, field, value, decimals);
    } else {
        for (size_t i = 0; i < value.count; i++) {
            if (i > 0)
                buffer_add_char(out, gap);
            number_write(out, value.numbers[i], decimals);
        }
    }
}

const char *answer_as_json(arena *memory, unsigned precision, const answer_field *field,
                           const collide_result *result, ident floor) {
    buffer text = {.memory = memory};
    if (field_is_in(field, result->fields))
        write_value(&text, 0, precision, field, result, &floor);
    return text.length ? buffer_text(&text) : "null";
}

/* ---- Tables. Each cell is followed by a separator, and the last of those becomes the line end ---- */

/* The letters that end the names of the field's columns; empty if it has only one. */
static const char *components_of(const answer_field *field) {
    if (field->layout == LAYOUT_RECT)
        return "xywh";
    return field->layout == LAYOUT_POINT ? "xy" : "";
}

const answer_field *column_field(const char *name) {
    const char *bar = strrchr(name, '_');
    const answer_field *field = bar && strlen(bar) == 2 ? field_named((slice){name, bar}) : NULL;
    return field && strchr(components_of(field), bar[1]) ? field : field_named(slice_of(name));
}

/* Returns the number of bytes that it took. Other controls are spelt as in JSON, as a terminal would obey
 * them. */
static size_t write_character(buffer *out, char separator, slice rest) {
    static const char special[] = "\t\n\r\\", letters[] = "tnr\\";
    size_t length = utf8_length(rest);
    const char *known = strchr(special, *rest.start);
    unsigned char last = (unsigned char)rest.start[length == 2];
    if (length == 0)
        buffer_add_text(out, "\xEF\xBF\xBD");
    else if (known && separator == '\t')
        buffer_printf(out, "\\%c", letters[known - special]);
    else if (*rest.start == '"' && separator == ',')
        buffer_add_text(out, "\"\"");
    else if (!known && starts_with_invisible(rest.start) && last != 0xA0)
        buffer_printf(out, "\\u%04x", last);
    else
        buffer_add(out, slice_of_bytes(rest.start, length));
    return length ? length : 1;
}

/* CSV is quoted as in RFC 4180. TSV never is, so that `cut` sees the cells that other readers do. The quotes
 * tell an empty text from a missing one, and keep padding. */
static void write_escaped(buffer *out, char separator, ident cell) {
    slice rest = slice_of(cell.text);
    bool is_quoted = separator == ',' && (rest.start == rest.end || strpbrk(cell.text, ",\"\t\r\n") ||
                                          cell.text[0] == ' ' || rest.end[-1] == ' ');
    if (is_quoted)
        buffer_add_char(out, '"');
    if (!cell.is_number && *rest.start && strchr("=+-@\t\r", *rest.start))
        buffer_add_char(out, '\''); /* a spreadsheet would run it */
    if (separator == '\t' && *rest.start == '"')
        buffer_add_char(out, '\\');
    while (rest.start < rest.end)
        rest.start += write_character(out, separator, rest);
    if (is_quoted)
        buffer_add_char(out, '"');
}

static inline void write_cell(buffer *out, char separator, ident cell) {
    const char *end = cell.text;
    while (end && (is_digit(*end) || is_letter(*end)))
        end++;
    if (end && !*end && end > cell.text)
        buffer_add(out, (slice){cell.text, end});
    else if (end)
        write_escaped(out, separator, cell);
    buffer_add_char(out, separator);
}

/* A list of points is one cell, as JSON has it; path data is one too. */
static void write_field_cells(buffer *out, const options *given, const row *line, const answer_field *field,
                              const collide_result *result, bool is_header) {
    bool is_quoted = field->layout > LAYOUT_RECT && given->separator == ',';
    if (!result || !field_is_in(field, result->fields)) {
        const char *component = components_of(field);
        do {
            if (is_header)
                buffer_printf(out, *component ? "%s_%c" : "%s", field->name.text, *component);
            buffer_add_char(out, given->separator);
        } while (*component && *++component);
    } else if (field->layout == LAYOUT_SHAPE) {
        write_cell(out, given->separator, line->floor);
    } else {
        if (is_quoted)
            buffer_add_char(out, '"');
        write_value(
            out, (char)(field->layout <= LAYOUT_RECT || field->layout == LAYOUT_PATH ? given->separator : 0),
            given->precision, field, result, NULL);
        if (is_quoted)
            buffer_add_char(out, '"');
        buffer_add_char(out, given->separator);
    }
}

/* With neither a result nor an error, it is the header. */
static void write_cells(buffer *out, const options *given, const row *line, const collide_result *result,
                        const char *error) {
    bool is_header = !result && !error;
    if (given->each)
        write_cell(out, given->separator, (ident){is_header ? "file" : given->file, false});
    buffer_add_text(out, is_header ? "hit" : !result ? "" : result->hit ? "true" : "false");
    buffer_add_char(out, given->separator);
    buffer_add_text(out, is_header ? "relation"
                         : result  ? layout_names[LAYOUT_RELATION][result->relation]
                                   : "");
    buffer_add_char(out, given->separator);
    for (size_t i = 0; i < line->count; i++)
        write_cell(out, given->separator, is_header ? (ident){line->ids[i].key, false} : line->ids[i].id);
    for (collide_fields left = given->fields; left; left &= left - 1)
        write_field_cells(out, given, line, &answer_fields[VERDICT_FIELD_COUNT + __builtin_ctz(left)], result,
                          is_header);
    if (given->command == BATCH)
        write_cell(out, given->separator, (ident){is_header ? "error" : error, false});
    out->bytes[out->length - 1] = '\n';
}

void row_print_header(task *top, const row *line) {
    if (top->given->separator && options_print_answers(top->given))
        write_cells(&top->out, top->given, line, NULL, NULL);
    task_print(top);
}

/* ---- Lines ---- */

static void start_line(buffer *out, const options *given) {
    if (given->json)
        buffer_add_char(out, '{');
    if (given->file && given->json) {
        write_ids(out, true, &(answer_id){"file", {given->file, false}}, 1);
    } else if (given->file) {
        buffer_add_text(out, "file=");
        answer_write_text_id(out, (ident){given->file, false});
        buffer_add_char(out, ' ');
    }
}

void row_write_count(buffer *out, const task *in) {
    const options *given = in->given;
    if (given->count && !given->quiet && given->file)
        start_line(out, given);
    if (given->count && !given->quiet)
        buffer_printf(out, given->file && given->json ? "\"count\":%zu}\n" : "%zu\n",
                      given->only == SHOW_MISSES ? in->misses : in->hits);
}

static void warn_of_omitted(task *in, const row *line, place where, collide_fields omitted) {
    buffer about = {.memory = in->memory}, names = about;
    write_ids(&about, false, line->ids, 2);
    for (size_t i = 0; i < ANSWER_FIELD_COUNT; i++)
        if (answer_fields[i].bit & omitted)
            buffer_printf(&names, "%s%s", names.length ? ", " : "", answer_fields[i].name.text);
    warn(in, where, "left out %s%s%s: the search ran out of its work budget%s", buffer_text(&names),
         about.length ? " of" : "", buffer_text(&about),
         in->given->query.optional_steps ? "; a field that --fields names gets a hundred times as much" : "");
}

void row_write(task *in, const row *line, place where, const collide_result *result) {
    const options *given = in->given;
    buffer *out = &in->out;
    if (result->fields & COLLIDE_FIELD_OMITTED)
        warn_of_omitted(in, line, where, result->omitted);
    if (given->separator) {
        write_cells(out, given, line, result, NULL);
        return;
    }
    start_line(out, given);
    write_ids(out, true, line->ids, given->json ? line->count : 0);
    if (given->json)
        buffer_add_text(out, result->hit ? "\"hit\":true,\"relation\":\"" : "\"hit\":false,\"relation\":\"");
    else
        buffer_add_text(out, result->hit ? "hit " : "miss ");
    buffer_add_text(out, layout_names[LAYOUT_RELATION][result->relation]);
    if (given->json)
        buffer_add_char(out, '"');
    write_ids(out, false, line->ids, given->json ? 0 : line->count);
    for (collide_fields left = given->fields & result->fields; left; left &= left - 1) {
        const answer_field *field = &answer_fields[VERDICT_FIELD_COUNT + __builtin_ctz(left)];
        size_t width = 1U + given->json;
        /* A whole word is copied, which is quicker than its letters alone. */
        char *at = memcpy(buffer_reserve(out, sizeof field->name + 5), given->json ? ",\"" : " ", 2);
        memcpy(at + width, field->name.text, sizeof field->name);
        memcpy(at + width + field->name_length, given->json ? "\":" : "=\0", sizeof "\":");
        out->length += field->name_length + 2 * width;
        write_value(out, given->json ? 0 : ',', given->precision, field, result, &line->floor);
    }
    if (given->json)
        buffer_add_char(out, '}');
    buffer_add_char(out, '\n');
}

void row_write_error(task *in, const row *line, const problem *why) {
    const options *given = in->given;
    if (!options_print_answers(given) || given->only != SHOW_ALL)
        return;
    if (given->separator) {
        write_cells(&in->out, given, line, NULL, problem_text(in, why));
        return;
    }
    start_line(&in->out, given);
    buffer_add_text(&in->out, given->json ? "" : "error");
    write_ids(&in->out, given->json, line->ids, line->count);
    buffer_add_text(&in->out, given->json ? "\"error\":" : " ");
    json_write_id(&in->out, (ident){problem_text(in, why), !given->json});
    buffer_add_text(&in->out, given->json ? "}\n" : "\n");
}
