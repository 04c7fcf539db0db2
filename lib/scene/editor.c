/* Every change first secures the memory that it may need, so a failure leaves the scene as it was. Splits
 * leave nodes half empty, so after enough of them the trees are packed again, in the memory that they have.
 */
#include "scene/editor.h"

#include "math/memory.h"
#include "scene/envelope.h"
#include "scene/packing.h"
#include "scene/tree_edit.h"
#include "spec/reserved.h"

enum {
    SPARE_SHAPES = 64,     /* that every tree has room for, beyond its own */
    NODES_PER_PACKED = 2,  /* the room of a tree, for each node that it would have if packed */
    SHAPES_PER_SPLIT = 10, /* a scene is packed again after one split for so many shapes */
    DRIFTS_PER_NODE = 4,   /* a shape is inserted again after it has moved so small a part of its node */
};

#define NO_POSITION UINT32_MAX

/* Where an empty shape sits. */
#define NO_TREE TREE_COUNT

struct SceneEditor {
    TreeEditor trees[TREE_COUNT];
    Seat *seats;     /* where no shape is, `slot` is the next vacant position */
    uint32_t vacant; /* the first of those */
    size_t room;     /* of the seats and the roster */
    size_t most_long;
    Packer packer;
};

void editor_free(SceneEditor *editor) {
    if (!editor)
        return;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        free(editor->trees[kind].parents);
    free(editor->seats);
    packer_free(&editor->packer);
    free(editor);
}

/* ---- Memory ---- */

static bool reserve_roster(Scene *scene, SceneEditor *editor, size_t room) {
    Roster *roster = &scene->roster;
    bool ok = true;
    roster->shapes = resize_array((void *)roster->shapes, room, sizeof(const Shape *), &ok);
    editor->seats = resize_array(editor->seats, room, sizeof *editor->seats, &ok);
    if (roster->groups)
        roster->groups = resize_array(roster->groups, room, sizeof *roster->groups, &ok);
    if (roster->bits)
        roster->bits = resize_array(roster->bits, room, sizeof *roster->bits, &ok);
    if (roster->team_columns > 0)
        roster->teams = resize_array(roster->teams, room, roster->team_columns * sizeof *roster->teams, &ok);
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        editor->trees[kind].seats = editor->seats;
    editor->room = ok ? room : editor->room;
    return ok;
}

static size_t with_spare(size_t shapes) {
    return shapes + shapes / 2 + SPARE_SHAPES;
}

/* Room for the trees to be packed again, with half as many shapes more. */
static bool reserve_trees(Scene *scene, SceneEditor *editor) {
    const SceneTree *trees = scene->trees;
    size_t most[TREE_COUNT] = {[TREE_COMPACT] = editor->room,
                               [TREE_LONG] = with_spare(trees[TREE_LONG].count),
                               [TREE_ENDLESS] = with_spare(trees[TREE_ENDLESS].count)};
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        if (!tree_editor_reserve(&editor->trees[kind], NODES_PER_PACKED * tree_packed_nodes(most[kind])))
            return false;
    if (!packer_reserve(&editor->packer, editor->room, most[TREE_LONG], most[TREE_ENDLESS]))
        return false;
    editor->most_long = most[TREE_LONG];
    return true;
}

static void start_editing(const Scene *scene, SceneEditor *editor) {
    for (size_t i = 0; i < scene->roster.count; i++)
        editor->seats[i].tree = NO_TREE;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        tree_editor_start(&editor->trees[kind]);
}

static bool open_editor(Scene *scene) {
    SceneEditor *editor = calloc(1, sizeof *editor);
    if (!editor)
        return false;
    packer_init(&editor->packer);
    editor->vacant = NO_POSITION;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++)
        editor->trees[kind] = (TreeEditor){.tree = &scene->trees[kind], .number = (uint8_t)kind};
    if (!reserve_roster(scene, editor, with_spare(scene->roster.count)) || !reserve_trees(scene, editor)) {
        editor_free(editor);
        return false;
    }
    start_editing(scene, editor);
    scene->editor = editor;
    return true;
}

/* After reserve_trees. */
static void pack_again(Scene *scene) {
    collide_status status = packer_fill(&scene->editor->packer, scene, scene->editor->most_long);
    INVARIANT(status == COLLIDE_OK);
    (void)status;
    start_editing(scene, scene->editor);
}

/* Makes sure that any tree can take one more shape. */
static bool prepare_insertion(Scene *scene) {
    SceneEditor *editor = scene->editor;
    size_t splits = 0, shapes = 0;
    for (TreeKind kind = 0; kind < TREE_COUNT; kind++) {
        splits += editor->trees[kind].splits;
        shapes += scene->trees[kind].count;
    }
    if (splits > (shapes + SPARE_SHAPES) / SHAPES_PER_SPLIT) {
        if (!reserve_trees(scene, editor))
            return false;
        pack_again(scene);
    }
    for (TreeEditor *tree = editor->trees; tree < editor->trees + TREE_COUNT; tree++)
        if (!tree_editor_has_room(tree) && !tree_editor_reserve(tree, 2 * (size_t)tree->tree->room))
            return false;
    return true;
}

/* The first shape with a group or with bits gives those arrays to the roster and the trees. */
static bool prepare_traits(Scene *scene, const collide_member *member) {
    Roster *roster = &scene->roster, before = *roster;
    bool ok = true;
    if (member->group != 0 && !roster->groups)
        roster->groups = resize_array(NULL, scene->editor->room, sizeof *roster->groups, &ok);
    if (member->bits && !roster->bits)
        roster->bits = resize_array(NULL, scene->editor->room, sizeof *roster->bits, &ok);
    bool gains_groups = roster->groups != before.groups, gains_bits = roster->bits != before.bits;
    if (!gains_groups && !gains_bits)
        return ok;
    for (size_t i = 0; i < roster->count; i++) {
        if (gains_groups)
            roster->groups[i] = 0;
        if (gains_bits)
            roster->bits[i] = DEFAULT_BITS;
    }
    if (ok && reserve_trees(scene, scene->editor)) {
        pack_again(scene);
        return true;
    }
    for (SceneTree *tree = scene->trees; tree < scene->trees + TREE_COUNT; tree++) {
        tree->groups = gains_groups ? released(tree->groups) : tree->groups;
        tree->bits = gains_bits ? released(tree->bits) : tree->bits;
    }
    roster->groups = gains_groups ? released(roster->groups) : roster->groups;
    roster->bits = gains_bits ? released(roster->bits) : roster->bits;
    return false;
}

/* ---- Changes ---- */

static void insert_into(Scene *scene, TreeKind kind, Tag tag, Aabb box, const Slabs *slabs, uint32_t group) {
    const SceneTree *tree = &scene->trees[kind];
    TreeEntry cover = tree->count > 0 ? tree_best_cover(tree, box, slabs, group) : tree_root(tree);
    Slabs own;
    /* A packer's neighbourhood is four nodes, and so twice as wide as one. */
    if (kind == TREE_COMPACT && tree->count > 0 &&
        box_is_long(box, 2 * vec_max_abs(aabb_size(entry_aabb(cover)))) &&
        shape_is_slender(tree->roster->shapes[tag_position(tag)], &own))
        insert_into(scene, TREE_LONG, tag, box, &own, group);
    else
        tree_insert(&scene->editor->trees[kind], cover, tag, box, slabs);
}

static void insert(Scene *scene, uint32_t position) {
    const Shape *shape = scene->roster.shapes[position];
    uint32_t group = scene->roster.groups ? scene->roster.groups[position] : 0;
    if (shape_is_empty(shape)) {
        scene->editor->seats[position].tree = NO_TREE;
    } else if (shape_is_endless(shape)) {
        Slabs slabs = envelope_slabs(shape);
        insert_into(scene, TREE_ENDLESS, tag_of(shape, position), envelope_aabb(shape), &slabs, group);
    } else {
        insert_into(scene, TREE_COMPACT, tag_of(shape, position), envelope_aabb(shape), NULL, group);
    }
}

static void unseat(SceneEditor *editor, size_t position) {
    const Seat *seat = &editor->seats[position];
    if (seat->tree != NO_TREE)
        tree_remove(&editor->trees[seat->tree], seat->slot);
}

static void enrol(Roster *roster, size_t position, const collide_member *member) {
    roster->shapes[position] = member->shape;
    if (roster->groups)
        roster->groups[position] = member->group;
    if (roster->bits)
        roster->bits[position] = member->bits ? *member->bits : DEFAULT_BITS;
    for (size_t i = 0; i < roster->team_columns; i++)
        roster->teams[position * roster->team_columns + i] = member->teams ? member->teams[i] : 0;
}

collide_status collide_scene_add(collide_scene *scene, const collide_member *member, size_t *id) {
    if (id)
        *id = COLLIDE_NO_SHAPE;
    if (!scene || !member || !id || !member->shape || !reserved_is_clear(member->reserved) ||
        (member->bits && !bits_are_valid(member->bits)) || (member->teams && scene->roster.team_columns == 0))
        return COLLIDE_INVALID;
    if (!scene->editor && !open_editor(scene))
        return COLLIDE_NO_MEMORY;
    SceneEditor *editor = scene->editor;
    Roster *roster = &scene->roster;
    bool needs_position = editor->vacant == NO_POSITION;
    if (needs_position && roster->count == COLLIDE_MAX_SHAPES)
        return COLLIDE_LIMIT;
    if ((needs_position && roster->count == editor->room &&
         !reserve_roster(scene, editor, with_spare(roster->count))) ||
        !prepare_traits(scene, member) || !prepare_insertion(scene))
        return COLLIDE_NO_MEMORY;
    *id = needs_position ? roster->count++ : editor->vacant;
    if (!needs_position)
        editor->vacant = editor->seats[*id].slot;
    enrol(roster, *id, member);
    insert(scene, (uint32_t)*id);
    return COLLIDE_OK;
}

static collide_status open_for(collide_scene *scene, size_t id) {
    if (!scene || id >= scene->roster.count || !scene->roster.shapes[id])
        return COLLIDE_INVALID;
    return scene->editor || open_editor(scene) ? COLLIDE_OK : COLLIDE_NO_MEMORY;
}

collide_status collide_scene_remove(collide_scene *scene, size_t id) {
    collide_status status = open_for(scene, id);
    if (status != COLLIDE_OK)
        return status;
    SceneEditor *editor = scene->editor;
    unseat(editor, id);
    scene->roster.shapes[id] = NULL;
    editor->seats[id].slot = editor->vacant;
    editor->vacant = (uint32_t)id;
    return COLLIDE_OK;
}

/* A small step only widens the covers above it. */
static bool move_in_place(Scene *scene, uint32_t position, const Shape *shape) {
    Seat *seat = &scene->editor->seats[position];
    TreeEditor *editor = &scene->editor->trees[TREE_COMPACT];
    if (seat->tree != TREE_COMPACT || editor->tree->height == 0 || shape_is_endless(shape) ||
        shape_is_empty(shape))
        return false;
    TreeEntry leaf = tree_leaf(editor->tree, seat->slot);
    Aabb from = entry_aabb(leaf), to = envelope_aabb(shape);
    double drift =
        seat->drift + max2(vec_max_abs(vec_sub(to.min, from.min)), vec_max_abs(vec_sub(to.max, from.max)));
    if (drift * DRIFTS_PER_NODE > vec_max_abs(aabb_size(entry_aabb(tree_editor_parent(editor, leaf)))))
        return false;
    seat->drift = (float)drift;
    scene->roster.shapes[position] = shape;
    tree_update(editor, seat->slot, tag_of(shape, position), to);
    return true;
}

collide_status collide_scene_move(collide_scene *scene, size_t id, const collide_shape *shape) {
    collide_status status = shape ? open_for(scene, id) : COLLIDE_INVALID;
    if (status != COLLIDE_OK || move_in_place(scene, (uint32_t)id, shape))
        return status;
    const Shape *before = scene->roster.shapes[id];
    scene->roster.shapes[id] = shape; /* packing reads it, and the one before may be gone */
    if (!prepare_insertion(scene)) {
        scene->roster.shapes[id] = before;
        return COLLIDE_NO_MEMORY;
    }
    unseat(scene->editor, id);
    insert(scene, (uint32_t)id);
    return COLLIDE_OK;
}
