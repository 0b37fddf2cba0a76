"""Every printed line has code beside its number, and every numbered comment has a printed line."""

import inspect
import pkgutil
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from linklearn import algorithms
from linklearn.core.listing import COMMENT, listing_of

PRINTED = {
    "Burger 2015, Algorithm 1": (26, {5, 20, 21, 22, 24, 26}),
    "Burger 2015, Algorithm 2": (30, {5, 9, 13, 23, 24, 29}),
    "Burger 2015, Algorithm 3": (7, {6, 7}),
    "Burger 2015, Algorithm 4": (13, {11, 12, 13}),
    "Burger 2015, Algorithm 5": (9, {8, 9}),
    "Burger 2015, Algorithm 6": (28, {4, 11, 17, 18, 19, 21, 25, 27}),
    "Burger 2015, Algorithm 7": (31, {6, 13, 20, 21, 22, 24, 28, 30}),
    "Burger 2015, Algorithm 8": (14, {12, 13, 14}),
    "Hammond 2007, Figure 2.1": (21, set()),
    "Hammond 2007, Figure 2.2": (36, set()),
    "Hammond 2007, Figure 2.3": (5, set()),
    "Hammond 2007, Figure 4.3": (8, {7}),
    "Hammond 2007, Figure 4.4": (17, set()),
}
"""The lines that each has in its thesis, and those that only say "end" or are a comment."""

MODULES = [
    import_module(each.name)
    for each in pkgutil.walk_packages(algorithms.__path__, f"{algorithms.__name__}.")
]


def functions_in(namespace, module):
    for value in vars(namespace).values():
        if getattr(value, "__module__", None) == module.__name__:
            yield from functions_in(value, module) if inspect.isclass(value) else [value]


LISTINGS = {
    function: listing
    for module in MODULES
    for function in functions_in(module, module)
    if inspect.isfunction(function) and (listing := listing_of(function))
}


def loose_ends(listing):
    """The lines that have no code, and the comments that have no line."""
    lines = {line.number for line in listing.lines}
    comments = {number for numbers in listing.comments.values() for number in numbers}
    return sorted(lines - comments), sorted(comments - lines)


@pytest.mark.parametrize("function", LISTINGS, ids=lambda function: function.__name__)
def test_lines_and_comments_match(function):
    assert loose_ends(LISTINGS[function]) == ([], [])


def test_a_line_with_no_code_and_a_comment_with_no_line_are_noticed():
    def wrong():
        """A listing.

        Listing: Nobody's
             9  While it lasts:
            10      Do this.
            11      Do that.
        """
        while True:  # 9: a remark
            # 10
            print()  # 11, 12

    listing = listing_of(wrong)
    assert [line[:2] for line in listing.lines] == [("9", 0), ("10", 1), ("11", 1)]
    assert loose_ends(listing) == (["10"], ["12"])


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__.split(".", 2)[2])
def test_no_numbered_comment_stands_outside_a_listing(module):
    lines = Path(module.__file__).read_text("utf-8").splitlines()
    numbered = {at for at, line in enumerate(lines, 1) if COMMENT.search(line)}
    own = [each for function, each in LISTINGS.items() if function.__module__ == module.__name__]
    assert numbered == {at for listing in own for at in listing.comments}


@pytest.mark.parametrize("title", PRINTED)
def test_every_printed_line_is_restated_once(title):
    count, closers = PRINTED[title]
    statements = [number for number in range(1, count + 1) if number not in closers]
    holders = defaultdict(list)  # each EDA is Figure 2.3 in full
    for function, listing in LISTINGS.items():
        if listing.title == title:
            numbers = [int(line.number) for line in listing.lines if line.number.isdigit()]
            holders[function if title.endswith("Figure 2.3") else None] += numbers
    assert holders
    assert all(sorted(numbers) == statements for numbers in holders.values())
