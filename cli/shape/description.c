#include "shape/input.h"

const space space_of_globe = {.kind = SPACE_GLOBE}, space_of_geojson = {.kind = SPACE_GEOJSON},
            space_of_level = {.kind = SPACE_LEVEL};

/* URNs, URLs and short names all end in the code. */
const space *space_of_system(arena *memory, slice name) {
    name = slice_trim(name);
    slice code = {name.end, name.end};
    while (code.start > name.start && !strchr(":/#", code.start[-1]))
        code.start--;
    if (place_among(code, "4326 4979 CRS84 CRS84h WGS84") >= 0 || slice_is_name(name, "CRS:84") ||
        slice_is_name(code, "WGS 84"))
        return &space_of_globe;
    if (slice_is_name(name, "geojson"))
        return &space_of_geojson;
    if (slice_length(name) == 0 || slice_is(name, "0")) /* PostGIS's SRID for none */
        return NULL;
    bool is_epsg = code.start < code.end && is_digit(*code.start);
    return NEW(memory, space, SPACE_PROJECTED,
               .system = is_epsg ? excerpt_of_string(arena_printf(memory, "EPSG:%s", SHOWN(code)))
                                 : excerpt_of(name));
}

shape_input shape_path_of(arena *memory, const collide_path *path, collide_fill_rule fill_rule) {
    return (shape_input){.spec.kind = COLLIDE_PATH,
                         .path = {COPY(memory, path->commands, path->count), path->count},
                         .fill_rule = fill_rule};
}

shape_input shape_copy(arena *memory, const shape_input *shape) {
    shape_input copy = shape_path_of(memory, &shape->path, shape->fill_rule),
                *parts = COPY(memory, shape->parts, shape->part_count);
    collide_ring *holes = COPY(memory, shape->spec.holes, shape->spec.hole_count);
    for (size_t i = 0; i < shape->spec.hole_count; i++)
        holes[i].points = COPY(memory, holes[i].points, holes[i].count);
    for (size_t i = 0; i < shape->part_count; i++)
        parts[i] = shape_copy(memory, &parts[i]);
    copy = (shape_input){shape->spec,     shape->grow,    .parts = parts, shape->part_count,
                         shape->is_multi, copy.fill_rule, copy.path};
    copy.spec.points = COPY(memory, shape->spec.points, shape->spec.point_count);
    copy.spec.holes = holes;
    return copy;
}

shape_input shape_of_parts(const shape_input *parts, size_t count) {
    return count == 1
               ? parts[0]
               : (shape_input){
                     .spec.kind = COLLIDE_UNION, .parts = parts, .part_count = count, .is_multi = true};
}

collide_spec spec_of_rings(collide_kind kind, const collide_ring *rings, size_t count) {
    return (collide_spec){.kind = kind,
                          .points = rings->points,
                          .point_count = rings->count,
                          .holes = count > 1 ? rings + 1 : NULL,
                          .hole_count = count - 1};
}

collide_path path_read(task *in, const cJSON *at, slice data) {
    collide_path parsed;
    if (collide_path_parse(data.start, slice_length(data), &parsed, &in->error) != COLLIDE_OK)
        refuse(in, at, "%s", in->error.message);
    collide_path path = shape_path_of(in->memory, &parsed, COLLIDE_FILL_CLOSED).path;
    collide_path_free(&parsed);
    return path;
}

collide_fill_rule fill_rule_read(task *in, const cJSON *value) {
    for (collide_fill_rule rule = COLLIDE_FILL_NONZERO; cJSON_IsString(value) && rule <= COLLIDE_FILL_NONE;
         rule++)
        if (names_equal(value->valuestring, fill_rule_names[rule]))
            return rule;
    if (!is_absent(value))
        json_expected(in, value, "nonzero, evenodd or none");
    return COLLIDE_FILL_CLOSED;
}
