/* Records without a type in a scene: page rects, and whatever else input/shape_untyped.h takes. */
#include "formats/formats.h"
#include "input/shape_untyped.h"

bool format_is_rect(const cJSON *object) {
    return shape_is_untyped(object);
}

void format_read_rect(scene_source *source, const cJSON *object) {
    source->objects++;
    shape_input shape = {0};
    if (shape_read_untyped(&source->in, object, &shape))
        source_add(source, &shape, NULL, NULL);
    else
        source_refuse(source, shape.id, NULL);
}
