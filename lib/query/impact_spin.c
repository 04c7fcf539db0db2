/* Time of impact with rotation. The classifier runs once in each interval of the timeline that could differ
 * from the one before. An overlap shows only once it is a band deep, so its time is then traced back to the
 * contact itself. */
#include "query/impact_spin.h"
#include "contact/classify.h"
#include "contact/penetration.h"
#include "contact/side_change.h"
#include "query/pass_through.h"
#include "query/timeline.h"

static collide_relation relation_at(RelativeMotion *motion, double t, double band) {
    PosedPair pair = posed_pair_with_band(motion_at(motion, t), band);
    return classify(&pair);
}

/* The last time without an overlap deeper than `band`, between one without and one with. */
static double last_free_time(RelativeMotion *motion, double free, double sunk, double band) {
    double resolution = max2(BISECTION_SHARE * motion_band(motion) / motion->speed, UNIT_RESOLUTION);
    while (sunk - free > resolution) {
        double middle = 0.5 * (free + sunk);
        if (relation_at(motion, middle, band) == COLLIDE_OVERLAP)
            sunk = middle;
        else
            free = middle;
    }
    return free;
}

/* The same, looking back from a time with such an overlap. NAN if it lasts back to the start. */
static double last_free_before(RelativeMotion *motion, double sunk, double band) {
    double step = max2(motion_band(motion) / motion->speed, 2 * UNIT_RESOLUTION);
    while (sunk > 0) {
        double earlier = max2(sunk - step, 0);
        if (relation_at(motion, earlier, band) != COLLIDE_OVERLAP)
            return last_free_time(motion, earlier, sunk, band);
        sunk = earlier;
        step *= 4;
    }
    return NAN;
}

/* Aitken extrapolation. After the onset T the depth grows as c (t - T)^p, where p is 1 for a blow and 2 or
 * more at a tangent. It passes the band, a quarter and a sixteenth of it at times t0 > t1 > t2, found by
 * bisection. Their distances from T shrink by one ratio, 4^(-1/p), so whatever c and p are,
 *
 *     T = t2 - (t1 - t2)^2 / ((t0 - t1) - (t1 - t2)).
 *
 * If the steps do not shrink clearly, the model does not hold, and t1 stands. A time that is nearer to 0 than
 * its own error is 0. */
static Onset sinking_onset(RelativeMotion *motion, double free, double sunk) {
    double band = motion_band(motion);
    double t0 = last_free_time(motion, free, sunk, band), t1 = last_free_before(motion, t0, band / 4);
    if (isnan(t1)) /* it started sunk within the band */
        return (Onset){max2(t0 - band / 2 / motion->speed, 0), t0};
    double t2 = last_free_before(motion, t1, band / 16);
    double first = t0 - t1, second = t1 - t2;
    if (!(second < 0.75 * first))
        return (Onset){t1 <= 4 * first ? 0 : t1, t0};
    double limit = t2 - second * second / (first - second);
    limit = limit < second / 4 ? 0 : limit;
    return (Onset){relation_at(motion, limit, band) == COLLIDE_TOUCH ? limit : t2, t0};
}

/* From where the gap enters the band on to where it closes, by the secant method. */
static double first_contact(RelativeMotion *motion, const TimeInterval *interval) {
    double band = motion_band(motion), t = interval->from;
    double earlier = max2(t - max2(interval->to - t, band / motion->speed), 0);
    t = earlier < t ? t : interval->middle;
    double earlier_gap = separation(motion_at(motion, earlier)).length;
    for (int i = 0; i < 40; i++) {
        double gap = separation(motion_at(motion, t)).length;
        if (!(gap < earlier_gap))
            break;
        double next = min2(t + gap * (t - earlier) / (earlier_gap - gap), 1);
        earlier = t;
        earlier_gap = gap;
        t = next;
    }
    return earlier_gap <= band / 2 ? earlier : interval->middle;
}

static RigidVelocity velocity_after(const RelativeMotion *motion, Onset onset) {
    double span = max2(4 * (onset.evident - onset.t), VELOCITY_BANDS * motion_band(motion) / motion->speed);
    Pose now = motion_moment(motion, onset.t).seen_from[SIDE_A],
         later = motion_moment(motion, onset.t + span).seen_from[SIDE_A];
    Pose world = motion_frame(motion, SIDE_A, onset.t);
    Vec pivot = motion_own_pivot(motion, SIDE_B), origin = pose_apply(world, pose_apply(now, pivot));
    return (RigidVelocity){vec_sub(pose_apply(world, pose_apply(later, pivot)), origin),
                           vec_sub(vec_unturn(later.turn, now.turn), vec(1, 0)), origin};
}

typedef struct SpinProgress {
    double free; /* the latest time known not to overlap */
    bool was_in_contact, has_touched;
    bool ignores_touch; /* until the contact that it started in has ended */
    TimeInterval first_touch;
    Onset onset;
} SpinProgress;

static void pass_interval(RelativeMotion *motion, const TimeInterval *interval, SpinProgress *progress) {
    if (!interval->in_contact && !progress->was_in_contact) {
        progress->free = interval->middle;
        return;
    }
    /* A point changes sides where one interval meets the next. */
    bool comes_clear = !interval->in_contact; /* a solid may be thinner than the band */
    if ((may_pass_through(&motion->initial.pair) || comes_clear) && progress->onset.t == INFINITY)
        progress->onset = motion_pass_through(motion, interval->from);
    collide_relation relation = relation_at(motion, interval->middle, motion_band(motion));
    progress->was_in_contact = interval->in_contact || relation == COLLIDE_TOUCH;
    if (relation == COLLIDE_OVERLAP) {
        Onset sinking = sinking_onset(motion, progress->free, interval->middle);
        if (sinking.t < progress->onset.t - FINE_SHARE * motion_band(motion) / motion->speed)
            progress->onset = sinking;
        progress->free = INFINITY;
        return;
    }
    progress->free = interval->middle;
    progress->ignores_touch &= progress->was_in_contact;
    if (relation == COLLIDE_APART || progress->ignores_touch)
        return;
    if (!progress->has_touched)
        progress->first_touch = *interval;
    progress->has_touched = true;
}

/* At a tangent, a point may change sides in the course of a sinking that began earlier and is still within
 * the band. That has to be followed until it shows. */
static bool is_settled(RelativeMotion *motion, const SpinProgress *progress) {
    if (progress->free < progress->onset.t)
        return false;
    return progress->free == INFINITY ||
           relation_at(motion, progress->free, NOISE_SHARE * motion_band(motion)) != COLLIDE_OVERLAP;
}

Impact impact_spinning(RelativeMotion *motion, bool starts_touching, bool touch_stops,
                       RigidVelocity *velocity) {
    bool touches_at_once = starts_touching && !touch_stops;
    SpinProgress progress = {.was_in_contact = starts_touching,
                             .has_touched = touches_at_once,
                             .ignores_touch = starts_touching && touch_stops,
                             .onset = {INFINITY, INFINITY}};
    Timeline timeline;
    timeline_open(&timeline, motion);
    bool stopped = false;
    for (TimeInterval interval;
         !stopped && !is_settled(motion, &progress) && timeline_next(&timeline, &interval);) {
        pass_interval(motion, &interval, &progress);
        stopped = touch_stops && progress.has_touched && !progress.was_in_contact;
    }
    timeline_close(&timeline);
    if (progress.onset.t == INFINITY && !stopped)
        pass_interval(motion, &(TimeInterval){1, 1, 1, false}, &progress);

    if (progress.onset.t < INFINITY) {
        if (starts_touching && progress.onset.t * motion->speed <= DISTINCT_BANDS * motion_band(motion))
            progress.onset.t = 0; /* it only had to cross the band, and a linear sweep would say 0 too */
        *velocity = velocity_after(motion, progress.onset);
        return (Impact){COLLIDE_OVERLAP, progress.onset.t, false};
    }
    if (!progress.has_touched)
        return (Impact){COLLIDE_APART, 1, false};
    return (Impact){COLLIDE_TOUCH, touches_at_once ? 0 : first_contact(motion, &progress.first_touch), false};
}
