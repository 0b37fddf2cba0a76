// Twins of algorithms/baselines/.
#pragma once
#include "evaluation/gate.h"

// cffi begin
typedef enum { UNIFORM_CROSSOVER, ONE_POINT_CROSSOVER, TWO_POINT_CROSSOVER } Crossover;

typedef struct {
    int64_t improvements, selection_errors, correct_decisions;
} FamilyTally;

void rmhc_steps(Run *run, const Population *start, bool one_bit, double rate, bool skip_unchanged,
                int steps, Population *current);

void proportionate_selection(Run *run, const Population *population, Population *chosen);
void fittest_members(Run *run, const Population *population, Population *chosen);
void uniform_selection(Run *run, const Population *population, Population *chosen);

void breed(Run *run, const Population *parents, Crossover crossover, double crossover_rate,
           double mutation_rate, Population *offspring);

void family_competitions(Run *run, const Population *population, Crossover crossover,
                         FamilyTally *tally, Population *survivors);
double share_of_ones(const Run *run, const Population *population);
// cffi end

// One weight for each member, in scratch.
double *proportionate_weights(Run *run, const Population *population);

// Turns copies of two parents into their children.
void cross_strings(Run *run, Word *first, Word *second, Crossover crossover);
