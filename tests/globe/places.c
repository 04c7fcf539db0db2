#include "globe/places.h"

#include <math.h>

#include "support/testing.h"

region random_region(rng *random) {
    double size = pow(10, rng_real(random, -4, 2.3));
    region made = {{rng_real(random, -180, 180), rng_real(random, -90, 90)}, {size, size}};
    if (rng_one_in(random, 3))
        made.centre.x = 180;
    if (rng_one_in(random, 3)) {
        made.centre.y = rng_one_in(random, 2) ? 90 : -90;
        made.half.x = 180;
    }
    return made;
}

static collide_vec within(rng *random, collide_vec centre, collide_vec half) {
    return (collide_vec){centre.x + rng_real(random, -half.x, half.x),
                         fmax(-90, fmin(centre.y + rng_real(random, -half.y, half.y), 90))};
}

place random_place(rng *random, region around) {
    place made = {.corner_count = rng_int(random, 1, 3)};
    collide_vec first = within(random, around.centre, around.half);
    first.x = remainder(first.x, 360);
    double share = rng_one_in(random, 2) ? 0.5 : 0.05;
    made.corners[0] = first;
    for (int i = 1; i < 3; i++)
        made.corners[i] = within(random, first, (collide_vec){around.half.x * share, around.half.y * share});
    if (made.corner_count == 2 && rng_one_in(random, 3))
        made.corners[1].y = first.y;
    if (made.corner_count == 1 && rng_one_in(random, 3))
        made.radius = fmin(around.half.y * share, 90 - fabs(first.y));
    return made;
}

collide_spec place_spec(const place *shape) {
    const collide_vec *at = shape->corners;
    if (shape->corner_count == 1)
        return collide_spec_circle(at[0].x, at[0].y, shape->radius);
    if (shape->corner_count == 2)
        return collide_spec_segment(at[0].x, at[0].y, at[1].x, at[1].y);
    return collide_spec_polygon(at, 3);
}

collide_vec place_at(const place *shape, double u) {
    const collide_vec *at = shape->corners;
    if (shape->corner_count == 1)
        return (collide_vec){at->x + shape->radius * cos(2 * M_PI * u),
                             at->y + shape->radius * sin(2 * M_PI * u)};
    double along = u * shape->corner_count, part = along - floor(along);
    collide_vec from = at[(int)along % shape->corner_count], to = at[((int)along + 1) % shape->corner_count];
    return (collide_vec){from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)};
}

collide_shape *shape_of_spec(collide_spec spec) {
    collide_shape *shape;
    assert_int_equal(collide_shape_new(&spec, &shape, NULL), COLLIDE_OK);
    return shape;
}
