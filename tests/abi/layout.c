/* The numbers that a program compiled against release 1.0.0 has built into it. This file compiles only while
 * the header agrees with them. The `reserved` members are not listed, so that new members may take their
 * room. */
#include <collide.h>

#define PIN(value, released) _Static_assert((value) == (released), #value " is as released")

#if defined(__i386__)
#define PIN_BYTES(value, on_64, on_32) PIN(value, on_32)
#else
#define PIN_BYTES(value, on_64, on_32) PIN(value, on_64)
#endif

/* Two numbers for 64-bit machines, then the same two for 32-bit x86. */
#define STRUCT(type, size_64, alignment_64, size_32, alignment_32)                                           \
    PIN_BYTES(sizeof(type), size_64, size_32);                                                               \
    PIN_BYTES(_Alignof(type), alignment_64, alignment_32)
#define MEMBER(type, name, offset_64, size_64, offset_32, size_32)                                           \
    PIN_BYTES(offsetof(type, name), offset_64, offset_32);                                                   \
    PIN_BYTES(sizeof(__typeof__(((type *)0)->name)), size_64, size_32)

STRUCT(collide_vec, 16, 8, 16, 4);
MEMBER(collide_vec, x, 0, 8, 0, 8);
MEMBER(collide_vec, y, 8, 8, 8, 8);

STRUCT(collide_rect, 32, 8, 32, 4);
MEMBER(collide_rect, x, 0, 8, 0, 8);
MEMBER(collide_rect, y, 8, 8, 8, 8);
MEMBER(collide_rect, w, 16, 8, 16, 8);
MEMBER(collide_rect, h, 24, 8, 24, 8);

STRUCT(collide_ring, 16, 8, 8, 4);
MEMBER(collide_ring, points, 0, 8, 0, 4);
MEMBER(collide_ring, count, 8, 8, 4, 4);

STRUCT(collide_spec, 192, 8, 172, 4);
MEMBER(collide_spec, kind, 0, 4, 0, 4);
MEMBER(collide_spec, value_count, 4, 4, 4, 4);
MEMBER(collide_spec, values, 8, 64, 8, 64);
MEMBER(collide_spec, points, 72, 8, 72, 4);
MEMBER(collide_spec, point_count, 80, 8, 76, 4);
MEMBER(collide_spec, holes, 88, 8, 80, 4);
MEMBER(collide_spec, hole_count, 96, 8, 84, 4);
MEMBER(collide_spec, angle, 104, 8, 88, 8);
MEMBER(collide_spec, pivot, 112, 16, 96, 16);
MEMBER(collide_spec, move, 128, 16, 112, 16);
MEMBER(collide_spec, spin, 144, 8, 128, 8);
MEMBER(collide_spec, has_pivot, 152, 1, 136, 1);
MEMBER(collide_spec, has_motion, 153, 1, 137, 1);

STRUCT(collide_error, 256, 1, 256, 1);
MEMBER(collide_error, key, 0, 32, 0, 32);
MEMBER(collide_error, message, 32, 224, 32, 224);

STRUCT(collide_storage, 256, 8, 256, 4);
MEMBER(collide_storage, opaque, 0, 256, 0, 256);

STRUCT(collide_query, 64, 8, 64, 4);
MEMBER(collide_query, fields, 0, 4, 0, 4);
MEMBER(collide_query, strict, 4, 1, 4, 1);
MEMBER(collide_query, has_min_depth, 5, 1, 5, 1);
MEMBER(collide_query, has_min_iou, 6, 1, 6, 1);
MEMBER(collide_query, has_within, 7, 1, 7, 1);
MEMBER(collide_query, min_depth, 8, 8, 8, 8);
MEMBER(collide_query, min_iou, 16, 8, 16, 8);
MEMBER(collide_query, within, 24, 8, 24, 8);

STRUCT(collide_points, 16, 8, 8, 4);
MEMBER(collide_points, items, 0, 8, 0, 4);
MEMBER(collide_points, count, 8, 8, 4, 4);

STRUCT(collide_result, 280, 8, 260, 4);
MEMBER(collide_result, hit, 0, 1, 0, 1);
MEMBER(collide_result, relation, 4, 4, 4, 4);
MEMBER(collide_result, fields, 8, 4, 8, 4);
MEMBER(collide_result, start, 12, 4, 12, 4);
MEMBER(collide_result, scale, 16, 8, 16, 8);
MEMBER(collide_result, normal, 24, 16, 24, 16);
MEMBER(collide_result, depth, 40, 8, 40, 8);
MEMBER(collide_result, point, 48, 16, 48, 16);
MEMBER(collide_result, rect, 64, 32, 64, 32);
MEMBER(collide_result, distance, 96, 8, 96, 8);
MEMBER(collide_result, t, 104, 8, 104, 8);
MEMBER(collide_result, slide, 112, 16, 112, 16);
MEMBER(collide_result, closest, 128, 32, 128, 32);
MEMBER(collide_result, contacts, 160, 16, 160, 8);
MEMBER(collide_result, crossings, 176, 16, 168, 8);
MEMBER(collide_result, area, 192, 8, 176, 8);
MEMBER(collide_result, iou, 200, 8, 184, 8);
MEMBER(collide_result, contains, 208, 4, 192, 4);

STRUCT(collide_scene_spec, 56, 8, 44, 4);
MEMBER(collide_scene_spec, shapes, 0, 8, 0, 4);
MEMBER(collide_scene_spec, count, 8, 8, 4, 4);
MEMBER(collide_scene_spec, groups, 16, 8, 8, 4);

STRUCT(collide_hit, 336, 8, 304, 4);
MEMBER(collide_hit, a, 0, 8, 0, 4);
MEMBER(collide_hit, b, 8, 8, 4, 4);
MEMBER(collide_hit, status, 16, 4, 8, 4);
MEMBER(collide_hit, result, 24, 280, 12, 260);

STRUCT(collide_search, 144, 8, 120, 4);
MEMBER(collide_search, query, 0, 64, 0, 64);
MEMBER(collide_search, visit, 64, 8, 64, 4);
MEMBER(collide_search, accept, 72, 8, 68, 4);
MEMBER(collide_search, context, 80, 8, 72, 4);
MEMBER(collide_search, group, 88, 4, 76, 4);
MEMBER(collide_search, share, 96, 8, 80, 4);
MEMBER(collide_search, shares, 104, 8, 84, 4);

PIN(COLLIDE_OK, 0);
PIN(COLLIDE_NO_MEMORY, 1);
PIN(COLLIDE_INVALID, 2);
PIN(COLLIDE_LIMIT, 3);
PIN(COLLIDE_OUT_OF_BUDGET, 4);
PIN(COLLIDE_ENDLESS_SPIN, 5);
PIN(COLLIDE_THRESHOLD_ON_MOVE, 6);

PIN(COLLIDE_POINT, 0);
PIN(COLLIDE_SEGMENT, 1);
PIN(COLLIDE_LINE, 2);
PIN(COLLIDE_RAY, 3);
PIN(COLLIDE_RECT, 4);
PIN(COLLIDE_BOX, 5);
PIN(COLLIDE_CIRCLE, 6);
PIN(COLLIDE_CAPSULE, 7);
PIN(COLLIDE_ELLIPSE, 8);
PIN(COLLIDE_POLYGON, 9);
PIN(COLLIDE_POLYLINE, 10);
PIN(COLLIDE_BEZIER, 11);
PIN(COLLIDE_PARABOLA, 12);

PIN(COLLIDE_APART, 0);
PIN(COLLIDE_TOUCH, 1);
PIN(COLLIDE_OVERLAP, 2);

PIN(COLLIDE_CONTAINS_NONE, 0);
PIN(COLLIDE_CONTAINS_A, 1);
PIN(COLLIDE_CONTAINS_B, 2);
PIN(COLLIDE_CONTAINS_BOTH, 3);

PIN(COLLIDE_FIELD_START, 0x1);
PIN(COLLIDE_FIELD_T, 0x2);
PIN(COLLIDE_FIELD_RECT, 0x4);
PIN(COLLIDE_FIELD_NORMAL, 0x8);
PIN(COLLIDE_FIELD_DEPTH, 0x10);
PIN(COLLIDE_FIELD_POINT, 0x20);
PIN(COLLIDE_FIELD_DISTANCE, 0x40);
PIN(COLLIDE_FIELD_SLIDE, 0x80);
PIN(COLLIDE_FIELD_CLOSEST, 0x100);
PIN(COLLIDE_FIELD_CONTACTS, 0x200);
PIN(COLLIDE_FIELD_CROSSINGS, 0x400);
PIN(COLLIDE_FIELD_AREA, 0x800);
PIN(COLLIDE_FIELD_IOU, 0x1000);
PIN(COLLIDE_FIELD_CONTAINS, 0x2000);
PIN(COLLIDE_FIELDS_DEFAULT, 0xff);
PIN(COLLIDE_FIELDS_ALL & 0x3fff, 0x3fff); /* it may gain fields */

PIN(COLLIDE_NO_SHAPE + 1, 0);
