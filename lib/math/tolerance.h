/* The tolerances. Only one is part of the contract: the touch band, COLLIDE_BAND times the pair's scale,
 * which is some 4,500 roundings of the largest coordinate. The others keep each step's error well inside the
 * band, or its probes clearly outside it. */
#ifndef COLLIDE_MATH_TOLERANCE_H
#define COLLIDE_MATH_TOLERANCE_H

/* ---- Shares of the band. Most are powers of two, so scaling by one does not round. ---- */

/* The furthest that closing a gap moves anything. The rest of the band is for the noding before and after. */
#define SNAP_SHARE 0.8

/* The length of an anchor. No other edge of a clean outline is so near its foot, so it stays in the solid. */
#define ANCHOR_SHARE 0.5

/* Depths, gaps or pressures this close are equal, and the rule for ties decides. A way out may also sink this
 * far, which leaves the rest of the band for printing the move and applying it. */
#define TIE_SHARE 0.25

/* A spin that moves an outline by less is none: a circle about its centre, placed with rounding. */
#define IDLE_SPIN_SHARE 0.125

/* The accuracy of a step that feeds the classifier, so that several in a row still add up to less than a tie.
 */
#define FINE_SHARE (1.0 / 16)

/* Within this, an overlay takes two edges to meet. */
#define NODING_SHARE (1.0 / 32)

/* About 70 roundings: what placing and intersecting two edges can lose. Less than this is noise. */
#define NOISE_SHARE (1.0 / 64)

/* A wiggle or an offset that may be ignored outright, as even two of them are noise. */
#define NEGLIGIBLE_SHARE (1.0 / 128)

/* Bisection in time ends when no point moves further: a few roundings. */
#define BISECTION_SHARE (1.0 / 1024)

/* ---- Multiples of the band ---- */

/* The timeline takes a gap beyond the first as apart, and one within the second as contact. The ranges
 * overlap, so that no gap is too near a limit to be settled. */
#define APART_BEYOND_BANDS 0.75
#define CONTACT_WITHIN_BANDS 1.25

/* Finds again every contact that a test at the band, or the timeline, has found. */
#define WIDE_BANDS 1.5

/* A gap or a depth beyond this is no touch by any formula, so a shortcut may decide it. */
#define CLEAR_BANDS 2

/* Two places are one if each may be clear of the true place by the above. */
#define SAME_PLACE_BANDS 4

/* A smaller offset changes nothing, as the overlay might weld its two sides together. */
#define LEAST_OFFSET_BANDS 2

/* How far a probe steps off an outline, to be at another place for certain. */
#define PROBE_BANDS 8

/* A length or a move that is more than the band's blur at both of its ends. */
#define DISTINCT_BANDS 16

/* A trial move along a normal. Against TIE_SHARE it presses only faces that oppose it by over 2.5e-5, which
 * is more than CONTACT_ANGLE. */
#define PRESS_BANDS 1e4

/* The least move over which a spinning pair's velocity is measured; it leaves three digits. */
#define VELOCITY_BANDS 1e3

/* A length that no tolerance blurs, and that is yet only a few billionths of the scale. */
#define MARGIN_BANDS 4096

/* How far a query draws out an anchor: a thousandth of the pair's scale. */
#define ANCHOR_BANDS 0x1p30

/* ---- Angles, in radians ---- */

/* The cosine of a turn so sharp that rounding may have given it the wrong sign. */
#define CUSP_COSINE (-0.999999)

/* Lost in the rounding of a few turns of a unit vector. */
#define ROUNDING_ANGLE 1e-13

/* A corner that turns right back but for this is the tip of a spike, and so not convex. */
#define SPIKE_ANGLE 1e-14

/* A vertex that turns by less lies within one face. */
#define SMOOTH_ANGLE 1e-9

/* Normals this close are the same to the rule for ties. A tangent's direction is only good to about the
 * square root of a rounding. */
#define SAME_NORMAL_ANGLE 1e-7

/* Outlines that touch within the band may differ in direction by about its square root. */
#define CONTACT_ANGLE 1e-5

/* The same for shapes that are little larger than the band. */
#define MAX_BLUR_ANGLE 0.05

/* More than an angle loses when it is stored as a float. */
#define FLOAT_ANGLE 1e-5

/* The most doubt that the direction of a line is given, however near its two points are. */
#define MAX_DOUBT_ANGLE 1e-6

/* The square of the angle within which a longer move counts as a neighbour of a track's nearest point. */
#define NEIGHBOUR_ANGLE_SQUARED 1e-6

/* ---- Shares of a value's own size ---- */

/* Stops of a cast are one if they are a few bands apart, but never by more time than this. */
#define MAX_TIE_TIME 1e-10

/* The spacing of doubles just below 1: no parameter or time can be found more closely. */
#define UNIT_RESOLUTION 0x1p-53

/* A value this much smaller than another vanishes when they are added. */
#define VANISHING_RATIO 1e-16

/* Of a product and a sum, as in a position at a time. */
#define STEP_ROUNDING 4e-16

/* Of a short formula, such as a cross product of differences. */
#define FORMULA_ROUNDING 1e-15

/* Of a turn about a pivot, by the pivot's distance from the origin. */
#define PIVOT_ROUNDING 1e-14

/* An arc that bulges less, for its shape's scale, is a span: its slopes would be noise. */
#define FLAT_ARC_RATIO 2e-14

/* Of a radius of curvature, which is a cube over a difference of products. */
#define RADIUS_ROUNDING 1e-13

/* The least reach of a clipped ray, for the pair's scale, so that it is far longer than the band even against
 * a point. */
#define LEAST_CLIP_RATIO 1e-6

/* How far a fitted outline may stray, for the distance that it is offset by. collide(7) promises 1e-6, and
 * the rest is for what lies between the probes. */
#define FIT_RATIO 7e-7

/* Curvatures that differ by less are alike: they do not tell which of two tangent curves lies outside, and
 * need no cut between them. */
#define SAME_CURVATURE_RATIO 1e-3

/* ---- Curves, whose parameter t spans about 1 ---- */

/* Shares of a cubic's top speed. Below the first its heading is all rounding, as at a cusp. Below the second
 * half the digits of its tangent are. */
#define CUSP_SPEED (2 * FORMULA_ROUNDING)
#define NEAR_CUSP_SPEED 1e-8

/* The square of a distance in t from a cusp, within which the radius of curvature is taken as 0. */
#define CUSP_DISTANCE_SQUARED 1e-14

/* A cut this near another, in t and in angle, would add only a sliver. An arc must be monotone and convex to
 * within rounding, but its curvature is level at a peak, so that cut may be far less exact. */
#define EXTREME_CUT_APART 1e-13
#define INFLECTION_CUT_APART 1e-12
#define PEAK_CUT_APART 1e-4

/* Newton's method squares the error, so a step of this share of a track's size leaves about the band. */
#define TRACK_NEWTON_STEP 1e-6

/* The ellipse kernel takes one more Newton step after one of this angle, and declines a pair whose radii
 * differ by the ratio, as its details would be too near that angle. */
#define ELLIPSE_NEWTON_ANGLE 1e-11
#define ELLIPSE_MAX_RATIO 1e6

/* Of an ellipse's equation, whose terms are about 1. A value this near 0 may be a tangency, and is declined.
 */
#define ELLIPSE_LEVEL_NOISE 1e-9

/* ---- Absolute lengths ---- */

/* The square of a shorter length may underflow. */
#define UNDERFLOW_LENGTH 1e-150

/* Stands in for zero as a divisor. It is far below any band, yet its square is a normal number. */
#define TINY_LENGTH 1e-100

#endif
