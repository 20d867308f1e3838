#include "common/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/memory.h"

/* Under AddressSanitizer every allocation is a block of its own, so that it sees an overrun of any one array. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BLOCK_SIZE 0
#endif
#endif
#if !defined(BLOCK_SIZE) && defined(__SANITIZE_ADDRESS__)
#define BLOCK_SIZE 0
#elif !defined(BLOCK_SIZE)
#define BLOCK_SIZE 16384
#endif

enum { LARGE_ARENA = 8 * HUGE_PAGE };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t used, size;
    size_t total; /* of its size and the older ones' */
    bool is_mapped;
    alignas(max_align_t) uint8_t bytes[];
} ArenaBlock;

/* An arena that has grown large goes on in huge pages. In a smaller one, zeroing the parts of them that are never used
 * costs more than they save. */
static ArenaBlock *new_block(ArenaBlock *older, size_t size) {
    size_t total = older ? older->total : 0;
    bool is_mapped = BLOCK_SIZE > 0 && total + size > LARGE_ARENA;
    size_t whole = sizeof(ArenaBlock) + (size > BLOCK_SIZE ? size : BLOCK_SIZE);
    whole += is_mapped ? -whole % HUGE_PAGE : 0;
    ArenaBlock *block = is_mapped ? memory_map(whole) : memory_new(1, whole);
    *block =
        (ArenaBlock){.older = older, .size = whole - sizeof *block, .total = total + whole, .is_mapped = is_mapped};
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t item_size) {
    CHECK(count <= SIZE_MAX / 2 / item_size);
    size_t size = count * item_size;
    ArenaBlock *block = arena->newest;
    if (!block || block->used + size > block->size) {
        block = arena->newest = new_block(block, size);
    }
    void *memory = block->bytes + block->used;
    block->used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    return memory;
}

char *arena_text(Arena *arena, const char *text, size_t size) {
    char *copy = arena_alloc(arena, size + 1, 1);
    return size ? memcpy(copy, text, size) : copy;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    CHECK(format);
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = arena_alloc(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *names_join(const Names *names, Arena *arena) {
    const char *text = "";
    for (uint32_t i = 0; i < names->count; i++) {
        text = arena_format(arena, "%s%s%s", text, i ? ", " : "", names->items[i]);
    }
    return text;
}

void arena_free(Arena *arena) {
    ArenaBlock *block = arena->newest;
    arena->newest = NULL; /* first, because the Arena itself may live in one of its blocks */
    while (block) {
        ArenaBlock *older = block->older;
        if (block->is_mapped) {
            memory_unmap(block, sizeof *block + block->size);
        } else {
            free(block);
        }
        block = older;
    }
}

void arena_clear(Arena *arena) {
    ArenaBlock *block = arena->newest;
    if (block && !block->older && block->size == BLOCK_SIZE) {
        memset(block->bytes, 0, MIN(block->used, block->size));
        block->used = 0;
    } else {
        arena_free(arena);
    }
}

void arena_visit(const Arena *arena, void (*visit)(void *context, void *bytes, size_t size), void *context) {
    for (ArenaBlock *block = arena->newest; block; block = block->older) {
        visit(context, block->bytes, MIN(block->used, block->size));
    }
}

void *arena_make_room(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    if (count < *capacity) {
        return items;
    }
    CHECK(count < UINT32_MAX / 2);
    *capacity = MAX(2 * count, 8);
    void *larger = arena_alloc(arena, *capacity, item_size);
    return count ? memcpy(larger, items, count * item_size) : larger;
}
