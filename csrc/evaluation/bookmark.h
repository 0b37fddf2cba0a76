// A search that rejects most moves pays twice for each: to score it, and to take it back before
// the next. For large moves and few terms it is cheaper to copy the scorer's state back.
// No result depends on this.
#pragma once
#include "evaluation/gate.h"

enum { MOST_BOOKMARKED_TERMS = 256 };

typedef struct {
    int terms; // 0 if the bookmark does nothing
    int64_t score;
    Word *scored;
    int32_t entry[MOST_BOOKMARKED_TERMS];
} Bookmark;

INLINE Bookmark *new_bookmark(Run *run) {
    Bookmark *bookmark = SCRATCH(run, Bookmark, 1);
    bookmark->scored = SCRATCH(run, Word, run->words);
    if (run->scorer == BY_TERMS && run->term_count <= MOST_BOOKMARKED_TERMS)
        bookmark->terms = run->term_count;
    return bookmark;
}

// Remembers the state in which x is scored. This is not an evaluation: no fitness comes of it.
INLINE void set_bookmark(Run *run, Bookmark *bookmark, const Word *x) {
    if (!bookmark->terms)
        return;
    rescore(run, &run->scoring, x, BY_TERMS);
    bookmark->score = run->scoring.score;
    copy_words(bookmark->scored, x, run->words);
    memcpy(bookmark->entry, run->scoring.terms.entry, bookmark->terms * sizeof(int32_t));
}

INLINE void return_to_bookmark(Run *run, const Bookmark *bookmark) {
    if (!bookmark->terms)
        return;
    run->scoring.score = bookmark->score;
    copy_words(run->scoring.scored, bookmark->scored, run->words);
    memcpy(run->scoring.terms.entry, bookmark->entry, bookmark->terms * sizeof(int32_t));
}
