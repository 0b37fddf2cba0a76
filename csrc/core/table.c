#include "core/table.h"

Table new_table(Run *run, Arena *arena, int words, size_t room) {
    Table table = {arena, words, .size = 2};
    while (table.size < 2 * room)
        table.size *= 2;
    table.slots = allocate(run, arena, table.size, sizeof(Slot));
    clear_table(&table);
    return table;
}

void clear_table(Table *table) {
    memset(table->slots, 0xFF, table->size * sizeof(Slot));
    table->count = 0;
}

void grow_table(Run *run, Table *table) {
    Table larger = new_table(run, table->arena, table->words, table->size);
    for (const Slot *slot = table->slots; larger.count < table->count; slot++)
        if (!is_empty(slot))
            fill(run, &larger, probe(&larger, slot->hash, slot->string), *slot);
    discard(table->slots);
    *table = larger;
}

// Any later string that could no longer be found moves back into the hole.
const Word *remove_string(Table *table, const Word *x) {
    Slot *slots = table->slots, *found = probe(table, hash_string(x, table->words), x);
    if (is_empty(found))
        return NULL;
    const Word *string = found->string;
    size_t hole = found - slots, mask = table->size - 1;
    for (size_t i = hole + 1; !is_empty(slots + (i & mask)); i++)
        if (((i - slots[i & mask].hash) & mask) >= i - hole) {
            slots[hole & mask] = slots[i & mask];
            hole = i;
        }
    slots[hole & mask].ones = ~(uint64_t)0;
    table->count--;
    return string;
}
