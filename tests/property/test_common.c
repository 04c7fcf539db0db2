/* `common`, read back as a path, is the overlap. */
#include "property/trial.h"

enum {
    CASES = 16
};

static collide_result answer_with(trial *t, const figure *a, const collide_shape *b, collide_fields fields) {
    collide_shape *built = figure_build(a);
    collide_result result;
    collide_status status = collide_test(built, b, &(collide_query){.fields = fields}, &result);
    require(t, status == COLLIDE_OK, "a test against it fails: %s", collide_status_text(status));
    collide_shape_free(built);
    return result;
}

static void require_inside(trial *t, const collide_shape *common, const figure *shape) {
    collide_result r = answer_with(t, shape, common, COLLIDE_FIELD_CONTAINS | COLLIDE_FIELD_AREA);
    require(t, r.contains == COLLIDE_CONTAINS_A || r.contains == COLLIDE_CONTAINS_BOTH,
            "a shape does not contain it");
    double area = has_fields(&t->answer, COLLIDE_FIELD_AREA) ? t->answer.area : 0;
    require(t,
            is_near(has_fields(&r, COLLIDE_FIELD_AREA) ? r.area : 0, area,
                    20 * t->band * fmin(t->answer.scale, 10)),
            "its area is %.17g, and the pair's %.17g", r.area, area);
}

static void require_same_rect(trial *t, const collide_shape *common) {
    collide_rect own, rect = t->answer.rect;
    collide_shape_bounds(common, &own);
    double loose = t->pair.has_exact_contacts ? 4 * sqrt(t->band * t->answer.scale) : 1000 * t->band;
    require(t,
            is_vec_near(vec(own.x, own.y), vec(rect.x, rect.y), loose) &&
                is_vec_near(vec(own.w, own.h), vec(rect.w, rect.h), 2 * loose),
            "its box is %g,%g,%g,%g, which is not the rect", own.x, own.y, own.w, own.h);
}

static void common_is_the_overlap(trial *t) {
    move_to_any_frame(t);
    bool applies =
        t->answer.relation == COLLIDE_OVERLAP && (figure_is_solid(&t->pair.a) || figure_is_solid(&t->pair.b));
    collide_result r = ask(t, t->pair.a, t->pair.b, COLLIDE_FIELD_COMMON);
    t->has_asked = false;
    collide_shape *common = NULL;
    collide_error error;
    if (require(t, has_fields(&r, COLLIDE_FIELD_COMMON) == applies,
                "it is not given for exactly the overlaps with a solid") &&
        applies &&
        require(t,
                collide_shape_new_path(NULL, &r.common, COLLIDE_FILL_CLOSED, &common, &error) == COLLIDE_OK,
                "it is refused: %s", error.message)) {
        require_inside(t, common, &t->pair.a);
        require_inside(t, common, &t->pair.b);
        require_same_rect(t, common);
    }
    collide_shape_free(common);
    collide_result_free(&r);
}

int main(void) {
    static property properties[] = {{NAMED(common_is_the_overlap), STILL, CASES}};
    return run_properties(properties, sizeof properties / sizeof *properties);
}
