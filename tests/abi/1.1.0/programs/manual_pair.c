#include <collide.h>
#include <stdio.h>

int main(void) {
    collide_spec wall = collide_spec_rect(0, 0, 10, 10);
    collide_spec ball = collide_spec_circle(11, 5, 2);
    collide_shape *a = NULL, *b = NULL;
    collide_result r;

    collide_status status = collide_shape_new(&wall, &a, NULL);
    if (status == COLLIDE_OK)
        status = collide_shape_new(&ball, &b, NULL);
    if (status == COLLIDE_OK)
        status = collide_test(a, b, NULL, &r);
    if (status != COLLIDE_OK)
        fprintf(stderr, "%s\n", collide_status_text(status));
    else if (r.fields & COLLIDE_FIELD_DEPTH)
        printf("%g deep at %g,%g\n", r.depth, r.point.x, r.point.y);

    collide_shape_free(a);
    collide_shape_free(b);
    return status != COLLIDE_OK;
}
