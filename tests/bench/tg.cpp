/* tg's test of a point in an indexed ring. */
#include "bench/peers.h"

extern "C" {
#include <tg.h>
}

struct tg_country {
    tg_ring *ring;
};

tg_country *tg_country_new(const collide_vec *points, size_t count, bool with_stripes) {
    return new tg_country{tg_ring_new_ix(reinterpret_cast<const tg_point *>(points), int(count),
                                         with_stripes ? TG_YSTRIPES : TG_NATURAL)};
}

bool tg_country_holds(const tg_country *country, collide_vec point) {
    return tg_geom_intersects_xy(reinterpret_cast<const tg_geom *>(country->ring), point.x, point.y);
}

void tg_country_free(tg_country *country) {
    tg_ring_free(country->ring);
    delete country;
}
