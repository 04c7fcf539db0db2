/* Classifies once in each spell of the timeline that could differ from the one before, and then works the
 * time of the event out from the band's edge to the contact itself. */
#include "query/spin.h"
#include "core/classify.h"
#include "core/nearest.h"
#include "query/passing.h"
#include "query/query.h"
#include "query/timeline.h"

static collide_relation relation_at(Swing *swing, double t, double band) {
    Couple couple = couple_with_band(swing_at(swing, t), band);
    return classify(&couple);
}

/* The last time without an overlap deeper than `band`, between one without and one with. */
static double last_free_time(Swing *swing, double free, double sunk, double band) {
    double resolution = max2(swing_band(swing) / swing->speed / 1024, 0x1p-53);
    while (sunk - free > resolution) {
        double middle = 0.5 * (free + sunk);
        if (relation_at(swing, middle, band) == COLLIDE_OVERLAP)
            sunk = middle;
        else
            free = middle;
    }
    return free;
}

/* The same, looking back from a time with such an overlap. NAN if it lasts back to the start. */
static double last_free_before(Swing *swing, double sunk, double band) {
    double step = max2(swing_band(swing) / swing->speed, 0x1p-52);
    while (sunk > 0) {
        double earlier = max2(sunk - step, 0);
        if (relation_at(swing, earlier, band) != COLLIDE_OVERLAP)
            return last_free_time(swing, earlier, sunk, band);
        sunk = earlier;
        step *= 4;
    }
    return NAN;
}

/* The depth grows as some power of the time since the onset. So the times at which it passes the band, a
 * quarter and a sixteenth of it close in on the onset as a geometric series, whose limit is known. */
static Onset sinking_onset(Swing *swing, double free, double sunk) {
    double band = swing_band(swing);
    double plain = last_free_time(swing, free, sunk, band), nearer = last_free_before(swing, plain, band / 4);
    if (isnan(nearer))
        return (Onset){max2(plain - band / 2 / swing->speed, 0), plain};
    double nearest = last_free_before(swing, nearer, band / 16);
    double first = plain - nearer, second = nearer - nearest;
    if (!(second < 0.75 * first))
        return (Onset){nearer <= 4 * first ? 0 : nearer, plain};
    double limit = nearest - second * second / (first - second);
    limit = limit < second / 4 ? 0 : limit;
    return (Onset){relation_at(swing, limit, band) == COLLIDE_TOUCH ? limit : nearest, plain};
}

/* From where the gap enters the band on to where it closes, by the secant method. */
static double first_contact(Swing *swing, const Spell *spell) {
    double band = swing_band(swing), t = spell->from;
    double earlier = max2(t - max2(spell->to - t, band / swing->speed), 0);
    t = earlier < t ? t : spell->middle;
    double earlier_gap = nearest_contact(swing_at(swing, earlier)).length;
    for (int i = 0; i < 40; i++) {
        double gap = nearest_contact(swing_at(swing, t)).length;
        if (!(gap < earlier_gap))
            break;
        double next = min2(t + gap * (t - earlier) / (earlier_gap - gap), 1);
        earlier = t;
        earlier_gap = gap;
        t = next;
    }
    return earlier_gap <= band / 2 ? earlier : spell->middle;
}

static Drift drift_after(const Swing *swing, Onset onset) {
    double span = max2(4 * (onset.plain - onset.t), 1e3 * swing_band(swing) / swing->speed);
    Pose now = swing_moment(swing, onset.t).seen_from[SIDE_A],
         later = swing_moment(swing, onset.t + span).seen_from[SIDE_A];
    Pose world = shape_pose_at(&swing->shapes[SIDE_A], onset.t);
    Vec pivot = swing->pivots[SIDE_B], origin = pose_apply(world, pose_apply(now, pivot));
    return (Drift){vec_sub(pose_apply(world, pose_apply(later, pivot)), origin),
                   vec_sub(vec_unturn(later.turn, now.turn), vec(1, 0)), origin};
}

typedef struct Course {
    double free; /* the latest time known not to overlap */
    bool was_in_contact, has_touched;
    bool ignores_touch; /* until the contact that it started in has ended */
    Spell first_touch;
    Onset onset;
} Course;

static void pass_spell(Swing *swing, const Spell *spell, Course *course) {
    if (!spell->in_contact && !course->was_in_contact) {
        course->free = spell->middle;
        return;
    }
    /* A point changes sides where one spell meets the next. */
    bool thin = !shape_is_solid(&swing->shapes[SIDE_A]) && !shape_is_solid(&swing->shapes[SIDE_B]);
    if (thin && course->onset.t == INFINITY)
        course->onset = swing_passing(swing, spell->from);
    collide_relation relation = relation_at(swing, spell->middle, swing_band(swing));
    course->was_in_contact = spell->in_contact || relation == COLLIDE_TOUCH;
    if (relation == COLLIDE_OVERLAP) {
        Onset sinking = sinking_onset(swing, course->free, spell->middle);
        if (sinking.t < course->onset.t - swing_band(swing) / 16 / swing->speed)
            course->onset = sinking;
        course->free = INFINITY;
        return;
    }
    course->free = spell->middle;
    course->ignores_touch &= course->was_in_contact;
    if (relation == COLLIDE_APART || course->ignores_touch)
        return;
    if (!course->has_touched)
        course->first_touch = *spell;
    course->has_touched = true;
}

/* At a tangent, a point may change sides in the course of a sinking that began earlier and is still within
 * the band. That has to be followed until it shows. */
static bool is_settled(Swing *swing, const Course *course) {
    if (course->free < course->onset.t)
        return false;
    return course->free == INFINITY ||
           relation_at(swing, course->free, swing_band(swing) / 64) != COLLIDE_OVERLAP;
}

Passage passage_spinning(Swing *swing, bool starts_touching, bool touch_stops, Drift *drift) {
    bool touches_at_once = starts_touching && !touch_stops;
    Course course = {.was_in_contact = starts_touching,
                     .has_touched = touches_at_once,
                     .ignores_touch = starts_touching && touch_stops,
                     .onset = {INFINITY, INFINITY}};
    Timeline timeline;
    timeline_open(&timeline, swing, 0);
    bool stopped = false;
    for (Spell spell; !stopped && !is_settled(swing, &course) && timeline_next(&timeline, &spell);) {
        pass_spell(swing, &spell, &course);
        stopped = touch_stops && course.has_touched && !course.was_in_contact;
    }
    timeline_close(&timeline);
    if (course.onset.t == INFINITY && !stopped)
        pass_spell(swing, &(Spell){1, 1, 1, false}, &course);

    if (course.onset.t < INFINITY) {
        if (starts_touching && course.onset.t * swing->speed <= 16 * swing_band(swing))
            course.onset.t = 0; /* it only had to cross the band */
        *drift = drift_after(swing, course.onset);
        return (Passage){COLLIDE_OVERLAP, course.onset.t, false};
    }
    if (!course.has_touched)
        return (Passage){COLLIDE_APART, 1, false};
    return (Passage){COLLIDE_TOUCH, touches_at_once ? 0 : first_contact(swing, &course.first_touch), false};
}

collide_status query_passes_within(const Shape *a, const Shape *b, double gap, bool *passes) {
    collide_result start;
    collide_status status = query_still(a, b, COLLIDE_FIELD_DISTANCE, &start);
    *passes =
        status == COLLIDE_OK && (start.relation != COLLIDE_APART || start.distance <= gap + pair_band(a, b));
    if (status != COLLIDE_OK || *passes)
        return status;
    Work work = work_start();
    Swing swing;
    swing_start(&swing, a, b, &work);
    Timeline timeline;
    timeline_open(&timeline, &swing, gap);
    for (Spell spell; !*passes && timeline_next(&timeline, &spell);)
        *passes = spell.in_contact;
    timeline_close(&timeline);
    return work.status;
}
