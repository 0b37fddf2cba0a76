import pytest

from linklearn.algorithms.common.selection import tournament_selection
from linklearn.core.kernel import KERNELS
from linklearn.verify import KernelMismatch, check_kernel
from linklearn.verify.kernel_calls import callers_of


def test_every_kernel_has_inputs():
    assert [name for name in KERNELS if not callers_of(name)] == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["grow_pyramid", "grammar_inference", "learn_tree", "module_formation"]
)
def test_a_kernel_agrees_with_itself(name):
    assert check_kernel(name, KERNELS[name]) > 50


def test_another_way_to_write_a_kernel_passes():
    def fittest(run, members):
        return tuple(sorted(members, key=lambda member: -member.fitness)[0])

    assert check_kernel("fittest", fittest) > 50


def test_a_wrong_tie_rule_is_shown_on_a_small_input():
    with pytest.raises(KernelMismatch, match=r"differ in result\.x") as caught:
        check_kernel("fittest", lambda run, members: max(members[::-1], key=lambda m: m.fitness))
    population = caught.value.call.arguments["population"]
    assert len(population) <= 4 and len(population[0].x) <= 3


def wastes_a_draw(run, *arguments):
    winners = tournament_selection(run, *arguments)
    run.rng.word()
    return winners


def evaluates(run, population, *arguments):
    run.evaluate(population[0].x)
    return tournament_selection(run, population, *arguments)


def spoils_its_input(run, population, *arguments):
    winners = tournament_selection(run, population, *arguments)
    population.clear()
    return winners


def fails_past_one_word(run, *arguments):
    return tournament_selection(run, *arguments) if run.n <= 64 else []


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (wastes_a_draw, "number of draws"),
        (evaluates, "length of evaluations"),
        (spoils_its_input, "arguments.population after the call"),
        (fails_past_one_word, "n=65"),
        (lambda run, *arguments: 1 / 0, "ZeroDivisionError"),
        (lambda run, *arguments: None, "None"),
    ],
)
def test_each_kind_of_difference_is_named(function, words):
    with pytest.raises(KernelMismatch, match=words):
        check_kernel(tournament_selection, function)


def test_mistakes_in_the_call_are_explained():
    with pytest.raises(ValueError, match="Did you mean 'fittest'"):
        check_kernel("fitest", max)
    with pytest.raises(TypeError, match=r"must take \(run, population\)"):
        check_kernel("fittest", lambda population: None)
