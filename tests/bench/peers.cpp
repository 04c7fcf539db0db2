/* The peers that are written in C++: Box2D and CGAL. */
#include "bench/peers.h"

#include <algorithm>
#include <cmath>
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

b2Transform transform_of(const collide_placement &placement) {
    b2Rot turn = placement.angle == 0 ? identity.q : b2Rot(float(placement.angle * (M_PI / 180)));
    return {to_box2d(placement.position), turn};
}

template <class A, class B, class Collide>
void collide(const A &a, const B &b, Collide test, answer &out, const b2Transform &of_a = identity,
             const b2Transform &of_b = identity) {
    b2Manifold manifold;
    test(&manifold, &a, of_a, &b, of_b);
    out.hit = manifold.pointCount > 0;
    if (!out.hit)
        return;
    b2WorldManifold world;
    world.Initialize(&manifold, of_a, a.m_radius, of_b, b.m_radius);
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

void box2d_answer_placed(const box2d_pairs *pairs, const collide_placement *placements, tour order,
                         answer *answers) {
    auto each = [&](const auto &a, const auto &b, auto test) {
        pairs->each(order, answers, [&](size_t i, answer &out) {
            collide(a[i], b[i], test, out, transform_of(placements[2 * i]),
                    transform_of(placements[2 * i + 1]));
        });
    };
    if (pairs->a.circles.empty())
        each(pairs->a.polygons, pairs->b.polygons, b2CollidePolygons);
    else
        each(pairs->a.circles, pairs->b.circles, b2CollideCircles);
}

void box2d_free(box2d_pairs *pairs) {
    delete pairs;
}

/* As in Box2D's own step, the broad phase reports only the new pairs of bodies that left their fat boxes, and
 * a pair is kept for as long as those overlap. */
struct box2d_world {
    struct Body {
        const b2Shape *shape;
        b2Transform transform;
        b2AABB box;
        int32 proxy;
        std::vector<const Body *> partners; /* those that come after it in a pair */
    };
    Shapes shapes;
    std::vector<Body> bodies;
    b2BroadPhase broad_phase;

    void AddPair(void *first, void *second) {
        auto *a = static_cast<Body *>(first), *b = static_cast<Body *>(second);
        if (a->shape->m_type < b->shape->m_type) /* a polygon comes before a circle */
            std::swap(a, b);
        if (std::find(a->partners.begin(), a->partners.end(), b) == a->partners.end())
            a->partners.push_back(b);
    }

    static bool hits(const Body &a, const Body &b) {
        auto circle = [](const Body &of) { return static_cast<const b2CircleShape *>(of.shape); };
        auto polygon = [](const Body &of) { return static_cast<const b2PolygonShape *>(of.shape); };
        answer out;
        if (a.shape->m_type == b2Shape::e_circle)
            collide(*circle(a), *circle(b), b2CollideCircles, out, a.transform, b.transform);
        else if (b.shape->m_type == b2Shape::e_circle)
            collide(*polygon(a), *circle(b), b2CollidePolygonAndCircle, out, a.transform, b.transform);
        else
            collide(*polygon(a), *polygon(b), b2CollidePolygons, out, a.transform, b.transform);
        return out.hit;
    }
};

box2d_world *box2d_world_new(const body *bodies, const collide_placement *placements, size_t count) {
    auto *world = new box2d_world;
    world->shapes.circles.reserve(count);
    world->shapes.polygons.reserve(count);
    world->bodies.resize(count);
    for (size_t i = 0; i < count; i++) {
        box2d_world::Body &made = world->bodies[i];
        add(world->shapes, bodies[i]);
        if (bodies[i].count == 1)
            made.shape = &world->shapes.circles.back();
        else
            made.shape = &world->shapes.polygons.back();
        made.transform = transform_of(placements[i]);
        made.shape->ComputeAABB(&made.box, made.transform, 0);
        made.proxy = world->broad_phase.CreateProxy(made.box, &made);
    }
    return world;
}

void box2d_world_free(box2d_world *world) {
    delete world;
}

size_t box2d_world_frame(box2d_world *world, const collide_placement *placements) {
    for (box2d_world::Body &each : world->bodies) {
        b2Vec2 before = each.transform.p;
        each.transform = transform_of(*placements++);
        each.shape->ComputeAABB(&each.box, each.transform, 0);
        world->broad_phase.MoveProxy(each.proxy, each.box, each.transform.p - before);
    }
    world->broad_phase.UpdatePairs(world);
    size_t hits = 0;
    for (box2d_world::Body &a : world->bodies) {
        auto has_left = [&](const auto *b) { return !world->broad_phase.TestOverlap(a.proxy, b->proxy); };
        a.partners.erase(std::remove_if(a.partners.begin(), a.partners.end(), has_left), a.partners.end());
        for (const auto *b : a.partners)
            hits += b2TestOverlap(a.box, b->box) && box2d_world::hits(a, *b);
    }
    return hits;
}

answer box2d_world_ray(const box2d_world *world, collide_vec origin, collide_vec direction, double reach) {
    struct {
        const b2BroadPhase &broad_phase;
        answer first;

        float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
            const auto *met = static_cast<const box2d_world::Body *>(broad_phase.GetUserData(proxy));
            b2RayCastOutput output;
            if (!met->shape->RayCast(&output, input, met->transform, 0))
                return input.maxFraction;
            first = {true, output.fraction, {output.normal.x, output.normal.y}, {}};
            return output.fraction;
        }
    } caster = {world->broad_phase, {}};
    b2Vec2 end = to_box2d({origin.x + reach * direction.x, origin.y + reach * direction.y});
    world->broad_phase.RayCast(&caster, {to_box2d(origin), end, 1});
    caster.first.amount *= reach;
    return caster.first;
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
