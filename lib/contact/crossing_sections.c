/* Two sections of outline cross if each has its ends on opposite sides of a strip that holds the other.
 * However they wiggle within their strips, that lasts for a parallelogram of moves, as it does for two spans.
 */
#include "contact/blocked_regions.h"
#include "contact/edge_intersections.h"

/* A section has one edge, and up to 0, 1, 2, 4 and so on more at each end. */
enum {
    SECTION_COUNT = 7
};

typedef struct Section {
    Vec ends[2], direction;
    Interval strip; /* of cross(direction, point) */
} Section;

/* The corners of a polygon about a stretch of a chain, which grows at both ends. */
typedef struct SectionCover {
    const PosedOutline *posed;
    uint32_t edges[2];
    Vec points[2 + 4 * (1 << (SECTION_COUNT - 2)) + 1];
    size_t count;
} SectionCover;

static void cover_edge(SectionCover *cover, uint32_t edge, int end) {
    cover->edges[end] = edge;
    cover->points[cover->count++] = posed_point(cover->posed, edge + (uint32_t)end);
    if (!posed_arc(cover->posed, edge))
        return;
    Track arc = posed_edge(cover->posed, edge);
    Vec triangle[3];
    track_triangle(&arc, triangle);
    cover->points[cover->count++] = triangle[2];
}

static Section section_of(const SectionCover *cover) {
    Section section = {
        .ends = {posed_point(cover->posed, cover->edges[0]), posed_point(cover->posed, cover->edges[1] + 1)},
        .strip = interval_empty()};
    section.direction = vec_unit(vec_sub(section.ends[1], section.ends[0]));
    for (size_t i = 0; i < cover->count; i++) {
        double height = vec_cross(section.direction, cover->points[i]);
        section.strip = (Interval){min2(section.strip.low, height), max2(section.strip.high, height)};
    }
    return section;
}

/* Stops once the sections curl up. Returns how many. */
static int sections_about(const PosedOutline *posed, uint32_t edge, Section sections[SECTION_COUNT],
                          Budget *budget) {
    SectionCover cover;
    cover.posed = posed;
    cover.edges[0] = edge;
    cover.points[0] = posed_point(posed, edge);
    cover.count = 1;
    cover_edge(&cover, edge, 1);
    int count = 0;
    for (int added = 0;; added++) {
        if ((added & (added - 1)) == 0) {
            const Section *last = &sections[count];
            sections[count++] = section_of(&cover);
            if (count == SECTION_COUNT ||
                interval_length(last->strip) > vec_distance(last->ends[0], last->ends[1])) {
                budget_spend(budget, (int64_t)cover.count * (posed->outline->arcs ? 2 : 1));
                return count;
            }
        }
        for (int end = 0; end < 2; end++) {
            uint32_t next = outline_neighbour(posed->outline, cover.edges[end], end);
            if (next != NO_EDGE && next != cover.edges[!end] && !outline_is_anchor(posed->outline, next))
                cover_edge(&cover, next, end);
        }
    }
}

/* The values of cross(direction, shift) for which a section, so shifted, keeps its ends astride another. */
static Interval shifts_astride(const Section *own, const Section *other) {
    double first = vec_cross(other->direction, own->ends[0]),
           last = vec_cross(other->direction, own->ends[1]);
    return (Interval){other->strip.high - max2(first, last), other->strip.low - min2(first, last)};
}

bool chords_cross(const PosedPair *pair, EdgePair edges) {
    Vec ends[2][2];
    for (Side side = SIDE_A; side <= SIDE_B; side++)
        for (uint32_t end = 0; end < 2; end++)
            ends[side][end] = posed_point(&pair->posed[side], edges.of[side] + end);
    for (Side side = SIDE_A; side <= SIDE_B; side++) {
        Vec chord = vec_sub(ends[side][1], ends[side][0]);
        if ((vec_cross(chord, vec_sub(ends[!side][0], ends[side][0])) < 0) ==
            (vec_cross(chord, vec_sub(ends[!side][1], ends[side][0])) < 0))
            return false;
    }
    return edges_have_faces(pair, edges);
}

bool blocked_region_about(const PosedPair *pair, EdgePair edges, Vec move, BlockedRegion *region) {
    Section of_a[SECTION_COUNT], of_b[SECTION_COUNT];
    int count_a = sections_about(&pair->posed[SIDE_A], edges.of[SIDE_A], of_a, pair->budget),
        count_b = sections_about(&pair->posed[SIDE_B], edges.of[SIDE_B], of_b, pair->budget);
    budget_spend(pair->budget, count_a * count_b / 2);
    double best = 0, margin = DISTINCT_BANDS * pair->band;
    for (const Section *a = of_a; a < of_a + count_a; a++)
        for (const Section *b = of_b; b < of_b + count_b; b++) {
            Interval along_a = shifts_astride(b, a), along_b = shifts_astride(a, b);
            BlockedRegion own = {
                {a->direction.x, b->direction.x},
                {a->direction.y, b->direction.y},
                {interval_middle(along_a), -interval_middle(along_b)},
                {0.5 * interval_length(along_a) - margin, 0.5 * interval_length(along_b) - margin}};
            double room = blocked_region_room(&own, move);
            if (room > best) {
                best = room;
                *region = own;
            }
        }
    return best > 0;
}
