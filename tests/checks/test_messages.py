"""What a student reads, from cells run as a notebook runs them."""

import inspect
import textwrap

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell

from boostlab.answers import stump
from boostlab.authoring.record import hidden_suite
from boostlab.authoring.samples import samples_of
from boostlab.catalog import find_lesson
from boostlab.student.checks import evidence
from boostlab.student.checks.notebook import CheckFailed
from boostlab.student.checks.plain import encode
from boostlab.student.checks.probe import observe
from boostlab.student.checks.suite import load_exercise
from tests.support.answers import exercise_named

adaboost = samples_of("adaboost")

ERROR = "def weighted_error(y, class_est, D):\n"


@pytest.fixture
def shell():
    shell = InteractiveShell.instance()
    shell.reset()
    shell.run_cell("import numpy as np\nfrom boostlab.student import *\nstart_lesson()")
    yield shell
    InteractiveShell.clear_instance()


@pytest.fixture
def run(shell, capsys):
    """Run cells, and return the last one's error (or None) and all that it showed."""

    def run(*cells):
        for cell in cells:
            capsys.readouterr()
            result = shell.run_cell(textwrap.dedent(cell), store_history=True)
        shown = capsys.readouterr()
        assert shown.err == ""
        return result.error_in_exec, shown.out

    return run


def test_a_pass_says_what_was_checked_and_nothing_else(run):
    error, shown = run(
        """
        import logging, sys, warnings
        handler = logging.StreamHandler(sys.stderr)
        logging.getLogger("mine").handlers = [handler]
        def weighted_error(y, class_est, D):
            print("debug"); print("debug", file=sys.stderr)
            warnings.warn("careful"); logging.getLogger("mine").error("oops"); np.log(0)
            return D[y != class_est].sum()
        """,
        "check(weighted_error)",
    )
    assert error is None
    assert shown.startswith("✓ weighted_error: passed") and "uneven weights" in shown
    assert "debug" not in shown


def test_an_unnamed_failure_shows_a_call_that_can_be_pasted(run, shell):
    two_slips = ERROR + "    return np.sinh(np.tan(D[y != class_est].sum()))"
    error, shown = run(two_slips, "check(weighted_error)")
    assert isinstance(error, CheckFailed)
    assert "not right yet" in shown and "Hint" not in shown and "boostlab" not in shown
    call = shown[shown.index("    weighted_error(") : shown.index("Expected")]
    got = shell.ev(textwrap.dedent(call).strip())
    assert f"Expected {np.arctan(np.arcsinh(got)):.7g} for the result, got {got:.7g}." in shown
    assert len(shown.splitlines()) <= 12


def test_a_trace_shows_the_first_round_and_quantity_that_differ(run, shell):
    shell.user_ns["adaboost_train"] = adaboost.newest_vote_only
    _, shown = run('check(adaboost_train, "vote")')
    assert "Round 1 matches." in shown and "agg_class_est of round 2" in shown
    assert "0.2798079" in shown and "0.9729551" in shown


def test_another_tied_stump_passes_and_is_told_why_its_trace_differs(run, shell):
    shell.user_ns["adaboost_train"] = adaboost.own_search_and_guard
    error, shown = run("check(adaboost_train)")
    assert error is None and "equally good" in shown


def test_a_crash_shows_the_students_own_line(run):
    _, shown = run(ERROR + "    return np.dot(D[1:], y)", "check(weighted_error)")
    assert "return np.dot(D[1:], y)" in shown and "ValueError" in shown and "D=np.array" in shown
    assert "Traceback" not in shown and ".py" not in shown


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("print(D[y != class_est].sum())", "returns nothing"),
        ("D *= y != class_est; return D.sum()", "`D` held other values"),
        ("return D[labels != class_est].sum()", "`labels` from outside"),
        ("return weight * sum(y != class_est)", "never uses `D`"),
        ("return D[y != class_set].sum()", "class_set"),
        ("return np.mat(D).sum()", "NumPy 2 removed"),
        ("seen.append(D[y != class_est].sum()); return sum(seen)", "second call"),
        ("return D.sum() if y != class_est else 0", "whole array"),
        ("return np.random.default_rng(0).choice(y, p=2 * D)", "p=2 * D)"),
        ("raise SystemExit", "SystemExit"),
    ],
)
def test_slips_are_recognised(run, code, words):
    variables = "labels, weight, seen = np.array([1, 1, -1, -1, 1]), 0.2, []"
    error, shown = run(variables, f"{ERROR}    {code}", "check(weighted_error)")
    assert isinstance(error, CheckFailed) and words in " ".join(shown.split())


def test_a_cell_that_was_never_run_is_named(run):
    error, shown = run("check(weighted_error)")
    assert error is not None
    assert shown.startswith("weighted_error: not defined yet") and "Traceback" not in shown


@pytest.mark.parametrize(
    "dependency", ["", ERROR + "    raise NotImplementedError()", ERROR + "    return 0.3"]
)
def test_the_exercise_to_fix_first_is_named(run, dependency):
    others = [stump.stump_classify, stump.candidate_thresholds, stump.build_stump]
    _, shown = run(dependency, *map(inspect.getsource, others), "check(build_stump)")
    assert "blocked" in shown and "Fix weighted_error first" in " ".join(shown.split())


def test_the_name_in_the_test_cell_decides_what_is_checked(run):
    lambda_answer = "weighted_error = lambda y, class_est, D: D @ (y != class_est)"
    assert run(lambda_answer, "check(weighted_error)")[0] is None
    assert run("stump_classify = weighted_error", "check(stump_classify)")[0] is not None
    assert "no brackets" in run("check(0.2)")[1]


def test_an_interrupt_shows_where_the_function_was(run):
    _, shown = run(ERROR + "    raise KeyboardInterrupt  # here", "check(weighted_error)")
    assert "interrupted" in shown and "# here" in shown


def test_hints_come_one_at_a_time(run):
    first, second, _ = load_exercise("stump_classify").hints
    _, shown = run("def stump_classify(): pass", "hint(stump_classify)")
    assert first[:40] in shown and second[:40] not in shown
    assert second[:40] in run("hint(stump_classify)")[1]


def test_cells_that_need_an_unfinished_exercise_wait_for_it(run):
    _, shown = run(ERROR + "    raise NotImplementedError()", "error = weighted_error(1, 2, 3)")
    assert shown.startswith("This cell waits for weighted_error.")
    assert "waits for weighted_error" in run("print(error)")[1]
    assert "NameError" in run("print(eror)")[1]


def test_hidden_inputs_catch_a_lookup_table_and_are_not_shown(run, shell):
    lesson = find_lesson("1")
    exercise = exercise_named(lesson, "weighted_error")
    shell.user_ns["packed"] = hidden_suite(lesson, exercise, exercise.parts[0], 7).pack()
    cases = load_exercise("weighted_error").suites[""].cases
    key = lambda inputs: str([array["$array"] for array in inputs.values()])  # noqa: E731
    shell.user_ns["table"] = {key(case.inputs): case.expected[0] for case in cases}
    lookup = ERROR + "    return table[str([y.tolist(), class_est.tolist(), D.tolist()])]"
    assert run(lookup, "check(weighted_error)")[0] is None
    error, shown = run("check(weighted_error, hidden=packed)")
    assert isinstance(error, CheckFailed)
    assert "hidden inputs" in shown and not any(map(str.isdigit, shown))


def test_a_blocked_exercise_is_told_that_it_can_still_get_its_points(run):
    others = [stump.stump_classify, stump.candidate_thresholds, stump.build_stump]
    _, shown = run(ERROR + "    return 0.3", *map(inspect.getsource, others), "check(build_stump)")
    promise = "gets its points if it passes with the course's version of weighted_error"
    assert promise in " ".join(shown.split())


def test_an_exercise_may_be_given_by_its_name(run):
    assert load_exercise("weighted_error").hints[0][:40] in run('hint("weighted_error")')[1]
    assert "not defined yet" in run('check("weighted_error")')[1]
    assert run(inspect.getsource(stump.weighted_error), 'check("weighted_error")')[0] is None
    assert "no exercise called weighted_eror" in run('hint("weighted_eror")')[1]


def test_the_starters_raise_is_told_from_an_untouched_starter(run):
    stub = ERROR + '    """Docstring."""\n    # YOUR CODE HERE\n    raise NotImplementedError()\n'
    assert "not attempted" in run(stub, "check(weighted_error)")[1]
    assert "still there" in run(stub + "    return 0.2", "check(weighted_error)")[1]


def test_the_courses_version_of_an_exercise_above_is_refused(run):
    own = map(inspect.getsource, [stump.candidate_thresholds, stump.build_stump])
    borrowed = "from boostlab.answers.stump import stump_classify, weighted_error"
    error, shown = run(borrowed, *own, "check(build_stump)")
    assert isinstance(error, CheckFailed) and "runs stump_classify from boostlab.answers" in shown


def test_missing_values_are_no_change_and_can_be_pasted():
    inputs = {"X": encode(np.array([[np.nan, -np.inf]]))}
    assert observe(lambda X: X, inputs)["changed"] == []
    assert observe(lambda X: X.fill(0), inputs)["changed"] == ["X"]
    assert evidence.call("f", inputs).strip() == "f(X=np.array([[np.nan, -np.inf]]))"
