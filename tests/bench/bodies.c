#include "bench/bodies.h"

#include <math.h>

static collide_vec placed(collide_vec centre, double degrees, double x, double y) {
    double c = cos(degrees * M_PI / 180), s = sin(degrees * M_PI / 180);
    return (collide_vec){centre.x + c * x - s * y, centre.y + s * x + c * y};
}

collide_spec random_body(rng *random, body_kind kind, collide_vec centre, body *made) {
    double w = rng_real(random, 0.5, 2), h = rng_real(random, 0.5, 2);
    double angle = kind == UPRIGHT ? 0 : rng_real(random, 0, 360);
    collide_vec *corners = made->corners;
    *made = (body){.count = 1, .corners = {centre}};
    switch (kind) {
    case DISC:
        made->radius = w;
        return collide_spec_circle(centre.x, centre.y, w);
    case STICK:
        *made = (body){2, {placed(centre, angle, -w, 0), placed(centre, angle, w, 0)}, .radius = h / 2};
        return collide_spec_capsule(corners[0].x, corners[0].y, corners[1].x, corners[1].y, made->radius);
    case OCTAGON:
        for (made->count = 0; made->count < 8; made->count++) {
            double radians = (made->count + rng_real(random, 0, 0.6)) * M_PI / 4;
            corners[made->count] = placed(centre, angle, w * cos(radians), h * sin(radians));
        }
        return collide_spec_polygon(corners, 8);
    default:
        *made = (body){.count = 4,
                       .corners = {placed(centre, angle, -w, -h), placed(centre, angle, w, -h),
                                   placed(centre, angle, w, h), placed(centre, angle, -w, h)}};
        collide_spec rect = collide_spec_rect(centre.x - w, centre.y - h, 2 * w, 2 * h);
        rect.angle = angle;
        return rect;
    }
}

static bool answers_agree(const answer *ours, const answer *theirs) {
    if (!ours->hit || !theirs->hit)
        return ours->hit == theirs->hit;
    return fabs(ours->amount - theirs->amount) < 0.02 &&
           hypot(ours->normal.x - theirs->normal.x, ours->normal.y - theirs->normal.y) < 0.02;
}

void compare_answers(const row *self, const answer *ours, const answer *theirs, size_t count, size_t one_in) {
    size_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing += !answers_agree(&ours[i], &theirs[i]);
    if (differing * one_in > count)
        give_up("%s: %zu of %zu answers differ", self->name, differing, count);
}
