// Twin of the searches in schema_search.py, sg.py and sg_v1_1.py. A unit is written into the string
// itself, 64 positions at a time, and its flips are undone if it is rejected.
#include "evaluation/bookmark.h"
#include "schema_grammar/schema_grammar.h"

UnitSearch start_search(Run *run, const Lists *units) {
    return (UnitSearch){units->count, schemata_of(run, units), counting_numbers(run, units->count),
                        SCRATCH(run, Word, run->words)};
}

// Expands a unit into x, and notes the flips. False if that changed nothing.
INLINE bool try_unit(Word *restrict x, const UnitSearch *search, int unit) {
    Word changed = 0, *noted = search->flips;
    FOR_EACH_PATCH (patch, search->units + unit) {
        Word flips = (x[patch->word] ^ patch->values) & patch->mask;
        x[patch->word] ^= flips;
        changed |= *noted++ = flips;
    }
    return changed;
}

// Undoes the last `try_unit`, or redoes it.
INLINE void flip_back(Word *restrict x, const UnitSearch *search, int unit) {
    const Word *noted = search->flips;
    FOR_EACH_PATCH (patch, search->units + unit)
        x[patch->word] ^= *noted++;
}

double search_string(Run *run, Word *x, double fitness, const UnitSearch *search) {
    for (int i = 0; i < search->count; i++) {
        int unit = draw_next(&run->rng, search->order, search->count, i);
        try_unit(x, search, unit);
        double candidate = evaluate(run, x);
        if (candidate > fitness)
            fitness = candidate;
        else
            flip_back(x, search, unit);
    }
    reset_order(search->order, search->count);
    return fitness;
}

double schema_search(Run *run, Word *x, double fitness, const Lists *units) {
    ENTER(run, 0);
    UnitSearch search = start_search(run, units);
    return search_string(run, x, fitness, &search);
}

// Draws m units into `sorted`, smallest first, by a counting sort. `place` has room for n + 2.
INLINE void select_units(Run *run, const Lists *units, int m, int32_t *order, int32_t *place,
                         int32_t *sorted) {
    memset(place, 0, (run->n + 2) * sizeof(int32_t));
    for (int i = 0; i < m; i++)
        place[list_size(units, draw_next(&run->rng, order, units->count, i)) + 1]++;
    for (int size = 0, before = 0; size <= run->n; size++)
        place[size] = before += place[size];
    for (int i = 0; i < m; i++)
        sorted[place[list_size(units, order[i])]++] = order[i];
    reset_order(order, m);
}

INLINE void search_all_body(Run *run, const Lists *units, int m, bool cached,
                            Population *offspring) {
    const UnitSearch search = start_search(run, units);
    int32_t *sorted = SCRATCH(run, int32_t, m), *place = SCRATCH(run, int32_t, run->n + 2);
    Bookmark *accepted = new_bookmark(run);
    for (int i = 0; i < offspring->size; i++) {
        Word *x = member(run, offspring, i);
        set_bookmark(run, accepted, x);
        select_units(run, units, m, search.order, place, sorted);
        for (int k = 0; k < m; k++) {
            if (!try_unit(x, &search, sorted[k]))
                continue;
            double mutant = evaluate(run, x);
            if (!cached) {
                flip_back(x, &search, sorted[k]);
                offspring->fitness[i] = evaluate(run, x);
                flip_back(x, &search, sorted[k]);
            }
            if (mutant >= offspring->fitness[i]) {
                offspring->fitness[i] = mutant;
                set_bookmark(run, accepted, x);
            } else {
                flip_back(x, &search, sorted[k]);
                return_to_bookmark(run, accepted);
            }
        }
        work(run, run->n + (int64_t)m * (8 + run->words));
    }
}
CPU_DISPATCH(search_all, (Run * run, const Lists *units, int m, bool cached, Population *offspring),
             (run, units, m, cached, offspring))

// Algorithm 7, lines 10 to 24, or without `cached`, Algorithm 6, lines 8 to 21.
void multi_scale_search(Run *run, const Population *population, const Lists *units, int m,
                        bool cached, Population *offspring) {
    ENTER(run);
    for (int i = 0; i < population->size; i++)
        copy_member(run, offspring, i, population, i);
    search_all(run, units, m < units->count ? m : units->count, cached, offspring);
}
