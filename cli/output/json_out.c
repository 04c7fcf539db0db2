#include "output/json_out.h"

#include "base/text.h"
#include "output/number.h"

static void write_escape(buffer *out, char c) {
    static const char escaped[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *known = strchr(escaped, c);
    if (known)
        buffer_printf(out, "\\%c", letters[known - escaped]);
    else
        buffer_printf(out, "\\u%04x", c & 0x80 ? 0xFFFDU : (unsigned)c);
}

void json_write_string(buffer *out, const char *text) {
    slice rest = slice_of(text);
    const char *unwritten = text;
    buffer_add_char(out, '"');
    while (rest.start < rest.end) {
        unsigned char byte = (unsigned char)*rest.start;
        size_t length =
            byte < 0x80 ? byte >= ' ' && byte != '"' && byte != '\\' && byte != 0x7F : utf8_length(rest);
        bool is_c1_control = byte == 0xC2 && length == 2 && (unsigned char)rest.start[1] < 0xA0;
        if (length == 0 || is_c1_control) {
            buffer_add(out, unwritten, (size_t)(rest.start - unwritten));
            if (is_c1_control)
                buffer_printf(out, "\\u%04x", (unsigned char)rest.start[1]);
            else
                write_escape(out, *rest.start);
            length += length == 0;
            unwritten = rest.start + length;
        }
        rest.start += length;
    }
    buffer_add(out, unwritten, (size_t)(rest.end - unwritten));
    buffer_add_char(out, '"');
}

void json_write_id(buffer *out, ident id) {
    if (id.is_number)
        buffer_add_text(out, id.text);
    else
        json_write_string(out, id.text);
}

static void write_children(buffer *out, const cJSON *parent, bool with_keys) {
    buffer_add_char(out, with_keys ? '{' : '[');
    for (const cJSON *child = parent->child; child; child = child->next) {
        if (child != parent->child)
            buffer_add_char(out, ',');
        if (with_keys) {
            json_write_string(out, child->string);
            buffer_add_char(out, ':');
        }
        json_write_value(out, child);
    }
    buffer_add_char(out, with_keys ? '}' : ']');
}

void json_write_value(buffer *out, const cJSON *value) {
    if (cJSON_IsObject(value) || cJSON_IsArray(value))
        write_children(out, value, cJSON_IsObject(value));
    else if (cJSON_IsString(value))
        json_write_string(out, value->valuestring);
    else if (cJSON_IsNumber(value) && value->valuestring)
        buffer_add_text(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        number_write_exact(out, value->valuedouble);
    else if (cJSON_IsBool(value))
        buffer_add_text(out, cJSON_IsTrue(value) ? "true" : "false");
    else
        buffer_add_text(out, "null");
}
