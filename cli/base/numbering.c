#include "base/numbering.h"

#include <stdlib.h>

typedef struct stored_key {
    size_t length;
    char bytes[];
} stored_key;

typedef struct numbered {
    const stored_key *key; /* NULL in a free slot */
    uint32_t hash, number;
} numbered;

/* FNV-1a, folded so that its better high bits choose the slot too. */
static uint32_t hash_of(slice key) {
    uint64_t hash = UINT64_C(14695981039346656037);
    for (; key.start < key.end; key.start++)
        hash = (hash ^ (unsigned char)*key.start) * UINT64_C(1099511628211);
    return (uint32_t)(hash ^ hash >> 32);
}

static bool holds(const numbered *slot, slice key, uint32_t hash) {
    return slot->hash == hash && slot->key->length == slice_length(key) &&
           memcmp(slot->key->bytes, key.start, slot->key->length) == 0;
}

/* The key's slot, or the free one where it belongs. */
static numbered *slot_for(const numbering *table, slice key, uint32_t hash) {
    size_t at = hash & (table->capacity - 1);
    while (table->slots[at].key && !holds(&table->slots[at], key, hash))
        at = (at + 1) & (table->capacity - 1);
    return &table->slots[at];
}

static void grow(numbering *table) {
    numbered *old = table->slots;
    size_t old_capacity = table->capacity;
    table->capacity = old_capacity ? 2 * old_capacity : 64;
    table->slots = must_allocate(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old_capacity; i++) {
        if (!old[i].key)
            continue;
        size_t at = old[i].hash & (table->capacity - 1);
        while (table->slots[at].key)
            at = (at + 1) & (table->capacity - 1);
        table->slots[at] = old[i];
    }
    free(old);
}

uint32_t numbering_add(numbering *table, slice key) {
    if (2 * table->count >= table->capacity)
        grow(table);
    uint32_t hash = hash_of(key);
    numbered *slot = slot_for(table, key, hash);
    if (!slot->key) {
        stored_key *copy = arena_take(&table->memory, 1, sizeof *copy + slice_length(key));
        copy->length = slice_length(key);
        memcpy(copy->bytes, key.start, copy->length);
        *slot = (numbered){copy, hash, (uint32_t)table->count++};
    }
    return slot->number;
}

bool numbering_has(const numbering *table, slice key) {
    return table->count > 0 && slot_for(table, key, hash_of(key))->key;
}

void numbering_free(numbering *table) {
    free(table->slots);
    arena_free(&table->memory);
    *table = (numbering){0};
}
