// Twin of algorithms/parameterless/notebook.py.
#include "parameterless/notebook.h"

Notebook *new_notebook(Run *run, Arena *arena, double noise, double precision) {
    ENTER(run, NULL);
    Notebook *notebook = allocate(run, arena, 1, sizeof(Notebook));
    *notebook = (Notebook){
        .arena = arena,
        .reference = allocate(run, arena, run->words, sizeof(Word)),
        .x = allocate(run, arena, run->words, sizeof(Word)),
        .noise = noise,
        .precision = precision,
        .pages = allocate(run, arena, run->n, sizeof(Page)),
        .strength = allocate(run, arena, run->n, sizeof(int32_t)),
        .places = new_table(run, arena, 0, 32),
    };
    return notebook;
}

EffectLog *effect_log(Notebook *notebook) {
    return &notebook->log;
}

static Check file_check(Run *run, Notebook *notebook, const Word *s, uint64_t hash, double error) {
    if (notebook->check_count == MOST_ERRORS || notebook->flips_on_file > MOST_FLIPS) {
        notebook->check_count = notebook->known_right = notebook->flips_on_file = 0;
        clear_table(&notebook->places);
    }
    size_t place = notebook->check_count;
    MAKE_ROOM(run, notebook->arena, notebook->checks, notebook->check_room, place + 1);
    MAKE_ROOM(run, notebook->arena, notebook->strings, notebook->string_room,
              (place + 1) * run->words);
    insert(run, &notebook->places, hash, place);
    copy_words(notebook->strings + place * run->words, s, run->words);
    Check check = {error, count_common(s, s, run->words)};
    notebook->flips_on_file += check.size;
    return notebook->checks[notebook->check_count++] = check;
}

Check check_string(Run *run, Notebook *notebook, const Word *s) {
    uint64_t hash = hash_string(s, run->words);
    work(run, 16 + 4 * run->words);
    const double *place = look_up(&notebook->places, hash);
    if (place)
        return notebook->checks[(size_t)*place];
    for (int w = 0; w < run->words; w++)
        notebook->x[w] = notebook->reference[w] ^ s[w];
    double fitness = evaluate(run, notebook->x), error = fitness - notebook->reference_fitness;
    if (fabs(error) < HUGE_ERROR) {
        double rounding = fmax(notebook->precision * fabs(fitness), 0x1p-44 * fabs(error));
        notebook->noise = fmax(notebook->noise, rounding);
    }
    FOR_EACH_ONE (i, s, run->words) {
        FOR_EACH_FILED (entry, notebook, i)
            if (applies_to(notebook, entry, s))
                error -= entry->weight;
        run->fuel -= 4 * notebook->pages[i].filed_count;
    }
    return file_check(run, notebook, s, hash, error);
}

// Takes an effect out of its file, and gives the weight that it had.
static double unfile(Notebook *notebook, Page *page, const Entry *effect) {
    const int32_t *bits = notebook->log.bits;
    for (int k = 0; k < page->filed_count; k++) {
        Entry *entry = notebook->log.entries + page->filed[k];
        if (entry->on == effect->on && entry->size == effect->size &&
            !memcmp(bits + entry->start, bits + effect->start, entry->size * sizeof *bits)) {
            memmove(page->filed + k, page->filed + k + 1, (--page->filed_count - k) * sizeof *bits);
            entry->removed_at = notebook->log.written;
            return entry->weight;
        }
    }
    return 0;
}

static void link_bits(Run *run, Notebook *notebook, const int32_t *bits, int size) {
    int32_t *wanted = notebook->strength, strength = (1 << 20) / size;
    for (int i = 0; i < size; i++) {
        Page *page = notebook->pages + bits[i];
        MAKE_ROOM(run, notebook->arena, page->links, page->link_room, page->link_count + size);
        for (int j = 0; j < size; j++)
            wanted[bits[j]] = strength;
        for (Link *link = page->links; link < page->links + page->link_count; link++) {
            if (wanted[link->bit] > link->strength)
                link->strength = strength;
            wanted[link->bit] = 0;
        }
        for (int j = 0; j < size; j++)
            if (wanted[bits[j]]) {
                page->links[page->link_count++] = (Link){bits[j], strength};
                wanted[bits[j]] = 0;
            }
    }
}

void add_effect(Run *run, Notebook *notebook, const Word *on, const Word *off, double weight) {
    EffectLog *log = &notebook->log;
    work(run, 4 * notebook->check_count);
    MAKE_ROOM(run, notebook->arena, log->bits, notebook->bit_room, log->written + run->n);
    MAKE_ROOM(run, notebook->arena, log->entries, notebook->entry_room, log->count + 1);
    Entry effect = {.start = log->written, .removed_at = INT32_MAX};
    int32_t *bits = log->bits + effect.start;
    FOR_EACH_ONE (i, on, run->words)
        bits[effect.size++] = i;
    effect.on = effect.size;
    FOR_EACH_ONE (i, off, run->words)
        bits[effect.size++] = i;
    log->written += effect.size;

    for (size_t i = 0; i < notebook->check_count; i++)
        if (notebook->checks[i].size >= effect.on &&
            applies_to(notebook, &effect, notebook->strings + i * run->words)) {
            notebook->checks[i].error -= weight;
            if (i < notebook->known_right && shows_error(notebook, notebook->checks[i]))
                notebook->known_right = i;
        }
    Page *page = notebook->pages + bits[0];
    effect.weight = unfile(notebook, page, &effect) + weight;
    if (shows_error(notebook, (Check){effect.weight, effect.on})) {
        MAKE_ROOM(run, notebook->arena, page->filed, page->filed_room, page->filed_count + 1);
        page->filed[page->filed_count++] = log->count;
        log->entries[log->count++] = effect;
    }
    if (effect.size <= LARGEST_LINKED)
        link_bits(run, notebook, bits, effect.size);
}

double open_notebook(Run *run, Notebook *notebook, Word *reference) {
    ENTER(run, 0);
    int32_t *order = counting_numbers(run, run->n);
    double start = random_individual(run, reference, NO_CLIMB, order);
    notebook->reference_fitness = cyclic_climb(run, reference, start, true, order);
    copy_words(notebook->reference, reference, run->words);
    Word *s = SCRATCH(run, Word, run->words), *none = SCRATCH(run, Word, run->words);
    for (int i = 0; i < run->n; i++) {
        flip_bit(s, i);
        Check check = check_string(run, notebook, s);
        if (shows_error(notebook, check))
            add_effect(run, notebook, s, none, check.error);
        flip_bit(s, i);
    }
    return notebook->reference_fitness;
}

bool is_counter_example(Run *run, Notebook *notebook, const Word *s) {
    ENTER(run, false);
    return is_wrong(run, notebook, s);
}
