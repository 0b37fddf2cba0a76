// The one hash table: what Python's sets and dicts of tuples do.
#pragma once
#include "core/run.h"

// A slot of all ones is empty. That is no pointer, and as a number it is a NaN.
typedef struct {
    uint64_t hash;
    union {
        const Word *string;
        double number;
        uint64_t ones;
    };
} Slot;

// With `words`, it is a set of strings that live elsewhere. With 0 words, it has a number for each
// string, which it knows by the hash alone. Strings of up to 64 bits never share a hash; among a
// million longer ones, two do so once in 30 million runs.
typedef struct {
    Arena *arena;
    int words;
    Slot *slots; // open addressing, at most half full
    size_t size, count;
} Table;

// It grows when it outgrows `room`.
Table new_table(Run *run, Arena *arena, int words, size_t room);
void clear_table(Table *table);
void grow_table(Run *run, Table *table);
// Takes a string out of a set. Gives the copy that the set had, or NULL.
const Word *remove_string(Table *table, const Word *x);

INLINE Table new_string_set(Run *run, size_t room) {
    return new_table(run, &run->scratch, run->words, room);
}

INLINE uint64_t hash_string(const Word *x, int words) {
    uint64_t hash = 0;
    for (int w = 0; w < words; w++)
        hash = scramble(hash + x[w] + 1);
    return hash;
}

INLINE bool is_empty(const Slot *slot) {
    return !~slot->ones;
}

// The slot that holds x, or else the empty one where it belongs.
INLINE Slot *probe(const Table *table, uint64_t hash, const Word *x) {
    for (size_t i = hash;; i++) {
        Slot *slot = table->slots + (i & (table->size - 1));
        if (is_empty(slot) || (slot->hash == hash && same_words(slot->string, x, table->words)))
            return slot;
    }
}

// Fills the empty slot that `probe` gave.
INLINE void fill(Run *run, Table *table, Slot *slot, Slot entry) {
    *slot = entry;
    if (2 * ++table->count > table->size)
        grow_table(run, table);
}

INLINE bool has_string(const Table *set, const Word *x) {
    return !is_empty(probe(set, hash_string(x, set->words), x));
}

// The set's copy of x. If it had none, that is x itself, which must then stay unchanged.
INLINE const Word *intern(Run *run, Table *set, const Word *x) {
    uint64_t hash = hash_string(x, set->words);
    Slot *slot = probe(set, hash, x);
    if (!is_empty(slot))
        return slot->string;
    fill(run, set, slot, (Slot){hash, .string = x});
    return x;
}

// The same, but it says whether x was new.
INLINE bool add_string(Run *run, Table *set, const Word *x) {
    size_t before = set->count;
    intern(run, set, x);
    return set->count > before;
}

// The number of a string, or NULL.
INLINE const double *look_up(const Table *table, uint64_t hash) {
    const Slot *slot = probe(table, hash, NULL);
    return is_empty(slot) ? NULL : &slot->number;
}

// Gives a number to a string that the table lacks.
INLINE void insert(Run *run, Table *table, uint64_t hash, double number) {
    fill(run, table, probe(table, hash, NULL), (Slot){hash, .number = number});
}
