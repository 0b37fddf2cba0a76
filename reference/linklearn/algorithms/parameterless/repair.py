"""How one counter-example becomes one new effect."""

from enum import IntEnum

from linklearn.algorithms.parameterless.notebook import NONE, Condition, Flips, Notebook, flips_in
from linklearn.core.kernel import kernel
from linklearn.core.run import Run


class Repair(IntEnum):
    """What came of a repair. A doubtful effect is a large one that failed when tried elsewhere."""

    NOT_NEEDED = 0
    SOUND = 1
    DOUBTFUL = 2


@kernel
def repair(run: Run, notebook: Notebook) -> Repair:
    """Explain the smallest counter-example on file.

    Listing: One repair
        1  Take the counter-example with the fewest flips.
        2  Shrink it to the flips that its error needs. These are `on`.
        3  If they are an effect's `on` and one more bit that cancels it, narrow that effect.
        4  Add to `off` the bits whose flip makes the error vanish.
        5  Add the effect, with the error at `on` as its weight.
        6  It is sound if it is small, or if the model is right where it lies over a random string.
    """
    wrong = [s for s in reversed(notebook.errors) if notebook.is_wrong(s)]  # 1
    if not wrong:
        return Repair.NOT_NEEDED
    on = shrink(notebook, min(wrong, key=len))  # 2
    effect = blame(notebook, on) or Condition.where(on)  # 3
    effect = add_vetoes(notebook, effect)  # 4
    notebook.add(effect, notebook.error(effect.on))  # 5
    if len(effect.positions) <= run.n.bit_length():  # 6
        return Repair.SOUND
    elsewhere = flips_in(run.rng.bits(run.n)) - effect.off | effect.on
    return Repair.DOUBTFUL if notebook.is_wrong(elsewhere) else Repair.SOUND


def shrink(notebook: Notebook, s: Flips) -> Flips:
    """The few flips of a counter-example that its error needs. Each takes one binary search."""
    needed, rest = NONE, sorted(s)
    while rest and not notebook.is_wrong(needed):
        ties = notebook.ties(needed)
        rest.sort(key=ties.__getitem__, reverse=True)  # likely partners first
        right, wrong = 0, len(rest)  # with so many of the rest added, the model is right, or wrong
        all_likely = ties[rest[-1]] > 0  # then first try without the last alone
        while wrong - right > 1:
            count = wrong - 1 if all_likely else (right + wrong) // 2
            if notebook.is_wrong(needed.union(rest[:count])):
                wrong, all_likely = count, False
            else:
                right = count
        needed, rest = needed | {rest[right]}, rest[:right]
    return needed


def blame(notebook: Notebook, on: Flips) -> Condition | None:
    """If one more flip just cancels an effect, that was too general: swap it for a narrower one."""
    error = notebook.error(on)
    for effect, weight in notebook.effects_at(on):
        cancelled = len(on - effect.on) == 1 and abs(weight + error) <= notebook.tolerance(on)
        if cancelled and not (effect.off and notebook.is_wrong(on | effect.off)):
            notebook.add(effect, -weight)
            return Condition.where(effect.on, effect.off | on - effect.on)
    return None


def add_vetoes(notebook: Notebook, effect: Condition) -> Condition:
    """Find the bits whose flip makes the error vanish, trying the most tied first."""
    on, off = effect.on, effect.off
    while True:
        ties = notebook.ties(on | off)
        veto = max(sorted(ties.keys() - on - off), key=ties.__getitem__, default=None)
        if veto is None or notebook.is_wrong(on | {veto}):
            break
        off |= {veto}
    return effect if off == effect.off or notebook.is_wrong(on | off) else Condition.where(on, off)
