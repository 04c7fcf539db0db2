/* Hands elements to the scene under their ids and keys, or under --cut their parts. */
#include "formats/svg/drawing.h"

/* Of the longer side of the page. */
#define JOINT_TOLERANCE 1e-5

typedef struct cut_element {
    const cJSON *at;
    shape_input named, figure; /* the path is mapped, and the plain kind is not */
    collide_affine map;
    uint32_t group;
    const clip *clips;
} cut_element;

static const char *first_of(const char *text, const char *otherwise) {
    return text && text[0] ? text : otherwise;
}

/* A copy cannot go by the ids in its original, which all the copies share. */
labels labels_of(const placed_element *at, const labels *outer) {
    const xml_element *element = at->element, *title = xml_child(element, "title");
    const char *id = svg_value(element, "id", NULL), *classes = svg_value(element, "class", NULL);
    labels called = *outer;
    called.id = outer->is_copy ? outer->id : id;
    if (tag_is_container(at->tag) && at->tag != TAG_GROUP && at->tag != TAG_LINK)
        return called;
    if (at->tag == TAG_GROUP && !outer->layer)
        called.layer =
            first_of(xml_value_in(element, "http://www.inkscape.org/namespaces/inkscape", "label"), id);
    if (at->tag == TAG_GROUP && !outer->is_copy)
        called.group = first_of(id, outer->group);
    called.title = first_of(title ? title->text : NULL, outer->title);
    called.classes = outer->has_class_of_use ? outer->classes : first_of(classes, outer->classes);
    called.has_class_of_use |= at->tag == TAG_USE && !outer->is_copy && classes;
    called.is_copy |= at->tag == TAG_USE;
    return called;
}

static slice paint_of(const css_style *style, css_property paint, const char *initial) {
    if (css_is(style, paint, "currentcolor") && css_is_set(style, CSS_COLOR))
        return style->values[CSS_COLOR];
    return css_is_set(style, paint) ? style->values[paint] : slice_of(initial);
}

shape_input object_named(drawing *d, const placed_element *at, const labels *called) {
    const char *const texts[][2] = {{"element", at->element->name},
                                    {"layer", called->layer},
                                    {"group", called->group},
                                    {"title", called->title},
                                    {"class", called->classes}};
    arena *memory = d->in->memory;
    cJSON *keys = json_new(memory, NULL, NULL, cJSON_Object);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i][1])
            json_add_text(memory, keys, texts[i][0], slice_trim(slice_of(texts[i][1])));
    json_add_text(memory, keys, "fill", paint_of(&at->style, CSS_FILL, "black"));
    json_add_text(memory, keys, "stroke", paint_of(&at->style, CSS_STROKE, "none"));
    FOR_EACH (key, keys) /* inherited text counts toward the limit */
        d->sheet.steps += strlen(key->valuestring);
    d->sheet.steps += called->id ? strlen(called->id) : 0;
    return (shape_input){.id.text = called->id, .keys = keys};
}

bool object_is_wanted(drawing *d, const shape_input *named) {
    source_begin(d->source)->id = named->id;
    return source_sides(d->source, named, NULL) != 0;
}

void object_deliver(drawing *d, const cJSON *at, const shape_input *named, region points) {
    points.description.id = named->id;
    points.description.keys = named->keys;
    if (points.shape)
        source_add_built(d->source, at, &points.description, points.shape);
}

/* ---- Cutting ---- */

void cut_add(drawing *d, const placed_element *at, const shape_input *named, shape_input figure,
             uint32_t group, const clip *clips) {
    map_path(d->in, &at->element->place, &figure.path, at->map);
    /* Lines are joined only if the same tests pick them. */
    group = group * 2 * SIDE_MARKED + source_sides(d->source, named, "stroke fill class");
    APPEND(d->in->memory, d->to_cut,
           NEW(d->in->memory, cut_element, &at->element->place, *named, figure, at->map, group, clips));
}

/* Unlike a fill, an outline is cut even where it has no width. */
static void add_part(drawing *d, const cut_element *from, const collide_part *part,
                     const shape_input *named) {
    task *const in = d->in;
    TRY (in) {
        require(in, from->at, part->status);
        region points = {.description = shape_path_of(in->memory, &part->path, part->fill_rule)};
        if (from->figure.spec.kind == COLLIDE_PATH)
            points.shape = build_shape(in, from->at, &points.description, BUILD_AGAIN);
        else
            points = region_fill(in, from->at, from->figure, COLLIDE_FILL_NONZERO, from->map);
        object_deliver(d, from->at, named, region_clip(in, from->at, points, from->clips));
    } else {
        source_refuse(d->source);
    }
}

void cut_finish(drawing *d) {
    collide_path *paths = ZEROS(d->in->memory, collide_path, d->to_cut.count);
    uint32_t *groups = ZEROS(d->in->memory, uint32_t, d->to_cut.count);
    extent drawn = EMPTY_EXTENT;
    for (size_t i = 0; i < d->to_cut.count; i++) {
        paths[i] = d->to_cut.items[i]->figure.path;
        groups[i] = d->to_cut.items[i]->group;
        for (size_t k = 0; k < paths[i].count; k++)
            extent_add(&drawn, paths[i].commands[k].to);
    }
    double side = d->side > 0 ? d->side : fmax(0, fmax(extent_rect(drawn).w, extent_rect(drawn).h));
    collide_parts parts;
    require(d->in, NULL, collide_cut(paths, groups, d->to_cut.count, JOINT_TOLERANCE * side, &parts));
    for (size_t i = 0, number = 0; i < parts.count && d->sheet.steps <= MAX_CSS_STEPS; i++) {
        const cut_element *from = d->to_cut.items[parts.items[i].source];
        shape_input named = from->named;
        number = i > 0 && parts.items[i].source == parts.items[i - 1].source ? number + 1 : 1;
        if (number > 1 && named.id.text)
            d->sheet.steps +=
                strlen(named.id.text = arena_printf(d->in->memory, "%s#%zu", named.id.text, number));
        if (object_is_wanted(d, &named))
            add_part(d, from, &parts.items[i], &named);
    }
    collide_parts_free(&parts);
}
