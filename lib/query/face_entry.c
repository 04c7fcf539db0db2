#include "query/face_entry.h"

#include "contact/classify.h"

typedef struct EntrySearch {
    const Encounter *encounter;
    const Slider *slider;
    Vec move;            /* the slider's */
    bool only_floors;    /* other faces let it in */
    bool takes_crossing; /* an edge that runs into the mover is a face too */
    bool takes_any_line; /* between two corners, and not only the one that is entered */
    bool follows_curves; /* a tangent of a hollow curve goes in */
} EntrySearch;

static bool is_opposed(const EntrySearch *search, const SlideFace *face) {
    const Slider *slider = search->slider;
    Vec move = vec_step(search->move, face->drift, -slider_rest(slider));
    if (search->follows_curves && face->is_hollow && vec_max_abs(move) > slider->band)
        return face->is_pressed;
    return vec_dot(face->contact.normal, move) < -slider->band;
}

static void add_if_opposed(const EntrySearch *search, const ContactSet *set, Contact contact,
                           SlideFaces *faces) {
    SlideFace face = encounter_face(search->encounter, search->slider, set, contact, search->move);
    if (is_opposed(search, &face) &&
        (!search->only_floors || is_floor(&search->slider->floors, contact.normal)))
        slide_faces_add(faces, &face, search->move, search->slider->band);
}

/* Where two corners meet, the mover gets past unless it presses on every line between them. Of those, the one
 * that it presses least is the face. */
static bool is_mildest_line(const EntrySearch *search, const ContactSet *set, const Contact *contact) {
    Vec move = encounter_move(search->encounter, search->slider, search->move);
    for (const Contact *rival = set->contacts.items; rival < set->contacts.items + set->contacts.count;
         rival++)
        if (rival->intersection == contact->intersection && rival->feature == FEATURE_VERTICES &&
            vec_dot(vec_sub(rival->normal, contact->normal), move) > search->slider->band)
            return false;
    return true;
}

static bool only_touches(const ContactSet *set, uint32_t index) {
    return set->intersections.items[index].where.shared ||
           !edge_intersection_crosses(&set->intersections, &set->pair, index);
}

static void add_crossing_edge(const EntrySearch *search, const ContactSet *set, uint32_t index,
                              SlideFaces *faces) {
    const EdgeIntersection *at = &set->intersections.items[index];
    if (edges_have_anchor(&set->pair, at->edges) || intersection_has_end(&at->where, SIDE_A))
        return;
    Track edge = posed_pair_edge(&set->pair, at->edges, SIDE_A);
    Vec outward = vec_right(track_at(&edge, track_along(&edge, at->where.on[SIDE_A][0])).tangent);
    add_if_opposed(search, set, (Contact){outward, FEATURE_FACE, index}, faces);
    if (posed_pair_kind(&set->pair, at->edges, SIDE_A) != CHAIN_SOLID)
        add_if_opposed(search, set, (Contact){vec_neg(outward), FEATURE_FACE, index}, faces);
}

/* Whether a thin curve touches a solid's outline from the inside, where there is no face to enter. */
static bool touches_from_within(const ContactSet *set, const Contact *contact) {
    const EdgeIntersection *at = &set->intersections.items[contact->intersection];
    if (at->where.shared || contact->feature != FEATURE_FACE ||
        (posed_pair_kind(&set->pair, at->edges, SIDE_A) == CHAIN_SOLID) ==
            (posed_pair_kind(&set->pair, at->edges, SIDE_B) == CHAIN_SOLID))
        return false;
    double bends[2] = {0, 0}; /* toward the normal */
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        Track edge = posed_pair_edge(&set->pair, at->edges, side);
        Sample place = track_at(
            &edge, clamp(track_along(&edge, at->where.on[side][0]), 0, track_along(&edge, edge.ends[1])));
        double across = vec_cross(place.tangent, contact->normal);
        if (fabs(across) < 1 - CONTACT_ANGLE) /* a corner */
            return false;
        bends[side] = track_is_curved(&edge) ? across / track_sample(&edge, place.slope, NULL).radius : 0;
    }
    return bends[SIDE_A] - bends[SIDE_B] > SAME_CURVATURE_RATIO * (fabs(bends[SIDE_A]) + fabs(bends[SIDE_B]));
}

static void add_contacts(const EntrySearch *search, const ContactSet *set, SlideFaces *faces) {
    for (const Contact *contact = set->contacts.items; contact < set->contacts.items + set->contacts.count;
         contact++)
        if (contact->feature != FEATURE_WEDGED && only_touches(set, contact->intersection) &&
            !touches_from_within(set, contact) &&
            (contact->feature != FEATURE_VERTICES || search->takes_any_line ||
             is_mildest_line(search, set, contact)))
            add_if_opposed(search, set, *contact, faces);
    for (uint32_t i = 0; search->takes_crossing && i < set->intersections.count; i++)
        if (!only_touches(set, i))
            add_crossing_edge(search, set, i, faces);
}

/* Adds the faces that the move goes in through, once the mover is `offset` further: at least those that meet
 * the box. */
static void add_entered(const EntrySearch *search, Vec offset, Aabb box, SlideFaces *faces) {
    PosedPair wide = encounter_widened(search->encounter);
    wide = posed_pair_shifted(&wide, offset);
    ContactSet set;
    contact_set_init(&set, &wide);
    edge_intersections_gather_near(&set.intersections, &wide, box);
    edge_intersections_cluster(&set.intersections, &wide);
    if (set.intersections.count > 0 && contact_set_fill(&set) && !set.is_faceless)
        add_contacts(search, &set, faces);
    contact_set_close(&set);
}

/* Where a way meets or leaves a contact track of two edges. */
typedef struct TrackStop {
    double t;
    EdgePair edges;
} TrackStop;

/* Goes from stop to stop. Outlines that overlap may cross in thousands of places, and a way through them may
 * have as many stops, so each is looked at only where its own edges meet. It must stay in place. */
typedef struct StopWalk {
    const EntrySearch *search;
    Vec way;
    LIST(TrackStop, 32) stops;
    size_t next;
} StopWalk;

static int compare_stops(const void *a, const void *b) {
    return compare_numbers(((const TrackStop *)a)->t, ((const TrackStop *)b)->t);
}

static void stop_walk_open(StopWalk *walk, const EntrySearch *search, Vec way) {
    const PosedPair *pair = &search->encounter->storage.pair;
    walk->search = search;
    walk->way = way;
    walk->next = 0;
    LIST_INIT(&walk->stops);
    Track trajectory = track_of_span(vec(0, 0), way);
    Times times;
    LIST_INIT(&times);
    EdgeWalk pairs;
    edge_walk_moving(&pairs, pair, way, pair->band);
    for (EdgePair edges; edge_walk_next(&pairs, &edges); times.count = 0) {
        edge_contact_times(pair, edges, &trajectory, &times);
        for (size_t i = 0; i < times.count; i++)
            LIST_PUSH(&walk->stops, ((TrackStop){times.items[i], edges}), pair->budget);
    }
    LIST_FREE(&times);
    LIST_SORT(&walk->stops, compare_stops);
}

/* Passes the stops that differ from t by rounding alone, and gives a box around their contacts. */
static Aabb stop_walk_pass(StopWalk *walk, double t) {
    PosedPair wide = encounter_widened(walk->search->encounter);
    wide = posed_pair_shifted(&wide, vec_scale(walk->way, t));
    double last = t + NOISE_SHARE * walk->search->encounter->storage.pair.band / vec_length(walk->way);
    EdgeIntersections met;
    LIST_INIT(&met);
    for (; walk->next < walk->stops.count && walk->stops.items[walk->next].t <= last; walk->next++)
        edge_intersections_add(&met, &wide, walk->stops.items[walk->next].edges);
    Aabb box = aabb_empty();
    for (const EdgeIntersection *at = met.items; at < met.items + met.count; at++)
        box = aabb_union(box, aabb_of(at->where.on[SIDE_A][0], at->where.on[SIDE_A][1]));
    /* An edge that runs into the mover may turn against it anywhere. */
    box = met.count == 0 || walk->search->takes_crossing ? aabb_everywhere() : box;
    LIST_FREE(&met);
    return box;
}

/* Goes on to the next stop before `limit` at which faces are entered, and gives its share of the way, or
 * INFINITY. */
static double stop_walk_next(StopWalk *walk, double limit, SlideFaces *faces) {
    faces->count = 0;
    while (walk->next < walk->stops.count && walk->stops.items[walk->next].t < limit &&
           budget_ok(walk->search->slider->budget)) {
        double t = walk->stops.items[walk->next].t;
        add_entered(walk->search, vec_scale(walk->way, t), stop_walk_pass(walk, t), faces);
        if (faces->count > 0)
            return t;
    }
    return INFINITY;
}

/* The first share of `way` at which a face is entered, or INFINITY. Arriving at one is no entry. */
static double first_entry(const EntrySearch *search, Vec way) {
    double band = search->encounter->storage.pair.band, length = vec_length(way);
    if (length <= band)
        return INFINITY;
    SlideFaces faces;
    faces.count = 0;
    add_entered(search, vec(0, 0), aabb_everywhere(), &faces);
    if (faces.count > 0)
        return 0;
    StopWalk walk;
    stop_walk_open(&walk, search, way);
    stop_walk_pass(&walk, 0);
    double first = stop_walk_next(&walk, 1 - band / length, &faces);
    LIST_FREE(&walk.stops);
    return first;
}

static EntrySearch search_of(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move) {
    return (EntrySearch){encounter,
                         slider,
                         move,
                         .only_floors = barrier == BARRIER_FLOORS,
                         .takes_crossing = barrier == BARRIER_FACES,
                         .follows_curves = true};
}

/* A spinning shape has no contact tracks. It stops a mover that is outside it, if their first contact is a
 * face that would. */
static Impact sweep_spinning(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move) {
    static const Impact none = {COLLIDE_APART, 1, false};
    if (classify(&encounter->storage.pair) == COLLIDE_OVERLAP)
        return none;
    Impact impact = encounter_sweep(encounter, slider, move);
    if (impact.relation != COLLIDE_OVERLAP)
        return none;
    Slider there = *slider;
    there.position = vec_step(slider->position, move, impact.t);
    there.time += slider_rest(slider) * impact.t;
    Encounter met;
    SlideFaces faces;
    faces.count = 0;
    if (encounter_open_touching(&met, &there, encounter->source)) {
        face_entry_add_faces(&met, &there, barrier, vec_scale(move, 1 - impact.t), &faces);
        encounter_close(&met);
    }
    return faces.count > 0 ? impact : none;
}

Impact face_entry_sweep(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move) {
    if (!motion_is_linear(&encounter->obstacle))
        return sweep_spinning(encounter, slider, barrier, move);
    EntrySearch search = search_of(encounter, slider, barrier, move);
    double t = first_entry(&search, encounter_move(encounter, slider, move));
    return (Impact){t < INFINITY ? COLLIDE_OVERLAP : COLLIDE_APART, min2(t, 1), false};
}

void face_entry_add_faces(const Encounter *encounter, const Slider *slider, Barrier barrier, Vec move,
                          SlideFaces *faces) {
    EntrySearch search = search_of(encounter, slider, barrier, move);
    search.takes_any_line = search.only_floors;
    add_entered(&search, vec(0, 0), aabb_everywhere(), faces);
}

/* Whether a place on a face, as add_entered gives it, is within the mover where it stands. */
static bool lies_in_mover(const Encounter *encounter, const SlideFace *face) {
    Tracing tracing;
    Vec middle = vec_add(vec_mid(face->ends[0], face->ends[1]), encounter->shift);
    Shape point = shape_of_capsule(middle, middle, 0);
    PosedPair probe = encounter_widened(encounter);
    probe.posed[SIDE_A] = posed_shape(&point, pose_still(), &tracing);
    return classify(&probe) != COLLIDE_APART;
}

/* Going back by less than the way out, the mover would come out of such a face. */
static bool has_sunk_against(const EntrySearch *search, Vec way) {
    Vec back = way_back(search->slider->mover, way);
    if (!(vec_length(back) > search->slider->band))
        return false;
    double limit = 1 - DISTINCT_BANDS * search->slider->band / vec_length(back);
    StopWalk walk;
    stop_walk_open(&walk, search, back);
    bool has_sunk = false;
    for (SlideFaces faces; !has_sunk && stop_walk_next(&walk, limit, &faces) < INFINITY;)
        for (size_t i = 0; i < faces.count; i++)
            has_sunk |= lies_in_mover(search->encounter, &faces.items[i]);
    LIST_FREE(&walk.stops);
    return has_sunk;
}

double way_out_share(const Slider *slider, Vec way) {
    double share = 1;
    for (size_t i = 0; i < slider->ground->shapes.count && share > 0; i++) {
        const GroundShape *shape = &slider->ground->shapes.items[i];
        Encounter encounter;
        if (!encounter_open(&encounter, slider, shape, way))
            continue;
        EntrySearch search = {&encounter, slider, way, .only_floors = shape->barrier == BARRIER_FLOORS};
        bool has_sunk = !search.only_floors && has_sunk_against(&search, way);
        share = has_sunk ? 0 : min2(share, first_entry(&search, way));
        encounter_close(&encounter);
    }
    return share;
}
