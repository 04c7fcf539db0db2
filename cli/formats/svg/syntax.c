#include "formats/svg/syntax.h"

#include <strings.h>

slice take_word(slice *rest) {
    *rest = slice_trim(*rest);
    const char *start = rest->start;
    while (rest->start < rest->end && !is_blank(*rest->start))
        rest->start++;
    return (slice){start, rest->start};
}

slice take_name(slice *rest) {
    const char *start = rest->start, *at = start;
    while (at < rest->end &&
           (is_letter(*at) || is_digit(*at) || *at == '-' || *at == '_' || (unsigned char)*at >= 0x80))
        at++;
    rest->start = at;
    return (slice){start, at};
}

slice take_until(slice *rest, const char *stops) {
    const char *start = rest->start, *at = start;
    size_t depth = 0;
    for (char quote = 0; at < rest->end && (quote || depth > 0 || is_letter(*at) || !strchr(stops, *at));
         at++) {
        if (*at == '\\' && at + 1 < rest->end)
            at++;
        else if (quote ? *at == quote : *at == '"' || *at == '\'')
            quote = (char)(quote ? 0 : *at);
        else if (!quote && (*at == '(' || *at == '[' || *at == '{'))
            depth++;
        else if (!quote && depth > 0 && (*at == ')' || *at == ']' || *at == '}'))
            depth--;
    }
    rest->start = at < rest->end ? at + 1 : at;
    return slice_trim((slice){start, at});
}

bool take_call(slice *rest, slice *name, slice *arguments) {
    slice text = *rest;
    *name = take_name(&text);
    text = slice_trim_start(text);
    if (!slice_starts_with(text, "("))
        return false;
    text.start++;
    *arguments = take_until(&text, ")");
    *rest = text;
    return true;
}

bool take_url(slice *rest, slice *address) {
    slice name, text = *rest;
    if (!take_call(&text, &name, address) || !slice_is_name(name, "url"))
        return false;
    *address = slice_trim(unquoted(*address));
    *rest = slice_trim(text);
    return true;
}

slice unquoted(slice text) {
    bool is_quoted =
        slice_length(text) >= 2 && (*text.start == '"' || *text.start == '\'') && text.end[-1] == *text.start;
    return is_quoted ? (slice){text.start + 1, text.end - 1} : text;
}

int place_among(slice text, const char *list) {
    for (int place = 0; *list; place++) {
        size_t length = strcspn(list, " ");
        if (length == slice_length(text) && strncasecmp(list, text.start, length) == 0)
            return place;
        list += length + (list[length] == ' ');
    }
    return -1;
}
