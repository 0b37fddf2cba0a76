// Twin of algorithms/optimal_mixing/family.py.
#include "optimal_mixing/neighbours.h"
#include <stdlib.h>

MaskPool new_mask_pool(Run *run, int room) {
    Masks masks = {0, SCRATCH(run, Word, (room + (size_t)1) * run->words)};
    return (MaskPool){masks, new_string_set(run, room), SCRATCH(run, bool, room)};
}

int pooled_mask(Run *run, MaskPool *pool, const Word *mask) {
    Word *copy = mask_at(run, &pool->masks, pool->masks.count);
    copy_words(copy, mask, run->words);
    int number = (intern(run, &pool->seen, copy) - pool->masks.bits) / run->words;
    pool->masks.count = pool->seen.count;
    return number;
}

typedef struct {
    const Word *mask;
    int size;
} SizedMask;

// Of two masks of one size, that with the lowest variable not in both comes first.
static int compare_masks(const void *first, const void *second) {
    const SizedMask *a = first, *b = second;
    if (a->size != b->size || a->mask == b->mask)
        return b->size - a->size;
    int w = 0;
    while (a->mask[w] == b->mask[w])
        w++;
    return a->mask[w] >> __builtin_ctzll(a->mask[w] ^ b->mask[w]) & 1 ? -1 : 1;
}

void largest_first(Run *run, const MaskPool *pool, Masks *family) {
    SizedMask *sorted = SCRATCH(run, SizedMask, pool->masks.count);
    family->count = 0;
    for (int m = 0; m < pool->masks.count; m++) {
        const Word *mask = mask_at(run, &pool->masks, m);
        int size = count_common(mask, mask, run->words);
        if (pool->kept[m] && size < run->n)
            sorted[family->count++] = (SizedMask){mask, size};
    }
    qsort(sorted, family->count, sizeof *sorted, compare_masks);
    for (int m = 0; m < family->count; m++)
        copy_words(mask_at(run, family, m), sorted[m].mask, run->words);
}
