"""The cause is named for habits that turn up in any exercise, and the example bears it out."""

import re
from pathlib import Path

import numpy as np
import pytest

from boostlab.student.checks.notebook import run_suite
from boostlab.student.checks.suite import load_exercise
from tests.support.cells import notebook_with, read_cells

CELLS = read_cells(Path(__file__).with_name("habits.txt"))


@pytest.fixture(autouse=True)
def no_edit_is_found(monkeypatch):
    """As when the function has a second slip."""
    monkeypatch.setattr("boostlab.student.checks.notebook.locate_apart", lambda *arguments: [])


def first_failure(name, code):
    namespace, suites = notebook_with(name, code), load_exercise(name).suites.values()
    verdicts = (run_suite(suite, namespace[name], namespace) for suite in suites)
    return next((verdict for verdict in verdicts if not verdict.passed), None)


def cell_for(cause):
    return next((name, code) for name, its_cause, code in CELLS if its_cause == cause)


@pytest.mark.parametrize(("name", "cause", "code"), CELLS, ids=[f"{n}-{c}" for n, c, _ in CELLS])
def test_the_cause_is_named(name, cause, code):
    if "max(error" in code and "import *" in code and "max" not in np.__all__:
        pytest.skip("this NumPy leaves max alone")
    verdict = first_failure(name, code)
    assert verdict and verdict.status == "failed"
    assert cause in verdict.mistakes and len(verdict.mistakes) <= 2, verdict.message


def test_a_rule_that_breaks_costs_only_its_explanation(monkeypatch):
    monkeypatch.setattr("boostlab.student.checks.judge.SURE", [lambda failure, attempt: 1 / 0])
    assert first_failure(*cell_for("constant_factor")).mistakes == ("constant_factor",)


@pytest.mark.parametrize(
    ("cause", "shown"),
    [
        ("strict_for_one_polarity", r"with polarity \+1.*thresh=1\.3,? ?\).*2 -1 1 "),
        ("stops_at_depth_one", r"stops when max_depth is 1.*max_depth=[01]\b"),
        ("pandas_table", r"inside build_tree.*`table` is a DataFrame"),
        ("column_made", r"`D` is an array of shape \(5, 1\)"),
        ("not_normalised", r"work of update_weights.*D of round 2"),
        ("gives_up_on_equal_targets", r"y=np.array\(\[2.0, 2.0, 2.0, 2.0\]\)"),
        ("raise_left_in", r"raise NotImplementedError\(\)` is still there"),
        ("course_answer", r"course's own answer.*compute_alpha from boostlab.answers"),
    ],
)
def test_the_example_bears_out_the_headline(cause, shown):
    message = " ".join(first_failure(*cell_for(cause)).message.split())
    assert re.search(shown, message), message
