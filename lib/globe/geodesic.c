/* The inverse problem, by Vincenty's series (1975). His iteration fails near antipodes, so the longitude on
 * the auxiliary sphere is found as a bracketed root. */
#include "globe/wgs84.h"
#include "math/bracket.h"

/* A great circle between the two reduced latitudes. */
typedef struct GreatArc {
    double sigma, sin_sigma, cos_sigma; /* its length */
    double sin_azimuth, cos2_azimuth;   /* at the equator; the second is squared */
    double cos_middle;                  /* of twice the angle from the equator to its middle */
} GreatArc;

/* The (cos, sin) of both reduced latitudes. */
static void reduce_latitudes(Lanes degrees, Vec reduced[2]) {
    Turns turns = turns_of_degrees(degrees);
    for (int i = 0; i < 2; i++)
        reduced[i] = vec_unit(vec(max2(turns.cos[i], 0), (1 - FLATTENING) * turns.sin[i]));
}

static GreatArc great_arc(Vec first, Vec second, double lambda) {
    /* Exact antipodes have every azimuth. Six millimetres aside, it follows from the longitude. */
    const double aside = 1e-9;
    Vec turn = vec(cos(lambda), sin(lambda));
    Vec heading = vec(second.x * turn.y, first.x * second.y - first.y * second.x * turn.x);
    GreatArc arc = {.cos_sigma = first.y * second.y + first.x * second.x * turn.x};
    arc.sin_sigma = sqrt(vec_dot(heading, heading) + (arc.cos_sigma < 0 ? aside * aside : 0));
    arc.sigma = atan2(arc.sin_sigma, arc.cos_sigma);
    arc.sin_azimuth = arc.sin_sigma > 0 ? first.x * heading.x / arc.sin_sigma : 0;
    arc.cos2_azimuth = 1 - arc.sin_azimuth * arc.sin_azimuth;
    if (arc.cos2_azimuth > 0)
        arc.cos_middle = clamp(arc.cos_sigma - 2 * first.y * second.y / arc.cos2_azimuth, -1, 1);
    return arc;
}

/* How far the longitude on the ellipsoid lags behind that on the sphere. */
static double longitude_lag(const GreatArc *arc) {
    double c = FLATTENING / 16 * arc->cos2_azimuth * (4 + FLATTENING * (4 - 3 * arc->cos2_azimuth));
    double m = arc->cos_middle;
    return (1 - c) * FLATTENING * arc->sin_azimuth *
           (arc->sigma + c * arc->sin_sigma * (m + c * arc->cos_sigma * (2 * m * m - 1)));
}

static double length_on_ellipsoid(const GreatArc *arc) {
    double u = arc->cos2_azimuth * (ECCENTRICITY_SQUARED / (1 - ECCENTRICITY_SQUARED));
    double a = 1 + u / 16384 * (4096 + u * (-768 + u * (320 - 175 * u)));
    double b = u / 1024 * (256 + u * (-128 + u * (74 - 47 * u)));
    double m = arc->cos_middle, s = arc->sin_sigma;
    double shortfall =
        b * s *
        (m + b / 4 * (arc->cos_sigma * (2 * m * m - 1) - b / 6 * m * (4 * s * s - 3) * (4 * m * m - 3)));
    return POLAR_RADIUS * a * (arc->sigma - shortfall);
}

double geodesic_distance(Vec from, Vec to) {
    const double precision = 1e-9;
    Vec reduced[2];
    reduce_latitudes((Lanes){from.y, to.y}, reduced);
    double longitude = fabs(lanes_wrapped(lanes_both(to.x - from.x))[0]) * RADIANS_PER_DEGREE;
    /* The first try is right for a short line, and from a pole. */
    double most = min2(longitude + FLATTENING * PI, PI), cosines = reduced[0].x * reduced[1].x;
    double lambda = min2(longitude / sqrt(1 - ECCENTRICITY_SQUARED * cosines), most);
    GreatArc arc = great_arc(reduced[0], reduced[1], lambda);
    double excess = lambda - longitude - longitude_lag(&arc), guess = lambda - excess;
    Bracket root = bracket_of(excess < 0 ? most : longitude, -excess, lambda, excess);
    while (fabs(root.value) > precision * arc.sigma && bracket_advance(&root, guess)) {
        arc = great_arc(reduced[0], reduced[1], root.x);
        bracket_narrow(&root, root.x - longitude - longitude_lag(&arc));
        guess = bracket_secant(&root);
    }
    return length_on_ellipsoid(&arc);
}
