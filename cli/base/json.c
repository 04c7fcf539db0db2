#include "base/json.h"

bool json_is_blank(const cJSON *value) {
    return is_absent(value) ||
           (cJSON_IsString(value) && !value->valuestring[strspn(value->valuestring, " \t")]);
}

const cJSON *json_member(const cJSON *object, const char *key) {
    if (!object || object->type != cJSON_Object)
        return NULL;
    FOR_EACH (item, object)
        if (item->string[0] == key[0] && strcmp(item->string, key) == 0)
            return item;
    FOR_EACH (item, object)
        if (names_equal(item->string, key))
            return item;
    return NULL;
}

const cJSON *member(task *in, const cJSON *object, const char *key) {
    const cJSON *found = json_member(object, key);
    return found ? found : json_new(in->memory, object, key, cJSON_Invalid);
}

const char *member_text(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return value && cJSON_IsString(value) ? value->valuestring : "";
}

double number_or_nan(const cJSON *value) {
    double number = NAN;
    if (!value || value->type == cJSON_Number)
        return value ? value->valuedouble : NAN;
    return value->type == cJSON_String && decimal_read(slice_of(value->valuestring), &number) &&
                   isfinite(number)
               ? number
               : NAN;
}

/* ---- Reading ---- */

void json_expected(task *in, const cJSON *value, const char *wanted) {
    if (value->type == cJSON_Invalid)
        refuse(in, value, "is missing");
    if (value->type == cJSON_String)
        refuse(in, value, "must be %s, found \"%s\"", wanted, SHOWN(value->valuestring));
    if (value->type == cJSON_Number)
        refuse(in, value, "must be %s, found %.15g", wanted, value->valuedouble);
    if (value->type == cJSON_Array)
        refuse(in, value, "must be %s, found a list of %d", wanted, cJSON_GetArraySize(value));
    refuse(in, value, "must be %s, found %s", wanted,
           cJSON_IsObject(value) ? "an object"
           : cJSON_IsNull(value) ? "null"
                                 : json_spelling(in->memory, value).text);
}

const cJSON *json_require(task *in, const cJSON *value, int types, const char *wanted) {
    if (!(value->type & types))
        json_expected(in, value, wanted);
    return value;
}

const cJSON *member_list(task *in, const cJSON *object, const char *key) {
    return json_require(in, member(in, object, key), cJSON_Array, "a list");
}

double number_checked(task *in, const cJSON *at, double number) {
    if (!number_is_allowed(number))
        refuse(in, at, isinf(number) ? OUT_OF_RANGE : "%.16g is beyond the limit of 1e15", number);
    return number;
}

double json_any_number(task *in, const cJSON *value) {
    double number = number_or_nan(value);
    if (!isnan(number))
        return number;
    if (value->type == cJSON_String && decimal_read(slice_of(value->valuestring), &number))
        refuse(in, value, OUT_OF_RANGE);
    if (value->type == cJSON_String && value->valueint < 0 && strchr(value->valuestring, ','))
        refuse(in, value,
               "must be one number, found \"%s\"; write no thousands separators, and a decimal "
               "comma only in a table with semicolons or tabs",
               SHOWN(value->valuestring));
    json_expected(in, value, "a number");
}

double json_number(task *in, const cJSON *value) {
    return number_checked(in, value, json_any_number(in, value));
}

double member_number(task *in, const cJSON *object, const char *key) {
    return json_number(in, member(in, object, key));
}

double member_number_or(task *in, const cJSON *object, const char *key, double otherwise) {
    const cJSON *value = json_member(object, key);
    return value ? json_number(in, value) : otherwise;
}

int32_t member_whole(task *in, const cJSON *object, const char *key, int32_t least, int32_t most) {
    double number = member_number(in, object, key);
    if (number < least || number > most || number != floor(number))
        refuse(in, json_member(object, key), "must be a whole number from %ld to %ld, found %.15g",
               (long)least, (long)most, number);
    return (int32_t)number;
}

int member_choice(task *in, const cJSON *object, const char *key, const char *names) {
    const cJSON *value = json_member(object, key);
    int choice = json_is_blank(value)          ? 0
                 : value->type == cJSON_String ? place_among(slice_of(value->valuestring), names)
                                               : -1;
    buffer wanted = {.memory = in->memory};
    for (slice rest = slice_trim(slice_of(names)); choice < 0 && rest.start < rest.end;) {
        buffer_add(&wanted, slice_cut(&rest, ' '));
        buffer_add_text(&wanted, rest.start == rest.end ? "" : slice_has_any(rest, " ") ? ", " : " or ");
    }
    if (choice < 0)
        json_expected(in, value, buffer_text(&wanted));
    return choice;
}

collide_vec json_point(task *in, const cJSON *value) {
    const cJSON *x = value->child;
    bool is_object = value->type == cJSON_Object;
    if (!is_object && (!x || !x->next || x->next->next))
        json_expected(in, value, value->valueint < 0 ? "two numbers x,y" : "a point [x,y]");
    double first = json_number(in, is_object ? member(in, value, "x") : x);
    return (collide_vec){first, json_number(in, is_object ? member(in, value, "y") : x->next)};
}

collide_ring json_points(task *in, const cJSON *value) {
    const cJSON *item = json_require(in, value, cJSON_Array, "a list of points")->child;
    bool is_flat = !cJSON_IsArray(item) && !cJSON_IsObject(item);
    size_t items = (size_t)cJSON_GetArraySize(value), count = is_flat ? (items + 1) / 2 : items;
    if (count > COLLIDE_MAX_VERTICES)
        refuse(in, value, TOO_MANY_VERTICES);
    collide_vec *points = arena_take(in->memory, count, sizeof *points);
    for (size_t i = 0; item; item = item->next, i++)
        if (is_flat)
            *(i % 2 ? &points[i / 2].y : &points[i / 2].x) = json_number(in, item);
        else
            points[i] = json_point(in, item);
    if (is_flat && items % 2)
        refuse(in, value, "needs an x and a y for each point, found %zu numbers", items);
    return (collide_ring){points, count};
}

ident json_id(task *in, const cJSON *value) {
    if (value)
        json_require(in, value, cJSON_String | cJSON_Number | cJSON_NULL, "a string or a number");
    if (value && value->type == cJSON_Number && fabs(value->valuedouble) >= 0x1p53)
        refuse(in, value, "is too large a number to echo digit for digit; quote it");
    return json_spelling(in->memory, value);
}

void json_refuse_twin(task *in, const cJSON *earlier, const cJSON *later) {
    if (earlier && earlier != later && number_or_nan(earlier) != number_or_nan(later))
        refuse(in, later, "duplicate key: it reads the same as \"%s\"", SHOWN(earlier->string));
}

/* ---- Building ---- */

cJSON *json_add(arena *memory, cJSON *parent, const char *key, const cJSON *value) {
    cJSON *copy = memcpy(arena_take(memory, 1, sizeof *copy), value, sizeof *copy);
    copy->next = NULL;
    copy->string = key ? unconst(key) : copy->string;
    copy->valueint = key && copy->valueint < 0 ? 0 : copy->valueint;
    return json_link(parent, copy);
}

void json_add_missing(arena *memory, cJSON *object, const char *key, const cJSON *value) {
    if (value && !cJSON_GetObjectItemCaseSensitive(object, key))
        json_add(memory, object, key, value);
}

cJSON *json_add_text(arena *memory, cJSON *parent, const char *key, slice text) {
    cJSON *node = json_add_new(memory, parent, key, cJSON_String);
    node->valuestring = arena_text(memory, text);
    return node;
}

void json_add_number(arena *memory, cJSON *parent, const char *key, double number) {
    json_add_new(memory, parent, key, cJSON_Number)->valuedouble = number;
}

const cJSON *objects_joined(arena *memory, const cJSON *first, const cJSON *second) {
    if (!first_child(first) || !first_child(second))
        return first_child(first) ? first : second;
    cJSON *both = object_without(memory, first, "");
    json_link(both, second->child);
    return both;
}

cJSON *object_without(arena *memory, const cJSON *object, const char *keys) {
    cJSON *copy = json_new(memory, object, NULL, cJSON_Object);
    FOR_EACH (item, object)
        if (!*keys || !is_among(item->string, keys))
            json_add(memory, copy, NULL, item);
    return copy;
}

cJSON *json_copy(arena *memory, const cJSON *value) {
    if (!value)
        return NULL;
    cJSON *copy = json_new(memory, NULL, arena_string(memory, value->string), value->type);
    copy->valuedouble = value->valuedouble;
    copy->valuestring = unconst(arena_string(memory, value->valuestring));
    FOR_EACH (item, value)
        json_link(copy, json_copy(memory, item));
    return copy;
}

/* ---- Writing ---- */

void json_write_string(buffer *out, const char *text) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    slice rest = slice_of(text);
    buffer_add_char(out, '"');
    while (rest.start < rest.end) {
        unsigned char byte = (unsigned char)*rest.start;
        size_t length = byte < 0x80 ? 1 : utf8_length(rest);
        bool is_control = byte < ' ' || byte == 0x7F ||
                          (byte == 0xC2 && length == 2 && (unsigned char)rest.start[1] < 0xA0);
        if (!is_control && length > 0 && byte != '"' && byte != '\\') {
            rest.start += length;
            continue;
        }
        buffer_add(out, (slice){text, rest.start});
        if (strchr(escaped, byte))
            buffer_printf(out, "\\%c", letters[strchr(escaped, byte) - escaped]);
        else
            buffer_printf(out, "\\u%04x", length ? (unsigned char)rest.start[length - 1] : 0xFFFDU);
        text = rest.start += length ? length : 1;
    }
    buffer_add(out, (slice){text, rest.end});
    buffer_add_char(out, '"');
}

void json_write_id(buffer *out, ident id) {
    (id.is_number ? buffer_add_text : json_write_string)(out, id.text);
}

void json_write_value(buffer *out, const cJSON *value) {
    if (value->type & (cJSON_Object | cJSON_Array)) {
        buffer_add_char(out, cJSON_IsObject(value) ? '{' : '[');
        FOR_EACH (item, value) {
            if (cJSON_IsObject(value)) {
                json_write_string(out, item->string);
                buffer_add_char(out, ':');
            }
            json_write_value(out, item);
            buffer_add_text(out, item->next ? "," : "");
        }
        buffer_add_char(out, cJSON_IsObject(value) ? '}' : ']');
    } else if (value->type & (cJSON_String | cJSON_Number) && value->valuestring) {
        json_write_id(out, (ident){value->valuestring, value->type == cJSON_Number});
    } else if (value->type == cJSON_Number) {
        number_write(out, value->valuedouble, EXACT_DECIMALS);
    } else {
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : cJSON_IsFalse(value) ? "false" : "null");
    }
}

ident json_spelling(arena *memory, const cJSON *value) {
    if (!value || value->type & (cJSON_NULL | cJSON_String))
        return (ident){value && value->type == cJSON_String ? value->valuestring : NULL, false};
    buffer text = {.memory = memory};
    json_write_value(&text, value);
    return (ident){buffer_text(&text), true};
}

ident id_or_position(arena *memory, ident id, size_t position) {
    const size_t room = sizeof "4294967296";
    return id.text
               ? id
               : (ident){spell_whole_before(ZEROS(memory, char, room) + room - 1, (uint32_t)position), true};
}
