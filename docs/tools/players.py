"""Step-through players. The package makes every frame here; the page's script only turns them."""

from collections.abc import Sequence
from itertools import groupby, islice

import svg
from svg import WIDTH

import linklearn as ll
from linklearn.algorithms.optimal_mixing.information import UNRELATED, joint_entropy, scaled_vi
from linklearn.algorithms.optimal_mixing.linkage_tree import LinkageTree
from linklearn.algorithms.schema_grammar.grammar import Grammar
from linklearn.pictures.blocks import stack, tea_blocks
from linklearn.pictures.linkage import tree_layout

BIT = ("zero", "one")

Frame = tuple[str, str]
"""What happened, and the panels that show it."""


def player(name: str, frames: Sequence[Frame]) -> str:
    """The frames and their controls. Without the script, the first frame shows."""
    shown = "".join(
        f'<div class="frame{" current" * (i == 0)}"><p>{note}</p>{panels}</div>'
        for i, (note, panels) in enumerate(frames)
    )
    return (
        f'<div class="player" role="group" aria-label="{name}" tabindex="0"><div class="controls">'
        '<button data-do="play">Play</button><button data-do="back">Back</button>'
        '<button data-do="next">Next</button>'
        f'<input type="range" min="0" max="{len(frames) - 1}" value="0" aria-label="Step">'
        f'<output></output></div><div class="frames" data-search-exclude>{shown}</div></div>'
    )


def _blocks(problem: ll.problems.Trap) -> tuple[list[tuple[int, ...]], dict[int, str]]:
    """The true blocks, and a colour for each variable. The optimiser sees neither."""
    blocks = sorted(tuple(sorted(term.variables)) for term in problem.terms)
    return blocks, {v: f"block{b}" for b, block in enumerate(blocks) for v in block}


def _brackets(
    tree: LinkageTree, styles: Sequence[str | None], height: float, left: float = 0
) -> str:
    w = (WIDTH - left) / tree.n
    return "".join(
        svg.line(style, [(left + (x + 0.5) * w, (height - 4) * (1 - y)) for x, y in corners])
        for corners, style in zip(_down_to_the_tiles(tree, height), styles, strict=True)
        if style
    )


def _down_to_the_tiles(tree: LinkageTree, height: float) -> list[list[tuple[float, float]]]:
    """The brackets, with a short stem for each leaf so that a merge at distance 0 shows."""
    brackets = tree_layout(tree)[1]
    for corners, merge in zip(brackets, tree.merges, strict=True):
        for end, cluster in ((0, merge.left), (-1, merge.right)):
            if cluster < tree.n:
                corners[end] = (corners[end][0], -4 / (height - 4))
    return brackets


def linkage_found() -> str:
    """LTGA on a scattered trap, one generation to a frame."""
    trap = ll.problem("trap:n=24,k=4,shuffle=1")
    blocks, colour = _blocks(trap)
    block_of = {v: block for block in blocks for v in block}
    frames = []
    for step in ll.steps(trap, algorithm="ltga", population_size=40, seed=7, target=None):
        tree, strings = (
            step.model,
            [x for x, _ in sorted(step.population, key=lambda m: -m.fitness)],
        )
        order = tree_layout(tree)[0]
        found = [block for block in blocks if block in tree.clusters]
        styles = [
            f"branch {colour[c[0]]}"
            if block_of[c[0]] in found and set(c) <= set(block_of[c[0]])
            else "branch"
            for c in tree.clusters[trap.n :]
        ]
        solved = [
            [colour[v] if all(x[u] for u in block_of[v]) else BIT[x[v]] for v in order]
            for x in strings
        ]
        seen = svg.drawing(
            "What the optimiser sees: 40 strings",
            236,
            svg.labels(range(trap.n), ["plain"] * trap.n, 0),
            svg.grid([[BIT[bit] for bit in x] for x in strings], 16, 220),
        )
        learned = svg.drawing(
            "The same strings, ordered by the tree it learned",
            236,
            _brackets(tree, styles, 70),
            svg.labels(order, [colour[v] for v in order], 70),
            svg.grid(solved, 86, 150),
        )
        best = max(sum(all(x[v] for v in block) for block in blocks) for x in strings)
        note = f"<b>Generation {step.generation}</b>, {step.evaluations:,} evaluations. "
        if best == len(blocks):
            note += "The fittest string has solved all 6 blocks: it is the optimum."
            return player("LTGA on a scattered trap", [*frames, (note, seen + learned)])
        note += (
            f"The tree holds {len(found)} of the 6 blocks, and the best string has solved {best}."
        )
        frames.append((note, seen + learned))
    raise AssertionError("the recorded run no longer reaches the optimum")


def linkage_tree() -> str:
    """Clustering nine variables, one merge to a frame, nearest first."""
    trap = ll.problem("trap:n=9,k=3,shuffle=2")
    _, colour = _blocks(trap)
    *_, step = islice(ll.steps(trap, algorithm="ltga", population_size=30, seed=1, target=None), 2)
    population, n = step.population, trap.n
    tree = ll.linkage_tree(population, seed=1)
    order, margin = tree_layout(tree)[0], 24
    w, h, height = (WIDTH - margin) / n, 22, 16 + 22 * n

    def distance(a: int, b: int) -> float:
        entropies = (joint_entropy(population, variables) for variables in ([a], [b], [a, b]))
        return scaled_vi(*entropies) / UNRELATED

    table = svg.labels(order, [colour[v] for v in order], 0, margin)
    for r, a in enumerate(order):
        table += svg.text("number", margin / 2, 31 + r * h, a)
        for c, b in enumerate(order):
            if a != b:
                d = distance(a, b)
                table += svg.box("near", margin + c * w, 16 + r * h, w - 1, h - 1, 0.7 - 0.65 * d)
                table += svg.text("number", margin + (c + 0.5) * w, 30 + r * h, f"{d:.2f}")
    scale = "".join(svg.text("number", 8, 7 + (1 - y) * (height - 24), y) for y in (0, 0.5, 1))
    scale += svg.labels(order, [colour[v] for v in order], height - 14, margin)

    frames: list[Frame] = []
    styles: list[str | None] = [None] * (n - 1)
    for cluster in [None, *sorted(range(n, 2 * n - 1), key=tree.distance)]:
        note, outline = "Every variable starts as a cluster of its own.", ""
        if cluster is not None:
            styles = [style and "branch" for style in styles]
            styles[cluster - n] = "branch new"
            a, b = (tree.clusters[child] for child in tree.children(cluster))
            row, column = (min(map(order.index, each)) for each in (a, b))
            outline = svg.box("module", margin + column * w, 16 + row * h, len(b) * w, len(a) * h)
            cells = f"the mean of {len(a) * len(b)} cells" if len(a + b) > 2 else "one cell"
            note = f"{_set(a)} and {_set(b)} are nearest, at {tree.distance(cluster):.2f}: {cells}."
        panels = svg.drawing("Distances between variables", height, table, outline)
        panels += svg.drawing(
            "The tree", height, scale, _brackets(tree, styles, height - 14, margin)
        )
        frames.append((note, panels))
    return player("Building a linkage tree", frames)


def _set(variables: Sequence[int]) -> str:
    return "{" + ", ".join(map(str, variables)) + "}"


def grammar_inference() -> str:
    """Burger's worked example. This seed breaks every tie as the thesis does."""
    strings, seed = ["011000", "101000", "000000"], 29
    whole = ll.infer_grammar(strings, seed=seed, prune=False)
    frames = [
        (
            "<b>Table 3.3.</b> Each individual is a rule that lists its terminals.",
            _rules(_after(whole, 0)),
        )
    ]
    for k, s in enumerate(whole.S):
        before, after, pair = _after(whole, k), _after(whole, k + 1), whole.R[s]
        holders = [g for g in before.G if set(pair) <= set(before.R[g])]
        names = " and ".join(map(_chip, pair))
        note = f"{names} occur together in {len(holders)} individuals. No pair is more frequent."
        frames.append((note, _rules(before, {(g, part) for g in holders for part in pair})))
        note = f"<b>Table 3.{k + 4}.</b> The new schema {_chip(s)} takes their place."
        frames.append((note, _rules(after, {(g, s) for g in holders})))
    pruned = ll.infer_grammar(strings, seed=seed)
    (lost,) = set(whole.S) - set(pruned.S)
    note = f"No pair occurs twice any more. {_chip(lost)} is used only once."
    frames.append((note, _rules(whole, {(s, lost) for s in whole.S})))
    note = f"<b>Table 3.7.</b> Its parts take its place, and {_chip(lost)} is removed."
    frames.append((note, _rules(pruned, {(s, part) for s in pruned.S for part in whole.R[lost]})))
    return player("Grammar Inference on the worked example", frames)


def _after(grammar: Grammar, rules: int) -> Grammar:
    """An unpruned grammar as it stood after its first rules: the later ones are undone."""
    individuals = list(grammar.individuals)
    for k in reversed(range(rules, len(grammar.schemata))):
        s = 2 * grammar.n + k
        individuals = [g - {s} | grammar.schemata[k] if s in g else g for g in individuals]
    return Grammar(grammar.n, individuals, grammar.schemata[:rules])


def _chip(symbol: object, marked: bool = False) -> str:
    name = str(symbol).replace("<", "⟨").replace(">", "⟩")
    return (
        f'<span class="chip{" schema" * isinstance(symbol, str)}{" marked" * marked}">{name}</span>'
    )


def _rules(grammar: Grammar, marked: set[tuple[str, object]] | None = None) -> str:
    rows = "".join(
        f"<code>{grammar.pattern(name)}</code><span>{name}&nbsp;→</span>"
        f"<span>{' '.join(_chip(part, (name, part) in (marked or ())) for part in body)}</span>"
        for name, body in grammar.R.items()
    )
    return f'<div class="rules">{rows}</div>'


def tea_pool() -> str:
    """TEA on four traps, a hundred iterations to a frame."""
    traps = ll.problem("trap:n=16,k=4,high=5,low=4,valley=1")
    steps = list(islice(ll.steps(traps, algorithm="tea", seed=37, target=None), 14))
    n, w, height = traps.n, WIDTH / traps.n, 210
    tiles = svg.labels(range(n), [_blocks(traps)[1][v] for v in range(n)], height + 2)
    stacks = [list(stack(tea_blocks(step.model.pool), range(n))) for step in steps]
    frames = []
    for step, placed in zip(steps, stacks, strict=True):
        members = sorted(step.model.individuals, key=lambda member: -member.fitness)
        h = height / len(members)
        population = svg.grid([[BIT[bit] for bit in member.x] for member in members], 0, height)
        for row, member in enumerate(members):
            for module in member.modules:
                left, right = min(module.variables), max(module.variables) + 1
                middle = (row + 0.5) * h
                population += svg.line(
                    "tie", [((left + 0.5) * w, middle), ((right - 0.5) * w, middle)]
                )
                population += "".join(
                    svg.box("knot", (v + 0.5) * w - 2, middle - 2, 4, 4) for v in module.variables
                )
        unit = height / max(bottom + block.height for block, *_, bottom in placed)
        pool = svg.box("free", 0, 0, WIDTH, height, 0.35)
        for (values, frequency), left, right, bottom in placed:
            top, x = height - unit * (bottom + frequency), left
            for value, run in groupby(map(values.get, range(left, right))):
                width = len(list(run))
                pool += svg.box(
                    "free" if value is None else BIT[value], x * w, top, width * w, unit * frequency
                )
                x += width
            style = "module" if len(values) > 1 else "edge"
            pool += svg.box(style, left * w, top, (right - left) * w, unit * frequency)
        note = (
            f"<b>{step.evaluations:,} evaluations.</b> Best fitness: {step.best_fitness:g} of "
            f"{traps.optimum:g}. Modules in the pool: {len(step.model.pool.modules)}."
        )
        panels = svg.drawing(
            "The population, with each module's genes tied", height + 16, population, tiles
        )
        frames.append(
            (note, panels + svg.drawing("The pool: area is weight", height + 16, pool, tiles))
        )
    return player("TEA's pool", frames)
