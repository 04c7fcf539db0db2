#include "base/space.h"

#include "base/buffer.h"

const space space_of_globe = {.kind = SPACE_GLOBE}, space_of_geojson = {.kind = SPACE_GEOJSON},
            space_of_level = {.kind = SPACE_LEVEL};

/* URNs, URLs and short names all end in the code. */
const space *space_of_system(arena *memory, slice name) {
    static const char *const globes[] = {"4326", "4979", "CRS84", "CRS84h", "CRS:84", "WGS84", "WGS 84"};
    name = slice_trim(name);
    slice code = {name.end, name.end};
    while (code.start > name.start && !strchr(":/#", code.start[-1]))
        code.start--;
    for (size_t i = 0; i < COUNT_OF(globes); i++)
        if (slice_is_name(code, globes[i]) || slice_is_name(name, globes[i]))
            return &space_of_globe;
    if (slice_is_name(name, "geojson"))
        return &space_of_geojson;
    if (slice_length(name) == 0 || slice_is(name, "0")) /* PostGIS's SRID for none */
        return NULL;
    bool is_epsg = code.start < code.end && is_digit(*code.start);
    slice shown = is_epsg ? code : name;
    buffer system = {0};
    buffer_printf(&system, "%s%.*s", is_epsg ? "EPSG:" : "", (int)slice_length(shown), shown.start);
    space *named = arena_take(memory, 1, sizeof *named);
    *named = (space){.kind = SPACE_PROJECTED, .system = excerpt_of(buffer_slice(&system))};
    buffer_free(&system);
    return named;
}
