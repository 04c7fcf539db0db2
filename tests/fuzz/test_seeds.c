/* Runs each target on its seeds, among which are the inputs that once found a fault. */
#include <glob.h>
#include <stdio.h>

#include "fuzz/targets.h"
#include "support/testing.h"

static void run_file(const fuzz_target *target, const char *path) {
    static char bytes[1 << 16];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t count = fread(bytes, 1, sizeof bytes, file);
    assert_true(feof(file));
    fclose(file);
    print_message("%s\n", path);
    target->run((slice){bytes, bytes + count});
}

static void every_seed_keeps_the_promises(void **state) {
    (void)state;
    for (const fuzz_target *target = fuzz_targets; target; target = target->next) {
        char pattern[64];
        snprintf(pattern, sizeof pattern, "tests/fuzz/seeds/%s/*", target->name);
        glob_t found;
        assert_int_equal(glob(pattern, 0, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++)
            run_file(target, found.gl_pathv[i]);
        globfree(&found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_seed_keeps_the_promises)};
    return cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
