#include "reach/outlined.h"

void outlined_open(Outlined *outlined, const UnionParts *parts, Budget *budget, OverlayFault *fault) {
    outlined->owned = NULL;
    if (parts->count == 1 && !parts->walls && parts->shapes[0]->form != FORM_TILES &&
        !shape_is_empty(parts->shapes[0])) {
        Shape part = union_part(parts, 0);
        outlined->posed =
            posed_shape_turned(&part, pose_still(), &outlined->tracing, &outlined->owned, budget);
        return;
    }
    outlined->owned = overlay_union(parts, budget, fault);
    outlined->posed = posed_identity(outlined->owned);
}
