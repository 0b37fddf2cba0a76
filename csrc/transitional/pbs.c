// Twin of algorithms/transitional/pbs.py.
#include "transitional/transitional.h"

static void count_ones(Run *run, int32_t *ones, const Word *x, int change) {
    FOR_EACH_ONE (locus, x, run->words)
        ones[locus] += change;
    work(run, run->n);
}

static void sample_string(Run *run, const int32_t *ones, int size, int64_t q, int64_t base,
                          Word *x) {
    Generator rng = run->rng; // a copy can stay in a register
    uint64_t total = size * q + 2 * base;
    for (int w = 0; w < run->words; w++) {
        int loci = run->n - 64 * w < 64 ? run->n - 64 * w : 64;
        Word word = 0;
        for (int bit = 0; bit < loci; bit++) {
            uint64_t zero = (size - ones[64 * w + bit]) * q + base;
            word |= (Word)(draw_below(&rng, total) >= zero) << bit;
        }
        x[w] = word;
    }
    run->rng = rng;
    work(run, 2 * run->n);
}

static void dismiss(Run *run, Roster *roster, int32_t *ones, int place) {
    count_ones(run, ones, member(run, roster->population, place), -1);
    roster_remove(run, roster, place);
}

void pbs_iterations(Run *run, const Population *population, BaseWeight beta, bool normalised,
                    Maintenance rule, Duplicates duplicates, int iterations, Population *next) {
    ENTER(run);
    Roster roster = open_roster(run, population, next);
    int32_t *ones = SCRATCH(run, int32_t, run->n);
    Word *x = SCRATCH(run, Word, run->words);
    for (int i = 0; i < next->size; i++)
        count_ones(run, ones, member(run, next, i), 1);
    for (int step = 0; step < iterations; step++) {
        sample_string(run, ones, next->size, beta.q, normalised ? beta.p * next->size : beta.p, x);
        if (duplicates != KEEP_DUPLICATES && has_string(&roster.strings, x)) {
            if (duplicates == CHARGE_DUPLICATES)
                evaluate(run, x);
            continue;
        }
        double fitness = evaluate(run, x);
        if (rule.elitist && fitness != next->fitness[0]) {
            if (fitness < next->fitness[0])
                continue;
            while (next->size)
                dismiss(run, &roster, ones, next->size - 1);
        } else if (next->size == rule.size) {
            int leaver = choose_leaver(run, &roster, fitness, rule);
            if (leaver < 0)
                continue;
            dismiss(run, &roster, ones, leaver);
        }
        roster_put(run, &roster, next->size, x, fitness);
        count_ones(run, ones, x, 1);
    }
}
