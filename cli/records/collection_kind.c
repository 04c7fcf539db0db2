/* JSON's members come in any order, so a large object must be judged before its type may have been seen.
 * Whatever is not plainly a collection is left to be read whole. */
#include "records/collection.h"

enum {
    MAX_IMAGE_BYTES = 16 << 20 /* held in wait for COCO's annotations */
};

typedef struct clues {
    slice type; /* NULL if not seen */
    bool has_features, has_annotations, has_images;
    bool has_a_feature; /* among the features */
    bool is_other;      /* it has a member of one box, or of a map */
} clues;

static bool may_be_collection(slice type) {
    return !type.start || json_string_is(type, "FeatureCollection") || json_string_is(type, "instances");
}

static void note_member(clues *seen, slice key, slice value) {
    bool is_list = *value.start == '[';
    if (json_string_is(key, "type") && !seen->type.start)
        seen->type = value;
    seen->has_features |= is_list && json_string_is(key, "features");
    seen->has_annotations |= is_list && json_string_is(key, "annotations");
    seen->has_images |= is_list && json_string_is(key, "images");
    seen->is_other |=
        json_string_is(key, "bbox") || json_string_is(key, "layers") || json_string_is(key, "levels");
}

static bool is_settled(const clues *seen) {
    return !may_be_collection(seen->type) || (seen->has_features && seen->type.start);
}

static clues clues_in(slice head) {
    clues seen = {0};
    json_scan scan;
    json_scan_start(&scan, 0, false);
    slice key = {0}, previous = {head.start, head.start};
    while (!is_settled(&seen) && scan.state < SCAN_CLOSED) {
        bool is_outermost = scan.depth == 1;
        json_token token = json_scan_token(&scan, head);
        if (token.kind == TOKEN_END)
            break;
        scan.at += token.kind == TOKEN_UNKNOWN;
        if (is_outermost && *token.text.start == ':')
            key = previous;
        else if (is_outermost && *previous.start == ':')
            note_member(&seen, key, token.text);
        else if (scan.depth == 3 && seen.has_features && token.kind == TOKEN_STRING)
            seen.has_a_feature |= json_string_is(token.text, "Feature");
        previous = token.text;
    }
    return seen;
}

collection_kind collection_kind_of(slice head, bool is_whole) {
    if (is_whole && !memchr(head.start + 1, '{', slice_length(head) - 1))
        return NO_COLLECTION;
    clues seen = clues_in(head);
    if (!may_be_collection(seen.type))
        return NO_COLLECTION;
    if (seen.type.start && json_string_is(seen.type, "FeatureCollection"))
        return seen.has_features ? OF_FEATURES : NO_COLLECTION;
    if (seen.has_a_feature && !is_whole)
        return OF_FEATURES;
    bool is_coco =
        seen.has_annotations || (seen.has_images && !is_whole && slice_length(head) >= MAX_IMAGE_BYTES);
    return is_coco && !seen.is_other ? OF_ANNOTATIONS : NO_COLLECTION;
}
