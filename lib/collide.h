/* collide: 2D collision answers for every pair of shapes. See collide(3) and collide(7).
 *
 *     collide_spec wall = collide_spec_rect(0, 0, 10, 10), ball = collide_spec_circle(11, 5, 2);
 *     collide_shape *a, *b;
 *     collide_shape_new(&wall, &a, NULL);
 *     collide_shape_new(&ball, &b, NULL);
 *     collide_result result;
 *     if (collide_test(a, b, NULL, &result) == COLLIDE_OK && result.hit)
 *         printf("%g deep\n", result.depth);
 *
 * The library has no global state, never prints and never aborts. Shapes are immutable, so threads may share
 * them. Structs grow into their `reserved` members: start each one you fill from all zeros. Enums only gain
 * values. */
#ifndef COLLIDE_H
#define COLLIDE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define COLLIDE_API __attribute__((visibility("default")))
#else
#define COLLIDE_API
#endif

#define COLLIDE_VERSION "2.0.0"

/* A gap or a depth of at most COLLIDE_BAND times the pair's scale is a touch. */
#define COLLIDE_BAND 1e-12
#define COLLIDE_MIN_SCALE 1e-30
#define COLLIDE_MAX_NUMBER 1e15
#define COLLIDE_MAX_SPIN 36000.0
#define COLLIDE_MAX_VERTICES 1000000
#define COLLIDE_MAX_SHAPES 1000000000
#define COLLIDE_MAX_TEAM_COLUMNS 1024
#define COLLIDE_NO_SHAPE SIZE_MAX

/* The work budget of one query. A step is about one test of two boxes. */
#define COLLIDE_MAX_STEPS 500000000

typedef struct collide_vec {
    double x, y;
} collide_vec;

typedef struct collide_rect {
    double x, y, w, h;
} collide_rect;

typedef enum collide_status {
    COLLIDE_OK,
    COLLIDE_NO_MEMORY,
    COLLIDE_INVALID,           /* the description is no shape, or an argument makes no sense */
    COLLIDE_LIMIT,             /* beyond one of the COLLIDE_MAX_ limits */
    COLLIDE_OUT_OF_BUDGET,     /* a search used up its work budget; there is no answer */
    COLLIDE_ENDLESS_SPIN,      /* a spin between two rays or lines */
    COLLIDE_THRESHOLD_ON_MOVE, /* a moving pair overlaps, but fails a threshold at its start */
    COLLIDE_INTERNAL,          /* the library found that it contradicts itself; there is no answer */
    COLLIDE_NO_SIDE,           /* a thin mover starts on a thin wall, so its travel could take either side */
    COLLIDE_OFF_THE_GLOBE, /* with `lonlat`: a shape moves, or is measured beyond a pole; or min_depth is set
                            */
} collide_status;

COLLIDE_API const char *collide_version(void);
COLLIDE_API const char *collide_status_text(collide_status status);

/* ---- Describing a shape ---- */

typedef enum collide_kind { /* what `values` holds; [brackets] may be left out */
    COLLIDE_POINT,          /* x y */
    COLLIDE_SEGMENT,        /* x1 y1 x2 y2 */
    COLLIDE_LINE,           /* x1 y1 [x2 y2] */
    COLLIDE_RAY,            /* x y [dx dy] */
    COLLIDE_RECT,           /* x y w h */
    COLLIDE_BOX,            /* x1 y1 x2 y2 */
    COLLIDE_CIRCLE,         /* x y r */
    COLLIDE_CAPSULE,        /* x1 y1 x2 y2 r */
    COLLIDE_ELLIPSE,        /* x y rx ry */
    COLLIDE_POLYGON,        /* nothing: `points` and `holes` */
    COLLIDE_POLYLINE,       /* nothing: `points` */
    COLLIDE_BEZIER,         /* nothing: 3 or 4 `points` */
    COLLIDE_PARABOLA,       /* x y vx vy ax ay t */
    COLLIDE_ARC,            /* x y r from to, in degrees */
    COLLIDE_SECTOR,         /* x y r from to */
    COLLIDE_ROUNDRECT,      /* x y w h r */
    COLLIDE_UNION,          /* nothing: see collide_shape_new_union */
    COLLIDE_PATH,           /* nothing: see collide_shape_new_path */
} collide_kind;

typedef struct collide_ring {
    const collide_vec *points;
    size_t count;
} collide_ring;

/* A shape as a person would write it. Building copies all it needs. */
typedef struct collide_spec {
    collide_kind kind;
    unsigned value_count;
    double values[8];
    const collide_vec *points;
    size_t point_count;
    const collide_ring *holes;
    size_t hole_count;
    double angle;      /* degrees about the pivot, turning +x toward +y */
    collide_vec pivot; /* read only if has_pivot */
    collide_vec move;  /* covered as t goes from 0 to 1 */
    double spin;       /* degrees turned about the pivot in the same time */
    bool has_pivot;
    bool has_motion; /* asks for the moving answer even if move and spin are zero */
    uint64_t reserved[4];
} collide_spec;

COLLIDE_API collide_spec collide_spec_point(double x, double y);
COLLIDE_API collide_spec collide_spec_segment(double x1, double y1, double x2, double y2);
COLLIDE_API collide_spec collide_spec_line(double x1, double y1, double x2, double y2);
COLLIDE_API collide_spec collide_spec_ray(double x, double y, double dx, double dy);
COLLIDE_API collide_spec collide_spec_rect(double x, double y, double w, double h);
COLLIDE_API collide_spec collide_spec_box(double x1, double y1, double x2, double y2);
COLLIDE_API collide_spec collide_spec_circle(double x, double y, double r);
COLLIDE_API collide_spec collide_spec_capsule(double x1, double y1, double x2, double y2, double r);
COLLIDE_API collide_spec collide_spec_ellipse(double x, double y, double rx, double ry);
COLLIDE_API collide_spec collide_spec_polygon(const collide_vec *points, size_t count);
COLLIDE_API collide_spec collide_spec_polyline(const collide_vec *points, size_t count);
COLLIDE_API collide_spec collide_spec_bezier(const collide_vec *points, size_t count);
COLLIDE_API collide_spec collide_spec_parabola(collide_vec start, collide_vec velocity,
                                               collide_vec acceleration, double time);
COLLIDE_API collide_spec collide_spec_arc(double x, double y, double r, double from, double to);
COLLIDE_API collide_spec collide_spec_sector(double x, double y, double r, double from, double to);
COLLIDE_API collide_spec collide_spec_roundrect(double x, double y, double w, double h, double r);

/* ---- Shapes ---- */

typedef struct collide_shape collide_shape;

/* Why a description was refused. */
typedef struct collide_error {
    char key[32];      /* the JSON key at fault ("r", "points", "holes"), or "" */
    char message[224]; /* the cause, such as "must not be negative, found -2" */
} collide_error;

/* Room for one shape outside the heap. */
typedef struct collide_storage {
    uint64_t opaque[32];
} collide_storage;

/* On failure *shape is NULL and `error`, unless NULL, says why. */
COLLIDE_API collide_status collide_shape_new(const collide_spec *spec, collide_shape **shape,
                                             collide_error *error);

/* The same, inside `storage`, which must stay in place while the shape is used. Only polygons, polylines,
 * arcs, sectors and rounded rects then use the heap; free the shape either way. */
COLLIDE_API collide_status collide_shape_init(collide_storage *storage, const collide_spec *spec,
                                              collide_shape **shape, collide_error *error);

/* As collide_shape_new, but a polygon whose rings cross or whose holes stray is repaired: each ring is filled
 * by the nonzero rule, a hole that meets the inside of the shell is taken away, and any other becomes solid.
 * `repaired`, unless NULL, tells whether that was needed. */
COLLIDE_API collide_status collide_shape_new_repaired(const collide_spec *spec, collide_shape **shape,
                                                      bool *repaired, collide_error *error);

/* Every point of some bounded, still shapes, as one shape that does not need them afterwards. `spec` is NULL,
 * or has the kind COLLIDE_UNION and gives the angle, pivot and motion of the whole. */
COLLIDE_API collide_status collide_shape_new_union(const collide_spec *spec, collide_shape *const *parts,
                                                   size_t count, collide_shape **shape, collide_error *error);

typedef struct collide_tile {
    size_t shape; /* a position in `shapes` */
    collide_vec offset;
} collide_tile;

/* A tile map: the union of copies of some bounded, still shapes, which it does not need afterwards. Each test
 * merges only the tiles near the other shape, so a million are built at once. It serves in tests and
 * searches; what needs its whole outline, as a cast, a union or a placement does, is COLLIDE_INVALID. */
COLLIDE_API collide_status collide_shape_new_tiles(collide_shape *const *shapes, size_t shape_count,
                                                   const collide_tile *tiles, size_t count,
                                                   collide_shape **shape, collide_error *error);

/* A new place and motion for a built shape. */
typedef struct collide_placement {
    collide_vec position; /* where its pivot goes */
    double angle;         /* degrees about the pivot, on top of the angle that it has */
    collide_vec move;     /* this and the next two replace its own, and mean what they do in a spec */
    double spin;
    bool has_motion;
    uint64_t reserved[1];
} collide_placement;

/* Puts a copy of `shape` somewhere else, without building it again and without the heap. The copy lives in
 * `storage`, which must not hold `shape` itself, and shares the outline of the shape that was built, which
 * must outlive it. It needs no freeing. On failure *placed is NULL. */
COLLIDE_API collide_status collide_shape_place(collide_storage *storage, const collide_shape *shape,
                                               const collide_placement *placement, collide_shape **placed);

/* Accepts NULL. */
COLLIDE_API void collide_shape_free(collide_shape *shape);

/* The tight bounding box at t = 0. False for a ray or a line, whose *bounds is then its first point. */
COLLIDE_API bool collide_shape_bounds(const collide_shape *shape, collide_rect *bounds);

/* The point that `angle` and `spin` turn about, whether given or by default. */
COLLIDE_API collide_vec collide_shape_pivot(const collide_shape *shape);

/* The largest absolute coordinate at either end of the move. A pair's scale is the larger of its two. */
COLLIDE_API double collide_shape_scale(const collide_shape *shape);

/* False for thin shapes, and for a solid that has shrunk to a point or a segment. */
COLLIDE_API bool collide_shape_is_solid(const collide_shape *shape);

/* ---- Paths ---- */

typedef enum collide_verb {
    COLLIDE_MOVE_TO,
    COLLIDE_LINE_TO,
    COLLIDE_CUBIC_TO,
    COLLIDE_ARC_TO, /* of an ellipse */
    COLLIDE_CLOSE,  /* a line back to the start of the subpath, which `to` repeats */
} collide_verb;

/* One of SVG's absolute commands M, L, C, A and Z. It starts where the one before it ends. */
typedef struct collide_command {
    collide_verb verb;
    bool large, sweep; /* an arc: it is the longer way round; it turns from +x toward +y */
    collide_vec to;
    collide_vec control[2]; /* a cubic */
    collide_vec radii;      /* an arc */
    double angle;           /* an arc: degrees from +x to the axis of radii.x */
} collide_command;

/* The subpaths that end in COLLIDE_CLOSE bound a solid together, by the nonzero rule. The others are thin,
 * even if they end where they began. */
typedef struct collide_path {
    collide_command *commands;
    size_t count;
} collide_path;

/* Releases a path that the library made, and leaves it empty. Accepts NULL. */
COLLIDE_API void collide_path_free(collide_path *path);

/* Reads `length` bytes of SVG path data. On failure the path is empty, and `error` names the place. */
COLLIDE_API collide_status collide_path_parse(const char *data, size_t length, collide_path *path,
                                              collide_error *error);

typedef enum collide_fill_rule {
    COLLIDE_FILL_CLOSED,  /* as collide_path says: by whether a subpath ends in COLLIDE_CLOSE */
    COLLIDE_FILL_NONZERO, /* this and the next close and fill every subpath, as SVG does */
    COLLIDE_FILL_EVENODD,
    COLLIDE_FILL_NONE, /* every subpath is thin */
} collide_fill_rule;

/* The shape of a path, which may cross itself. `spec` is NULL, or has the kind COLLIDE_PATH and gives the
 * angle, pivot and motion. */
COLLIDE_API collide_status collide_shape_new_path(const collide_spec *spec, const collide_path *path,
                                                  collide_fill_rule fill_rule, collide_shape **shape,
                                                  collide_error *error);

/* The exact outline at time t, with the solid to the left, in arcs of at most a quarter turn. A point is a
 * line of no length. A ray or a line is cut to `clip`, which other shapes ignore. On failure the path is
 * empty. */
COLLIDE_API collide_status collide_shape_outline(const collide_shape *shape, double t,
                                                 const collide_rect *clip, collide_path *path);

/* collide_shape_bounds at time t. */
COLLIDE_API bool collide_shape_bounds_at(const collide_shape *shape, double t, collide_rect *bounds);

/* ---- Affine maps ---- */

/* SVG's matrix(a b c d e f): (x, y) goes to (a x + c y + e, b x + d y + f). */
typedef struct collide_affine {
    double a, b, c, d, e, f;
} collide_affine;

COLLIDE_API collide_affine collide_affine_rotation(double degrees, collide_vec pivot);

/* The map that applies `inner`, and then `outer`. */
COLLIDE_API collide_affine collide_affine_compose(collide_affine outer, collide_affine inner);

COLLIDE_API collide_vec collide_affine_apply(collide_affine map, collide_vec point);

/* The next two map in place. They refuse a map that is singular or not finite, and change nothing on failure.
 */

/* Curves stay exact: the image of an ellipse is an ellipse. */
COLLIDE_API collide_status collide_path_transform(collide_path *path, collide_affine map);

/* Keeps the kind, unless a circle must become an ellipse, a box a turned rect, or either rect a polygon. The
 * new vertices go to `points`, which needs room for those of all rings, or 4 for a rect or a box; the new
 * holes go to `holes`. Both may be the spec's own arrays, or NULL if not needed. A capsule or a spin under a
 * map that changes angles is COLLIDE_INVALID, as is every kind from COLLIDE_ARC on: map its outline. */
COLLIDE_API collide_status collide_spec_transform(collide_spec *spec, collide_affine map, collide_vec *points,
                                                  collide_ring *holes, collide_error *error);

/* ---- Cutting ---- */

typedef struct collide_part {
    collide_path path;
    collide_fill_rule fill_rule; /* to build it with; COLLIDE_FILL_NONE if it stays open */
    size_t source;               /* the first of the paths that it is made of */
    collide_status status;       /* anything but COLLIDE_OK: that path has no parts, and `path` is empty */
    uint64_t reserved[2];
} collide_part;

typedef struct collide_parts {
    collide_part *items;
    size_t count;
} collide_parts;

/* What a cutter makes of some paths, in their order. Subpaths of one group whose ends are within `tolerance`
 * are joined. Each closed outline is a part, and those of the same source inside it are its holes. `groups`
 * has a number for each path, or is NULL. On failure there are no parts. */
COLLIDE_API collide_status collide_cut(const collide_path *paths, const uint32_t *groups, size_t count,
                                       double tolerance, collide_parts *parts);

/* Accepts NULL. */
COLLIDE_API void collide_parts_free(collide_parts *parts);

/* ---- Width ---- */

/* All points within `distance` of a bounded shape, with its pivot and motion. A negative distance takes that
 * much off its solid, and keeps only what still has area. The new shape does not need `source` afterwards. */
COLLIDE_API collide_status collide_shape_new_grown(const collide_shape *source, double distance,
                                                   collide_shape **shape, collide_error *error);

typedef enum collide_cap {
    COLLIDE_CAP_BUTT,
    COLLIDE_CAP_ROUND,
    COLLIDE_CAP_SQUARE,
} collide_cap;

typedef enum collide_join {
    COLLIDE_JOIN_MITER,
    COLLIDE_JOIN_ROUND,
    COLLIDE_JOIN_BEVEL,
    COLLIDE_JOIN_MITER_CLIP,
} collide_join;

/* SVG's stroke properties. All zeros but `width` are its defaults. */
typedef struct collide_stroke {
    double width;
    collide_cap cap;
    collide_join join;
    double miter_limit;        /* at least 1; 0 stands for 4 */
    const collide_affine *map; /* applied to the finished stroke, unless NULL */
    uint64_t reserved[2];
} collide_stroke;

/* The stroke of a path, together with what `fill_rule` fills. `spec` is as for collide_shape_new_path. */
COLLIDE_API collide_status collide_shape_new_stroke(const collide_spec *spec, const collide_path *path,
                                                    collide_fill_rule fill_rule, const collide_stroke *stroke,
                                                    collide_shape **shape, collide_error *error);

/* The points that two bounded shapes share at t = 0, as a still shape. */
COLLIDE_API collide_status collide_shape_new_intersection(const collide_shape *a, const collide_shape *b,
                                                          collide_shape **shape, collide_error *error);

/* The shape of no points, which the three above may give too. It is apart from every shape, at no distance,
 * and its bounds are all zeros. */
COLLIDE_API collide_status collide_shape_new_empty(collide_shape **shape);
COLLIDE_API bool collide_shape_is_empty(const collide_shape *shape);

/* ---- Testing a pair ---- */

typedef enum collide_relation {
    COLLIDE_APART,
    COLLIDE_TOUCH,
    COLLIDE_OVERLAP,
} collide_relation;

typedef enum collide_containment {
    COLLIDE_CONTAINS_NONE,
    COLLIDE_CONTAINS_A, /* A contains B */
    COLLIDE_CONTAINS_B,
    COLLIDE_CONTAINS_BOTH,
} collide_containment;

/* A set of COLLIDE_FIELD_ bits. */
typedef uint32_t collide_fields;

enum {
    COLLIDE_FIELD_START = 1 << 0,
    COLLIDE_FIELD_T = 1 << 1,
    COLLIDE_FIELD_RECT = 1 << 2,
    COLLIDE_FIELD_NORMAL = 1 << 3,
    COLLIDE_FIELD_DEPTH = 1 << 4,
    COLLIDE_FIELD_POINT = 1 << 5,
    COLLIDE_FIELD_DISTANCE = 1 << 6,
    COLLIDE_FIELD_SLIDE = 1 << 7,
    COLLIDE_FIELD_CLOSEST = 1 << 8,
    COLLIDE_FIELD_CONTACTS = 1 << 9,
    COLLIDE_FIELD_CROSSINGS = 1 << 10,
    COLLIDE_FIELD_AREA = 1 << 11,
    COLLIDE_FIELD_IOU = 1 << 12,
    COLLIDE_FIELD_CONTAINS = 1 << 13,
    COLLIDE_FIELD_COMMON = 1 << 14,
    COLLIDE_FIELD_CLEARANCE = 1 << 15,
    COLLIDE_FIELD_TRAVEL = 1 << 16,
    COLLIDE_FIELD_NORMALS = 1 << 17,
    COLLIDE_FIELD_STUCK = 1 << 18, /* it applies only if `stuck` is true */
    COLLIDE_FIELD_SHARE = 1 << 19,
    COLLIDE_FIELD_MANIFOLD = 1 << 20,
    COLLIDE_FIELD_FLOOR = 1 << 21,
    COLLIDE_FIELD_OMITTED = 1 << 30,       /* only in a result */
    COLLIDE_FIELDS_DEFAULT = (1 << 8) - 1, /* start to slide */
    COLLIDE_FIELDS_ALL = (1 << 22) - 1,
};

/* What makes `travel` the step of a character, which is B. It must be bounded and not spin, and it
 * counts as moving. */
typedef struct collide_character {
    collide_vec up; /* of any length but 0 */
    bool has_slope;
    double slope;     /* degrees, under 90, that a floor may lean; otherwise 45 */
    double step;      /* the highest ledge that it walks up */
    double snap;      /* how far it is put down to stay on a floor */
    uint64_t one_way; /* the categories that stop it only as floors. In a pair, any makes A one-way */
    uint64_t reserved[4];
} collide_character;

/* What to compute, and what counts as a hit. All zeros asks for the relation alone. */
typedef struct collide_query {
    collide_fields fields;
    collide_fields optional; /* those that are left out, and fail nothing, if their search runs too long */

    bool strict;        /* only an overlap is a hit */
    bool inside;        /* only "A contains B" is a hit */
    bool has_min_depth; /* only an overlap deeper than min_depth is a hit */
    bool has_min_iou;   /* only an overlap of solids with IoU above min_iou is a hit */
    bool has_min_area;  /* only an overlap of solids with a common area above min_area is a hit */
    bool has_within;    /* a gap of at most `within` is a hit too. Not with `inside` or has_min_area */
    bool lonlat;        /* x and y are longitude and latitude: see "The globe" below */
    uint8_t reserved_flags[1];
    double min_depth, min_iou, min_area, within;

    const collide_character *character; /* or NULL */

    uint64_t optional_steps; /* what a search for optional fields may take; 0 is the whole budget */
    uint64_t reserved[2];
} collide_query;

typedef struct collide_points {
    collide_vec *items;
    size_t count;
} collide_points;

typedef struct collide_manifold_point {
    collide_vec point; /* of B */
    double depth;      /* along the normal; negative if this point is clear */
} collide_manifold_point;

/* Where the facing edges of two convex shapes overlap: one point, or both ends. */
typedef struct collide_manifold {
    collide_manifold_point points[2];
    uint32_t ids[2]; /* of the points: the same for as long as the same features meet, for warm starting */
    size_t count;
} collide_manifold;

/* `hit`, `relation`, `fields` and `scale` are always set. Any other member is set only if its bit is in
 * `fields`: it was asked for and it applies. */
typedef struct collide_result {
    bool hit;
    bool stuck; /* with `travel`: B is left in overlap, as it has no way out but through a face */
    collide_relation relation;
    collide_fields fields;
    collide_fields omitted; /* the optional fields that were left out */
    double scale;

    /* How they meet, or how far they are from it. */
    collide_vec normal; /* the unit direction that takes B out of A */
    double depth;
    collide_vec point;
    double distance;
    collide_vec closest[2];
    collide_points contacts;
    collide_manifold manifold;

    /* What they have in common. */
    collide_rect rect;
    double area, iou;
    double share; /* of the area of B */
    collide_points crossings;
    collide_path common;
    collide_containment contains;

    /* What happens as they move. */
    collide_relation start;
    double t;
    double clearance;
    collide_vec slide;
    collide_vec travel;
    collide_points normals;
    size_t floor;             /* what a character stands on at the end: its id in the scene, or 0 in a pair */
    collide_vec floor_normal; /* comes with `floor` */

    uint64_t reserved[4];
} collide_result;

/* A NULL query asks for the default fields. If either shape moves, the answer covers t = 0..1.
 * On failure the result holds no fields and nothing to free. */
COLLIDE_API collide_status collide_test(const collide_shape *a, const collide_shape *b,
                                        const collide_query *query, collide_result *result);

/* The `hit` of collide_test alone, which can take far less time: unless the query is strict, the first
 * contact settles it. The query's fields are not computed. On failure *hit is false. */
COLLIDE_API collide_status collide_hits(const collide_shape *a, const collide_shape *b,
                                        const collide_query *query, bool *hit);

/* Releases `contacts`, `crossings`, `normals` and `common`. Needed only if one of them was asked for. */
COLLIDE_API void collide_result_free(collide_result *result);

/* ---- The globe ---- */

/* With `lonlat` in a query, shapes are drawn in degrees, with edges that are straight there, and are measured
 * on the WGS 84 ellipsoid. `distance` and `within` are metres, also across the antimeridian, and `area` and
 * min_area are square metres. The relation and the common points are those of the plane. There is no way out
 * and no motion. */

/* The metres between two places along the geodesic. NaN beyond a pole. */
COLLIDE_API double collide_lonlat_distance(collide_vec from, collide_vec to);

/* The square metres of a shape at t = 0. */
COLLIDE_API collide_status collide_lonlat_area(const collide_shape *shape, double *area);

/* ---- Scenes ---- */

/* A spatial index over shapes. Any number of threads may search it, while none changes it. */
typedef struct collide_scene collide_scene;

/* Two shapes meet only if the category of each has a bit in the mask of the other. */
typedef struct collide_bits {
    uint64_t category; /* what it is; not 0 */
    uint64_t mask;     /* what it meets */
} collide_bits;

/* The arrays are copied, but the shapes are not: each must stay while it is in the scene. A shape's id is its
 * position in `shapes`, counted from 0. */
typedef struct collide_scene_spec {
    collide_shape *const *shapes;
    size_t count;             /* at most COLLIDE_MAX_SHAPES */
    const collide_bits *bits; /* one for each shape. NULL gives all the category 1 and a full mask */
    const uint32_t *groups;   /* one for each shape: only equal groups meet. NULL puts all in group 0 */

    /* A row of `team_columns` numbers for each shape. Two shapes never meet if they have the same number,
     * other than 0, in a column. */
    const uint32_t *teams;
    size_t team_columns; /* at most COLLIDE_MAX_TEAM_COLUMNS */
    uint64_t reserved[4];
} collide_scene_spec;

/* On failure *scene is NULL. */
COLLIDE_API collide_status collide_scene_new(const collide_scene_spec *spec, collide_scene **scene);

/* Accepts NULL. */
COLLIDE_API void collide_scene_free(collide_scene *scene);

/* One more shape for a scene. The rest is as in collide_scene_spec, and may be left zero. */
typedef struct collide_member {
    const collide_shape *shape;
    const collide_bits *bits;
    uint32_t group;
    const uint32_t *teams;
    uint64_t reserved[2];
} collide_member;

/* The next three take O(log n) time on average, and change nothing if they fail. An id is valid until it is
 * removed, and may then be given again. */
COLLIDE_API collide_status collide_scene_add(collide_scene *scene, const collide_member *member, size_t *id);
COLLIDE_API collide_status collide_scene_remove(collide_scene *scene, size_t id);

/* Makes `shape` the one with this id. It may be in the same storage, placed anew. */
COLLIDE_API collide_status collide_scene_move(collide_scene *scene, size_t id, const collide_shape *shape);

typedef struct collide_hit {
    size_t a, b;           /* ids; b is 0 where B is a lone shape */
    collide_status status; /* anything but COLLIDE_OK: this pair has no answer, and may or may not hit */
    collide_result result;
    uint64_t reserved[4];
} collide_hit;

/* Takes one hit, which is freed after the call. Returning false ends the search. */
typedef bool collide_visitor(void *context, const collide_hit *hit);

/* Asked before a nearby pair is tested. Returning false skips the pair. */
typedef bool collide_filter(void *context, size_t a, size_t b);

typedef struct collide_search {
    collide_query query;
    bool hits_only; /* a search for every hit asks collide_hits, so only `result.hit` is set */

    const collide_bits *bits; /* of a lone shape, such as a mover; NULL is every category and a full mask */
    uint32_t group;           /* its group */
    const uint32_t *teams;    /* its row, as long as those of the scene; or NULL */

    collide_visitor *visit; /* required, except by collide_scene_nearest and collide_scene_cast */
    collide_filter *accept; /* NULL accepts every pair */
    void *context;          /* handed to both */

    /* To split a search for pairs across threads, run it once for each `share` from 0 to shares - 1. Every
     * hit falls in exactly one share. With `shares` 0 the search is whole. */
    size_t share, shares;
    uint64_t reserved[4];
} collide_search;

/* The next three visit each hit, and each pair without an answer, once and in no particular order. They
 * return the status of the first pair without an answer, if there is one. */

/* Every hit within the scene, with a < b. */
COLLIDE_API collide_status collide_scene_pairs(const collide_scene *scene, const collide_search *search);

/* Every hit between a shape of one scene and a shape of another. Teams count in the columns that both have.
 */
COLLIDE_API collide_status collide_scene_between(const collide_scene *a, const collide_scene *b,
                                                 const collide_search *search);

/* Every hit between the scene, as A, and one shape. */
COLLIDE_API collide_status collide_scene_find(const collide_scene *scene, const collide_shape *shape,
                                              const collide_search *search);

/* The shape of the scene, as A, with the least gap to `shape`, hit or miss; with `has_within`, only a hit.
 * The gap of a moving pair is its clearance. Of equally near shapes a hit goes first, and then the earliest.
 * A NULL search asks for the default fields. `nearest->a` is COLLIDE_NO_SHAPE if there is none; on a failure
 * it is the shape that caused it, if one did. Free `nearest->result` as any other. */
COLLIDE_API collide_status collide_scene_nearest(const collide_scene *scene, const collide_shape *shape,
                                                 const collide_search *search, collide_hit *nearest);

/* The first shape of the scene, as A, that stops a moving shape or a still ray. A NULL search asks for the
 * default fields; a threshold or `within` is COLLIDE_INVALID.
 *
 * The answer is that of the pair whose A is the union of the shapes, those that move alike taken together.
 * Only an overlap stops a mover. Unless the query is strict, a ray or a point is stopped by a touch too, but
 * not by one that it starts in. A ray sees the scene at t = 0, and gets `distance`, `point` and `normal`.
 * `slide` is left out if shapes within its reach move differently; `travel` is not, and is given on a miss
 * too.
 *
 * `first->a` is set on a hit, and on a failure that one shape caused; otherwise it is COLLIDE_NO_SHAPE.
 * With `hits_only`, it may be any shape that the mover starts in, not the deepest.
 * Free `first->result` as any other. */
COLLIDE_API collide_status collide_scene_cast(const collide_scene *scene, const collide_shape *mover,
                                              const collide_search *search, collide_hit *first);

/* ---- Reach ---- */

/* The moves that a body can make among shapes, in any direction, without turning and without overlap. It
 * never changes once built, so any number of threads may ask it. */
typedef struct collide_reach collide_reach;

/* All shapes are taken at t = 0, and must outlive the reach. */
typedef struct collide_reach_spec {
    collide_shape *const *ground;
    size_t count;
    const collide_shape *body;  /* bounded, where it starts */
    const collide_rect *limits; /* a box that the body may not leave, or NULL */
    uint64_t reserved[2];
} collide_reach_spec;

/* A body that starts in overlap, or outside the limits, is COLLIDE_INVALID. On failure *reach is NULL. */
COLLIDE_API collide_status collide_reach_new(const collide_reach_spec *spec, collide_reach **reach,
                                             collide_error *error);

/* Accepts NULL. */
COLLIDE_API void collide_reach_free(collide_reach *reach);

/* In the next three, `route` may be NULL. On a hit it gets moves from the start, the first of them 0,0, with
 * no overlap on the straight way between them; it stays empty if there are no such legs. */

/* Whether the body can touch `target`, which is not in its way unless it is ground too. */
COLLIDE_API collide_status collide_reach_touches(const collide_reach *reach, const collide_shape *target,
                                                 bool *hit, collide_points *route);

/* Whether it can get out beyond all the ground. */
COLLIDE_API collide_status collide_reach_leaks(const collide_reach *reach, bool *hit, collide_points *route);

/* Whether it can end up moved by `move`. */
COLLIDE_API collide_status collide_reach_arrives(const collide_reach *reach, collide_vec move, bool *hit,
                                                 collide_points *route);

/* Releases a route, and leaves it empty. Accepts NULL. */
COLLIDE_API void collide_points_free(collide_points *points);

/* All that the body can cover, as one shape. If it leaks, that ends a little beyond the ground. */
COLLIDE_API collide_status collide_reach_cover(const collide_reach *reach, collide_shape **shape,
                                               collide_error *error);

#ifdef __cplusplus
}
#endif

#endif
