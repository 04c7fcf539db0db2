#include "scene/merge.h"

#include <stdlib.h>

#include "scene/selection.h"
#include "scene/spaces.h"

typedef struct held_item {
    scene_item item; /* its first part, with the keys that all of them have */
    cJSON *keys;
    collide_shape **shapes;
    shape_input *parts; /* if they are described */
    size_t count;
    const problem *fault; /* why several parts cannot be one shape, or NULL */
} held_item;

/* A shape with an id and a `part` number joins the latest object of that id, unless it repeats a number. */
static uint32_t object_of_part(merger *merge, const scene_item *item) {
    size_t known = merge->ids.count, id = numbering_add(&merge->ids, slice_of(item->input.id.text));
    if (id == known)
        merge->latest = must_extend(merge->latest, known, sizeof *merge->latest);
    for (bool is_new = id == known;; is_new = true) {
        merge->latest[id] = is_new ? (uint32_t)item->position : merge->latest[id];
        const double part[] = {merge->latest[id], number_or_nan(item->input.part)};
        size_t seen = merge->parts_seen.count;
        if (numbering_add(&merge->parts_seen, slice_of_bytes(part, sizeof part)) == seen || is_new)
            return merge->latest[id];
    }
}

static const char *world_of(const scene_item *item) {
    return item->input.space && item->input.space->world ? item->input.space->world : "";
}

/* A number above any position, for the item's values of these keys in its world. */
static uint32_t number_values(merger *merge, const scene_item *item, text_list keys) {
    merge->spelling.length = 0;
    buffer_add_text(&merge->spelling, world_of(item));
    for (size_t i = 0; i < keys.count; i++) {
        ident value = key_value(item, keys.items[i], &merge->scratch[0]);
        buffer_add_char(&merge->spelling, '\0');
        buffer_add_text(&merge->spelling, value.text ? value.text : "");
    }
    return COLLIDE_MAX_SHAPES + 1 + numbering_add(&merge->values, buffer_slice(&merge->spelling));
}

static void *copy_of(merger *merge, const void *thing, size_t size) {
    return thing ? memcpy(arena_take(&merge->memory, 1, size), thing, size) : NULL;
}

static held_item *hold(merger *merge, const scene_item *item) {
    arena *memory = &merge->memory;
    merge->held = must_extend(merge->held, merge->held_count, sizeof *merge->held);
    held_item *held = &merge->held[merge->held_count++];
    *held = (held_item){.item = *item, .keys = keys_copy(memory, item->input.keys)};
    space *where = copy_of(merge, item->input.space, sizeof *where);
    if (where)
        where->world = ident_copy(memory, (ident){where->world, false}).text;
    held->item.input = (shape_input){.spec = item->input.spec,
                                     .grow = item->input.grow,
                                     .space = where,
                                     .id = ident_copy(memory, item->input.id),
                                     .part = keys_copy(memory, item->input.part),
                                     .keys = held->keys};
    held->item.name = ident_copy(memory, item->name);
    held->item.why = copy_of(merge, item->why, sizeof *item->why);
    held->item.shape = NULL;
    held->item.next = NULL;
    return held;
}

static bool texts_equal(ident a, ident b) {
    return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.text == b.text;
}

static bool agree(merger *merge, const scene_item *a, const scene_item *b, const char *key) {
    return texts_equal(key_value(a, key, &merge->scratch[0]), key_value(b, key, &merge->scratch[1]));
}

/* A union that lost a key which a search compares would be tested against other shapes than its parts. */
static bool keeps_keys(merger *merge, const held_item *held, const scene_item *part, text_list keys,
                       problem *why) {
    for (size_t i = 0; i < keys.count; i++)
        if (!agree(merge, &held->item, part, keys.items[i]))
            return problem_set(
                why, "they differ in \"%s\", which decides what they are tested against; give %s",
                excerpt_of(slice_of(keys.items[i])).text,
                merge->given->merge.count + merge->given->merge_a.count ? "that key to --merge too"
                                                                        : "--parts");
    return true;
}

static bool can_join(merger *merge, const held_item *held, const scene_item *part, problem *why) {
    const collide_spec *first = &held->item.input.spec, *spec = &part->input.spec;
    collide_vec pivot = collide_shape_pivot(held->shapes[0]), other = collide_shape_pivot(part->shape);
    collide_rect bounds;
    if (!collide_shape_bounds(held->shapes[0], &bounds) || !collide_shape_bounds(part->shape, &bounds))
        return problem_set(why, "a ray or a line is no part of a union");
    if (first->move.x != spec->move.x || first->move.y != spec->move.y || first->spin != spec->spin ||
        (spec->spin != 0 && (pivot.x != other.x || pivot.y != other.y)))
        return problem_set(why, "they do not move alike");
    if (strcmp(world_of(&held->item), world_of(part)) != 0)
        return problem_set(why,
                           "they lie in different images or worlds; --planar lays those over each other");
    return merge->as_one || (keeps_keys(merge, held, part, merge->given->same, why) &&
                             keeps_keys(merge, held, part, merge->given->different, why));
}

static void keep_common(merger *merge, held_item *held, const scene_item *part) {
    scene_item *whole = &held->item;
    problem why;
    if (!held->fault && !can_join(merge, held, part, &why)) {
        held->fault = copy_of(merge, &why, sizeof why);
        whole->where = part->where;
    }
    for (cJSON **link = held->keys ? &held->keys->child : NULL; link && *link;)
        if (texts_equal(value_spelling(*link, &merge->scratch[0]),
                        key_value(part, (*link)->string, &merge->scratch[1])))
            link = &(*link)->next;
        else
            *link = (*link)->next;
    if (!texts_equal(whole->input.id, part->input.id))
        whole->input.id = (ident){0};
    whole->input.spec.has_motion |= part->input.spec.has_motion;
    whole->object = whole->object > part->object ? whole->object : part->object;
    whole->tile_layer = whole->tile_layer == part->tile_layer ? part->tile_layer : 0;
    whole->is_layer &= part->is_layer;
}

/* For a shape that both sides want. One that its reader has built may have no description. */
static collide_shape *second_copy(const scene_item *item) {
    const shape_input *input = &item->input;
    problem why = {0};
    collide_shape *copy = NULL;
    if (shape_is_empty(input) || (input->spec.kind == COLLIDE_PATH && input->path.count == 0))
        must_succeed(collide_shape_new_union(NULL, &item->shape, 1, &copy, NULL));
    else if (!(copy = rebuild_shape(input, &why)))
        fatal("%s", why.cause);
    return copy;
}

static void add_part(merger *merge, held_item *held, const scene_item *part, collide_shape *shape) {
    if (held->count > 0)
        keep_common(merge, held, part);
    held->shapes = must_extend(held->shapes, held->count, sizeof(collide_shape *));
    held->shapes[held->count] = shape;
    if (merge->form == LAYER_DESCRIBED) {
        held->parts = must_extend(held->parts, held->count, sizeof *held->parts);
        held->parts[held->count] = shape_copy(&merge->memory, &part->input);
    }
    held->count++;
}

/* `joins` is equal for the parts of one union, and 0 for an item that is held only for the order's sake. */
static held_item *holder_for(merger *merge, scene_item *part, size_t side, uint32_t joins) {
    const uint32_t key[] = {part->sides, joins};
    size_t known = merge->unions.count;
    size_t number = joins ? numbering_add(&merge->unions, slice_of_bytes(key, sizeof key)) : known;
    if (number < known)
        return &merge->held[merge->holders[number]];
    if (joins) {
        merge->holders = must_extend(merge->holders, known, sizeof *merge->holders);
        merge->holders[known] = (uint32_t)merge->held_count;
    }
    part->index[side] = merge->counts[side]++;
    return hold(merge, part);
}

/* A union never meets a shape that it shares a part with, so both are of one object. `is_shared` says that
 * the item is on both sides, as it is in a single set. */
static void take_for_side(merger *merge, scene_item *item, size_t side, bool is_shared, piece *p) {
    const options *given = merge->given;
    text_list keys = side == 0 && given->merge_a.count > 0 ? given->merge_a : given->merge;
    ident name = merge->as_one ? (ident){0} : name_by_keys(item, keys, &p->memory);
    uint32_t value = name.text ? number_values(merge, item, keys) : 0;
    bool is_part = item->part > 0 || (item->input.part && item->input.id.text);
    uint32_t joins = merge->as_one ? 1 : value ? value : is_part && !given->reading.parts ? item->object : 0;
    joins = item->is_layer && merge->form == LAYER_PIECES ? 0 : joins;
    item->object = value && is_shared ? value : item->object;
    if (!joins && !(merge->keeps_order && merge->held_count > 0)) {
        item->name = name.text ? name : item->name;
        item->index[side] = merge->counts[side]++;
        return;
    }
    scene_item part = *item;
    part.sides &= 1U << side | SIDE_MARKED;
    part.name = name.text ? name : item->name;
    part.object = value && !is_shared ? 0 : item->object;
    item->sides &= ~(1U << side);
    add_part(merge, holder_for(merge, &part, side, joins), &part,
             item->sides & BOTH_SIDES ? second_copy(item) : item->shape);
    if (!(item->sides & BOTH_SIDES)) {
        item->shape = NULL;
        item->sides = 0;
    }
}

void merger_take(merger *merge, scene_item *item, piece *p) {
    const options *given = merge->given;
    if (item->position > COLLIDE_MAX_SHAPES)
        fatal("a scene is beyond the limit of %d shapes", COLLIDE_MAX_SHAPES);
    if (item->why && merge->keeps_order && merge->held_count > 0) {
        hold(merge, item);
        item->why = NULL;
    }
    if (!item->shape)
        return;
    item->object =
        item->input.part && item->input.id.text ? object_of_part(merge, item) : (uint32_t)item->position;
    item->name = given->id.count > 0 ? name_by_keys(item, given->id, &p->memory) : (ident){0};
    item->name = item->name.text ? item->name : item->input.id;
    if (!(merge->as_one || merge->held_count || item->part || item->input.part || given->merge.count ||
          given->merge_a.count)) {
        item->index[0] = merge->counts[0]; /* most items of most runs: there is nothing to decide */
        item->index[1] = merge->counts[1];
        merge->counts[0] += (item->sides & SIDE_A) != 0;
        merge->counts[1] += (item->sides & SIDE_B) != 0;
        return;
    }
    bool is_shared = (item->sides & BOTH_SIDES) == BOTH_SIDES || !options_have_two_sets(given);
    for (size_t side = 0; side < 2; side++)
        if (item->sides >> side & 1)
            take_for_side(merge, item, side, is_shared, p);
}

/* A union's parts are still, so their motion becomes that of the whole. */
static bool unite(const merger *merge, held_item *held, arena *memory, problem *why) {
    shape_input *input = &held->item.input;
    collide_spec whole = {.kind = COLLIDE_UNION,
                          .move = input->spec.move,
                          .spin = input->spec.spin,
                          .has_motion = input->spec.has_motion,
                          .has_pivot = input->spec.spin != 0,
                          .pivot = collide_shape_pivot(held->shapes[0])};
    *input = (shape_input){.spec = whole,
                           .space = input->space,
                           .id = input->id,
                           .keys = input->keys,
                           .parts = held->parts,
                           .part_count = held->parts ? held->count : 0};
    held->item.part = 0;
    for (shape_input *part = held->parts; part && part < held->parts + held->count; part++) {
        part->spec.move = (collide_vec){0, 0};
        part->spec.spin = 0;
        part->spec.has_motion = false;
    }
    if (held->parts && !merge->as_one)
        return true;
    collide_shape **still = held->shapes;
    if (spec_moves(&whole)) {
        still = arena_take(memory, held->count, sizeof(collide_shape *));
        for (size_t i = 0; i < held->count; i++)
            must_succeed(collide_shape_place(
                arena_take(memory, 1, sizeof(collide_storage)), held->shapes[i],
                &(collide_placement){.position = collide_shape_pivot(held->shapes[i])}, &still[i]));
    }
    collide_error error;
    return collide_shape_new_union(&whole, still, held->count, &held->item.shape, &error) == COLLIDE_OK ||
           problem_set(why, "%s", error.message);
}

scene_item *merger_release(merger *merge, size_t number, piece *p) {
    held_item *held = &merge->held[number];
    scene_item *item = &held->item;
    if (held->count == 1 && held->parts) {
        shape_input keyed = item->input;
        item->input = held->parts[0];
        item->input.space = keyed.space;
        item->input.part = keyed.part;
        item->input.keys = keyed.keys;
    }
    if (held->count <= 1) {
        item->shape = held->count ? held->shapes[0] : NULL;
        return item;
    }
    problem why;
    bool is_united = !held->fault && unite(merge, held, &p->memory, &why);
    for (size_t i = 0; i < held->count; i++)
        collide_shape_free(held->shapes[i]);
    position_text spelt;
    if (!is_united)
        report_error(&p->log, item->where, "the parts of %s cannot be one shape: %s",
                     merge->as_one
                         ? "the file"
                         : excerpt_of(slice_of(id_or_position(item->name, item->position, &spelt).text)).text,
                     held->fault ? held->fault->cause : why.cause);
    return is_united ? item : NULL;
}

void merger_free(merger *merge) {
    for (size_t i = 0; i < merge->held_count; i++) {
        free(merge->held[i].shapes);
        free(merge->held[i].parts);
    }
    free(merge->held);
    free(merge->latest);
    free(merge->holders);
    numbering_free(&merge->ids);
    numbering_free(&merge->parts_seen);
    numbering_free(&merge->values);
    numbering_free(&merge->unions);
    buffer_free(&merge->spelling);
    buffer_free(&merge->scratch[0]);
    buffer_free(&merge->scratch[1]);
    arena_free(&merge->memory);
}
