/* The laws of growing and stroking, on many cases. */
#include <inttypes.h>

#include "stress/stress.h"
#include "support/width_laws.h"

unsigned stress_width(uint64_t seed, uint64_t count) {
    static const struct {
        const char *name;
        width_trial *trial;
    } laws[] = {{"grown", grows_by_its_distance},
                {"grown twice", grows_in_two_steps},
                {"stroked round", round_stroke_is_grown_path},
                {"stroked with any cap and join", strokes_as_svg_defines}};
    unsigned failures = 0;
    for (size_t law = 0; law < sizeof laws / sizeof laws[0]; law++) {
        unsigned broken = 0;
        for (uint64_t index = 0; index < count; index++)
            broken += !laws[law].trial(seed, index);
        printf("%" PRIu64 " shapes, %s: %u broken\n", count, laws[law].name, broken);
        failures += broken;
    }
    return failures;
}
