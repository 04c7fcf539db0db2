#include <string.h>

#include "allocation/allocator.h"
#include "support/testing.h"

static void cutting_survives_each_failed_allocation(void **state) {
    (void)state;
    const char *data =
        "M0 0H40V9 M0 0V9H40 M1 1h2v2Z M5 1h2v2Z M9 1h2v2Z M13 1a2 2 0 0 0 4 0Z M20 5h3 M0 0L20 -9L40 9";
    collide_path path;
    assert_int_equal(collide_path_parse(data, strlen(data), &path, NULL), COLLIDE_OK);
    long blocks = allocator_live_blocks();
    bool failed = true;
    for (size_t index = 0; failed; index++) {
        collide_parts parts;
        allocator_fail_at(index, index % 2);
        collide_status status = collide_cut(&path, NULL, 1, 0.001, &parts);
        failed = allocator_recover();
        assert_true(status == COLLIDE_OK || (failed && status == COLLIDE_NO_MEMORY));
        assert_int_equal(parts.count, status == COLLIDE_OK ? 3 : 0);
        collide_parts_free(&parts);
        assert_int_equal(allocator_live_blocks(), blocks);
    }
    collide_path_free(&path);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(cutting_survives_each_failed_allocation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
