/* An element becomes an object, and its attributes become members. A table says where each child goes. */
#include "formats/tiled/tiled.h"

static void fill(arena *memory, cJSON *object, const xml_element *element);

static cJSON *add_node(arena *memory, cJSON *parent, const char *key, int type, const xml_element *element) {
    cJSON *node = json_add_new(memory, parent, key, type);
    node->valueint = element->place.valueint;
    return node;
}

static void add_number(arena *memory, cJSON *parent, const char *key, slice text) {
    double number;
    if (decimal_read(text, &number) && isfinite(number))
        json_add_number(memory, parent, key, number);
    else
        json_add_text(memory, parent, key, text);
}

static void add_attributes(arena *memory, cJSON *object, const xml_element *element) {
    for (size_t i = 0; i < element->attributes.count; i++) {
        const xml_attribute *attribute = &element->attributes.items[i];
        if (strcmp(attribute->name, "id") == 0)
            add_number(memory, object, "id", slice_of(attribute->value));
        else if (!*attribute->space)
            json_add_text(memory, object, attribute->name, slice_of(attribute->value));
    }
}

/* ---- Properties ---- */

static void add_value(arena *memory, cJSON *parent, const char *key, const xml_element *property);

/* {"name":..,"type":..,"value":..} for each child; the items of a list have no name. */
static void add_typed_values(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    static const char *const labels[] = {"name", "propertytype", "type"};
    cJSON *list = add_node(memory, parent, key, cJSON_Array, element);
    for (const xml_element *child = element->child; child; child = child->next) {
        cJSON *item = add_node(memory, list, NULL, cJSON_Object, child);
        for (size_t i = 0; i < COUNT_OF(labels); i++)
            if (xml_value(child, labels[i]) || i + 1 == COUNT_OF(labels))
                json_add_text(memory, item, labels[i], slice_of(xml_value_or(child, labels[i], "string")));
        add_value(memory, item, "value", child);
    }
}

static void add_value(arena *memory, cJSON *parent, const char *key, const xml_element *property) {
    const char *type = xml_value_or(property, "type", ""), *text = xml_value_or(property, "value", "");
    const xml_element *members = xml_child(property, "properties");
    text = *text ? text : property->text;
    if (members || names_equal(type, "class")) {
        cJSON *object = json_add_new(memory, parent, key, cJSON_Object);
        for (const xml_element *child = members ? members->child : NULL; child; child = child->next)
            add_value(memory, object, xml_value_or(child, "name", ""), child);
    } else if (names_equal(type, "list")) {
        add_typed_values(memory, parent, key, property);
    } else if (names_equal(type, "bool")) {
        json_add_new(memory, parent, key, !*text || is_among(text, "false 0") ? cJSON_False : cJSON_True);
    } else if (is_among(type, "int float object")) {
        add_number(memory, parent, key, slice_of(text));
    } else {
        json_add_text(memory, parent, key, slice_of(text));
    }
}

/* ---- The other children ---- */

static void add_object(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    fill(memory, add_node(memory, parent, key, cJSON_Object, element), element);
}

static void add_to_list(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(parent, key);
    add_object(memory, cJSON_IsArray(list) ? list : json_add_new(memory, parent, key, cJSON_Array), NULL,
               element);
}

static void add_flag(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    add_node(memory, parent, key, cJSON_True, element);
}

/* points="0,0 4,0 4,4" */
static void add_points(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    cJSON *points = add_node(memory, parent, key, cJSON_Array, element);
    slice rest = slice_trim(slice_of(xml_value_or(element, "points", "")));
    for (size_t count = 0; rest.start < rest.end && count <= COLLIDE_MAX_VERTICES;
         rest = slice_trim_start(rest), count++) {
        slice pair = slice_cut(&rest, ' ');
        cJSON *point = json_add_new(memory, points, NULL, cJSON_Array);
        add_number(memory, point, NULL, slice_cut(&pair, ','));
        if (pair.start < pair.end)
            add_number(memory, point, NULL, pair);
    }
}

static void add_image(arena *memory, cJSON *parent, const char *key, const xml_element *element) {
    json_add_text(memory, parent, key, slice_of(xml_value_or(element, "source", "")));
    if (xml_value(element, "width") && xml_value(element, "height")) {
        add_number(memory, parent, "imagewidth", slice_of(xml_value(element, "width")));
        add_number(memory, parent, "imageheight", slice_of(xml_value(element, "height")));
    }
}

/* <data>, or a <chunk> of it. The oldest form, a <tile> for each cell, becomes CSV. */
static void add_data(arena *memory, cJSON *holder, const char *key, const xml_element *data) {
    cJSON *chunks = key && xml_child(data, "chunk") ? add_node(memory, holder, key, cJSON_Array, data) : NULL;
    buffer cells = {.memory = memory};
    add_attributes(memory, holder, data);
    for (const xml_element *child = data->child; child; child = child->next) {
        if (chunks)
            add_data(memory, add_node(memory, chunks, NULL, cJSON_Object, child), NULL, child);
        buffer_add_text(&cells, xml_value_or(child, "gid", "0"));
        buffer_add_char(&cells, ',');
    }
    if (!chunks)
        json_add_text(memory, holder, "data", data->child ? buffer_slice(&cells) : slice_of(data->text))
            ->valueint = data->place.valueint;
}

/* A NULL `parent` stands for any, a NULL `key` for the child's name, and a NULL `add` for a child that has no
 * bearing on shapes. */
static const struct {
    const char *parent, *children, *key;
    void (*add)(arena *memory, cJSON *parent, const char *key, const xml_element *child);
} children[] = {
    {"objectgroup", "object", "objects", add_to_list},
    {NULL, "properties", NULL, add_typed_values},
    {"object", "polygon polyline", NULL, add_points},
    {"object", "ellipse capsule point", NULL, add_flag},
    {"object", "text", NULL, add_object},
    {"tileset", "tile", "tiles", add_to_list},
    {"tileset", "tileoffset grid", NULL, add_object},
    {"tile", "objectgroup", NULL, add_object},
    {"template", "tileset object", NULL, add_object},
    {"map", "tileset", "tilesets", add_to_list},
    {"layer", "data", "chunks", add_data},
    {NULL, "layer objectgroup imagelayer group", "layers", add_to_list},
    {NULL, "image", NULL, add_image},
    {"map", "editorsettings", NULL, NULL},
};

static void add_child(arena *memory, cJSON *object, const xml_element *child) {
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        if ((!children[i].parent || strcmp(child->parent->name, children[i].parent) == 0) &&
            is_among(child->name, children[i].children)) {
            if (children[i].add)
                children[i].add(memory, object, children[i].key ? children[i].key : child->name, child);
            return;
        }
    }
    /* Where a newer Tiled might put a shape or a layer, the reader is left to refuse it. */
    cJSON *layers = cJSON_GetObjectItemCaseSensitive(object, "layers");
    if (strcmp(child->parent->name, "object") == 0)
        json_add_text(memory, object, "<unknown>", slice_of(child->name));
    if (cJSON_IsArray(layers)) {
        cJSON *layer = add_node(memory, layers, NULL, cJSON_Object, child);
        json_add_text(memory, layer, "type", slice_of(child->name));
        add_attributes(memory, layer, child);
    }
}

/* JSON gives some elements a `type`, and a list even if that is empty. XML may leave out a zero. */
static void fill(arena *memory, cJSON *object, const xml_element *element) {
    enum {
        OBJECT,
        MAP,
        GROUP,
        OBJECT_GROUP,
        LAYER
    };
    int kind = place_among(slice_of(element->name), "object map group objectgroup layer tileset template");
    if (kind > OBJECT)
        json_add_text(memory, object, "type", slice_of(kind == LAYER ? "tilelayer" : element->name));
    if (kind >= MAP && kind <= OBJECT_GROUP)
        json_add_new(memory, object, kind == OBJECT_GROUP ? "objects" : "layers", cJSON_Array);
    add_attributes(memory, object, element);
    for (const xml_element *child = element->child; child; child = child->next)
        add_child(memory, object, child);
    json_add_missing(memory, object, "x", kind == OBJECT ? &(cJSON){.type = cJSON_Number} : NULL);
    json_add_missing(memory, object, "y", kind == OBJECT ? &(cJSON){.type = cJSON_Number} : NULL);
}

const cJSON *tiled_from_xml(task *in, const cJSON *parent, const xml_element *root) {
    cJSON *object = json_new(in->memory, parent, NULL, cJSON_Object);
    object->valueint = root->place.valueint;
    fill(in->memory, object, root);
    return object;
}
