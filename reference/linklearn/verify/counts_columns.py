"""What the columns of a file of counts mean, and the words that their cells may hold."""

import re
from typing import Literal

Role = Literal["solved", "failed", "stop", "cut off", "fitness", "budget", "run", "setting", "cost"]
Ending = Literal["target", "missed", "cut off"]

_TARGET = r"(the )?(global )?(target|optimum|optimal|opt|goal|solution)"
_REACHED = r"(reached|found|hit|met)"
_SOLVED = rf"success(ful)?|succeeded|solved|{_REACHED}( {_TARGET})?|{_TARGET} {_REACHED}"
_LIMIT = r"(max(imum)?|budget|limit|time ?out|timed out|out of time|cut ?off|censored|exhausted)"
_EVALUATIONS = r"(eval(uation)?s?|n?fes?|nfev)"

_ROLES: dict[Role, str] = {
    "solved": rf"(is |was )?({_SOLVED}|optimal)",
    "failed": r"(is |has )?(fail(ed|ure)?|unsolved)",
    "stop": r"(stop(ped)?|end|exit|termination)( reason| by| cause)?|reason|status|outcome",
    "cut off": r"time ?out|timed out|cut ?off|censored|hit (the )?(budget|limit)",
    "fitness": r"((best|final) )*(fitness|f|y|score|objective)|best",
    "budget": rf"({_EVALUATIONS} )?(budget|limit)|max(imum)? {_EVALUATIONS}",
    "run": r"(random )?seed|(run|trial|rep|repeat|repetition)( id| no| number)?|id|index|no|i",
    "setting": r"alg(o|orithm)?|problem|instance|n|k|size|length|bits|pop(ulation)?( size)?",
    "cost": (
        r"((cpu|wall|run|elapsed) ?)?(time|seconds|secs?|ms)( s| ms| secs?| seconds)?"
        r"|elapsed|duration|generations?|gens?|iterations?|date|timestamp"
    ),
}
"""A `run` names its row, a `setting` is the same for all runs, and a `cost` is not compared."""

_ENDINGS: dict[Ending, str] = {
    "target": rf"{_SOLVED}|{_TARGET}",
    "missed": r"converged|convergence|stagnat(ed|ion)|stalled|fail(ed|ure)?|unsolved",
    "cut off": rf"(\w+ )?{_LIMIT}( \w+){{0,2}}|max(evals?|iter|fes?|gens?|time)|interrupted",
}

_COUNTS = re.compile(r"eval|\bn?fes?\b|\bnfev\b")
_NOT_COUNTS = re.compile(r"\b(max|budget|limit|per|mean|median)")
_SUMMARY = re.compile(
    r"(grand |sub ?)?(total|sum|mean|average|avg|median|min|max|sd|std\w*|count)s?"
)
_YES, _NO = {"1", "true", "t", "yes", "y"}, {"0", "false", "f", "no", "n"}


def words(cell: str) -> str:
    """`reachedTarget` or `Reached_target?` as `reached target`."""
    parted = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", cell)
    return " ".join(re.findall(r"[^\W_]+", parted.lower()))


def count_columns(header: list[str], wanted: str | None) -> list[int]:
    """The columns named `wanted`, or else those that are named like "evaluations"."""
    names = [words(cell) for cell in header]
    exact = [i for i, name in enumerate(names) if name == words(wanted or "evaluations")]
    if exact or wanted:
        return exact
    return [
        i for i, name in enumerate(names) if _COUNTS.search(name) and not _NOT_COUNTS.search(name)
    ]


def role_of(name: str) -> Role | None:
    """What a column of this name holds, if that is known."""
    return next((role for role, form in _ROLES.items() if re.fullmatch(form, words(name))), None)


def is_summary(label: str) -> bool:
    """Whether a row with this label sums up others, as `Mean` does."""
    return bool(_SUMMARY.fullmatch(words(label)))


def truth(cell: str) -> bool:
    """A yes or a no."""
    word = re.sub(r"\.0*(e\+0+)?$", "", cell.lower())  # numpy writes 1 as 1.000e+00
    if word not in _YES | _NO:
        raise ValueError(f"expected true or false, or 1 or 0, got {cell[:40]!r}")
    return word in _YES


def ending(cell: str) -> Ending:
    """Why a run stopped."""
    for meaning, form in _ENDINGS.items():
        if re.fullmatch(form, words(cell)):
            return meaning
    raise ValueError(
        f"{cell[:40]!r} is not a known reason to stop. Write target, converged or max_evaluations"
    )
