"""A slip that no catalogue holds is found by editing a copy of the student's own function."""

import time
from dataclasses import replace
from pathlib import Path

import pytest

from boostlab.student.checks.edits.apart import locate_apart
from boostlab.student.checks.notebook import run_suite
from boostlab.student.checks.probe import observe, silenced
from boostlab.student.checks.reading import is_right
from boostlab.student.checks.suite import load_exercise
from tests.support.cells import notebook_with, read_cells

CELLS = read_cells(Path(__file__).with_name("one_edit.txt"))
LOSS = "def exponential_loss(y, scores):\n"


def located(name, code):
    namespace, (first, *others) = notebook_with(name, code), load_exercise(name).suites.values()
    suite, function = first.with_cases_of(others), namespace[name]
    with silenced():
        right = [is_right(suite, case, observe(function, case.inputs)) for case in suite.cases]
    failed = [number for number, passed in enumerate(right) if not passed]
    failed.sort(key=lambda number: len(str(suite.cases[number].inputs)))
    return locate_apart(suite, failed, function, namespace)


def message(name, code):
    """Return what the check says where it knows none of the exercise's mistakes."""
    namespace, suites = notebook_with(name, code), load_exercise(name).suites.values()
    verdicts = (run_suite(replace(s, mistakes=[]), namespace[name], namespace) for s in suites)
    return next(verdict.message for verdict in verdicts if verdict.status == "failed")


@pytest.mark.parametrize(("name", "slip", "code"), CELLS, ids=[slip for _, slip, _ in CELLS])
def test_the_slip_and_its_line_are_found(name, slip, code):
    found, _, line, *_ = located(name, code)
    assert (found, line.endswith("# here")) == (slip, True), line


def test_the_message_quotes_the_students_line_and_not_the_edit():
    shown = message(
        "exponential_loss", LOSS + "    分数 = np.exp( y*scores )\n    return 分数.mean()"
    )
    assert (
        "a sign is wrong" in shown
        and f"    分数 = np.exp( y*scores )\n{' ' * 19}^^^^^^^^\n" in shown
    )
    assert "-y" not in shown and "-(" not in shown


def test_an_edit_that_mends_only_one_part_is_not_taken():
    fit = "def fit_residual_trees(X, y, n_trees, max_depth):\n    trees = []\n"
    fit += "    for _ in range(n_trees):\n        trees.append(build_tree(X, y, max_depth))\n"
    fit += "        y = y - predict_tree(trees[0], X) / 2\n    return trees"
    assert "would make this check pass" not in message("fit_residual_trees", fit)


def test_a_slip_made_twice_says_so():
    code = "def samme_alpha(error, K):\n    return np.log2((1 - error) / error) + np.log2(K - 1)"
    assert "and the like of it elsewhere" in message("samme_alpha", code)


def test_two_slips_get_no_line():
    code = LOSS + "    return np.median(np.tanh(y + scores))"
    assert "would make this check pass" not in message("exponential_loss", code)


def test_the_notebooks_modules_and_constants_are_at_hand():
    code = "import math as m\nfrom numpy import mean\nHALF = 0.5\n" + LOSS
    code += "    return mean([m.exp(2 * HALF * margin) for margin in y * scores])"
    assert located("exponential_loss", code)[0] == "wrong_sign"


def test_edits_that_never_end_are_passed_over():
    code = (
        "def weighted_error(y, class_est, D):\n    i = total = 0\n    while i != len(y):\n"
        "        total += D[0] * (y[i % len(y)] != class_est[i % len(y)])\n        i += 1\n"
        "    return total"
    )
    assert located("weighted_error", code)[0] == "fixed_number"


def test_edited_code_never_runs_in_the_notebooks_process(monkeypatch):
    calls = []
    monkeypatch.setattr(time, "ctime", lambda: calls.append(1))
    code = "import time\n" + LOSS + "    time.ctime()\n    return np.exp(y * scores).mean()"
    assert located("exponential_loss", code)[0] == "wrong_sign"
    assert len(calls) == len(load_exercise("exponential_loss").suites[""].cases)


def test_code_that_opens_files_is_not_edited(tmp_path):
    log = tmp_path / "log"
    code = LOSS + f"    with open({str(log)!r}, 'a') as log:\n        log.write('x')\n"
    assert located("exponential_loss", code + "    return np.exp(y * scores).mean()") == []
    assert len(log.read_text()) == len(load_exercise("exponential_loss").suites[""].cases)


def test_a_process_that_cannot_start_costs_only_the_line(monkeypatch):
    monkeypatch.setattr("sys.executable", "no such python")
    assert "Expected" in message("exponential_loss", LOSS + "    return np.exp(y * scores).mean()")
