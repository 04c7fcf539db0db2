/* Green's theorem: the area is the integral of longitude times the area element, over latitude along the
 * outline. That form cancels no digits at a pole. It is taken by two-point Gauss-Legendre quadrature. */
#include "globe/measure.h"
#include "globe/stretch.h"
#include "globe/wgs84.h"

/* With these the relative error is about 1e-9. */
#define DEGREES_PER_PANEL 1.0
#define PANELS_PER_ARC 64

/* Square metres per square degree. */
static double area_element(double latitude) {
    const double at_equator = POLAR_RADIUS * POLAR_RADIUS * RADIANS_PER_DEGREE * RADIANS_PER_DEGREE;
    double cosine = sin((90 - min2(fabs(latitude), 90)) * RADIANS_PER_DEGREE);
    double w = 1 - ECCENTRICITY_SQUARED * (1 - cosine * cosine);
    return at_equator * cosine / (w * w);
}

static double edge_integral(const Stretch *edge, double meridian) {
    const double offset = 0.28867513459481287; /* of each node from the middle: 1 / sqrt(12) */
    double rise = fabs(edge->ends[1].y - edge->ends[0].y), sum = 0;
    int panels = (int)ceil(rise / DEGREES_PER_PANEL) + (edge->curve ? PANELS_PER_ARC : 0);
    for (int node = 0; node < 2 * panels; node++) {
        int panel = node / 2;
        double u = (panel + 0.5 + (node % 2 ? offset : -offset)) / panels;
        Vec point = stretch_point(edge, u);
        sum += (point.x - meridian) * area_element(point.y) * stretch_velocity(edge, u).y;
    }
    return panels > 0 ? sum / (2 * panels) : 0;
}

double globe_area(const PosedOutline *posed) {
    const Outline *outline = posed->outline;
    double area = 0;
    for (const Chain *chain = outline->chains; chain < outline->chains + outline->chain_count; chain++) {
        double meridian = posed_point(posed, chain->first).x;
        for (uint32_t i = chain->first; chain->kind == CHAIN_SOLID && i <= chain->last; i++) {
            Stretch edge = stretch_of_edge(posed, i);
            area += edge_integral(&edge, meridian);
        }
    }
    return max2(area, 0);
}
