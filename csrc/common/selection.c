// Twin of algorithms/common/selection.py.
#include "common/common.h"
#include "core/table.h"
#include <stdlib.h>

void tournament_selection(Run *run, const Population *population, int size, Population *winners) {
    ENTER(run);
    int rivals = size < population->size ? size : population->size;
    int32_t *waiting = SCRATCH(run, int32_t, population->size);
    for (int i = 0, dealt = population->size; i < winners->size; i++, dealt += rivals) {
        if (population->size - dealt < rivals) {
            draw_permutation(&run->rng, waiting, population->size);
            work(run, 4 * (int64_t)population->size);
            dealt = 0;
        }
        int winner = waiting[dealt];
        for (int r = dealt + 1; r < dealt + rivals; r++)
            if (population->fitness[waiting[r]] > population->fitness[winner])
                winner = waiting[r];
        copy_member(run, winners, i, population, winner);
    }
}

static int compare_ranks(const void *first, const void *second) {
    const Rank *a = first, *b = second;
    return a->fitness > b->fitness ? -1 : a->fitness < b->fitness ? 1 : a->index - b->index;
}

void sort_ranks(Rank *ranks, int count) {
    qsort(ranks, count, sizeof(Rank), compare_ranks);
}

void best_of_union(Run *run, const Population *parents, const Population *offspring,
                   Population *survivors) {
    ENTER(run);
    int total = parents->size + offspring->size, count = 0;
    const Word **strings = SCRATCH(run, const Word *, total);
    Rank *ranks = SCRATCH(run, Rank, total);
    Table seen = new_string_set(run, total);
    for (int i = 0; i < total; i++) {
        const Population *from = i < parents->size ? parents : offspring;
        int j = i < parents->size ? i : i - parents->size;
        if (add_string(run, &seen, strings[i] = member(run, from, j)))
            ranks[count++] = (Rank){from->fitness[j], i};
    }
    sort_ranks(ranks, count);
    if (count < survivors->size)
        survivors->size = count;
    for (int i = 0; i < survivors->size; i++) {
        copy_words(member(run, survivors, i), strings[ranks[i].index], run->words);
        survivors->fitness[i] = ranks[i].fitness;
    }
}
