/* An arena hands out memory piece by piece and takes it all back at once, with the shapes that it owns.
 * Lists, buffers and dictionaries grow in one. All zeros is an empty one of each. Running out of memory is
 * fatal. */
#ifndef CLI_BASE_MEMORY_H
#define CLI_BASE_MEMORY_H

#include <stdarg.h>

#include "base/text.h"
#include "collide.h"

#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        __typeof__(type) *items;                                                                             \
        size_t count;                                                                                        \
    }

typedef struct owner {
    collide_shape *shape; /* NULL once another has taken it */
    struct owner *older;
} owner;

typedef struct arena {
    struct arena_block *newest;
    char *next;
    size_t left, step;
    owner *owners; /* the latest first */
    LIST(collide_scene *) indexes;
} arena;

enum {
    OWN_BLOCK = 32 << 10 /* a piece this large is a block of its own, which can grow in place */
};

/* These give memory that is uninitialised, and aligned for doubles and pointers. The first two give NULL when
 * it runs out. */
void *arena_add_block(arena *memory, size_t size);

static inline void *arena_try(arena *memory, size_t size) {
    if (size >= memory->left || size >= OWN_BLOCK)
        return arena_add_block(memory, size);
    void *taken = memory->next;
    memory->next += (size + 7) & ~(size_t)7;
    memory->left -= (size + 7) & ~(size_t)7;
    return taken;
}

_Noreturn void out_of_memory(void);

static inline void *arena_take(arena *memory, size_t count, size_t size) {
    void *taken = __builtin_mul_overflow(count, size, &size) ? NULL : arena_try(memory, size);
    if (!taken)
        out_of_memory();
    return taken;
}

/* As realloc, which it is without an arena. */
void *arena_resize(arena *memory, void *items, size_t old_bytes, size_t count, size_t size);

/* `items` may be NULL, for zeros. */
void *arena_copy(arena *memory, const void *items, size_t count, size_t size);

#define NEW(memory, type, ...)                                                                               \
    ((type *)memcpy(arena_take(memory, 1, sizeof(type)), &(type){__VA_ARGS__}, sizeof(type)))
#define ZEROS(memory, type, count) ((type *)arena_copy(memory, NULL, count, sizeof(type)))
#define COPY(memory, items, count) arena_copy(memory, items, count, sizeof(__typeof__(*(items))))

/* Room for one more in an array that only this function has sized. It is full at each power of two. */
static inline void *arena_extend(arena *memory, void *items, size_t count, size_t size) {
    return count & (count - 1) ? items
                               : arena_resize(memory, items, count * size, count ? 2 * count : 1, size);
}

/* Adds the last argument to any struct with `items` and `count`. */
#define APPEND(memory, list, ...)                                                                            \
    ((list).items = arena_extend(memory, (list).items, (list).count, sizeof(__typeof__(*(list).items))),     \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)
#define LAST(list) ((list).items[(list).count - 1])

/* A copy with a NUL after it; the second keeps a NULL. */
char *arena_text(arena *memory, slice text);
const char *arena_string(arena *memory, const char *text);
char *arena_printf(arena *memory, const char *format, ...) PRINTF_LIKE(2, 3);

collide_shape *arena_own(arena *memory, collide_shape *shape);
collide_scene *arena_index(arena *memory, const collide_scene_spec *spec);

/* Frees a shape before its arena does. */
void owner_drop(owner *of);

/* Frees the shapes that it has come to own since `latest` was its latest. */
void arena_drop_since(arena *memory, const owner *latest);

/* Takes everything back; the first keeps one small block for the next use. */
void arena_reset(arena *memory);
void arena_free(arena *memory);

/* Empties `from` into `to`, where all that it held lasts. */
void arena_absorb(arena *to, arena *from);

typedef struct buffer {
    arena *memory; /* or NULL for the heap, and then it needs buffer_free */
    char *bytes;
    size_t length, capacity;
} buffer;

void buffer_grow(buffer *b, size_t extra);
void buffer_free(buffer *b);
void buffer_printf(buffer *b, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(buffer *b, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* As one line that cannot steer a terminal. */
void buffer_add_shown(buffer *b, const char *text);

/* The contents with a NUL after them, valid until the next change. */
const char *buffer_text(buffer *b);

static inline slice buffer_slice(const buffer *b) {
    return slice_of_bytes(b->bytes ? b->bytes : "", b->length);
}

/* Room for `extra` bytes after the end. The caller adds what it has used to `length`. */
static inline char *buffer_reserve(buffer *b, size_t extra) {
    if (b->capacity - b->length <= extra)
        buffer_grow(b, extra);
    return b->bytes + b->length;
}

static inline void buffer_add(buffer *b, slice text) {
    memcpy(buffer_reserve(b, slice_length(text)), text.start, slice_length(text));
    b->length += slice_length(text);
}

static inline void buffer_add_char(buffer *b, char c) {
    *buffer_reserve(b, 1) = c;
    b->length++;
}

static inline void buffer_add_text(buffer *b, const char *text) {
    buffer_add(b, slice_of(text));
}

/* The bytes of any object, as the key of a dictionary. */
#define BYTES_OF(object) slice_of_bytes(&(object), sizeof(__typeof__(object)))

typedef struct entry {
    uint32_t number, uses; /* its place among the items; how often it has been added */
    uint32_t hash, length;
    void *value; /* the caller's; at first NULL */
    char key[];  /* with a NUL after it */
} entry;

/* Distinct strings of bytes, in the order of their coming: a hash table with linear probing. */
typedef struct dictionary {
    entry **items, **slots;
    size_t count, capacity;
} dictionary;

entry *dictionary_add(arena *memory, dictionary *table, slice key);

/* NULL if there is none. Several threads may ask at once. */
entry *dictionary_find(const dictionary *table, slice key);

#endif
