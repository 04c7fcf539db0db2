#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/task.h"

/* Under AddressSanitizer every piece is a block of its own, so that running over its end is seen. */
#ifdef __has_feature
#define SHARES_BLOCKS !__has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define SHARES_BLOCKS 0
#else
#define SHARES_BLOCKS 1
#endif

enum {
    FIRST_BLOCK = 2 * OWN_BLOCK,
    LARGEST_KEPT_BLOCK = 512 << 10,
    LARGEST_SHARED_BLOCK = 4 << 20,
    LARGEST_STEP = 32 << 20, /* doubling a huge buffer could break a memory cap that its contents keep to */
    SMALLEST_BUFFER = 64,
};

typedef struct arena_block {
    struct arena_block *older;
    size_t shared; /* its size; 0 if it is one piece */
    double bytes[];
} arena_block;

void *arena_add_block(arena *memory, size_t size) {
    size_t shared = SHARES_BLOCKS && size < OWN_BLOCK ? FIRST_BLOCK + memory->step : 0;
    arena_block *block = size < SIZE_MAX / 2 ? malloc(sizeof *block + (shared ? shared : size)) : NULL;
    if (!block)
        return NULL;
    *block = (arena_block){memory->newest, shared};
    memory->newest = block;
    if (!shared)
        return block->bytes;
    memory->next = (char *)block->bytes;
    memory->left = shared;
    memory->step += shared < LARGEST_SHARED_BLOCK ? shared : 0;
    return arena_try(memory, size);
}

void *arena_resize(arena *memory, void *items, size_t old_bytes, size_t count, size_t size) {
    arena_block **link = memory && old_bytes >= OWN_BLOCK ? &memory->newest : NULL;
    while (link && *link && (*link)->bytes != items)
        link = &(*link)->older;
    if (memory && !(link && *link))
        return memcpy(arena_take(memory, count, size), old_bytes ? items : "", old_bytes);
    void *moved =
        count < SIZE_MAX / 2 / size ? realloc(link ? *link : items, sizeof **link + count * size) : NULL;
    if (!moved)
        out_of_memory();
    return link ? (*link = moved)->bytes : moved;
}

void *arena_copy(arena *memory, const void *items, size_t count, size_t size) {
    void *copy = arena_take(memory, count, size);
    return items ? memcpy(copy, items, count * size) : memset(copy, 0, count * size);
}

char *arena_text(arena *memory, slice text) {
    char *copy = memcpy(arena_take(memory, slice_length(text) + 1, 1), text.start, slice_length(text));
    copy[slice_length(text)] = '\0';
    return copy;
}

const char *arena_string(arena *memory, const char *text) {
    return text ? arena_text(memory, slice_of(text)) : NULL;
}

char *arena_printf(arena *memory, const char *format, ...) {
    buffer text = {.memory = memory};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    return text.bytes;
}

collide_shape *arena_own(arena *memory, collide_shape *shape) {
    memory->owners = NEW(memory, owner, shape, memory->owners);
    return shape;
}

collide_scene *arena_index(arena *memory, const collide_scene_spec *spec) {
    APPEND(memory, memory->indexes, NULL);
    must_succeed(collide_scene_new(spec, &LAST(memory->indexes)));
    return LAST(memory->indexes);
}

void owner_drop(owner *of) {
    collide_shape_free(of->shape);
    of->shape = NULL;
}

void arena_drop_since(arena *memory, const owner *latest) {
    for (; memory->owners != latest; memory->owners = memory->owners->older)
        collide_shape_free(memory->owners->shape);
}

void arena_reset(arena *memory) {
    for (size_t i = 0; i < memory->indexes.count; i++)
        collide_scene_free(memory->indexes.items[i]);
    arena_drop_since(memory, NULL);
    arena_block *kept = NULL;
    for (arena_block *block = memory->newest, *older; block; block = older) {
        older = block->older;
        if (block->shared > 0 && block->shared <= LARGEST_KEPT_BLOCK && !kept)
            (kept = block)->older = NULL;
        else
            free(block);
    }
    *memory = kept ? (arena){kept, (char *)kept->bytes, kept->shared, .step = 2 * kept->shared - FIRST_BLOCK}
                   : (arena){0};
}

void arena_free(arena *memory) {
    arena_reset(memory);
    free(memory->newest);
    *memory = (arena){0};
}

void arena_absorb(arena *to, arena *from) {
    for (owner *of = from->owners; of; of = of->older)
        arena_own(to, of->shape);
    for (size_t i = 0; i < from->indexes.count; i++)
        APPEND(to, to->indexes, from->indexes.items[i]);
    for (arena_block *block = from->newest, *older; block; block = older) {
        older = block->older;
        block->older = to->newest;
        to->newest = block;
    }
    *from = (arena){0};
}

/* ---- Buffers ---- */

void buffer_grow(buffer *b, size_t extra) {
    size_t needed = b->length + extra + SMALLEST_BUFFER;
    size_t capacity = b->capacity + (b->capacity < LARGEST_STEP ? b->capacity : LARGEST_STEP);
    capacity = capacity < needed ? needed : capacity;
    b->bytes = arena_resize(b->memory, b->bytes, b->capacity, capacity, 1);
    b->capacity = capacity;
}

void buffer_free(buffer *b) {
    free(b->bytes);
    *b = (buffer){0};
}

void buffer_printf(buffer *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(b, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(buffer *b, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *end = buffer_reserve(b, 0);
    int length = vsnprintf(end, b->capacity - b->length, format, arguments);
    if (length > 0 && (size_t)length >= b->capacity - b->length)
        vsnprintf(buffer_reserve(b, (size_t)length), (size_t)length + 1, format, again);
    va_end(again);
    b->length += length > 0 ? (size_t)length : 0;
}

void buffer_add_shown(buffer *b, const char *text) {
    for (slice rest = slice_of(text); rest.start < rest.end;)
        b->length += show_character(&rest, buffer_reserve(b, sizeof "\\xFF"));
}

const char *buffer_text(buffer *b) {
    *buffer_reserve(b, 0) = '\0';
    return b->bytes;
}

/* ---- Dictionaries ---- */

/* FNV-1a, folded so that its better high bits choose the slot too. */
static uint32_t hash_of(slice key) {
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; key.start < key.end; key.start++)
        hash = (hash ^ (unsigned char)*key.start) * UINT64_C(1099511628211);
    return (uint32_t)(hash ^ hash >> 32);
}

/* The key's slot, or the free one where it belongs. */
static entry **slot_for(const dictionary *table, slice key, uint32_t hash) {
    for (size_t at = hash;; at++) {
        entry **slot = &table->slots[at & (table->capacity - 1)];
        if (!*slot ||
            ((*slot)->hash == hash && slices_equal(slice_of_bytes((*slot)->key, (*slot)->length), key)))
            return slot;
    }
}

static void grow(arena *memory, dictionary *table) {
    size_t old_bytes = table->capacity * sizeof(entry *);
    table->capacity = table->capacity ? 2 * table->capacity : 16;
    table->slots = arena_resize(memory, table->slots, old_bytes, table->capacity, sizeof(entry *));
    memset(table->slots, 0, table->capacity * sizeof(entry *));
    for (size_t i = 0; i < table->count; i++) {
        entry *known = table->items[i];
        *slot_for(table, slice_of_bytes(known->key, known->length), known->hash) = known;
    }
}

entry *dictionary_add(arena *memory, dictionary *table, slice key) {
    if (2 * table->count >= table->capacity)
        grow(memory, table);
    uint32_t hash = hash_of(key), length = (uint32_t)slice_length(key);
    entry **slot = slot_for(table, key, hash);
    if (!*slot) {
        *slot = arena_copy(memory, NULL, 1, sizeof(entry) + length + 1);
        **slot = (entry){.number = (uint32_t)table->count, .hash = hash, .length = length};
        memcpy((*slot)->key, key.start, length);
        APPEND(memory, *table, *slot);
    }
    (*slot)->uses++;
    return *slot;
}

entry *dictionary_find(const dictionary *table, slice key) {
    return table->count > 0 ? *slot_for(table, key, hash_of(key)) : NULL;
}
