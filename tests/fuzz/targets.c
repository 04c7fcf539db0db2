#include "fuzz/targets.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

const fuzz_target *fuzz_targets;

FUZZ_TARGET(tiled);
FUZZ_TARGET(queries);

void break_promise(const char *what) {
    fprintf(stderr, "broken promise: %s\n", what);
    abort();
}

static const fuzz_target *chosen_target(void) {
    const char *name = getenv("FUZZ_TARGET");
    for (const fuzz_target *target = fuzz_targets; name && target; target = target->next)
        if (strcmp(target->name, name) == 0)
            return target;
    break_promise("FUZZ_TARGET names a target");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const char *bytes = size ? (const char *)data : "";
    chosen_target()->run((slice){bytes, bytes + size});
    return 0;
}
