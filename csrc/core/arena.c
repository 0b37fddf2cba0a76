// The one way in which C owns memory: a list of blocks, which are freed together.
#include "core/run.h"
#include <stdlib.h>

typedef struct Block {
    struct Block *older, **link; // `link` is the pointer that points to this block
    max_align_t memory[];
} Block;

static size_t block_bytes(Run *run, size_t count, size_t size) {
    if (count > (PTRDIFF_MAX - sizeof(Block)) / size)
        end_run(run, OUT_OF_MEMORY);
    return sizeof(Block) + count * size;
}

static void *linked(Block *block) {
    *block->link = block;
    if (block->older)
        block->older->link = &block->older;
    return block->memory;
}

void *allocate(Run *run, Arena *arena, size_t count, size_t size) {
    Block *block = calloc(1, block_bytes(run, count, size));
    if (!block)
        end_run(run, OUT_OF_MEMORY);
    *block = (Block){arena->newest, &arena->newest};
    return linked(block);
}

void *resize(Run *run, Arena *arena, void *memory, size_t count, size_t size) {
    if (!memory)
        return allocate(run, arena, count, size);
    Block *block = realloc((Block *)memory - 1, block_bytes(run, count, size));
    if (!block)
        end_run(run, OUT_OF_MEMORY);
    return linked(block);
}

void discard(void *memory) {
    Block *block = (Block *)memory - 1;
    if ((*block->link = block->older))
        block->older->link = block->link;
    free(block);
}

void free_since(Arena *arena, const Block *mark) {
    while (arena->newest != mark)
        discard(arena->newest->memory);
}

void free_arena(Arena *arena) {
    free_since(arena, NULL);
}

int32_t *counting_numbers(Run *run, int count) {
    int32_t *numbers = SCRATCH(run, int32_t, count);
    for (int i = 0; i < count; i++)
        numbers[i] = i;
    return numbers;
}
