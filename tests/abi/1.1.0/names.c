/* Every name of release 1.1.0's header, but for COLLIDE_FIELDS_KNOWN. It only has to compile: C lets a
 * function be declared again only with the same type. */
#include <collide.h>

// NOLINTBEGIN(readability-redundant-declaration)
const char *collide_version(void);
const char *collide_status_text(collide_status status);
collide_spec collide_spec_point(double x, double y);
collide_spec collide_spec_segment(double x1, double y1, double x2, double y2);
collide_spec collide_spec_line(double x1, double y1, double x2, double y2);
collide_spec collide_spec_ray(double x, double y, double dx, double dy);
collide_spec collide_spec_rect(double x, double y, double w, double h);
collide_spec collide_spec_box(double x1, double y1, double x2, double y2);
collide_spec collide_spec_circle(double x, double y, double r);
collide_spec collide_spec_capsule(double x1, double y1, double x2, double y2, double r);
collide_spec collide_spec_ellipse(double x, double y, double rx, double ry);
collide_spec collide_spec_polygon(const collide_vec *points, size_t count);
collide_spec collide_spec_polyline(const collide_vec *points, size_t count);
collide_spec collide_spec_bezier(const collide_vec *points, size_t count);
collide_spec collide_spec_parabola(collide_vec start, collide_vec velocity, collide_vec acceleration,
                                   double time);
collide_spec collide_spec_arc(double x, double y, double r, double from, double to);
collide_spec collide_spec_sector(double x, double y, double r, double from, double to);
collide_spec collide_spec_roundrect(double x, double y, double w, double h, double r);
collide_status collide_shape_new(const collide_spec *spec, collide_shape **shape, collide_error *error);
collide_status collide_shape_init(collide_storage *storage, const collide_spec *spec, collide_shape **shape,
                                  collide_error *error);
collide_status collide_shape_new_repaired(const collide_spec *spec, collide_shape **shape, bool *repaired,
                                          collide_error *error);
collide_status collide_shape_new_union(const collide_spec *spec, collide_shape *const *parts, size_t count,
                                       collide_shape **shape, collide_error *error);
collide_status collide_shape_place(collide_storage *storage, const collide_shape *shape,
                                   const collide_placement *placement, collide_shape **placed);
void collide_shape_free(collide_shape *shape);
bool collide_shape_bounds(const collide_shape *shape, collide_rect *bounds);
collide_vec collide_shape_pivot(const collide_shape *shape);
double collide_shape_scale(const collide_shape *shape);
bool collide_shape_is_solid(const collide_shape *shape);
void collide_path_free(collide_path *path);
collide_status collide_path_parse(const char *data, size_t length, collide_path *path, collide_error *error);
collide_status collide_shape_new_path(const collide_spec *spec, const collide_path *path,
                                      collide_fill_rule fill_rule, collide_shape **shape,
                                      collide_error *error);
collide_status collide_shape_outline(const collide_shape *shape, double t, const collide_rect *clip,
                                     collide_path *path);
bool collide_shape_bounds_at(const collide_shape *shape, double t, collide_rect *bounds);
collide_affine collide_affine_rotation(double degrees, collide_vec pivot);
collide_affine collide_affine_compose(collide_affine outer, collide_affine inner);
collide_vec collide_affine_apply(collide_affine map, collide_vec point);
collide_status collide_path_transform(collide_path *path, collide_affine map);
collide_status collide_spec_transform(collide_spec *spec, collide_affine map, collide_vec *points,
                                      collide_ring *holes, collide_error *error);
collide_status collide_test(const collide_shape *a, const collide_shape *b, const collide_query *query,
                            collide_result *result);
collide_status collide_hits(const collide_shape *a, const collide_shape *b, const collide_query *query,
                            bool *hit);
void collide_result_free(collide_result *result);
collide_status collide_scene_new(const collide_scene_spec *spec, collide_scene **scene);
void collide_scene_free(collide_scene *scene);
collide_status collide_scene_pairs(const collide_scene *scene, const collide_search *search);
collide_status collide_scene_between(const collide_scene *a, const collide_scene *b,
                                     const collide_search *search);
collide_status collide_scene_find(const collide_scene *scene, const collide_shape *shape,
                                  const collide_search *search);
collide_status collide_scene_nearest(const collide_scene *scene, const collide_shape *shape,
                                     const collide_search *search, collide_hit *nearest);
collide_status collide_scene_cast(const collide_scene *scene, const collide_shape *mover,
                                  const collide_search *search, collide_hit *first);
// NOLINTEND(readability-redundant-declaration)

typedef uint32_t collide_fields;
typedef bool collide_visitor(void *context, const collide_hit *hit);
typedef bool collide_filter(void *context, size_t a, size_t b);

const double constants[] = {COLLIDE_BAND,
                            COLLIDE_MIN_SCALE,
                            COLLIDE_MAX_NUMBER,
                            COLLIDE_MAX_SPIN,
                            COLLIDE_MAX_VERTICES,
                            COLLIDE_MAX_SHAPES,
                            COLLIDE_MAX_TEAM_COLUMNS,
                            COLLIDE_OK,
                            COLLIDE_NO_MEMORY,
                            COLLIDE_INVALID,
                            COLLIDE_LIMIT,
                            COLLIDE_OUT_OF_BUDGET,
                            COLLIDE_ENDLESS_SPIN,
                            COLLIDE_THRESHOLD_ON_MOVE,
                            COLLIDE_INTERNAL,
                            COLLIDE_POINT,
                            COLLIDE_SEGMENT,
                            COLLIDE_LINE,
                            COLLIDE_RAY,
                            COLLIDE_RECT,
                            COLLIDE_BOX,
                            COLLIDE_CIRCLE,
                            COLLIDE_CAPSULE,
                            COLLIDE_ELLIPSE,
                            COLLIDE_POLYGON,
                            COLLIDE_POLYLINE,
                            COLLIDE_BEZIER,
                            COLLIDE_PARABOLA,
                            COLLIDE_ARC,
                            COLLIDE_SECTOR,
                            COLLIDE_ROUNDRECT,
                            COLLIDE_UNION,
                            COLLIDE_PATH,
                            COLLIDE_MOVE_TO,
                            COLLIDE_LINE_TO,
                            COLLIDE_CUBIC_TO,
                            COLLIDE_ARC_TO,
                            COLLIDE_CLOSE,
                            COLLIDE_FILL_CLOSED,
                            COLLIDE_FILL_NONZERO,
                            COLLIDE_FILL_EVENODD,
                            COLLIDE_FILL_NONE,
                            COLLIDE_APART,
                            COLLIDE_TOUCH,
                            COLLIDE_OVERLAP,
                            COLLIDE_CONTAINS_NONE,
                            COLLIDE_CONTAINS_A,
                            COLLIDE_CONTAINS_B,
                            COLLIDE_CONTAINS_BOTH,
                            COLLIDE_FIELD_START,
                            COLLIDE_FIELD_T,
                            COLLIDE_FIELD_RECT,
                            COLLIDE_FIELD_NORMAL,
                            COLLIDE_FIELD_DEPTH,
                            COLLIDE_FIELD_POINT,
                            COLLIDE_FIELD_DISTANCE,
                            COLLIDE_FIELD_SLIDE,
                            COLLIDE_FIELD_CLOSEST,
                            COLLIDE_FIELD_CONTACTS,
                            COLLIDE_FIELD_CROSSINGS,
                            COLLIDE_FIELD_AREA,
                            COLLIDE_FIELD_IOU,
                            COLLIDE_FIELD_CONTAINS,
                            COLLIDE_FIELD_COMMON,
                            COLLIDE_FIELD_CLEARANCE,
                            COLLIDE_FIELD_TRAVEL,
                            COLLIDE_FIELD_NORMALS,
                            COLLIDE_FIELD_OMITTED,
                            COLLIDE_FIELDS_DEFAULT,
                            COLLIDE_FIELDS_ALL};
const size_t no_shape = COLLIDE_NO_SHAPE;
const char version[] = COLLIDE_VERSION;

const size_t in_vec[] = {offsetof(collide_vec, x), offsetof(collide_vec, y)};
const size_t in_rect[] = {offsetof(collide_rect, x), offsetof(collide_rect, y), offsetof(collide_rect, w),
                          offsetof(collide_rect, h)};
const size_t in_ring[] = {offsetof(collide_ring, points), offsetof(collide_ring, count)};
const size_t in_spec[] = {offsetof(collide_spec, kind),        offsetof(collide_spec, value_count),
                          offsetof(collide_spec, values),      offsetof(collide_spec, points),
                          offsetof(collide_spec, point_count), offsetof(collide_spec, holes),
                          offsetof(collide_spec, hole_count),  offsetof(collide_spec, angle),
                          offsetof(collide_spec, pivot),       offsetof(collide_spec, move),
                          offsetof(collide_spec, spin),        offsetof(collide_spec, has_pivot),
                          offsetof(collide_spec, has_motion)};
const size_t in_error[] = {offsetof(collide_error, key), offsetof(collide_error, message)};
const size_t in_storage[] = {offsetof(collide_storage, opaque)};
const size_t in_placement[] = {offsetof(collide_placement, position), offsetof(collide_placement, angle),
                               offsetof(collide_placement, move), offsetof(collide_placement, spin),
                               offsetof(collide_placement, has_motion)};
const size_t in_command[] = {offsetof(collide_command, verb),    offsetof(collide_command, large),
                             offsetof(collide_command, sweep),   offsetof(collide_command, to),
                             offsetof(collide_command, control), offsetof(collide_command, radii),
                             offsetof(collide_command, angle)};
const size_t in_path[] = {offsetof(collide_path, commands), offsetof(collide_path, count)};
const size_t in_affine[] = {offsetof(collide_affine, a), offsetof(collide_affine, b),
                            offsetof(collide_affine, c), offsetof(collide_affine, d),
                            offsetof(collide_affine, e), offsetof(collide_affine, f)};
const size_t in_query[] = {offsetof(collide_query, fields),        offsetof(collide_query, strict),
                           offsetof(collide_query, has_min_depth), offsetof(collide_query, has_min_iou),
                           offsetof(collide_query, has_within),    offsetof(collide_query, min_depth),
                           offsetof(collide_query, min_iou),       offsetof(collide_query, within),
                           offsetof(collide_query, min_area),      offsetof(collide_query, has_min_area),
                           offsetof(collide_query, inside),        offsetof(collide_query, optional)};
const size_t in_points[] = {offsetof(collide_points, items), offsetof(collide_points, count)};
const size_t in_result[] = {offsetof(collide_result, hit),       offsetof(collide_result, relation),
                            offsetof(collide_result, fields),    offsetof(collide_result, start),
                            offsetof(collide_result, scale),     offsetof(collide_result, normal),
                            offsetof(collide_result, depth),     offsetof(collide_result, point),
                            offsetof(collide_result, rect),      offsetof(collide_result, distance),
                            offsetof(collide_result, t),         offsetof(collide_result, slide),
                            offsetof(collide_result, closest),   offsetof(collide_result, contacts),
                            offsetof(collide_result, crossings), offsetof(collide_result, area),
                            offsetof(collide_result, iou),       offsetof(collide_result, contains),
                            offsetof(collide_result, clearance), offsetof(collide_result, travel),
                            offsetof(collide_result, normals),   offsetof(collide_result, common),
                            offsetof(collide_result, omitted)};
const size_t in_scene_spec[] = {offsetof(collide_scene_spec, shapes), offsetof(collide_scene_spec, count),
                                offsetof(collide_scene_spec, groups),
                                offsetof(collide_scene_spec, team_columns),
                                offsetof(collide_scene_spec, teams)};
const size_t in_hit[] = {offsetof(collide_hit, a), offsetof(collide_hit, b), offsetof(collide_hit, status),
                         offsetof(collide_hit, result)};
const size_t in_search[] = {
    offsetof(collide_search, query),   offsetof(collide_search, visit), offsetof(collide_search, accept),
    offsetof(collide_search, context), offsetof(collide_search, group), offsetof(collide_search, share),
    offsetof(collide_search, shares),  offsetof(collide_search, teams), offsetof(collide_search, hits_only)};
