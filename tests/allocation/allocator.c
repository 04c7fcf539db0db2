#include "allocation/allocator.h"

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
void __real_free(void *block), __wrap_free(void *block);

static struct {
    bool armed, lasting, has_failed;
    size_t countdown;
} plan;

static long live_blocks;

void allocator_fail_at(size_t index, bool lasting) {
    plan.armed = true;
    plan.lasting = lasting;
    plan.has_failed = false;
    plan.countdown = index;
}

bool allocator_recover(void) {
    plan.armed = false;
    return plan.has_failed;
}

long allocator_live_blocks(void) {
    return live_blocks;
}

static bool must_fail(void) {
    if (!plan.armed)
        return false;
    if (plan.countdown > 0) {
        plan.countdown--;
        return false;
    }
    plan.has_failed = true;
    plan.armed = plan.lasting;
    return true;
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size) {
    return must_fail() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
    return must_fail() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block)
        return __wrap_malloc(size);
    return must_fail() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
    live_blocks -= block != NULL;
    __real_free(block);
}
