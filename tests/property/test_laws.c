/* A quick run of the laws; `make stress` is the long one. */
#include "property/laws.h"

int main(void) {
    static property properties[2 * LAW_COUNT];
    static char names[2 * LAW_COUNT][64];
    size_t count = 0;
    for (size_t i = 0; i < 2 * (size_t)LAW_COUNT; i++) {
        bool moves = i % 2;
        property law = LAWS[i / 2];
        snprintf(names[i], sizeof names[i], "%s_%s", moves ? "moving" : "still", law.name);
        law.name = names[i];
        law.motions &= moves ? MOVING : STILL;
        law.cases /= moves ? 10 : 1;
        if (law.motions)
            properties[count++] = law;
    }
    return run_properties(properties, count);
}
