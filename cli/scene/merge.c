#include "scene/loader.h"

typedef struct held_item {
    scene_item item; /* its first part, with the keys that all of them have */
    cJSON *keys;
    LIST(collide_shape *) shapes;
    LIST(owner *) owners; /* of those that nothing else needs */
    shape_list parts;     /* if they are described */
    const char *fault;    /* why several parts cannot be one shape, or NULL */
} held_item;

/* A shape with an id and a `part` number joins the latest object of that id, unless it repeats a number. */
static uint32_t object_of_part(const loader *load, const scene_item *item) {
    arena *memory = load->in->memory;
    entry *id = dictionary_add(memory, &load->merge->ids, slice_of(item->input.id.text));
    for (bool is_new = !id->value;; is_new = true) {
        uint32_t *latest = id->value = is_new ? NEW(memory, uint32_t, (uint32_t)item->position) : id->value;
        const double part[] = {*latest, number_or_nan(item->input.part)};
        if (dictionary_add(memory, &load->merge->parts_seen, BYTES_OF(part))->uses == 1 || is_new)
            return *latest;
    }
}

static const char *world_of(const scene_item *item) {
    return item->input.space && item->input.space->world ? item->input.space->world : "";
}

/* A number above any position, for the item's values of these keys in its world. */
static uint32_t number_values(const loader *load, task *in, const scene_item *item, text_list keys) {
    buffer spelling = {.memory = in->memory};
    buffer_add_text(&spelling, world_of(item));
    for (size_t i = 0; i < keys.count; i++) {
        ident value = key_value(in->memory, item, keys.items[i]);
        buffer_add_char(&spelling, '\0');
        buffer_add_text(&spelling, value.text ? value.text : "");
    }
    return COLLIDE_MAX_SHAPES + 1 +
           dictionary_add(load->in->memory, &load->merge->values, buffer_slice(&spelling))->number;
}

static held_item *hold(const loader *load, const scene_item *item) {
    arena *memory = load->in->memory;
    const shape_input *input = &item->input;
    held_item *held = NEW(memory, held_item, *item, .keys = json_copy(memory, input->keys));
    space *where = input->space ? COPY(memory, input->space, 1) : NULL;
    if (where)
        where->world = arena_string(memory, where->world);
    held->item.input = load->wants.form == LAYER_DESCRIBED ? shape_copy(memory, input)
                                                           : (shape_input){input->spec, .grow = input->grow};
    held->item.input.space = where;
    held->item.input.id = ident_copy(memory, input->id);
    held->item.input.part = json_copy(memory, input->part);
    held->item.input.keys = held->keys;
    held->item.name = ident_copy(memory, item->name);
    held->item.why = item->why ? NEW(memory, problem, NOWHERE, "",
                                     .cause = arena_string(memory, problem_text(load->in, item->why)))
                               : NULL;
    held->item.owner = NULL;
    held->item.next = NULL;
    APPEND(memory, load->merge->held, held);
    return held;
}

static bool texts_equal(ident a, ident b) {
    return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.text == b.text;
}

/* NULL, or else why not. A union that lost a key which a search compares would be tested against other shapes
 * than its parts. */
static const char *cannot_join(const loader *load, task *in, const scene_item *whole,
                               const scene_item *part) {
    const options *given = in->given;
    const collide_spec *first = &whole->input.spec, *spec = &part->input.spec;
    collide_vec pivot = collide_shape_pivot(whole->shape), other = collide_shape_pivot(part->shape);
    collide_rect bounds;
    if (!collide_shape_bounds(whole->shape, &bounds) || !collide_shape_bounds(part->shape, &bounds))
        return "a ray or a line is no part of a union";
    if (first->move.x != spec->move.x || first->move.y != spec->move.y || first->spin != spec->spin ||
        (spec->spin != 0 && (pivot.x != other.x || pivot.y != other.y)))
        return "they do not move alike";
    if (strcmp(world_of(whole), world_of(part)) != 0)
        return "they lie in different images or worlds; --planar lays those over each other";
    for (size_t i = 0; !load->as_one && i < given->same.count + given->different.count; i++) {
        const char *key =
            i < given->same.count ? given->same.items[i] : given->different.items[i - given->same.count];
        if (!texts_equal(key_value(in->memory, whole, key), key_value(in->memory, part, key)))
            return arena_printf(
                load->in->memory,
                "they differ in \"%s\", which decides what they are tested against; give %s", SHOWN(key),
                given->merge.count + given->merge_a.count ? "that key to --merge too" : "--parts");
    }
    return NULL;
}

static void keep_common(const loader *load, task *in, held_item *held, const scene_item *part) {
    scene_item *whole = &held->item;
    if (!held->fault && (held->fault = cannot_join(load, in, whole, part)))
        whole->where = part->where;
    for (cJSON **link = held->keys ? &held->keys->child : NULL; link && *link;)
        if (texts_equal(json_spelling(in->memory, *link), key_value(in->memory, part, (*link)->string)))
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

/* `joins` is equal for the parts of one union, and 0 for an item that is held only for the order's sake. */
static void add_part(const loader *load, task *in, scene_item *part, size_t side, uint32_t joins,
                     bool is_its_own) {
    arena *memory = load->in->memory;
    const uint32_t key[] = {part->sides, joins};
    entry *known = joins ? dictionary_add(memory, &load->merge->unions, BYTES_OF(key)) : &(entry){0};
    if (known->value) {
        keep_common(load, in, known->value, part);
    } else {
        part->index[side] = load->merge->counts[side]++;
        known->value = hold(load, part);
    }
    held_item *held = known->value;
    is_its_own &= part->owner && part->owner->shape;
    item_keep(part, memory);
    if (is_its_own)
        APPEND(memory, held->owners, memory->owners);
    APPEND(memory, held->shapes, part->shape);
    if (load->wants.form == LAYER_DESCRIBED && joins)
        APPEND(memory, held->parts, shape_copy(memory, &part->input));
}

/* A union never meets a shape that it shares a part with, so both are of one object. `is_shared` says that
 * the item is on both sides, as it is in a single set. */
static void take_for_side(const loader *load, task *in, scene_item *item, size_t side, bool is_shared) {
    const options *given = in->given;
    text_list keys = side == 0 && given->merge_a.count > 0 ? given->merge_a : given->merge;
    ident name = load->as_one || keys.count == 0 ? (ident){0} : name_by_keys(in->memory, item, keys);
    uint32_t value = name.text ? number_values(load, in, item, keys) : 0;
    bool is_part = item->part > 0 || (item->input.part && item->input.id.text);
    uint32_t joins = load->as_one ? 1 : value ? value : is_part && !given->parts ? item->object : 0;
    joins = item->is_layer && load->wants.form == LAYER_PIECES ? 0 : joins;
    item->object = value && is_shared ? value : item->object;
    if (!joins && !(load->keeps_order && load->merge->held.count > 0)) {
        item->name = name.text ? name : item->name;
        item->index[side] = load->merge->counts[side]++;
        return;
    }
    scene_item part = *item;
    part.sides &= 1U << side | SIDE_MARKED;
    part.name = name.text ? name : item->name;
    part.object = value && !is_shared ? 0 : item->object;
    item->sides &= item->sides & (BOTH_SIDES & ~(1U << side)) ? ~(1U << side) : 0;
    add_part(load, in, &part, side, joins, !item->sides);
}

void merger_take(loader *load, task *in, scene_item *item) {
    const options *given = in->given;
    merger *merge = load->merge;
    if (item->position > COLLIDE_MAX_SHAPES)
        fatal("a scene is beyond the limit of %d shapes", COLLIDE_MAX_SHAPES);
    if (item->why && load->keeps_order && merge->held.count > 0) {
        hold(load, item);
        item->why = NULL;
    }
    if (!item->shape)
        return;
    item->object =
        item->input.part && item->input.id.text ? object_of_part(load, item) : (uint32_t)item->position;
    item->name = given->id.count > 0 ? name_by_keys(in->memory, item, given->id) : (ident){0};
    item->name = item->name.text ? item->name : item->input.id;
    bool is_shared = (item->sides & BOTH_SIDES) == BOTH_SIDES || !options_have_two_sets(given);
    for (size_t side = 0; side < 2; side++)
        if (item->sides >> side & 1)
            take_for_side(load, in, item, side, is_shared);
}

/* A union's parts are still, so their motion becomes that of the whole. */
static void unite(const loader *load, task *in, held_item *held) {
    shape_input *input = &held->item.input;
    collide_shape **shapes = held->shapes.items;
    collide_spec whole = {.kind = COLLIDE_UNION,
                          .move = input->spec.move,
                          .spin = input->spec.spin,
                          .has_motion = input->spec.has_motion,
                          .has_pivot = input->spec.spin != 0,
                          .pivot = collide_shape_pivot(shapes[0])};
    refuse_if(in, NULL, held->fault);
    *input = (shape_input){whole,
                           .space = input->space,
                           .id = input->id,
                           .keys = input->keys,
                           .parts = held->parts.items,
                           .part_count = held->parts.count};
    held->item.part = 0;
    held->item.shape = NULL;
    for (size_t i = 0; i < held->parts.count; i++) {
        collide_spec *part = &held->parts.items[i].spec;
        part->move = (collide_vec){0, 0};
        part->spin = part->has_motion = false;
    }
    if (held->parts.count > 0 && !load->as_one)
        return;
    for (size_t i = 0; spec_moves(&whole) && i < held->shapes.count; i++)
        must_succeed(collide_shape_place(ZEROS(in->memory, collide_storage, 1), shapes[i],
                                         &(collide_placement){.position = collide_shape_pivot(shapes[i])},
                                         &shapes[i]));
    held->item.shape = MAKE(in, NULL, collide_shape_new_union, &whole, shapes, held->shapes.count);
    held->item.owner = in->memory->owners;
}

scene_item *merger_release(const loader *load, task *in, size_t number) {
    held_item *const held = load->merge->held.items[number];
    if (held->shapes.count <= 1)
        return &held->item;
    TRY (in) {
        unite(load, in, held);
    } else {
        report(in, held->item.where, "the parts of %s cannot be one shape: %s",
               load->as_one ? "the file"
                            : SHOWN(id_or_position(in->memory, held->item.name, held->item.position).text),
               held->fault = in->why.cause);
    }
    for (size_t i = 0; i < held->owners.count; i++)
        owner_drop(held->owners.items[i]);
    return held->fault ? NULL : &held->item;
}
