// Twin of algorithms/transitional/maintenance.py.
#include "transitional/transitional.h"
#include <math.h>

Roster open_roster(Run *run, const Population *from, Population *to) {
    size_t room = to->size + 1;
    Roster roster = {to, to->size, INFINITY, new_string_set(run, room), SCRATCH(run, Word *, room)};
    Word *copies = SCRATCH(run, Word, room * run->words);
    for (size_t i = 0; i < room; i++)
        roster.spare[i] = copies + i * run->words;
    to->size = 0;
    for (int i = 0; i < from->size; i++)
        roster_put(run, &roster, i, member(run, from, i), from->fitness[i]);
    return roster;
}

static void forget(Roster *roster, const Word *x) {
    const Word *copy = remove_string(&roster->strings, x);
    if (copy) // or it was a duplicate that was kept
        roster->spare[roster->strings.count] = (Word *)copy;
}

void roster_put(Run *run, Roster *roster, int place, const Word *x, double fitness) {
    Population *population = roster->population;
    if (place == population->size)
        population->size++;
    else
        forget(roster, member(run, population, place));
    copy_words(member(run, population, place), x, run->words);
    population->fitness[place] = fitness;
    roster->lowest = fitness < roster->lowest ? fitness : roster->lowest;
    Word *copy = roster->spare[roster->strings.count];
    copy_words(copy, x, run->words);
    add_string(run, &roster->strings, copy);
}

void roster_remove(Run *run, Roster *roster, int place) {
    Population *population = roster->population;
    Word *x = member(run, population, place);
    size_t younger = --population->size - place;
    forget(roster, x);
    memmove(x, x + run->words, younger * run->words * sizeof(Word));
    memmove(population->fitness + place, population->fitness + place + 1, younger * sizeof(double));
    work(run, younger * run->words);
}

// Which of `tied` members leaves, counting from the oldest.
static int break_tie(Run *run, int tied, Evict evict) {
    if (evict == EVICT_RANDOM)
        return (int)draw_below(&run->rng, tied);
    return evict == EVICT_NEWEST ? tied - 1 : 0;
}

int choose_leaver(Run *run, Roster *roster, double fitness, Maintenance rule) {
    const double *fitnesses = roster->population->fitness;
    int size = roster->population->size, tied = 0;
    if (rule.elitist) // all are tied
        return break_tie(run, size, rule.evict);
    if (fitness < roster->lowest)
        return -1;
    work(run, 3 * size);
    double lowest = INFINITY;
    for (int i = 0; i < size; i++)
        lowest = fitnesses[i] < lowest ? fitnesses[i] : lowest;
    roster->lowest = lowest;
    if (fitness < lowest)
        return -1;
    for (int i = 0; i < size; i++)
        tied += fitnesses[i] == lowest;
    for (int i = 0, skip = break_tie(run, tied, rule.evict);; i++)
        if (fitnesses[i] == lowest && skip-- == 0)
            return i;
}
