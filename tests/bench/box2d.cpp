/* Box2D 3, through its collision functions and its dynamic tree. */
#include "bench/peers.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <vector>

#include <box2d/box2d.h>
#include <box2d/collision.h>

namespace {

b2Vec2 to_box2d(collide_vec v) {
    return {float(v.x), float(v.y)};
}

b2Rot rotation_of(double degrees) {
    return degrees == 0 ? b2Rot_identity : b2MakeRot(float(degrees * (M_PI / 180)));
}

b2Transform transform_of(const collide_placement &placement) {
    return {to_box2d(placement.position), rotation_of(placement.angle)};
}

b2ShapeProxy proxy_of(const body &source) {
    b2Vec2 corners[BODY_MAX_CORNERS];
    std::transform(source.corners, source.corners + source.count, corners, to_box2d);
    return b2MakeProxy(corners, source.count, float(source.radius));
}

b2Polygon polygon_of(const b2ShapeProxy &proxy) {
    b2Hull hull = {};
    hull.count = proxy.count;
    std::copy_n(proxy.points, proxy.count, hull.points);
    return b2MakePolygon(&hull, 0);
}

/* One side of all the pairs, which is of one kind. */
struct Side {
    std::vector<b2Circle> circles;
    std::vector<b2Capsule> capsules;
    std::vector<b2Polygon> polygons;
    std::vector<b2ShapeProxy> proxies;
    std::vector<b2AABB> boxes;

    void add(const body &source) {
        const collide_rect &box = source.bounds;
        boxes.push_back({to_box2d({box.x, box.y}), to_box2d({box.x + box.w, box.y + box.h})});
        const b2ShapeProxy &proxy = proxies.emplace_back(proxy_of(source));
        if (proxy.count == 1)
            circles.push_back({proxy.points[0], proxy.radius});
        else if (proxy.count == 2)
            capsules.push_back({proxy.points[0], proxy.points[1], proxy.radius});
        else
            polygons.push_back(polygon_of(proxy));
    }
};

/* A manifold also holds points that are a little apart. */
answer answer_of(const b2LocalManifold &manifold, b2Transform of_a) {
    if (manifold.pointCount == 0)
        return {};
    float gap = std::min(manifold.points[0].separation, manifold.points[manifold.pointCount - 1].separation);
    b2Vec2 normal = b2RotateVector(of_a.q, manifold.normal),
           point = b2TransformPoint(of_a, manifold.points[0].point);
    return {gap <= 0, -gap, {normal.x, normal.y}, {point.x, point.y}};
}

} // namespace

struct box2d_pairs {
    Side a, b;
    std::vector<body_pair> bodies;

    template <class Test> void each(tour order, answer *answers, Test test) const {
        for (size_t step = 0; step < order.length; step++) {
            size_t i = order.pairs[step];
            if (order.boxes_first && !b2AABB_Overlaps(a.boxes[i], b.boxes[i]))
                answers[i].hit = false;
            else
                answers[i] = test(i);
        }
    }

    /* Calls `use` with both sides' shapes and the function for their kinds. */
    template <class Use> void with_collider(Use use) const {
        if (!a.circles.empty())
            use(a.circles, b.circles, b2CollideCircles);
        else if (!a.capsules.empty())
            use(a.capsules, b.capsules, b2CollideCapsules);
        else if (!b.circles.empty())
            use(a.polygons, b.circles, b2CollidePolygonAndCircle);
        else if (!b.capsules.empty())
            use(a.polygons, b.capsules, b2CollidePolygonAndCapsule);
        else
            use(a.polygons, b.polygons, b2CollidePolygons);
    }

    answer sweep(size_t i) const {
        b2ShapeCastPairInput input = {
            a.proxies[i], b.proxies[i], b2Transform_identity, to_box2d(bodies[i].b.move), 1, false};
        b2CastOutput out = b2ShapeCast(&input);
        return {out.hit, out.fraction, {out.normal.x, out.normal.y}, {out.point.x, out.point.y}};
    }

    answer spin(size_t i) const {
        const body &mover = bodies[i].b;
        b2Vec2 pivot = to_box2d(mover.pivot);
        b2TOIInput input = {
            a.proxies[i],
            b.proxies[i],
            {{0, 0}, {0, 0}, {0, 0}, b2Rot_identity, b2Rot_identity},
            {pivot, pivot, pivot + to_box2d(mover.move), b2Rot_identity, rotation_of(mover.spin)},
            1};
        b2TOIOutput out = b2TimeOfImpact(&input);
        return {out.state == b2_toiStateHit,
                out.fraction,
                {out.normal.x, out.normal.y},
                {out.point.x, out.point.y}};
    }

    answer closest(size_t i) const {
        b2DistanceInput input = {a.proxies[i], b.proxies[i], b2Transform_identity, true};
        b2SimplexCache cache = {};
        b2DistanceOutput out = b2ShapeDistance(&input, &cache, nullptr, 0);
        return {true,
                out.distance,
                {out.pointB.x - out.pointA.x, out.pointB.y - out.pointA.y},
                {out.pointA.x, out.pointA.y}};
    }
};

box2d_pairs *box2d_new(const body_pair *pairs, size_t count) {
    auto *made = new box2d_pairs{{}, {}, {pairs, pairs + count}};
    for (const body_pair &pair : made->bodies) {
        made->a.add(pair.a);
        made->b.add(pair.b);
    }
    return made;
}

void box2d_answer(const box2d_pairs *pairs, question asked, tour order, answer *answers) {
    if (asked == ASK_SWEEP)
        pairs->each(order, answers, [&](size_t i) { return pairs->sweep(i); });
    else if (asked == ASK_SPIN)
        pairs->each(order, answers, [&](size_t i) { return pairs->spin(i); });
    else if (asked == ASK_CLOSEST)
        pairs->each(order, answers, [&](size_t i) { return pairs->closest(i); });
    else
        pairs->with_collider([&](const auto &a, const auto &b, auto collide) {
            pairs->each(order, answers, [&](size_t i) {
                return answer_of(collide(&a[i], &b[i], b2Transform_identity), b2Transform_identity);
            });
        });
}

void box2d_answer_placed(const box2d_pairs *pairs, const collide_placement *placements, tour order,
                         answer *answers) {
    pairs->with_collider([&](const auto &a, const auto &b, auto collide) {
        pairs->each(order, answers, [&](size_t i) {
            b2Transform of_a = transform_of(placements[2 * i]), of_b = transform_of(placements[2 * i + 1]);
            return answer_of(collide(&a[i], &b[i], b2InvMulTransforms(of_a, of_b)), of_a);
        });
    });
}

void box2d_free(box2d_pairs *pairs) {
    delete pairs;
}

/* As in Box2D's own step: a body that leaves its fat box enlarges it and looks for new partners, a pair is
 * kept for as long as the fat boxes overlap, and the enlarged part of the tree is built again. */
struct box2d_world {
    struct Body {
        b2Transform transform;
        b2AABB box, fat;
        int proxy;
        bool is_circle;
        std::vector<Body *> partners; /* those that come before it */
        b2Circle circle;
        b2Polygon polygon;

        void place(const collide_placement &placement) {
            transform = transform_of(placement);
            box = is_circle ? b2ComputeCircleAABB(&circle, transform)
                            : b2ComputePolygonAABB(&polygon, transform);
        }

        void fatten() {
            const b2Vec2 margin = {0.25, 0.25};
            fat = {box.lowerBound - margin, box.upperBound + margin};
        }
    };
    std::vector<Body> bodies;
    b2DynamicTree tree = b2DynamicTree_Create(16);
    std::vector<Body *> moved;

    void find_partners(Body &seeker) {
        struct Search {
            box2d_world *world;
            Body *seeker;
        } search = {this, &seeker};
        b2DynamicTree_QueryAll(
            &tree, seeker.fat,
            [](int, uint64_t index, void *context) {
                auto [world, self] = *static_cast<Search *>(context);
                Body *other = &world->bodies[index];
                auto &partners = std::min(self, other)->partners;
                if (self != other &&
                    std::find(partners.begin(), partners.end(), std::max(self, other)) == partners.end())
                    partners.push_back(std::max(self, other));
                return true;
            },
            &search);
    }

    static bool hits(const Body &a, const Body &b) {
        if (a.is_circle && !b.is_circle)
            return hits(b, a);
        b2Transform relative = b2InvMulTransforms(a.transform, b.transform);
        return answer_of(a.is_circle   ? b2CollideCircles(&a.circle, &b.circle, relative)
                         : b.is_circle ? b2CollidePolygonAndCircle(&a.polygon, &b.circle, relative)
                                       : b2CollidePolygons(&a.polygon, &b.polygon, relative),
                         a.transform)
            .hit;
    }
};

box2d_world *box2d_world_new(const body *bodies, const collide_placement *placements, size_t count,
                             size_t movers) {
    auto *world = new box2d_world;
    world->bodies.resize(count);
    for (size_t i = 0; i < count; i++) {
        box2d_world::Body &made = world->bodies[i];
        b2ShapeProxy proxy = proxy_of(bodies[i]);
        made.is_circle = proxy.count == 1;
        made.circle = {proxy.points[0], proxy.radius};
        if (!made.is_circle)
            made.polygon = polygon_of(proxy);
        made.place(placements[i]);
        made.fat = made.box;
        if (i < movers)
            made.fatten();
        made.proxy = b2DynamicTree_CreateProxy(&world->tree, made.fat, 1, i);
    }
    b2DynamicTree_Rebuild(&world->tree, true);
    for (size_t i = 0; i < movers; i++)
        world->find_partners(world->bodies[i]);
    return world;
}

void box2d_world_free(box2d_world *world) {
    b2DynamicTree_Destroy(&world->tree);
    delete world;
}

size_t box2d_world_frame(box2d_world *world, const collide_placement *placements, size_t movers) {
    world->moved.clear();
    for (size_t i = 0; i < movers; i++) {
        box2d_world::Body &each = world->bodies[i];
        each.place(placements[i]);
        if (b2AABB_Contains(each.fat, each.box))
            continue;
        each.fatten();
        b2DynamicTree_EnlargeProxy(&world->tree, each.proxy, each.fat);
        world->moved.push_back(&each);
    }
    for (box2d_world::Body *each : world->moved)
        world->find_partners(*each);
    b2DynamicTree_Rebuild(&world->tree, false);
    size_t hits = 0;
    for (size_t i = 0; i < movers; i++) {
        box2d_world::Body &a = world->bodies[i];
        auto has_left = [&](const auto *b) { return !b2AABB_Overlaps(a.fat, b->fat); };
        a.partners.erase(std::remove_if(a.partners.begin(), a.partners.end(), has_left), a.partners.end());
        for (const auto *b : a.partners)
            hits += b2AABB_Overlaps(a.box, b->box) && box2d_world::hits(a, *b);
    }
    return hits;
}

void box2d_world_place(box2d_world *world, size_t index, const collide_placement *placement) {
    world->bodies[index].place(*placement);
}

void box2d_world_move(box2d_world *world, size_t index) {
    const box2d_world::Body &each = world->bodies[index];
    b2DynamicTree_MoveProxy(&world->tree, each.proxy, each.box);
}

namespace {

/* A ray or a disc on its way through the tree. Each shape is met in its own frame. */
struct Cast {
    const box2d_world *world;
    b2Vec2 origin, move;
    float radius;
    answer first;

    float meet(uint64_t index, float most) {
        const box2d_world::Body &met = world->bodies[index];
        b2Vec2 from = b2InvTransformPoint(met.transform, origin),
               way = b2InvRotateVector(met.transform.q, move);
        b2CastOutput out;
        if (radius == 0) {
            b2RayCastInput input = {from, way, most};
            out =
                met.is_circle ? b2RayCastCircle(&met.circle, &input) : b2RayCastPolygon(&met.polygon, &input);
        } else {
            b2ShapeCastInput input = {b2MakeProxy(&from, 1, radius), way, most, false};
            out = met.is_circle ? b2ShapeCastCircle(&met.circle, &input)
                                : b2ShapeCastPolygon(&met.polygon, &input);
        }
        if (!out.hit)
            return most;
        b2Vec2 normal = b2RotateVector(met.transform.q, out.normal);
        first = {true, out.fraction, {normal.x, normal.y}, {}};
        return out.fraction;
    }
};

} // namespace

answer box2d_world_cast(const box2d_world *world, collide_vec origin, collide_vec move, double radius) {
    Cast cast = {world, to_box2d(origin), to_box2d(move), float(radius), {}};
    auto meet = [](const auto *input, int, uint64_t index, void *context) {
        return static_cast<Cast *>(context)->meet(index, input->maxFraction);
    };
    b2Vec2 half = {cast.radius, cast.radius};
    b2RayCastInput ray = {cast.origin, cast.move, 1};
    b2BoxCastInput box = {{cast.origin - half, cast.origin + half}, cast.move, 1};
    if (radius == 0)
        b2DynamicTree_RayCast(&world->tree, &ray, 1, meet, &cast);
    else
        b2DynamicTree_BoxCast(&world->tree, &box, 1, meet, &cast);
    return cast.first;
}

struct box2d_hills {
    b2WorldId world;
};

box2d_hills *box2d_hills_new(const collide_vec *ring, int count, bool as_tiles) {
    b2WorldDef world = b2DefaultWorldDef();
    auto *hills = new box2d_hills{b2CreateWorld(&world)};
    b2BodyDef still = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(hills->world, &still);
    std::vector<b2Vec2> points(count);
    std::transform(ring, ring + count, points.begin(), to_box2d);
    b2ShapeDef shape = b2DefaultShapeDef();
    for (int i = 0; as_tiles && i < count - 3; i++) {
        float base = points.back().y;
        b2Vec2 corners[] = {points[i], points[i + 1], {points[i + 1].x, base}, {points[i].x, base}};
        b2Hull hull = b2ComputeHull(corners, 4);
        b2Polygon tile = b2MakePolygon(&hull, 0);
        b2CreatePolygonShape(ground, &shape, &tile);
    }
    b2ChainDef chain = b2DefaultChainDef();
    chain.points = points.data();
    chain.count = count;
    chain.isLoop = true;
    if (!as_tiles)
        b2CreateChain(ground, &chain);
    b2World_RebuildStaticTree(hills->world);
    return hills;
}

void box2d_hills_free(box2d_hills *hills) {
    b2DestroyWorld(hills->world);
    delete hills;
}

/* Planes are gathered, solved and cast against until the mover stays within a centimetre, as Box2D's manual
 * has it. The further cast that finds the ground is left out. */
void box2d_hills_move(const box2d_hills *hills, double height, double radius, collide_vec move,
                      collide_vec *place) {
    struct Planes {
        b2CollisionPlane items[8];
        int count;
    } planes;
    auto take = [](b2ShapeId, const b2PlaneResult *found, void *context) {
        auto *into = static_cast<Planes *>(context);
        into->items[into->count++] = {found->plane, FLT_MAX, 0, true};
        return into->count < 8;
    };
    const b2Capsule capsule = {{0, 0}, {0, float(height)}, float(radius)};
    const b2QueryFilter filter = b2DefaultQueryFilter();
    b2Vec2 at = to_box2d(*place), target = at + to_box2d(move);
    for (int round = 0; round < 5; round++) {
        planes.count = 0;
        b2World_CollideMover(hills->world, at, &capsule, filter, take, &planes);
        b2Vec2 way = b2SolvePlanes(target - at, planes.items, planes.count).delta;
        way = b2World_CastMover(hills->world, at, &capsule, way, filter) * way;
        at = at + way;
        if (b2LengthSquared(way) < 1e-4F)
            break;
    }
    *place = {at.x, at.y};
}
