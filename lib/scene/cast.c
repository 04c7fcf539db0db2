/* collide_scene_cast: the first shape that stops a mover or a ray. */
#include "pair/empty.h"
#include "pair/thresholds.h"
#include "query/character.h"
#include "scene/disc_cast.h"
#include "scene/hull_cast.h"
#include "scene/union_cast.h"
#include "spec/reserved.h"

collide_status collide_scene_cast(const collide_scene *scene, const collide_shape *mover,
                                  const collide_search *search, collide_hit *first) {
    static const collide_hit none = {.a = COLLIDE_NO_SHAPE};
    if (!first)
        return COLLIDE_INVALID;
    *first = none;
    search = search_or_default(search);
    Shape moving;
    if (mover && !mover->moves && search->query.character) {
        moving = *mover;
        moving.moves = true;
        mover = &moving;
    }
    if (!scene || !mover || !search_is_known(search) || !(mover->moves || mover->form == FORM_RAY) ||
        query_has_thresholds(&search->query) || search->query.lonlat)
        return first->status = COLLIDE_INVALID;
    if (search->query.character && !character_is_valid(search->query.character, mover))
        return first->status = COLLIDE_INVALID;
    if (shape_is_empty(mover)) {
        answer_empty(mover, mover, &search->query, &first->result);
        return COLLIDE_OK;
    }
    if (disc_cast(scene, mover, search, first) || hull_cast(scene, mover, search, first))
        return COLLIDE_OK;
    *first = none;
    first->status = union_cast(scene, mover, search, first);
    if (first->status != COLLIDE_OK)
        first->result = none.result;
    return first->status;
}
