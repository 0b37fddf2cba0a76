"""Measures the checks by mutating the worked solutions. It needs Linux or macOS, and a compiler.

    python tests/course/measure_checks.py [NAME ...]

A mutant differs from a solution in one operator, constant, name or statement. Whether it behaves
differently is decided without the checks, by `behaviour.py`. The exit status is 1 if the checks
fail fewer than 95% of those that do.
"""

import ast
import copy
import multiprocessing
import os
import re
import signal
import sys
import tempfile
from collections import Counter
from pathlib import Path

from behaviour import behaviour, is_alike
from students import SOLUTIONS, findings

from linklearn.course.assignments import ASSIGNMENTS, c_definition, find_assignment
from linklearn.course.work import Work

WANTED = 0.95
CPU_SECONDS = {"python": 2, "c": 5}  # several times what the slowest right function needs

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv], ast.FloorDiv: [ast.Mult], ast.BitOr: [ast.BitAnd],
    ast.BitAnd: [ast.BitOr], ast.And: [ast.Or], ast.Or: [ast.And], ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt], ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE, ast.LtE], ast.NotEq: [ast.Eq, ast.Lt], ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}  # fmt: skip
RIVALS = [
    "min max", "any all", "sum len", "sorted list", "mother father", "first second", "a b", "i j",
    "low high middle", "parents children", "winner loser", "c0 c1", "joint shared", "b o",
    "members population", "individuals schemata", "variable value", "m c",
]  # fmt: skip
C_TOKENS = {
    "<": ["<="], ">": [">=", "<"], ">=": [">"], "==": ["!="], "+": ["-"], "-": ["+"], "^": ["|"],
    "&&": ["||"], "||": ["&&"], "|=": ["="], "+=": ["="], "!": [""], ">>": ["<<"], "%": ["/"],
    "0": ["1"], "1": ["0", "2"], "27": ["28"], "30": ["31"], "31": ["32"], "64": ["63"],
}  # fmt: skip


def replacements(node, names):
    """What may stand in a node's place."""
    match node:
        case ast.operator() | ast.cmpop() | ast.boolop():
            yield from (other() for other in OPERATORS.get(type(node), []))
        case ast.Constant(value) if type(value) in (int, float):
            yield from (ast.Constant(value + step) for step in (1, -1))
        case ast.UnaryOp():
            yield node.operand
        case ast.Name(name, ast.Load()):
            rivals = {r for group in map(str.split, RIVALS) if name in group for r in group}
            known = names | {"min", "max", "any", "all", "sum", "len", "list"}
            yield from (ast.Name(other, ast.Load()) for other in sorted(rivals & known - {name}))
        case ast.IfExp():
            yield from (node.body, node.orelse)
        case ast.BinOp():
            yield from (node.left, node.right)
        case ast.If():
            yield from (ast.If(ast.Constant(test), node.body, []) for test in (True, False))
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Break():
            yield ast.Pass()


class Replace(ast.NodeTransformer):
    """Puts `new` in the place of the node that is visited at a turn, and lists all it visits."""

    def __init__(self, turn=None, new=None):
        self.turn, self.new, self.visited = turn, new, []

    def visit(self, node):
        self.visited.append(node)
        return self.new if len(self.visited) - 1 == self.turn else self.generic_visit(node)


def python_mutants(source):
    """Each mutant's function, its changed line, and its source."""
    for function in ast.parse(source).body:
        if isinstance(function, ast.FunctionDef):
            (walk := Replace()).visit(function)
            names = {getattr(node, "id", getattr(node, "arg", None)) for node in walk.visited}
            before = ast.unparse(function).splitlines()
            for turn, node in enumerate(walk.visited):
                for new in replacements(node, names):
                    text = ast.unparse(Replace(turn, new).visit(copy.deepcopy(function)))
                    line = next((x for x in text.splitlines() if x not in before), "a deletion")
                    yield function.name, line.strip(), f"{source}\n\n{text}\n"


def c_mutants(source):
    code = re.sub(r"/\*.*?\*/|#include .*", lambda match: " " * len(match[0]), source)
    starts = {
        re.search(c_definition(f), code).start(): f for f in find_assignment("port").functions
    }
    starts[code.index("static int try_donor")] = "gene_pool_mixing"
    for token in re.finditer(r"\w+|->|\+\+|[<>=!+|&]=|>>|&&|\|\||\S", code):
        for new in C_TOKENS.get(token[0], []):
            mutant = source[: token.start()] + new + source[token.end() :]
            line = mutant.splitlines()[source.count("\n", 0, token.start())]
            yield starts[max(s for s in starts if s < token.start())], line.strip(), mutant


def apart(seconds, job, *arguments):
    """What a job gives in a process of its own, or None if it raises, crashes or hangs."""

    def run():
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        sender.send(job(*arguments))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    sender.close()
    try:
        return receiver.recv()
    except EOFError:
        return None
    finally:
        child.join()


def observe(assignment, function, path):
    return behaviour(Work(assignment, path, Path(tempfile.mkdtemp())), function)


def passes(assignment, function, path):
    return findings(assignment.name, path, [function])[function].passed


def measure(assignment, folder):
    solution, path = SOLUTIONS / assignment.answer_file, folder / assignment.answer_file
    mutants = python_mutants if assignment.is_python else c_mutants
    seconds, counts = CPU_SECONDS["python" if assignment.is_python else "c"], Counter()
    right = {f: observe(assignment, f, solution) for f in assignment.functions}
    assert all(passes(assignment, function, solution) for function in assignment.functions)
    for function, line, source in mutants(solution.read_text("utf-8")):
        path.write_text(source, "utf-8")
        seen = apart(seconds, observe, assignment, function, path)
        differs = seen is None or not is_alike(seen, right[function])
        fails = not apart(seconds, passes, assignment, function, path)
        counts.update(mutants=1, differ=differs, caught=differs and fails)
        if differs != fails:
            print(f"  {'missed' if differs else 'failed, though alike'}: {function}: {line}")
    return counts


if __name__ == "__main__":
    total = Counter()
    with tempfile.TemporaryDirectory() as tempfile.tempdir:
        for each in list(map(find_assignment, sys.argv[1:])) or ASSIGNMENTS:
            total += (counts := measure(each, Path(tempfile.mkdtemp())))
            print(each.name, dict(counts), flush=True)
    print(f"{dict(total)}: {total['caught'] / total['differ']:.1%}")
    sys.exit(total["caught"] < WANTED * total["differ"])
