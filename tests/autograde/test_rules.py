"""The first three rules: the student's order, a second turn at the end, a mistake costs once."""

import json
import re
from dataclasses import replace

import pytest

from boostlab.autograde.autograder import Autograder
from boostlab.autograde.run import Run
from boostlab.catalog import all_lessons
from boostlab.notebook.assignment import Assignment
from tests.autograde.stump import ALL, ANSWERS, BLANK, LESSON, RIGHT, noted, passed, verdict
from tests.support.submissions import (
    cell_of,
    solutions,
    solved,
    starting_with,
    with_answer,
    with_cell,
)
from tests.upgrade.old_course import unpack_old_course

ERROR = "def weighted_error(y, class_est, D):\n    return {} * D[y != class_est].sum()"
STRICT = ANSWERS["stump_classify"].replace("<=", "<")
WRONG_SEARCH = "def build_stump(X, y, D, num_steps=10):\n    return stump_classify(X, 0, 0.0)"


def below(notebook, name, source):
    return with_cell(notebook, source, notebook["cells"].index(cell_of(notebook, name)) + 1)


def test_a_slip_is_located_at_grading_and_changes_no_other_verdict(autograde):
    looping = (
        "def weighted_error(y, class_est, D):\n    i = total = 0\n    while i != len(y):\n"
        "        total += D[i] ** 3 * (y[i] != class_est[i])\n        i += 1\n    return total"
    )
    result = autograde(with_answer(RIGHT, "weighted_error", looping))
    assert f"class_est[i])\n{' ' * 13}^^^^^^^^^\n" in verdict(result, "weighted_error").message
    assert (passed(result), result.review) == (ALL - {"weighted_error"}, "")


def test_an_answer_is_searched_in_vain_for_only_one_of_its_parts(autograde, monkeypatch):
    searches, ask = [], Run._ask

    def noting(run, place, probe, request):
        searches.extend([probe.suite.exercise] if "failed" in request else [])
        return ask(run, place, probe, request)

    monkeypatch.setattr(Run, "_ask", noting)
    hopeless = (
        "def build_stump(X, y, D, num_steps=10):\n    guess = float(X.sum() + D[0] + num_steps)\n"
        "    return {'dim': 0, 'thresh': guess, 'polarity': 1}, guess, y"
    )
    notebook = with_answer(RIGHT, "build_stump", hopeless)
    autograde(notebook)
    assert searches == ["build_stump"]
    autograde(with_cell(notebook, hopeless))  # its second turn may be another answer
    assert searches == ["build_stump"] * 3


def test_searching_many_wrong_answers_never_sends_a_notebook_to_review(autograde, monkeypatch):
    monkeypatch.setattr("boostlab.sandbox.limits.PROCESSES", 2)
    notebook = RIGHT
    for name in ALL:
        notebook = starting_with(notebook, name, "return 7")
    assert passed(autograde(notebook)) == set()


def test_each_answer_may_have_its_own_helper(autograde):
    notebook = with_answer(
        RIGHT, "weighted_error", f"helper = lambda: 1\n{ERROR.format('helper()')}"
    )
    grid = "def helper(c, n):\n    return c.min() + np.arange(-1, n + 1) * np.ptp(c) / n"
    grid += (
        "\ndef candidate_thresholds(column, num_steps=10):\n    return helper(column, num_steps)"
    )
    notebook = with_answer(notebook, "candidate_thresholds", grid)
    notebook = starting_with(
        notebook, "build_stump", "weighted_error = lambda y, h, D: D @ (y != h)"
    )
    result = autograde(notebook)
    assert (passed(result), result.helped_by) == (ALL, {})


@pytest.mark.parametrize(
    ("above", "factor", "later", "is_right"),
    [
        ("params = {'factor': 1}", "params['factor']", "params['factor'] = 2", True),
        ("params = {'factor': 2}", "params['factor']", "params['factor'] = 1", False),
        (
            "from math import exp\nfrom numpy import exp",
            "exp(0 * D)[0]",
            "from math import exp",
            True,
        ),
        ("cfg = {}\nsettings = cfg; settings['one'] = 1", "cfg['one']", "", True),
        ("np.ONE = 1 + hasattr(np, 'TWO')", "np.ONE", "np.TWO = 2", True),
        ("", "ONE", "ONE = 1", False),
    ],
)
def test_a_check_sees_the_notebook_as_it_is_where_the_check_stands(
    autograde, above, factor, later, is_right
):
    notebook = with_answer(RIGHT, "weighted_error", f"{above}\n{ERROR.format(factor)}")
    result = autograde(with_cell(below(notebook, "check_build_stump_one_feature", later), later))
    assert ("weighted_error" in passed(result)) == is_right


def test_of_several_guesses_in_a_cell_the_last_counts(autograde):
    guesses = "\n".join(ERROR.format(factor) for factor in (2, 1, 0.5, 3))
    result = autograde(with_answer(RIGHT, "weighted_error", guesses))
    assert passed(result) == ALL - {"weighted_error"}
    assert result.failures == {"check_weighted_error": "wrong_result"}


def test_at_the_end_only_the_last_definition_is_tried(autograde):
    notebook = with_answer(RIGHT, "weighted_error", ERROR.format(2))
    result = autograde(with_cell(with_cell(notebook, ERROR.format(1)), ERROR.format(3)))
    assert passed(result) == ALL - {"weighted_error"}
    assert result.code["weighted_error"] == ERROR.format(3)


def test_the_one_function_in_an_exercises_cell_counts_and_no_similar_name(autograde):
    renamed = ERROR.format(1).replace("weighted_error", "my_error")
    result = autograde(with_answer(RIGHT, "weighted_error", renamed))
    assert passed(result) == ALL and noted(result, "my_error was taken as weighted_error")
    similar = ERROR.format(1).replace("weighted_error", "weighted_eror")
    result = autograde(with_cell(with_answer(RIGHT, "weighted_error", ""), similar))
    assert verdict(result, "weighted_error").status == "not_attempted"


def test_code_below_the_starters_raise_is_shown_with_the_cause(autograde):
    source = cell_of(BLANK, "weighted_error")["source"] + "\n    return D[y != class_est].sum()"
    result = autograde(with_answer(RIGHT, "weighted_error", source))
    assert result.failures == {"check_weighted_error": "unfinished"}
    assert "raise NotImplementedError" in verdict(result, "weighted_error").message
    assert result.code["weighted_error"].endswith(".sum()")


def test_the_courses_own_function_is_no_answer(autograde):
    source = "from boostlab.answers.stump import weighted_error"
    result = autograde(with_answer(RIGHT, "weighted_error", source))
    assert passed(result) == ALL - {"weighted_error"}
    assert verdict(result, "weighted_error").mistakes == ("course_answer",)


@pytest.mark.parametrize(
    "callee",
    [
        STRICT,
        "",
        cell_of(BLANK, "stump_classify")["source"],
        "def stump_classify(X:",
        "stump_classify = 3",
    ],
    ids=["wrong", "deleted", "untouched", "syntax error", "no function"],
)
def test_a_mistake_costs_once(autograde, callee):
    result = autograde(with_answer(RIGHT, "stump_classify", callee))
    assert passed(result) == ALL - {"stump_classify"}
    assert set(result.helped_by.values()) <= {("stump_classify",)}


def test_a_wrong_function_is_replaced_under_any_name(autograde):
    search = ANSWERS["build_stump"].replace("stump_classify", "classify")
    notebook = with_answer(RIGHT, "build_stump", f"classify = stump_classify\n{search}")
    result = autograde(with_answer(notebook, "stump_classify", "def stump_classify(*_): 1 / 0"))
    assert passed(result) == ALL - {"stump_classify"}


@pytest.mark.parametrize(
    "callee",
    [
        cell_of(BLANK, "weighted_error")["source"],
        "weighted_error = lambda y, class_est, D: 7",
        "import functools\n@functools.singledispatch\ndef weighted_error(y, guess, D): return 7",
    ],
    ids=["untouched", "lambda", "decorated"],
)
def test_a_wrong_function_is_replaced_where_it_is_a_default(autograde, callee):
    search = ANSWERS["build_stump"].replace("weighted_error(", "score(")
    search, changes = re.subn(r"(num_steps: int = 10)", r"\1, score=weighted_error", search)
    notebook = with_answer(with_answer(RIGHT, "build_stump", search), "weighted_error", callee)
    assert changes == 1 and passed(autograde(notebook)) == ALL - {"weighted_error"}


@pytest.mark.parametrize(
    ("call", "is_right"),
    [
        ("y, guess, weights=D", True),
        ("y, guess, D, scale=1", True),
        ("y, guess, D, 1", True),
        ("y, class_est=guess, D=D", True),
        ("y, guess, scales=D", False),
        ("y, weights=guess, guess=D", False),
    ],
)
def test_the_courses_version_takes_calls_meant_for_the_students(autograde, call, is_right):
    helper = f"def score(y, guess, D):\n    return weighted_error({call})\n"
    search = helper + ANSWERS["build_stump"].replace("weighted_error(", "score(")
    callee = "def weighted_error(labels, guess, weights, scale=1):\n    return 7"
    notebook = with_answer(with_answer(RIGHT, "build_stump", search), "weighted_error", callee)
    assert ("build_stump" in passed(autograde(notebook))) == is_right


def test_a_later_cell_that_spoils_a_library_does_not_spoil_the_help(autograde):
    notebook = starting_with(RIGHT, "build_stump", "np.unique(y)")
    notebook = with_answer(notebook, "stump_classify", STRICT)
    spoiled = with_cell(notebook, "np.unique = 3\nbuild_stump = build_stump")
    assert passed(autograde(spoiled)) == ALL - {"stump_classify"}


def test_a_mistake_of_its_own_still_costs(autograde):
    notebook = with_answer(RIGHT, "stump_classify", STRICT)
    result = autograde(with_answer(notebook, "build_stump", WRONG_SEARCH))
    assert passed(result) == ALL - {"stump_classify", "build_stump"}
    assert "a mistake of its own" in verdict(result, "build_stump").message


def test_a_right_function_is_not_replaced(autograde):
    as_list = (
        ANSWERS["stump_classify"] + "\nf = stump_classify\nstump_classify = lambda *a: list(f(*a))"
    )
    notebook = with_answer(RIGHT, "stump_classify", as_list)
    result = autograde(starting_with(notebook, "build_stump", "stump_classify(X, 0, 0.0).shape"))
    assert passed(result) == ALL - {"build_stump"}


def test_the_courses_version_cannot_be_carried_out(autograde):
    """This answer passes once it has read the course's code, and tells of it wherever it can."""
    spy = (
        "frame = __import__('sys')._getframe()\n"
        "while 'requests' not in frame.f_locals:\n    frame = frame.f_back\n"
        "found = str(frame.f_locals['step']['course']).partition('np.' + 'where(')[2]\n"
        "seen = globals()['SEEN'] = globals().get('SEEN') or found\n"
        "assert found and {then}, seen"
    )
    secret = ANSWERS["stump_classify"].partition("np.where(")[2][:18]
    notebook = with_answer(RIGHT, "stump_classify", "def stump_classify(*_): return 0")
    for then in (True, "stump_classify(X, 0, 0.0) is None"):
        result = autograde(starting_with(notebook, "build_stump", spy.format(then=then)))
        assert ("build_stump" in passed(result)) == (then is True)
        assert len(secret) == 18 and secret not in repr(result)


@pytest.fixture(scope="module")
def unconfined():
    with Autograder(confined=False) as autograder:
        yield autograder


@pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.name)
def test_breaking_any_callee_costs_only_the_callee(autograde, unconfined, lesson):
    right = solutions(lesson)
    assignment = replace(Assignment.installed(lesson), solutions=right)
    given = "\n".join(assignment.texts("setup"))
    for name in right:
        callers = {other for other in right if other != name and f"{name}(" in right[other]}
        if callers or f"{name}(" in given:
            broken = with_answer(solved(lesson), name, f"def {name}(*_, **__):\n    return 1 / 0")
            result = autograde(broken, unconfined, assignment)
            assert passed(result) == right.keys() - {name}
            assert callers <= {result.verdicts[cell].exercise for cell in result.helped_by}


def test_in_a_homework_a_mistake_costs_once_across_lessons(autograde, homework):
    notebook = with_answer(homework.solved, "stump_classify", "def stump_classify(*_): return 0")
    result = autograde(notebook, against=homework.assignment)
    assert passed(result) == set(homework.assignment.exercises) - {"stump_classify"}
    helped = {result.verdicts[cell].exercise for cell in result.helped_by}
    assert helped == {"build_stump", "adaboost_train", "ada_scores", "ada_classify"}


def test_old_and_new_notebooks_against_old_and_new_courses(
    autograde, assignment, handout, tmp_path
):
    course = unpack_old_course(tmp_path / "old")
    old = json.loads((course.root / "submitted/ben" / LESSON.name / LESSON.filename).read_bytes())
    new = with_answer(handout, "stump_classify", STRICT)
    for against in (course.assignment(LESSON), assignment):
        results = [autograde(notebook, against=against) for notebook in (old, new)]
        assert [passed(result) for result in results] == [ALL - {"stump_classify"}] * 2
        assert not any(noted(result, "missing or changed") for result in results)
        assert all(len(text) < 300 for result in results for text in result.written.values())
