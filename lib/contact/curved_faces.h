/* Where two outlines share a curved face, as a ball and its socket do, that face has a whole range of
 * normals. One is chosen from the face alone, so it does not depend on where the curves were cut into arcs.
 */
#ifndef COLLIDE_CONTACT_CURVED_FACES_H
#define COLLIDE_CONTACT_CURVED_FACES_H

#include "contact/contact_set.h"
#include "contact/pieces.h"

typedef struct FacePlace {
    double pressure;
    Vec point, normal;
} FacePlace;

/* Where a velocity presses hardest on the left side of a face (1), or on the right (-1). */
FacePlace face_pressed_hardest(const PosedOutline *posed, const Piece *face, int side, RigidVelocity velocity,
                               double band);

#endif
