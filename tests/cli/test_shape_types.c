/* The tool's table of shape types must say what the library's rules say. */
#include <math.h>

#include "base/shape_types.h"
#include "support/testing.h"

static void the_library_names_the_same_keys(void **state) {
    (void)state;
    for (size_t kind = 0; kind < SHAPE_TYPE_COUNT; kind++) {
        const shape_type *type = &shape_types[kind];
        assert_int_equal(type->kind, kind);
        for (unsigned i = 0; i < type->count; i++) {
            collide_spec spec = {.kind = type->kind,
                                 .value_count = i < type->required ? type->required : type->count};
            spec.values[i] = NAN;
            collide_shape *shape;
            collide_error error;
            assert_int_equal(collide_shape_new(&spec, &shape, &error), COLLIDE_INVALID);
            assert_string_equal(error.key, type->keys[i].text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_library_names_the_same_keys)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
