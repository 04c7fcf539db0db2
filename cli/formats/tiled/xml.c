/* An element becomes an object, and its attributes become members. A table says where each child goes. */
#include <math.h>

#include "base/decimal.h"
#include "formats/tiled/tiled.h"

static void fill(reading *in, cJSON *object, const xml_element *element);

static cJSON *new_member(reading *in, cJSON *parent, const char *key, int type, const xml_element *element) {
    cJSON *member = member_new(in->memory, parent, key, type);
    member->valueint = (int)element->lines_down;
    return member;
}

static void add_number(reading *in, cJSON *parent, const char *key, slice text) {
    double number;
    if (decimal_read(text, &number) && isfinite(number))
        member_new_number(in->memory, parent, key, number);
    else
        member_new_text(in->memory, parent, key, text);
}

static bool is_named(const xml_element *element, const char *name) {
    return strcmp(element->name, name) == 0;
}

static void add_attributes(reading *in, cJSON *object, const xml_element *element) {
    for (size_t i = 0; i < element->attribute_count; i++) {
        const xml_attribute *attribute = &element->attributes[i];
        if (strcmp(attribute->name, "id") == 0)
            add_number(in, object, "id", slice_of(attribute->value));
        else if (!*attribute->space)
            member_new_text(in->memory, object, attribute->name, slice_of(attribute->value));
    }
}

/* ---- Properties ---- */

static void add_value(reading *in, cJSON *parent, const char *key, const xml_element *property);

/* {"name":..,"type":..,"value":..} for each child; the items of a list have no name. */
static void add_typed_values(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    cJSON *list = new_member(in, parent, key, cJSON_Array, element);
    for (const xml_element *child = element->child; child; child = child->next) {
        cJSON *entry = new_member(in, list, NULL, cJSON_Object, child);
        if (xml_value(child, "name"))
            member_new_text(in->memory, entry, "name", slice_of(xml_value(child, "name")));
        if (xml_value(child, "propertytype"))
            member_new_text(in->memory, entry, "propertytype", slice_of(xml_value(child, "propertytype")));
        member_new_text(in->memory, entry, "type", slice_of(xml_value_or(child, "type", "string")));
        add_value(in, entry, "value", child);
    }
}

static void add_value(reading *in, cJSON *parent, const char *key, const xml_element *property) {
    const char *type = xml_value_or(property, "type", ""), *text = xml_value_or(property, "value", "");
    const xml_element *members = xml_child(property, "properties");
    text = *text ? text : property->text;
    if (members || names_equal(type, "class")) {
        cJSON *object = member_new(in->memory, parent, key, cJSON_Object);
        for (const xml_element *member = members ? members->child : NULL; member; member = member->next)
            add_value(in, object, xml_value_or(member, "name", ""), member);
    } else if (names_equal(type, "list")) {
        add_typed_values(in, parent, key, property);
    } else if (names_equal(type, "bool")) {
        bool is_false = !*text || names_equal(text, "false") || names_equal(text, "0");
        member_new(in->memory, parent, key, is_false ? cJSON_False : cJSON_True);
    } else if (names_equal(type, "int") || names_equal(type, "float") || names_equal(type, "object")) {
        add_number(in, parent, key, slice_of(text));
    } else {
        member_new_text(in->memory, parent, key, slice_of(text));
    }
}

/* ---- The other children ---- */

static void add_object(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    fill(in, new_member(in, parent, key, cJSON_Object, element), element);
}

static void add_to_list(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, key);
    add_object(in, list ? list : member_new(in->memory, parent, key, cJSON_Array), NULL, element);
}

static void add_flag(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    new_member(in, parent, key, cJSON_True, element);
}

/* points="0,0 4,0 4,4" */
static void add_points(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    static const char blanks[] = " \t\r\n";
    cJSON *points = new_member(in, parent, key, cJSON_Array, element);
    const char *at = xml_value_or(element, "points", "");
    for (size_t count = 0; *(at += strspn(at, blanks)) && count <= COLLIDE_MAX_VERTICES; count++) {
        slice pair = {at, at + strcspn(at, blanks)};
        const char *comma = memchr(at, ',', slice_length(pair));
        cJSON *point = member_new(in->memory, points, NULL, cJSON_Array);
        add_number(in, point, NULL, (slice){at, comma ? comma : pair.end});
        if (comma)
            add_number(in, point, NULL, (slice){comma + 1, pair.end});
        at = pair.end;
    }
}

static void add_image(reading *in, cJSON *parent, const char *key, const xml_element *element) {
    member_new_text(in->memory, parent, key, slice_of(xml_value_or(element, "source", "")));
    if (xml_value(element, "width") && xml_value(element, "height")) {
        add_number(in, parent, "imagewidth", slice_of(xml_value(element, "width")));
        add_number(in, parent, "imageheight", slice_of(xml_value(element, "height")));
    }
}

/* The text of <data> or <chunk>. The oldest form, a <tile> for each cell, becomes CSV. */
static void add_cells(reading *in, cJSON *parent, const xml_element *element) {
    buffer cells = {0};
    for (const xml_element *child = element->child; child; child = child->next) {
        buffer_add_text(&cells, xml_value_or(child, "gid", "0"));
        buffer_add_char(&cells, ',');
    }
    slice text = element->child ? buffer_slice(&cells) : slice_of(element->text);
    new_member(in, parent, "data", cJSON_String, element)->valuestring =
        arena_text(in->memory, text.start, slice_length(text));
    buffer_free(&cells);
}

static void add_data(reading *in, cJSON *layer, const char *key, const xml_element *data) {
    add_attributes(in, layer, data);
    if (!xml_child(data, "chunk")) {
        add_cells(in, layer, data);
        return;
    }
    cJSON *chunks = new_member(in, layer, key, cJSON_Array, data);
    for (const xml_element *child = data->child; child; child = child->next) {
        cJSON *chunk = new_member(in, chunks, NULL, cJSON_Object, child);
        add_attributes(in, chunk, child);
        add_cells(in, chunk, child);
    }
}

/* A NULL `parent` stands for any, and a NULL `add` for a child that has no bearing on shapes. */
static const struct {
    const char *parent, *child, *key;
    void (*add)(reading *in, cJSON *parent, const char *key, const xml_element *child);
} children[] = {
    {"objectgroup", "object", "objects", add_to_list},
    {NULL, "properties", "properties", add_typed_values},
    {"object", "polygon", "polygon", add_points},
    {"object", "polyline", "polyline", add_points},
    {"object", "ellipse", "ellipse", add_flag},
    {"object", "capsule", "capsule", add_flag},
    {"object", "point", "point", add_flag},
    {"object", "text", "text", add_object},
    {"tileset", "tile", "tiles", add_to_list},
    {"tileset", "tileoffset", "tileoffset", add_object},
    {"tileset", "grid", "grid", add_object},
    {"tile", "objectgroup", "objectgroup", add_object},
    {"template", "tileset", "tileset", add_object},
    {"template", "object", "object", add_object},
    {"map", "tileset", "tilesets", add_to_list},
    {"layer", "data", "chunks", add_data},
    {NULL, "layer", "layers", add_to_list},
    {NULL, "objectgroup", "layers", add_to_list},
    {NULL, "imagelayer", "layers", add_to_list},
    {NULL, "group", "layers", add_to_list},
    {NULL, "image", "image", add_image},
    {"map", "editorsettings", NULL, NULL},
};

/* The `type` that JSON gives an element, and the list that it has even if that is empty. */
static const struct {
    const char *element, *type, *list;
} kinds[] = {
    {"map", "map", "layers"},     {"group", "group", "layers"}, {"objectgroup", "objectgroup", "objects"},
    {"layer", "tilelayer", NULL}, {"tileset", "tileset", NULL}, {"template", "template", NULL},
};

static void add_child(reading *in, cJSON *object, const xml_element *child) {
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        if (is_named(child, children[i].child) &&
            (!children[i].parent || is_named(child->parent, children[i].parent))) {
            if (children[i].add)
                children[i].add(in, object, children[i].key, child);
            return;
        }
    }
    /* Where a newer Tiled might put a shape or a layer, the reader is left to refuse it. */
    cJSON *layers = cJSON_GetObjectItemCaseSensitive(object, "layers");
    if (is_named(child->parent, "object"))
        member_new_text(in->memory, object, "<unknown>", slice_of(child->name));
    if (cJSON_IsArray(layers)) {
        cJSON *layer = new_member(in, layers, NULL, cJSON_Object, child);
        member_new_text(in->memory, layer, "type", slice_of(child->name));
        add_attributes(in, layer, child);
    }
}

static void fill(reading *in, cJSON *object, const xml_element *element) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!is_named(element, kinds[i].element))
            continue;
        member_new_text(in->memory, object, "type", slice_of(kinds[i].type));
        if (kinds[i].list)
            member_new(in->memory, object, kinds[i].list, cJSON_Array);
    }
    add_attributes(in, object, element);
    for (const xml_element *child = element->child; child; child = child->next)
        add_child(in, object, child);
    if (is_named(element, "object")) { /* XML may leave out a zero */
        object_add_missing(in->memory, object, "x", &(cJSON){.type = cJSON_Number});
        object_add_missing(in->memory, object, "y", &(cJSON){.type = cJSON_Number});
    }
}

const cJSON *tiled_from_xml(reading *in, const xml_element *root) {
    cJSON *object = json_new_object(in->memory, &(cJSON){.valueint = (int)root->lines_down});
    fill(in, object, root);
    return object;
}
