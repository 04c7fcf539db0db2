/* Takes leads from a heap, nearest first: two nodes open into cells, a cell into its contact tracks, and a
 * track into runs that only lead away from the origin. The nearest point of a run is a candidate. If B still
 * overlaps there, the run moves on to where the blocking crossing could end, and goes back on the heap. */
#include "core/nearest.h"
#include "core/classify.h"
#include "core/contact.h"
#include "core/leads.h"
#include "core/snags.h"

typedef struct Search {
    const Couple *couple;
    bool must_be_free;
    double tie;     /* lengths this close are equal */
    double horizon; /* no longer move can win */
    Leads leads;
    Blockers blockers;
    Snags snags;
    Move best;
    bool best_is_square;
} Search;

static void push(Search *search, const Lead *lead) {
    if (lead->distance <= search->horizon)
        leads_push(&search->leads, lead, search->couple->work);
}

static void push_nodes(Search *search, Cell nodes) {
    if (!couple_may_face(search->couple, nodes))
        return;
    Frame a = body_frame(&search->couple->bodies[SIDE_A], nodes.of[SIDE_A]);
    Frame b = body_frame(&search->couple->bodies[SIDE_B], nodes.of[SIDE_B]);
    double gap =
        max2(frame_gap(&a, &b, vec(0, 0)), frame_gap_along(&a, &b, vec_unit(vec_sub(b.centre, a.centre))));
    push(search, &(Lead){.distance = gap, .kind = LEAD_NODES, .cell = nodes});
}

static void move_to(Lead *lead, Vec at) {
    lead->at = at;
    lead->distance = vec_length(at);
    lead->square = false;
}

/* Moves a run on past the crossings that are known. False if that leaves nothing of it. */
static bool pass_snags(Search *search, Lead *lead) {
    Vec at = lead->at;
    if (track_is_curved(&lead->track) || search->snags.count == 0)
        return true;
    work_spend(search->couple->work, search->snags.count / 8);
    if (!snags_clear(&search->snags, &lead->track, search->couple->band, &at))
        return false;
    if (!vec_equal(at, lead->at))
        move_to(lead, at);
    return true;
}

static void push_run(Search *search, const Track *run) {
    Lead lead = {.distance = vec_length(run->ends[0]), .kind = LEAD_RUN, .track = *run, .at = run->ends[0]};
    lead.square = fabs(vec_dot(lead.at, track_end_tangent(run, 0))) <= search->couple->band / 128;
    if (pass_snags(search, &lead))
        push(search, &lead);
}

/* A run that keeps its distance, as about the centre of a circle, is followed from both ends. */
static void push_outward(Search *search, const Track *run) {
    double rise = vec_length(run->ends[1]) - vec_length(run->ends[0]);
    if (rise >= -search->tie)
        push_run(search, run);
    if (rise <= search->tie) {
        Track reversed = track_reversed(run);
        push_run(search, &reversed);
    }
}

static void open_track(Search *search, const Track *track) {
    if (track_is_curved(track)) {
        Sample cuts[MAX_SCAN_CUTS];
        int count = track_feet(track, search->couple->band / 128, cuts);
        work_spend(search->couple->work, 30);
        for (int i = 0; i + 1 < count; i++) {
            Track run = track_between(track, &cuts[i], &cuts[i + 1]);
            push_outward(search, &run);
        }
        return;
    }
    double along = track_along(track, vec(0, 0)), length = track_along(track, track->ends[1]);
    Vec foot = vec_scale(vec_left(track->axis), vec_cross(track->axis, track->ends[0]));
    if (along <= 0 || along >= length)
        foot = track->ends[along > 0];
    for (int end = 0; end < 2; end++)
        if (end ? along < length || along <= 0 : along > 0) {
            Track run = track_straight(foot, track->ends[end], end ? track->axis : vec_neg(track->axis));
            push_run(search, &run);
        }
}

/* No point of a curved track is nearer than its box, or than the chord's line if that passes the origin
 * first. */
static double distance_below(const Track *track) {
    Vec hull[3];
    track_hull(track, hull);
    Vec across = vec_left(vec_unit(vec_sub(hull[1], hull[0])));
    double chord = vec_dot(across, hull[0]), apex = vec_dot(across, hull[2]);
    double gap = max2(min2(chord, apex), -max2(chord, apex));
    return max2(gap, box_distance(track_box(track), (Box){{0, 0}, {0, 0}}));
}

static void open_cell(Search *search, Cell cell) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(search->couple, cell, CONTACTS_RESTING, tracks);
    for (int i = 0; i < count; i++) {
        if (track_is_curved(&tracks[i]))
            push(search,
                 &(Lead){.distance = distance_below(&tracks[i]), .kind = LEAD_TRACK, .track = tracks[i]});
        else
            open_track(search, &tracks[i]);
    }
}

static void open_nodes(Search *search, Cell nodes) {
    const Couple *couple = search->couple;
    Cell halves[2];
    if (couple_split(couple, nodes, halves)) {
        push_nodes(search, halves[0]);
        push_nodes(search, halves[1]);
        return;
    }
    const Body *a = &couple->bodies[SIDE_A], *b = &couple->bodies[SIDE_B];
    const Node *leaf_a = couple_node(couple, nodes, SIDE_A), *leaf_b = couple_node(couple, nodes, SIDE_B);
    for (uint32_t i = 0; i < leaf_a->count; i++)
        for (uint32_t j = 0; j < leaf_b->count; j++) {
            Cell cell = {{a->outline->order[leaf_a->first + i], b->outline->order[leaf_b->first + j]}};
            if (body_arc(a, cell.of[SIDE_A]) &&
                body_arc(b, cell.of[SIDE_B])) { /* dear, and perhaps never needed */
                double gap =
                    box_distance(body_edge_box(a, cell.of[SIDE_A]), body_edge_box(b, cell.of[SIDE_B]));
                push(search, &(Lead){.distance = gap, .kind = LEAD_CELL, .cell = cell});
            } else {
                open_cell(search, cell);
            }
        }
}

typedef struct Stop {
    double after; /* it must lie further along the run than this */
    double along;
    Vec at;
} Stop;

static void stop_at_cell(const Search *search, const Track *run, Cell cell, Contacts contacts, Stop *stop) {
    Track tracks[MAX_CONTACT_TRACKS];
    int count = contact_tracks(search->couple, cell, contacts, tracks);
    for (int i = 0; i < count; i++) {
        Meeting meetings[MAX_MEETINGS];
        int meeting_count = tracks_meet(run, &tracks[i], search->couple->band / 16, meetings);
        work_spend(search->couple->work, 1 + 10 * (run->arc_count + tracks[i].arc_count));
        for (int m = 0; m < 2 * meeting_count; m++) {
            Vec at = meetings[m / 2].on[SIDE_A][m % 2];
            double along = track_along(run, at);
            if (along > stop->after && along < stop->along)
                *stop = (Stop){stop->after, along, at};
        }
    }
}

/* Without a known crossing, any contact track that meets the run may end the overlap. */
static void stop_at_any(const Search *search, const Lead *lead, Stop *stop) {
    const Track *run = &lead->track;
    Vec rest = vec_sub(run->ends[1], lead->at);
    double bulge = track_is_curved(run) ? 0.25 * vec_length(rest) * fabs(run->slopes[1] - run->slopes[0]) : 0;
    Couple moved = couple_shifted(search->couple, lead->at);
    CellWalk walk;
    cell_walk_moving(&walk, &moved, rest, bulge + search->couple->band);
    for (Cell cell; cell_walk_next(&walk, &cell);)
        stop_at_cell(search, run, cell, CONTACTS_RESTING, stop);
}

static void move_past_blockers(Search *search, Lead *lead) {
    Stop stop = {track_along(&lead->track, lead->at) + search->couple->band / 16, INFINITY, {0, 0}};
    if (stop.after > track_along(&lead->track, lead->track.ends[1]))
        return;
    if (search->blockers.count == 0)
        stop_at_any(search, lead, &stop);
    for (size_t i = 0; i < search->blockers.count; i++)
        stop_at_cell(search, &lead->track, search->blockers.cells[i], CONTACTS_ALL, &stop);
    if (stop.along == INFINITY)
        return;
    move_to(lead, stop.at);
    if (pass_snags(search, lead))
        push(search, lead);
}

/* A track's own normal keeps the digits that a short move's direction has lost. */
static Vec direction_of(const Lead *lead) {
    if (!lead->square)
        return vec_unit(lead->at);
    Vec normal = vec_left(track_end_tangent(&lead->track, 0));
    return vec_dot(normal, lead->at) < 0 ? vec_neg(normal) : normal;
}

/* Beside a foot the length hardly changes, so the foot's neighbours tie with it and must not win. */
static bool would_win(const Search *search, const Lead *lead, Vec direction) {
    if (search->best.length == INFINITY || lead->distance < search->best.length - search->tie)
        return true;
    Vec apart = vec_sub(direction, search->best.direction);
    if (lead->square != search->best_is_square &&
        vec_dot(apart, apart) < 1e-6 + 8 * search->tie / lead->distance)
        return lead->square;
    return normal_wins_tie(direction, search->best.direction);
}

static void try_run(Search *search, Lead *lead) {
    Vec at = lead->at;
    if (!pass_snags(search, lead))
        return;
    if (!vec_equal(at, lead->at)) {
        push(search, lead);
        return;
    }
    Vec direction = direction_of(lead);
    if (!would_win(search, lead, direction))
        return;
    if (search->must_be_free) {
        Couple moved = couple_shifted(search->couple, lead->at);
        moved.band /= 4; /* the rest of the band is for printing the move and applying it */
        if (classify_blocked(&moved, &search->blockers) == COLLIDE_OVERLAP) {
            if (search->blockers.count == 1)
                snags_add(&search->snags, search->couple, search->blockers.cells[0]);
            move_past_blockers(search, lead);
            return;
        }
    }
    search->best = (Move){lead->at, direction, lead->distance};
    search->best_is_square = lead->square;
    search->horizon = min2(search->horizon, lead->distance + search->tie);
}

static Move search_nearest(const Couple *couple, bool must_be_free, double limit) {
    Search search;
    search.couple = couple;
    search.must_be_free = must_be_free;
    search.tie = couple->band / 4;
    search.horizon = limit;
    search.blockers.count = 0;
    search.snags.count = 0;
    search.best = (Move){{0, 0}, {1, 0}, INFINITY};
    search.best_is_square = false;
    leads_open(&search.leads);
    push_nodes(&search, (Cell){{0, 0}});
    for (Lead lead; work_spend(couple->work, 40) && leads_pop(&search.leads, search.horizon, &lead);) {
        if (lead.kind == LEAD_NODES)
            open_nodes(&search, lead.cell);
        else if (lead.kind == LEAD_CELL)
            open_cell(&search, lead.cell);
        else if (lead.kind == LEAD_TRACK)
            open_track(&search, &lead.track);
        else
            try_run(&search, &lead);
    }
    leads_close(&search.leads);
    return search.best;
}

Move nearest_contact(const Couple *couple) {
    return search_nearest(couple, false, INFINITY);
}

Move nearest_exit(const Couple *couple, double limit) {
    return search_nearest(couple, true, limit);
}
