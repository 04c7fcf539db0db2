/* Collide and slide: the mover goes until it is stopped, drops the part of its move that the face in its way
 * opposes, and goes on with the rest. */
#include "contact/classify.h"
#include "contact/manifold.h"
#include "contact/penetration.h"
#include "math/normal_order.h"
#include "query/impact_linear.h"
#include "query/pair_storage.h"
#include "query/query.h"
#include "query/seam.h"

#define MAX_FACES 16

/* A hollow curve stops a move along its tangent at once, so it is followed by chords that rise this steeply.
 */
#define CHORD_RISE 0.02

typedef struct Slider {
    const Shape *const *obstacles;
    size_t count;
    const Shape *mover;
    Vec wish;     /* the whole move */
    Vec position; /* how far it has come */
    double band;  /* the widest of the pairs' */
    Budget budget;
} Slider;

typedef struct SlideFace {
    Contact contact;
    bool may_be_hollow;
} SlideFace;

typedef struct SlideFaces {
    SlideFace items[MAX_FACES]; /* the one to try first comes first */
    size_t count;
} SlideFaces;

typedef struct SlideStep {
    Vec move;
    Impact impact;
    Vec normal; /* of the face that it runs along */
    Vec lift;   /* the part of the move that only clears a hollow curve */
} SlideStep;

/* False if the obstacle is out of the way of this move from the present position. */
static bool set_against(Slider *slider, size_t index, Vec move, PairStorage *storage) {
    const Shape *obstacle = slider->obstacles[index];
    Aabb box = aabb_shift(slider->mover->bounds, slider->position);
    if (!budget_spend(&slider->budget, 1) ||
        (!shape_is_endless(slider->mover) &&
         !aabb_near(obstacle->bounds, aabb_union(box, aabb_shift(box, move)),
                    SAME_PLACE_BANDS * slider->band)))
        return false;
    pair_storage_set(storage, obstacle, slider->mover, vec_length(slider->wish), &slider->budget);
    storage->pair = posed_pair_shifted(&storage->pair, slider->position);
    return true;
}

static void stop_at_seam(Slider *slider, Vec tip, SlideStep *step) {
    for (size_t i = 0; i < slider->count && step->impact.t > 0; i++) {
        PairStorage storage;
        if (!set_against(slider, i, step->move, &storage))
            continue;
        Impact touch = {classify(&storage.pair), 0, false};
        if (touch.relation == COLLIDE_APART)
            touch = impact_linear(&storage.pair, step->move, NULL, false, true);
        Vec at = vec_step(vec_add(tip, slider->position), step->move, touch.t);
        if (touch.relation != COLLIDE_APART && touch.t < step->impact.t &&
            seam_lies_ahead(slider->obstacles, slider->count, at, step->move, touch.t == 0, slider->band,
                            &slider->budget))
            step->impact = (Impact){COLLIDE_OVERLAP, touch.t, touch.t > 0};
    }
}

static SlideStep try_move(Slider *slider, Vec move) {
    SlideStep step = {.move = move, .impact = {COLLIDE_APART, 1, false}};
    for (size_t i = 0; i < slider->count && step.impact.t > 0; i++) {
        PairStorage storage;
        if (!set_against(slider, i, move, &storage))
            continue;
        Impact impact =
            impact_linear(&storage.pair, move, NULL, classify(&storage.pair) != COLLIDE_APART, false);
        if (impact.relation == COLLIDE_OVERLAP && impact.t <= step.impact.t)
            step.impact = impact;
    }
    Vec tip;
    if (slider->count > 1 && seam_admits(slider->mover, move, slider->band, &tip))
        stop_at_seam(slider, tip, &step);
    return step;
}

/* In the order in which manifold_pressed would choose them, so that the slide follows the reported normal. */
static bool comes_before(const Contact *contact, const Contact *rival, Vec move) {
    if (contact->feature != rival->feature)
        return contact->feature < rival->feature;
    double harder = vec_dot(vec_sub(rival->normal, contact->normal), vec_unit(move));
    return normal_wins(contact->normal, rival->normal,
                       contact->feature == FEATURE_VERTICES ? -harder : harder, COLLIDE_BAND);
}

static void add_face(SlideFaces *faces, SlideFace face, Vec move) {
    size_t place = 0;
    for (; place < faces->count && !comes_before(&face.contact, &faces->items[place].contact, move); place++)
        if (vec_distance(faces->items[place].contact.normal, face.contact.normal) <= 1e-14)
            return;
    if (place == MAX_FACES)
        return;
    faces->count += faces->count < MAX_FACES;
    for (size_t later = faces->count - 1; later > place; later--)
        faces->items[later] = faces->items[later - 1];
    faces->items[place] = face;
}

/* The faces that the mover touches and that a move would not leave. */
static void find_faces(Slider *slider, Vec move, SlideFaces *faces) {
    faces->count = 0;
    for (size_t i = 0; i < slider->count; i++) {
        PairStorage storage;
        if (!set_against(slider, i, vec(0, 0), &storage))
            continue;
        PosedPair wide = posed_pair_with_band(&storage.pair, WIDE_BANDS * storage.pair.band);
        if (classify(&wide) == COLLIDE_APART)
            continue;
        bool curved = slider->obstacles[i]->form == FORM_BEZIER || slider->mover->form == FORM_BEZIER;
        Manifold manifold;
        manifold_open(&manifold, &wide);
        for (size_t s = 0; s < manifold.contacts.count; s++)
            if (vec_dot(manifold.contacts.items[s].normal, move) < (curved ? slider->band : 0))
                add_face(faces, (SlideFace){manifold.contacts.items[s], curved}, move);
        manifold_close(&manifold);
    }
}

/* The first move along a face that gets anywhere. At a seam or in a corner, the others are stopped at once.
 */
static bool next_step(Slider *slider, const SlideFaces *faces, Vec left, SlideStep *step) {
    for (size_t i = 0; i < 2 * faces->count; i++) {
        const SlideFace *face = &faces->items[i % faces->count];
        bool lifted = i >= faces->count;
        Vec normal = face->contact.normal, along = vec_scale(vec_left(normal), vec_cross(normal, left));
        double length = vec_length(along);
        bool turns_back = vec_dot(along, slider->wish) <= 1e-9 * length * vec_length(slider->wish);
        if (length <= slider->band || turns_back || (lifted && !face->may_be_hollow))
            continue;
        Vec lift = vec_scale(normal, lifted ? CHORD_RISE * length : 0);
        *step = try_move(slider, vec_step(lift, along, lifted ? sqrt(1 - CHORD_RISE * CHORD_RISE) : 1));
        step->normal = normal;
        step->lift = lift;
        double least = face->may_be_hollow && !lifted ? max2(1e-3 * length, 1e8 * slider->band)
                                                      : DISTINCT_BANDS * slider->band;
        if (step->impact.relation != COLLIDE_OVERLAP || step->impact.t * length > least)
            return true;
    }
    return false;
}

/* Keeps frame after frame of tiny sinkings, each within the band, from adding up to an overlap. */
static void settle(Slider *slider) {
    for (size_t i = 0; i < slider->count; i++) {
        PairStorage storage;
        if (!set_against(slider, i, vec(0, 0), &storage))
            continue;
        PosedPair fine = posed_pair_with_band(&storage.pair, FINE_SHARE * storage.pair.band);
        if (classify(&fine) != COLLIDE_OVERLAP)
            continue;
        Move exit = penetration(&storage.pair, SAME_PLACE_BANDS * storage.pair.band);
        if (exit.length < INFINITY)
            slider->position = vec_add(slider->position, exit.offset);
    }
}

/* A mover that lay exactly on a thin wall would forget its side. So it stops short of one, by this share of
 * its move, and is owed the gap until it has finished sliding. */
static double stop_short(const Slider *slider, const SlideStep *step, const SlideFaces *faces) {
    if (!step->impact.through || faces->count == 0)
        return 0;
    double share = 0, t = step->impact.t;
    for (size_t i = 0; i < faces->count; i++) { /* in a corner, short of both walls */
        double closing = fabs(vec_dot(faces->items[i].contact.normal, step->move));
        if (i == 0 || closing * t > slider->band)
            share = max2(share, closing * t > 2 * slider->band ? 2 * slider->band / closing : t);
    }
    return share;
}

/* The move along a face that closes the gap which is owed to another. */
static Vec into_corner(Vec normal, Vec owed) {
    Vec along = vec_left(normal);
    double share = vec_dot(along, owed);
    return fabs(share) > 0.01 * vec_length(owed) ? vec_scale(along, vec_dot(owed, owed) / share) : vec(0, 0);
}

/* Each round goes to the next time of impact, gathers the faces that are touched there, and takes the first
 * along which the rest of the move gets anywhere.
 *
 * A mover that lay on a thin wall would lose its side, so it runs two bands short of one. `owed` is that gap,
 * or the lift over a hollow curve. A last move, which is swept too, closes it.
 *
 *     \
 *      +---------+
 *                | owed
 *     ===========+=====  thin wall
 */
collide_status query_slide(const Shape *const *obstacles, size_t count, const Shape *mover, Vec move,
                           Vec *slide, Aabb *stops) {
    Slider slider = {obstacles, count, mover, move, {0, 0}, 0, budget_start()};
    for (size_t i = 0; i < count; i++)
        slider.band = max2(slider.band, pair_band(obstacles[i], mover));
    Vec owed = {0, 0};
    Aabb visited = aabb_empty();
    SlideStep step = try_move(&slider, move);
    for (int stalls = 0; budget_spend(&slider.budget, 1000);) {
        slider.position = vec_step(slider.position, step.move, step.impact.t);
        visited = aabb_with(visited, slider.position);
        if (step.impact.relation != COLLIDE_OVERLAP) {
            owed = vec_sub(owed, step.lift);
            break;
        }
        SlideFaces faces;
        find_faces(&slider, vec_scale(step.move, 1 - step.impact.t), &faces);
        double back = stop_short(&slider, &step, &faces);
        stalls = back > 0 && back == step.impact.t ? stalls + 1 : 0;
        Vec contact = slider.position, gap = vec_scale(step.move, back);

        slider.position = vec_sub(contact, gap);
        /* It stalls where it crosses a curve along the tangent, so that no face turns it aside. */
        if (stalls > 2 ||
            !next_step(&slider, &faces, vec_scale(step.move, 1 - step.impact.t + back), &step)) {
            slider.position = contact;
            owed = faces.count > 0 ? into_corner(faces.items[0].contact.normal, owed) : owed;
            break;
        }
        owed = vec_scale(step.normal, vec_dot(step.normal, gap));
    }
    if (!vec_equal(owed, vec(0, 0)))
        slider.position = vec_step(slider.position, owed, try_move(&slider, owed).impact.t);
    settle(&slider);
    *slide = slider.position;
    if (stops)
        *stops = aabb_with(visited, slider.position);
    return slider.budget.status;
}
