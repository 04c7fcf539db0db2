/* The peers that are written in C++: Box2D and CGAL. */
#include "bench/peers.h"

#include <algorithm>
#include <vector>

#include <CGAL/box_intersection_d.h>
#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

namespace {

/* In world coordinates, and without the skin that Box2D gives a polygon by default. */
struct Shapes {
    std::vector<b2CircleShape> circles;
    std::vector<b2PolygonShape> polygons;
    std::vector<b2AABB> boxes;
    std::vector<b2Vec2> moves;
};

b2Vec2 to_box2d(collide_vec v) {
    return {float(v.x), float(v.y)};
}

void add(Shapes &shapes, const body &source) {
    const collide_rect &box = source.bounds;
    shapes.boxes.push_back({to_box2d({box.x, box.y}), to_box2d({box.x + box.w, box.y + box.h})});
    if (source.move.x != 0 || source.move.y != 0)
        shapes.moves.push_back(to_box2d(source.move));
    b2Vec2 corners[b2_maxPolygonVertices];
    std::transform(source.corners, source.corners + source.count, corners, to_box2d);
    if (source.count == 1) {
        b2CircleShape &circle = shapes.circles.emplace_back();
        circle.m_p = corners[0];
        circle.m_radius = float(source.radius);
    } else {
        b2PolygonShape &polygon = shapes.polygons.emplace_back();
        polygon.Set(corners, source.count);
        polygon.m_radius = 0;
    }
}

const b2Transform identity(b2Vec2(0, 0), b2Rot(0));

template <class A, class B, class Collide> void collide(const A &a, const B &b, Collide test, answer &out) {
    b2Manifold manifold;
    test(&manifold, &a, identity, &b, identity);
    out.hit = manifold.pointCount > 0;
    if (!out.hit)
        return;
    b2WorldManifold world;
    world.Initialize(&manifold, identity, a.m_radius, identity, b.m_radius);
    out.amount = -std::min(world.separations[0], world.separations[manifold.pointCount - 1]);
    out.normal = {world.normal.x, world.normal.y};
    out.point = {world.points[0].x, world.points[0].y};
}

void cast(const b2PolygonShape &a, const b2PolygonShape &b, b2Vec2 move, answer &out) {
    b2ShapeCastInput input;
    input.proxyA.Set(a.m_vertices, a.m_count, 0);
    input.proxyB.Set(b.m_vertices, b.m_count, 0);
    input.transformA = input.transformB = identity;
    input.translationB = move;
    b2ShapeCastOutput output;
    out.hit = b2ShapeCast(&output, &input);
    out.amount = output.lambda;
    out.normal = {output.normal.x, output.normal.y};
    out.point = {output.point.x, output.point.y};
}

} // namespace

struct box2d_pairs {
    Shapes a, b;

    template <class Test> void each(tour order, answer *answers, Test test) const {
        for (size_t step = 0; step < order.length; step++) {
            size_t i = order.pairs[step];
            if (order.boxes_first && !b2TestOverlap(a.boxes[i], b.boxes[i]))
                answers[i].hit = false;
            else
                test(i, answers[i]);
        }
    }
};

box2d_pairs *box2d_new(const body_pair *pairs, size_t count) {
    auto *made = new box2d_pairs;
    for (size_t i = 0; i < count; i++) {
        add(made->a, pairs[i].a);
        add(made->b, pairs[i].b);
    }
    return made;
}

void box2d_answer(const box2d_pairs *pairs, tour order, answer *answers) {
    const Shapes &a = pairs->a, &b = pairs->b;
    auto each = [&](auto test) { pairs->each(order, answers, test); };
    if (!b.moves.empty())
        each([&](size_t i, answer &out) { cast(a.polygons[i], b.polygons[i], b.moves[i], out); });
    else if (!a.circles.empty())
        each([&](size_t i, answer &out) { collide(a.circles[i], b.circles[i], b2CollideCircles, out); });
    else if (!b.circles.empty())
        each([&](size_t i, answer &out) {
            collide(a.polygons[i], b.circles[i], b2CollidePolygonAndCircle, out);
        });
    else
        each([&](size_t i, answer &out) { collide(a.polygons[i], b.polygons[i], b2CollidePolygons, out); });
}

void box2d_free(box2d_pairs *pairs) {
    delete pairs;
}

using CgalBox = CGAL::Box_intersection_d::Box_d<double, 2>;

struct cgal_boxes {
    std::vector<CgalBox> items;
};

cgal_boxes *cgal_new(const collide_rect *rects, size_t count) {
    auto *made = new cgal_boxes;
    made->items.reserve(count);
    for (const collide_rect *r = rects; r < rects + count; r++)
        made->items.emplace_back(CGAL::Bbox_2(r->x, r->y, r->x + r->w, r->y + r->h));
    return made;
}

tally cgal_pairs(cgal_boxes *boxes, int cutoff) {
    tally total = {0, 0};
    size_t first = boxes->items.front().id(); /* CGAL numbers boxes as they are made */
    auto visit = [&](const CgalBox &a, const CgalBox &b) {
        tally_add(&total, a.id() - first, b.id() - first);
    };
    CGAL::box_self_intersection_d(boxes->items.begin(), boxes->items.end(), visit, std::ptrdiff_t(cutoff));
    return total;
}

void cgal_free(cgal_boxes *boxes) {
    delete boxes;
}
