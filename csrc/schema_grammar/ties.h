// The pairs that share the top count. They are appended in sorted order, newer symbol first,
// and are only marked when their count falls, so the r-th live one is what Python would draw.
#pragma once
#include "core/run.h"

enum { BLOCK = 4096, NO_TIE = -1 };

typedef struct {
    int32_t newer, older;
    int32_t next; // the next tie with the same older symbol
} Tie;

typedef struct {
    int32_t count, capacity, live;
    Tie *list;
    Word *alive;
    int32_t *live_in_block;
} Ties;

INLINE Ties new_ties(Run *run) {
    return (Ties){.capacity = BLOCK,
                  .list = SCRATCH(run, Tie, BLOCK),
                  .alive = SCRATCH(run, Word, BLOCK / 64),
                  .live_in_block = SCRATCH(run, int32_t, 1)};
}

static inline void grow_ties(Run *run, Ties *ties) {
    if (ties->capacity > INT32_MAX / 2)
        end_run(run, OUT_OF_MEMORY);
    int capacity = ties->capacity *= 2;
    RESIZE(run, &run->scratch, ties->list, capacity);
    RESIZE(run, &run->scratch, ties->alive, capacity / 64);
    RESIZE(run, &run->scratch, ties->live_in_block, capacity / BLOCK);
}

INLINE int append_tie(Run *run, Ties *ties, Tie tie) {
    if (ties->count == ties->capacity)
        grow_ties(run, ties);
    int t = ties->count++;
    if (t % 64 == 0)
        ties->alive[t / 64] = 0;
    if (t % BLOCK == 0)
        ties->live_in_block[t / BLOCK] = 0;
    ties->list[t] = tie;
    flip_bit(ties->alive, t);
    ties->live_in_block[t / BLOCK]++;
    ties->live++;
    return t;
}

INLINE void drop_tie(Ties *ties, size_t t) {
    flip_bit(ties->alive, t);
    ties->live_in_block[t / BLOCK]--;
    ties->live--;
}

INLINE Tie draw_tie(Run *run, const Ties *ties) {
    int rank = (int)draw_below(&run->rng, ties->live), block = 0;
    for (; rank >= ties->live_in_block[block]; block++)
        rank -= ties->live_in_block[block];
    int w = block * (BLOCK / 64);
    for (; rank >= __builtin_popcountll(ties->alive[w]); w++)
        rank -= __builtin_popcountll(ties->alive[w]);
    Word word = ties->alive[w];
    for (; rank; rank--)
        word &= word - 1;
    return ties->list[64 * w + __builtin_ctzll(word)];
}
