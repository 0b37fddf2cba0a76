"""A subclass that scores otherwise inherits neither the optimum nor the spec."""

import io

import pytest

import linklearn as ll
from linklearn.problems import HIFF, Trap
from linklearn.verify import verify_trace, write_trace


class Raised(Trap):
    def __call__(self, x):
        return super().__call__(x) + 100


class Doubled(Trap):
    def score(self, x):
        return 2 * super().score(x)


class Steep(HIFF):
    def node_score(self, children, height):
        return 9 * super().node_score(children, height)


class Leafy(HIFF):
    leaf_score = 50


@pytest.mark.parametrize(
    ("problem", "best"), [(Raised(6), 102), (Doubled(6), 4), (Steep(8), 224), (Leafy(8), 424)]
)
def test_the_run_goes_on_to_the_real_optimum(problem, best, backend):
    assert (problem.optimum, problem.target, problem.spec) == (None, None, None)
    result = ll.maximize(problem, algorithm="p3", seed=1, max_evaluations=500, backend=backend)
    assert (result.fitness, result.stop_reason) == (best, "max_evaluations")


def test_its_trace_does_not_name_the_built_in_problem():
    file = io.StringIO()
    write_trace(file, Raised(6), algorithm="rmhc", seed=1, max_evaluations=20)
    verdict = verify_trace(io.StringIO(file.getvalue()))
    assert verdict and not verdict.fitness_checked


def test_an_optimum_that_still_holds_is_kept():
    class Named(Trap):
        label = "mine"

    class Stated(Doubled):
        def best_score(self):
            return 2 * super().best_score()

    assert (Named(6).optimum, Named(6).spec) == (2, Trap(6).spec)
    assert Stated(6).optimum == 4


def test_a_base_class_that_leaves_the_scoring_open_still_gives_the_optimum():
    class AllRight(ll.problems.Problem):
        n, scale = 4, 1

        def best_score(self):
            return self.n

    class Zeros(AllRight):
        def score(self, x):
            return x.count(0)

    assert Zeros().optimum == 4
