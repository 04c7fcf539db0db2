/* Hands elements to the scene under their ids and keys, or under --cut their parts. */
#include "formats/svg/drawing.h"

#include <stdlib.h>

#include "base/extent.h"

/* Of the longer side of the page. */
#define JOINT_TOLERANCE 1e-5

typedef struct cut_element {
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
    cJSON *keys = json_new_object(memory, &(cJSON){.valueint = (int)at->element->lines_down});
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i][1])
            member_new_text(memory, keys, texts[i][0], slice_trim(slice_of(texts[i][1])));
    member_new_text(memory, keys, "fill", paint_of(&at->style, CSS_FILL, "black"));
    member_new_text(memory, keys, "stroke", paint_of(&at->style, CSS_STROKE, "none"));
    for (const cJSON *key = keys->child; key; key = key->next) /* inherited text counts toward the limit */
        d->sheet.steps += strlen(key->valuestring);
    d->sheet.steps += called->id ? strlen(called->id) : 0;
    return (shape_input){.id.text = called->id, .keys = keys};
}

bool object_is_wanted(drawing *d, const shape_input *named) {
    return source_sides(d->source, &(scene_item){.input = *named, .position = ++d->source->objects}, NULL) !=
           0;
}

void object_deliver(drawing *d, const shape_input *named, region *points) {
    points->description.id = named->id;
    points->description.keys = named->keys;
    if (points->shape)
        source_add_built(d->source, &points->description, points->shape, named->keys);
}

void object_refuse(drawing *d, const shape_input *named, const problem *why) {
    d->in->why = *why;
    source_refuse(d->source, named->id, NULL);
}

/* ---- Cutting ---- */

bool cut_add(drawing *d, const shape_input *named, shape_input figure, collide_affine map, uint32_t group,
             const clip *clips) {
    if (collide_path_transform(&figure.path, map) != COLLIDE_OK)
        return problem_set(&d->in->why, "its transforms scale or move it beyond the range of numbers");
    static const char *const kinds_of_line[] = {"stroke", "fill", "class", NULL};
    group = group * 2 * SIDE_MARKED + source_sides(d->source, &(scene_item){.input = *named}, kinds_of_line);
    d->to_cut = must_extend(d->to_cut, d->cut_count, sizeof *d->to_cut);
    d->to_cut[d->cut_count++] = (cut_element){*named, figure, map, group, clips};
    return true;
}

/* Unlike a fill, an outline is cut even where it has no width. */
static bool build_part(reading *in, const cut_element *from, const collide_part *part, region *points) {
    if (part->status != COLLIDE_OK)
        return problem_set_status(&in->why, part->status);
    if (from->figure.spec.kind != COLLIDE_PATH)
        return region_fill(in, from->figure, COLLIDE_FILL_NONZERO, from->map, points);
    points->description = shape_path_of(in->memory, &part->path, part->fill_rule);
    points->shape = rebuild_shape(&points->description, &in->why);
    return points->shape != NULL;
}

static void add_part(drawing *d, const collide_part *part, size_t number) {
    const cut_element *from = &d->to_cut[part->source];
    shape_input named = from->named;
    if (number > 1 && named.id.text) {
        buffer id = {0};
        buffer_printf(&id, "%s#%zu", named.id.text, number);
        named.id.text = arena_text(d->in->memory, id.bytes, id.length);
        d->sheet.steps += id.length;
        buffer_free(&id);
    }
    if (!object_is_wanted(d, &named))
        return;
    region points = {0};
    if (build_part(d->in, from, part, &points) && region_clip(d->in, &points, from->clips)) {
        object_deliver(d, &named, &points);
        return;
    }
    d->in->why.lines_down = json_lines_down(named.keys);
    source_refuse(d->source, named.id, NULL);
}

void cut_finish(drawing *d) {
    collide_path *paths = must_allocate(d->cut_count, sizeof *paths);
    uint32_t *groups = must_allocate(d->cut_count, sizeof *groups);
    extent drawn = EMPTY_EXTENT;
    for (size_t i = 0; i < d->cut_count; i++) {
        paths[i] = d->to_cut[i].figure.path;
        groups[i] = d->to_cut[i].group;
        for (size_t k = 0; k < paths[i].count; k++)
            extent_add(&drawn, paths[i].commands[k].to);
    }
    double side =
        d->paper.side > 0 ? d->paper.side : fmax(0, fmax(extent_rect(drawn).w, extent_rect(drawn).h));
    collide_parts parts;
    collide_status status = collide_cut(paths, groups, d->cut_count, JOINT_TOLERANCE * side, &parts);
    for (size_t i = 0, number = 0; i < parts.count && d->sheet.steps <= MAX_CSS_STEPS; i++) {
        number = i > 0 && parts.items[i].source == parts.items[i - 1].source ? number + 1 : 1;
        add_part(d, &parts.items[i], number);
    }
    if (status != COLLIDE_OK) {
        problem_set_status(&d->in->why, status);
        source_refuse_stray(d->source, NULL);
    }
    collide_parts_free(&parts);
    free(paths);
    free(groups);
    free(d->to_cut);
}
