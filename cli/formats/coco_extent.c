#include "formats/coco_extent.h"

#include <math.h>

#include "base/extent.h"
#include "records/json.h"

bool coco_read_polygons(reading *in, const cJSON *list, shape_input *whole) {
    size_t count = (size_t)cJSON_GetArraySize(list), index = 0;
    shape_input *parts = arena_take(in->memory, count, sizeof *parts);
    *whole = shape_union_of(parts, count);
    for (const cJSON *polygon = list->child; polygon; polygon = polygon->next, index++) {
        parts[index] = (shape_input){.spec.kind = COLLIDE_POLYGON};
        if (!json_read_vertices(polygon, in->memory, &parts[index].spec, &in->why))
            return problem_in_item(&in->why, index);
    }
    return true;
}

static bool include_polygons(reading *in, const cJSON *list, extent *box) {
    shape_input whole;
    if (!coco_read_polygons(in, list, &whole))
        return false;
    for (const shape_input *part = whole.parts; part < whole.parts + whole.part_count; part++)
        for (size_t i = 0; i < part->spec.point_count; i++)
            extent_add(box, part->spec.points[i]);
    return true;
}

/* Each is x, y and a visibility, which is 0 if the point is not labelled. */
static bool include_keypoints(reading *in, const cJSON *list, extent *box) {
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) % 3 != 0)
        return json_expected(list, "a list of x, y and visibility for each point", &in->why);
    double point[3];
    size_t index = 0;
    for (const cJSON *number = list->child; number; number = number->next, index++) {
        if (!json_read_number(number, &point[index % 3], &in->why))
            return problem_in_item(&in->why, index);
        if (index % 3 == 2 && point[2] > 0)
            extent_add(box, (collide_vec){point[0], point[1]});
    }
    return true;
}

/* A mask is runs of unset and set pixels in turn, down each column and on into the next. */
typedef struct mask {
    double height, pixels, passed;
    size_t runs;
} mask;

static bool include_run(mask *walk, double length, extent *box) {
    if (length < 0 || length != floor(length) || walk->passed + length > walk->pixels)
        return false;
    if (walk->runs++ % 2 == 1 && length > 0) {
        double first = walk->passed, last = first + length - 1;
        double left = floor(first / walk->height), right = floor(last / walk->height);
        extent_add(box, (collide_vec){left, left == right ? fmod(first, walk->height) : 0});
        extent_add(box,
                   (collide_vec){right + 1, left == right ? fmod(last, walk->height) + 1 : walk->height});
    }
    walk->passed += length;
    return true;
}

/* As a string, each run is a signed LEB128 number of five bits to a character, counted from '0'. From the
 * fourth on it is the difference from the run two before. */
static bool include_packed_runs(mask *walk, const char *text, extent *box) {
    enum {
        MORE = 0x20,
        SIGN = 0x10,
    };
    double earlier[2] = {0, 0};
    while (*text) {
        double length = 0, unit = 1;
        int digit = MORE;
        for (; digit & MORE; text++) {
            digit = *text - '0';
            if (digit < 0 || digit >= 2 * MORE || unit > 0x1p50)
                return false;
            length += (digit & (MORE - 1)) * unit;
            unit *= MORE;
        }
        length += (walk->runs > 2 ? earlier[walk->runs % 2] : 0) - (digit & SIGN ? unit : 0);
        earlier[walk->runs % 2] = length;
        if (!include_run(walk, length, box))
            return false;
    }
    return true;
}

static bool include_mask(reading *in, const cJSON *encoded, extent *box) {
    const cJSON *counts = json_member(encoded, "counts");
    collide_vec size;
    if (!json_read_point(json_member(encoded, "size"), &size, &in->why))
        return problem_in_key(&in->why, "size");
    mask walk = {.height = size.x, .pixels = size.x > 0 ? size.x * size.y : 0};
    bool fits = counts && (cJSON_IsArray(counts) ||
                           (cJSON_IsString(counts) && include_packed_runs(&walk, counts->valuestring, box)));
    for (const cJSON *run = fits ? counts->child : NULL; run && fits; run = run->next)
        fits = cJSON_IsNumber(run) && include_run(&walk, run->valuedouble, box);
    if (fits && walk.passed == walk.pixels)
        return true;
    json_refuse(encoded, &in->why, "must be runs that fill the mask's %g by %g pixels", size.y, size.x);
    return problem_in_key(&in->why, "counts");
}

bool coco_extent(reading *in, const cJSON *annotation, collide_spec *rect) {
    const cJSON *segmentation = json_member(annotation, "segmentation"),
                *keypoints = json_member(annotation, "keypoints");
    extent box = EMPTY_EXTENT;
    if ((cJSON_IsArray(segmentation) && !include_polygons(in, segmentation, &box)) ||
        (cJSON_IsObject(segmentation) && !include_mask(in, segmentation, &box)))
        return problem_in_key(&in->why, "segmentation");
    if (box.min.x > box.max.x && !is_absent(keypoints) && !include_keypoints(in, keypoints, &box))
        return problem_in_key(&in->why, "keypoints");
    if (box.min.x > box.max.x) {
        json_refuse(annotation, &in->why, "is missing, and no COCO segmentation or keypoints give a box");
        return problem_in_key(&in->why, "bbox");
    }
    collide_rect bounds = extent_rect(box);
    *rect = collide_spec_rect(bounds.x, bounds.y, bounds.w, bounds.h);
    return true;
}
