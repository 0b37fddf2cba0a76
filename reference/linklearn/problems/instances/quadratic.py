"""QUBO files, in the layouts of qbsolv and of the OR-Library."""

from linklearn.core.limits import MAX_N
from linklearn.problems.instances.graphs import Edge, read_edges
from linklearn.problems.instances.instance import Instance
from linklearn.problems.instances.lines import Lines, check_total, count, header, shaped
from linklearn.problems.qubo import products


def read_qubo(lines: Lines) -> Instance:
    """The fitness is minus the sum of w x_i x_j, since qbsolv minimises."""
    layout = "p qubo TOPOLOGY VARIABLES DIAGONALS COUPLERS"
    _, variables, diagonal_count, coupler_count = header(lines.first(), layout)
    n = count(variables, "variables", 1, MAX_N)
    diagonals, couplers = count(diagonal_count, "diagonals"), count(coupler_count, "couplers")
    entries, scale = read_edges(lines, "variable", 0, n, loops=True)
    found = sum(i == j for i, j, _ in entries)
    check_total(found, diagonals, "diagonals")
    check_total(len(entries) - found, couplers, "couplers")
    pairs = [(i, j) for i, j, _ in entries]
    return Instance(n, products(pairs, (-entry.weight for entry in entries)), scale)


def read_bqp(lines: Lines) -> Instance:
    """The fitness is x'Qx, where the file lists one triangle of a symmetric Q."""
    first = lines.first()
    if len(first) == 1:  # the OR-Library's own files begin with their number of problems
        if (problems := count(first[0], "problems")) != 1:
            raise ValueError(f"it declares {problems} problems. Save each in a file of its own")
        first = lines.expect("VARIABLES ENTRIES")
    variables, entry_count = shaped(first, "VARIABLES ENTRIES")
    n, declared = count(variables, "variables", 1, MAX_N), count(entry_count, "entries")
    entries, scale = read_edges(lines, "variable", 1, n, loops=True, mirrored=True)
    check_total(len(entries), declared, "entries")
    if _lists_both_triangles(entries):
        raise ValueError(
            "it lists both triangles of the matrix, but in this format a line with I != J "
            "stands for both. Keep only the lines with I <= J"
        )
    pairs = [(i, j) for i, j, _ in entries]
    return Instance(n, products(pairs, (entry.weight for entry in entries)), scale)


def _lists_both_triangles(entries: list[Edge]) -> bool:
    above = {(i, j) for i, j, _ in entries if i < j}
    return bool(above) and above == {(j, i) for i, j, _ in entries if i > j}
