/* Paths are written from a figure's own numbers, so that the library's outlines take no part in it. */
#include "math/vec.h"
#include "support/rewrite.h"

static void add_edge(figure *path, collide_verb verb, Vec to) {
    figure_add_command(path, (collide_command){.verb = verb, .to = to});
}

static void add_ring(figure *path, const Vec *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_edge(path, i ? COLLIDE_LINE_TO : COLLIDE_MOVE_TO, points[i]);
    add_edge(path, COLLIDE_CLOSE, points[0]);
}

static Vec on_ellipse(Vec centre, Vec radii, double degrees) {
    Vec turn = turn_of_degrees(degrees);
    return vec(centre.x + radii.x * turn.x, centre.y + radii.y * turn.y);
}

/* In two, three or four equal arcs, from any start and either way round. */
static void add_ellipse(rng *random, figure *path, Vec centre, Vec radii) {
    int count = rng_int(random, 2, 4);
    bool sweep = rng_one_in(random, 2);
    double start = rng_one_in(random, 2) ? 45 * rng_int(random, 0, 7) : rng_real(random, 0, 360);
    add_edge(path, COLLIDE_MOVE_TO, on_ellipse(centre, radii, start));
    for (int i = 1; i <= count; i++) {
        Vec to = on_ellipse(centre, radii, start + (sweep ? 360 : -360) * (i % count) / (double)count);
        figure_add_command(
            path, (collide_command){.verb = COLLIDE_ARC_TO, .sweep = sweep, .to = to, .radii = radii});
    }
    add_edge(path, COLLIDE_CLOSE, path->commands[0].to);
}

static void add_bezier(figure *path, const Vec *points, size_t count) {
    collide_command cubic = {
        .verb = COLLIDE_CUBIC_TO, .to = points[count - 1], .control = {points[1], points[2]}};
    for (size_t i = 0; i < 2 && count == 3; i++)
        cubic.control[i] = vec_step(points[2 * i], vec_sub(points[1], points[2 * i]), 2.0 / 3);
    add_edge(path, COLLIDE_MOVE_TO, points[0]);
    figure_add_command(path, cubic);
}

figure figure_as_path(rng *random, const figure *source) {
    const double *v = source->spec.values;
    collide_kind kind = source->spec.kind;
    Vec first = {v[0], v[1]}, second = {v[2], kind == COLLIDE_CIRCLE ? v[2] : v[3]};
    figure path = {.spec.kind = COLLIDE_PATH};
    if ((kind == COLLIDE_CIRCLE || kind == COLLIDE_ELLIPSE) && second.x > 0 && second.y > 0) {
        add_ellipse(random, &path, first, second);
    } else if (kind == COLLIDE_RECT || kind == COLLIDE_BOX) {
        second = kind == COLLIDE_RECT ? vec_add(first, second) : second;
        add_ring(&path, (Vec[]){first, {second.x, first.y}, second, {first.x, second.y}}, 4);
    } else if (kind == COLLIDE_POLYGON) {
        add_ring(&path, source->points, source->spec.point_count);
        if (source->hole_points) {
            add_ring(&path, source->points + source->spec.point_count, source->hole_points);
            path.fill_rule = COLLIDE_FILL_EVENODD;
        }
    } else if (kind == COLLIDE_SEGMENT) {
        add_edge(&path, COLLIDE_MOVE_TO, first);
        add_edge(&path, COLLIDE_LINE_TO, second);
    } else if (kind == COLLIDE_BEZIER) {
        add_bezier(&path, source->points, source->spec.point_count);
    } else {
        return *source;
    }
    figure_copy_placing(&path, source);
    return path;
}

static Vec between(Vec from, Vec to, double share) {
    return vec_step(from, vec_sub(to, from), share);
}

/* De Casteljau's construction. */
static void split_cubic(Vec from, double share, collide_command halves[2]) {
    const collide_command whole = halves[0];
    Vec middle = between(whole.control[0], whole.control[1], share);
    halves[0].control[0] = between(from, whole.control[0], share);
    halves[1].control[1] = between(whole.control[1], whole.to, share);
    halves[0].control[1] = between(halves[0].control[0], middle, share);
    halves[1].control[0] = between(middle, halves[1].control[1], share);
    halves[0].to = between(halves[0].control[1], halves[1].control[0], share);
}

/* At its middle, on the unit circle that the ellipse is an image of. Halves of nearly half a turn would leave
 * their centre to rounding, so an arc that is nearly whole stays so. */
static bool split_arc(Vec from, collide_command halves[2]) {
    const collide_command whole = halves[0];
    Vec turn = turn_of_degrees(whole.angle), half = vec_unturn(vec_scale(vec_sub(whole.to, from), 0.5), turn);
    half = vec(half.x / whole.radii.x, half.y / whole.radii.y);
    double sine = vec_length(half), cosine = sine < 1 - 1e-9 ? sqrt(1 - sine * sine) : 0;
    if (sine < 0.2 || (cosine > 0 && cosine < 0.1))
        return false;
    Vec radii = vec_scale(whole.radii, max2(sine, 1));
    Vec bulge = vec_scale(vec_right(vec_unit(half)),
                          (whole.sweep ? 1 : -1) * (whole.large ? 1 + cosine : 1 - cosine));
    halves[0].to =
        vec_add(vec_mid(from, whole.to), vec_turn(vec(bulge.x * radii.x, bulge.y * radii.y), turn));
    halves[0].radii = halves[1].radii = radii;
    halves[0].large = halves[1].large = false;
    return true;
}

figure figure_split(rng *random, const figure *source) {
    figure path = *source;
    path.command_count = 0;
    Vec from = {0, 0};
    for (size_t i = 0; i < source->command_count; from = source->commands[i++].to) {
        collide_command halves[2] = {source->commands[i], source->commands[i]};
        collide_verb verb = halves[0].verb;
        double share = rng_one_in(random, 2) ? 0.5 : rng_real(random, 0.05, 0.95);
        if (verb == COLLIDE_LINE_TO)
            halves[0].to = between(from, halves[0].to, share);
        if (verb == COLLIDE_CUBIC_TO)
            split_cubic(from, share, halves);
        bool is_split = verb == COLLIDE_ARC_TO ? split_arc(from, halves)
                                               : verb == COLLIDE_LINE_TO || verb == COLLIDE_CUBIC_TO;
        if ((is_split && !figure_add_command(&path, halves[0])) || !figure_add_command(&path, halves[1]))
            return *source;
    }
    return path;
}
