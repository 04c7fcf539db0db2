/* The tool's table of shape types must say what the library's rules say. */
#include <math.h>

#include "base/keys.h"
#include "support/testing.h"

static void the_library_names_the_same_keys(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COUNT_OF(shape_types); kind++) {
        const shape_type *type = &shape_types[kind];
        assert_int_equal(type->kind, kind);
        for (unsigned i = 0; i < type->count; i++) {
            collide_spec spec = {.kind = type->kind,
                                 .value_count = i < type->required ? type->required : type->count};
            spec.values[i] = NAN;
            collide_shape *shape;
            collide_error error;
            assert_int_equal(collide_shape_new(&spec, &shape, &error), COLLIDE_INVALID);
            assert_string_equal(error.key, key_name(type->keys[i]));
        }
    }
}

/* A wrong number of values is refused with the library's name and count. */
static void the_library_has_the_same_names_and_counts(void **state) {
    (void)state;
    for (const shape_type *type = shape_types; type < shape_types + COUNT_OF(shape_types); type++) {
        collide_spec spec = {.kind = type->kind, .value_count = 1};
        collide_shape *shape;
        collide_error error;
        buffer wanted = {0};
        buffer_printf(&wanted, "a %s takes %u numbers, found 1", type->name.text, type->count);
        assert_int_equal(collide_shape_new(&spec, &shape, &error), COLLIDE_INVALID);
        assert_string_equal(error.message, buffer_text(&wanted));
        buffer_free(&wanted);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_library_names_the_same_keys),
                                       cmocka_unit_test(the_library_has_the_same_names_and_counts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
