/* A built shape: placed by its angle, and demoted to the simplest form that is the same set of points. */
#ifndef COLLIDE_SHAPE_SHAPE_H
#define COLLIDE_SHAPE_SHAPE_H

#include "math/memory.h"
#include "math/obb.h"

/* One byte. A switch over forms has no `default`, so that the compiler lists what a new one needs. */
typedef enum __attribute__((packed)) Form {
    FORM_POINT,   /* as.capsule, both ends equal */
    FORM_CIRCLE,  /* as.capsule, both ends equal */
    FORM_SEGMENT, /* as.capsule */
    FORM_CAPSULE, /* as.capsule */
    FORM_RAY,     /* as.endless */
    FORM_LINE,    /* as.endless */
    FORM_AABB,    /* a rect along the axes: exactly `bounds`; as.obb is set too */
    FORM_OBB,     /* as.obb: a rect at any other angle */
    FORM_ELLIPSE, /* as.obb */
    FORM_CONVEX,  /* as.poly: one ring that never turns right; collinear vertices may remain */
    FORM_ROUNDED, /* as.poly: all points within a radius of a small convex polygon, its `core` */
    FORM_AREAL,   /* as.poly: any other clean outline that has some area */
    FORM_LINEAL,  /* as.poly: thin chains only */
    FORM_BEZIER,  /* as.control: a cubic that is not straight */
    FORM_EMPTY,   /* no points. The public functions answer for it, so no query ever sees one */
    FORM_TILES,   /* as.tiles: a still union that has no outline */
} Form;

/* The points within `radius` of a segment. */
typedef struct Capsule {
    Vec from;
    double radius, length;
    Vec to;
    Vec direction; /* unit; +x if the ends are equal */
} Capsule;

typedef struct Endless {
    Vec origin;
    Vec direction; /* unit */
    double lever;  /* the distance between a line's given points; 0 if the direction itself was given */
} Endless;

/* Kernels compare every face with every corner, so they leave larger polygons to the general path. */
enum {
    KERNEL_MAX_CORNERS = 32,
    FEWEST_FACES = 8
};

/* Faces are padded to a multiple of four, and to FEWEST_FACES, so that kernels need no loop for the rest. */
static inline size_t padded_face_count(size_t count) {
    return count <= FEWEST_FACES ? FEWEST_FACES : (count + 3) / 4 * 4;
}

/* The faces of a convex polygon are a table with these columns, each as long as the padded count. A point p
 * lies x p.x + y p.y - level outside a face, which begins and ends so far along its line. A face past the
 * last is endlessly far away. */
typedef enum FaceColumn {
    FACE_X,
    FACE_Y,
    FACE_LEVEL,
    FACE_FROM,
    FACE_TO,
    FACE_COLUMNS
} FaceColumn;

typedef struct CoreCorner {
    Vec point;
    Vec direction; /* unit, toward the next corner counter-clockwise */
} CoreCorner;

/* The convex polygon inside a FORM_ROUNDED, of up to KERNEL_MAX_CORNERS. */
typedef struct RoundedCore {
    double radius;
    size_t count;
    CoreCorner corners[];
} RoundedCore;

/* A stored outline, and what the kernels read of it. All of it is in the outline's own frame. */
typedef struct Poly {
    size_t count; /* of the first chain's edges */
    union {
        const double *faces;     /* FORM_CONVEX with up to KERNEL_MAX_CORNERS */
        const RoundedCore *core; /* FORM_ROUNDED */
    };
    const Vec *points; /* FORM_CONVEX: counter-clockwise, with points[count] equal to points[0] */
    struct Outline *outline;
    Pose pose; /* from that frame to the world: the identity, unless the shape is placed */
} Poly;

typedef struct Tiles {
    struct TileMap *map;
    bool is_solid;
} Tiles;

/* A test often waits on memory, so what each kernel reads lies together: the flags and the scale, with the
 * bounds before them or the form's first numbers after them. */
typedef struct collide_shape {
    Aabb bounds; /* at t = 0; infinite where a ray or a line has no end */
    Form form;
    bool moves;     /* has a move or a spin, even one of zero */
    bool is_placed; /* it borrows its stored outline, if it has one */
    bool is_wheel;  /* set only on a circle or a point about its centre, which turning leaves as it is */
    bool on_heap;   /* in an allocation of its own */
    uint16_t least_scale; /* of a placed shape, for placing it again: the top bits of a double */
    double scale;         /* at least COLLIDE_MIN_SCALE */
    union {
        Capsule capsule;
        Endless endless;
        Obb obb;
        Poly poly;
        Vec control[4];
        Tiles tiles;
    } as;
    Vec move, pivot;
    double spin;
} Shape;

/* Its bounds, flags and scale. */
#define PREFETCH_HEAD(shape) (PREFETCH(shape), PREFETCH(&(shape)->scale))

/* Where a shape lives if it has a stored outline and the caller gives it no storage. That is in the outline's
 * allocation, so a kernel can load the faces without first waiting for a pointer to them. */
typedef struct Home {
    Shape shape;
    _Alignas(CACHE_LINE) double faces[];
} Home;

static inline bool shape_is_endless(const Shape *shape) {
    return shape->form == FORM_RAY || shape->form == FORM_LINE;
}

static inline bool shape_is_empty(const Shape *shape) {
    return shape->form == FORM_EMPTY;
}

static inline bool shape_is_solid(const Shape *shape) {
    switch (shape->form) {
    case FORM_CIRCLE:
    case FORM_CAPSULE:
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE:
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
        return true;
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_RAY:
    case FORM_LINE:
    case FORM_LINEAL:
    case FORM_BEZIER:
    case FORM_EMPTY:
        return false;
    case FORM_TILES:
        return shape->as.tiles.is_solid;
    }
    UNREACHABLE();
}

static inline bool shape_has_capsule(const Shape *shape) {
    switch (shape->form) {
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE:
        return true;
    case FORM_RAY:
    case FORM_LINE:
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE:
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL:
    case FORM_BEZIER:
    case FORM_EMPTY:
    case FORM_TILES:
        return false;
    }
    UNREACHABLE();
}

static inline bool shape_has_poly(const Shape *shape) {
    switch (shape->form) {
    case FORM_CONVEX:
    case FORM_ROUNDED:
    case FORM_AREAL:
    case FORM_LINEAL:
        return true;
    case FORM_POINT:
    case FORM_SEGMENT:
    case FORM_CIRCLE:
    case FORM_CAPSULE:
    case FORM_RAY:
    case FORM_LINE:
    case FORM_AABB:
    case FORM_OBB:
    case FORM_ELLIPSE:
    case FORM_BEZIER:
    case FORM_EMPTY:
    case FORM_TILES:
        return false;
    }
    UNREACHABLE();
}

/* Whether the shape only translates, or stays still. */
static inline bool motion_is_linear(const Shape *shape) {
    return shape->spin == 0;
}

static inline bool pair_is_linear(const Shape *a, const Shape *b) {
    return motion_is_linear(a) && motion_is_linear(b);
}

static inline double pair_scale(const Shape *a, const Shape *b) {
    return max2(a->scale, b->scale);
}

static inline double pair_band(const Shape *a, const Shape *b) {
    return COLLIDE_BAND * pair_scale(a, b);
}

/* A still point, segment, circle or capsule, whichever the numbers make. It needs no freeing. */
Shape shape_of_capsule(Vec from, Vec to, double radius);

static inline Shape shape_of_nothing(void) {
    return (Shape){.form = FORM_EMPTY, .scale = COLLIDE_MIN_SCALE};
}

/* A still rect along the axes, or the segment or point that it has shrunk to. */
static inline void shape_set_aabb(Shape *shape, Aabb box) {
    if (box.min.x == box.max.x || box.min.y == box.max.y)
        *shape = shape_of_capsule(box.min, box.max, 0);
    else
        *shape =
            (Shape){.form = FORM_AABB, .scale = aabb_scale(box), .bounds = box, .as.obb = obb_of_aabb(box)};
}

/* The still shape of the simplest form for an outline from a builder, which it takes over. */
Shape shape_of_outline(struct Outline *outline);

/* Frees a shape's stored outline, if it has one. */
void shape_release(Shape *shape);

/* The segment that stands in for a ray or a line: its part within `reach` of the place that is level with
 * `centre`. A ray keeps at least half a reach from its start. Scale and motion stay. */
Shape shape_clipped(const Shape *shape, Vec centre, double reach);

/* Gives a shape its motion and widens its scale to the end of the move. */
void shape_set_motion(Shape *shape, Vec move, double spin);

/* The same for what a caller wrote: without `has_motion`, a shape whose motion is zero stays a still one. */
static inline void shape_give_motion(Shape *shape, Vec move, double spin, bool has_motion) {
    if (has_motion || spin != 0 || !vec_equal(move, vec(0, 0)))
        shape_set_motion(shape, move, spin);
}

/* Where the shape's motion has taken it at time t. */
Pose shape_pose_at(const Shape *shape, double t);

/* The shape as it stands at time t, with the rest of its motion. It borrows the stored outline. */
Shape shape_from_time(const Shape *shape, double t);

/* What takes the coordinates of the shape's outline to the world, at t = 0. */
static inline Pose shape_own_pose(const Shape *shape) {
    return shape_has_poly(shape) ? shape->as.poly.pose : pose_still();
}

/* Sets `bounds` and `scale` from a bounded form. */
void shape_measure(Shape *shape);

/* 0 for a thin shape. */
double shape_area(const Shape *shape);

#endif
