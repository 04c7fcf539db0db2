/* The last steps that all ways of building a shape share. */
#ifndef COLLIDE_SPEC_FINISH_H
#define COLLIDE_SPEC_FINISH_H

#include "overlay/overlay.h"

/* Reports why an overlay failed, and where. */
collide_status refuse_overlay(const Budget *budget, const OverlayFault *fault, const char *key,
                              collide_error *error);

/* Makes a shape of an outline, which it takes over, and turns it by the description's angle. */
collide_status place_outline(const collide_spec *spec, Outline *outline, Shape *shape, collide_error *error);

/* Gives a shape the description's motion, and moves it to the heap. */
collide_status deliver_shape(const collide_spec *spec, Shape *built, collide_shape **shape,
                             collide_error *error);

#endif
