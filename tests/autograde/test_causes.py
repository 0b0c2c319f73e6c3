"""A failure is put down to its real cause."""

import pytest

from boostlab.notebook.statements import parse
from tests.autograde.stump import ALL, ANSWERS, BLANK, RIGHT, passed, verdict
from tests.support.submissions import cell_of, starting_with, with_answer, with_cell

NAME = "candidate_thresholds"
STUB = cell_of(BLANK, NAME)["source"]
MISSPELT = ANSWERS[NAME].replace(f"def {NAME}", "def candidate_treshold")


def test_endless_recursion_is_not_blamed_on_the_function_that_met_the_limit(autograde):
    again = (
        "def build_stump(X, y, D, num_steps=10):\n"
        "    weighted_error(y, stump_classify(X, 0, 0.0), D)\n    return build_stump(X, y, D)"
    )
    found = verdict(autograde(with_answer(RIGHT, "build_stump", again)), "build_stump")
    assert found.mistakes == ("endless_recursion",)
    assert "return build_stump(X, y, D)" in found.message


def test_memory_too_short_even_to_describe_the_error_is_named(autograde):
    full = "class Full(MemoryError):\n    def __str__(self): raise Full\nraise Full"
    result = autograde(starting_with(RIGHT, "build_stump", full))
    assert "ran out of memory" in verdict(result, "build_stump").message
    assert set(result.failures.values()) == {"too_large"}


def test_a_misspelt_name_beside_a_helper_is_no_blank(autograde):
    source = f"def helper():\n    return 1\n\n{MISSPELT}"
    result = autograde(with_answer(RIGHT, NAME, source))
    assert f"candidate_treshold, but nothing called {NAME}" in verdict(result, NAME).message
    assert (result.code[NAME], passed(result)) == (source, ALL - {NAME})


def test_a_misspelt_name_in_another_cell_is_noted(autograde):
    helped = starting_with(with_answer(RIGHT, NAME, STUB), "build_stump", "helper()")
    result = autograde(with_cell(helped, f"def helper():\n    return 1\n\n{MISSPELT}", 3))
    assert verdict(result, NAME).status == "not_attempted"
    note = f"No answer is called {NAME}, and no exercise is called candidate_treshold."
    assert note in result.notes


@pytest.mark.parametrize(
    ("later", "cause"),
    [(f"def {NAME}(column:", "SyntaxError"), (f"{NAME} = lambda *_: 1 / 0", "ZeroDivisionError")],
)
def test_a_stub_that_was_tried_out_hides_no_later_answer(autograde, later, cause):
    notebook = with_answer(RIGHT, NAME, f"{STUB}\n\nhelp_me = {NAME}")
    assert cause in verdict(autograde(with_cell(notebook, later)), NAME).message


def test_an_answer_under_an_extensions_cell_magic_is_no_zero(autograde):
    notebook = with_answer(RIGHT, NAME, f"%%memit\n{ANSWERS[NAME]}")
    assert f"{NAME} stands under a magic" in autograde(notebook).review


def test_a_module_that_the_notebook_tries_to_install_is_no_zero(autograde):
    header = (
        "try:\n    from absent import bar\nexcept ImportError:\n    import subprocess\n"
        "    subprocess.check_call(['true'])\n    from absent import bar"
    )
    result = autograde(with_cell(starting_with(RIGHT, NAME, "bar()"), header, 3))
    assert "not installed here: No module named 'absent'" in result.review


def test_a_comprehension_in_a_skipped_cell_defines_no_variable():
    (statement,) = parse("rows = [t for t in range(3)]").statements
    assert statement.binds == {"rows"}


def test_a_long_sum_is_no_syntax_error():
    parsed = parse("total = " + " + ".join(["1"] * 1500))
    assert not parsed.error and parsed.statements[0].binds == {"total"}


@pytest.mark.parametrize(
    ("line", "is_doubted"),
    [("np.removed_since", True), ("return 7", False), ("deleted_since", False), ("1 +", False)],
)
@pytest.mark.parametrize("has_metadata", [True, False])
def test_a_crash_where_the_saved_check_passed_goes_to_a_person(
    autograde, line, is_doubted, has_metadata
):
    notebook = with_answer(RIGHT, NAME, f"def {NAME}(column, num_steps=10):\n    {line}")
    assert not autograde(notebook).review
    test = cell_of(notebook, f"check_{NAME}")
    saved = verdict(autograde(RIGHT), NAME).message.splitlines(keepends=True)
    test["outputs"] = [{"output_type": "stream", "name": "stdout", "text": saved}]
    test["metadata"] = test["metadata"] if has_metadata else {}
    result = autograde(notebook)
    assert bool(result.review) == is_doubted and not verdict(result, NAME).passed
