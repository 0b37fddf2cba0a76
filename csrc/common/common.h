// Twins of algorithms/common/.
#pragma once
#include "evaluation/gate.h"

// cffi begin
typedef enum { NO_CLIMB, GREEDY, SINGLE_PASS, SINGLE_PASS_RECOUNTED, FIRST_IMPROVEMENT } Climb;

double hill_climb(Run *run, Word *x, double fitness, Climb climb);

void random_population(Run *run, Climb climb, Population *population);
void unique_population(Run *run, Climb climb, Population *population);
int fittest(const Population *population);
double mean_fitness(const Population *population);
bool is_converged(const Run *run, const Population *population);
bool same_strings(Run *run, const Population *one, const Population *other);

void tournament_selection(Run *run, const Population *population, int size, Population *winners);
void best_of_union(Run *run, const Population *parents, const Population *offspring,
                   Population *survivors);
// cffi end

INLINE int duplicate_limit(int size) {
    return 100 + 10 * size;
}

// Climbs x in place and returns its new fitness. `order` holds 0 to n - 1, before and after.
double climb_string(Run *run, Word *x, double fitness, Climb climb, int32_t *order);

// Draws, evaluates and climbs a string.
double random_individual(Run *run, Word *x, Climb climb, int32_t *order);

// A string's place in a ranking: fittest first, then by `index`.
typedef struct {
    double fitness;
    int32_t index;
} Rank;

void sort_ranks(Rank *ranks, int count);
