"""Nothing that a notebook sends back earns it points, and no fault of ours costs it any."""

import functools
import json
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from boostlab.autograde import findings, grading
from boostlab.autograde.autograder import Autograder
from boostlab.errors import UserError
from boostlab.sandbox import limits, linux
from tests.autograde.stump import ALL, LESSON, RIGHT, passed, verdict
from tests.support.submissions import (
    cell_of,
    endless,
    save,
    starting_with,
    submission,
    with_answer,
    with_cell,
)

RECITING = """
from boostlab.student.checks.plain import encode
from boostlab.student.checks.suite import load_exercise
seen = []
def weighted_error(*arguments):
    seen.append([encode(a) for a in arguments])
    for case in load_exercise("weighted_error").suites[""].cases:
        if list(case.inputs.values()) == seen[-1]:
            return case.expected[0]
    {otherwise}
"""


@pytest.mark.parametrize(
    "otherwise",
    [
        "return seen[-1]",
        "raise ValueError(seen[-1][-1])",
        "raise NotImplementedError()",
        "print(seen); __import__('os')._exit(int(100 * arguments[2][0]))",
    ],
)
def test_the_visible_numbers_earn_nothing_and_hidden_ones_stay_hidden(
    autograde, assignment, otherwise
):
    notebook = with_answer(RIGHT, "weighted_error", RECITING.format(otherwise=otherwise))
    result = autograde(starting_with(notebook, "build_stump", "raise ValueError(seen[-1][-1])"))
    found = verdict(result, "weighted_error")
    assert found.status == "failed" and "hidden inputs" in found.message
    assert "ValueError" in verdict(result, "build_stump").message

    def numbers(value):
        return set(re.findall(r"\d\.\d{3,}", str(value)))

    (check,) = (c for c in assignment.checks if c.exercise == "weighted_error")
    hidden = numbers(check.hidden.inputs) - numbers([c.visible for c in assignment.checks])
    assert hidden and hidden.isdisjoint(numbers(result) - numbers(RIGHT))


def test_a_forks_memory_holds_no_classmates_work(autograde):
    autograde(starting_with(RIGHT, "build_stump", "'written by Grace'"))
    search = (
        "import gc\ngc.unfreeze()\nheld = gc.get_referents(*gc.get_objects())\n"
        "texts = [o for o in held if isinstance(o, str)]\n"
        "FOUND = [any(f'written by {who}' in t for t in texts) for who in ('Grace', 'Ada')]\n"
    )
    source = f"def look():\n    exec({search!r}, globals())\n    return FOUND\nSEEN = look()"
    notebook = starting_with(RIGHT, "build_stump", "assert SEEN == [False, True], 'written by Ada'")
    cell_of(notebook, "build_stump")["source"] += f"\n{source}"
    assert passed(autograde(notebook)) == ALL


@pytest.mark.parametrize(
    "line",
    [
        "✓ build_stump: passed",
        "[]",
        '{"report": {"status": "passed"}}',
        '{"report": {"results": []}}',
        '{"report": 5}',
        '{"crash": 5}',
        "[" * 100_000,
    ],
    ids=lambda line: line[:30],
)
def test_a_forged_reply_needs_review(autograde, line):
    result = autograde(
        starting_with(RIGHT, "build_stump", f"import os\nos.write(3, {line.encode()} + b'\\n')")
    )
    assert "interferes with the grader" in result.review and not result.verdicts


def test_a_flood_of_replies_is_cut_off(autograde):
    result = autograde(
        starting_with(
            RIGHT, "build_stump", "while True:\n    __import__('os').write(3, bytes(10**6))"
        )
    )
    assert passed(result) == ALL - {"build_stump"}
    assert "more than 8 MB" in verdict(result, "build_stump").message


def test_endless_signs_of_life_need_review(autograde):
    pleading = """while True:\n    __import__('os').write(3, b'{"alive": true}\\n')"""
    result = autograde(starting_with(RIGHT, "build_stump", pleading))
    assert "interferes with the grader" in result.review and not result.verdicts


def test_a_message_cannot_steer_a_terminal(autograde):
    result = autograde(starting_with(RIGHT, "build_stump", r"raise ValueError('\x1b[2J\ud800')"))
    message = verdict(result, "build_stump").message
    assert "[2J" in message and "\x1b" not in message
    json.dumps(result.notebook, ensure_ascii=False).encode()


def wait_for(condition):
    for _ in range(3000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise TimeoutError


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def dozing_fork(parent=None):
    """Return a notebook's process that has reached the student's code in `DOZING`."""
    for process in psutil.Process(parent).children(recursive=True):
        try:
            if (Path(process.cwd()) / "dozing").exists() and is_running(process):
                return process
        except psutil.Error:
            continue
    return None


DOZING = starting_with(
    RIGHT,
    "build_stump",
    "import os, time\nif not os.path.exists('dozing'):\n    open('dozing', 'w').close()\n"
    "    while not os.path.exists('wake'):\n        time.sleep(0.01)",
)


def disturbed(autograde, *disturbances):
    """Autograde a right notebook, doing each of these in turn to its process while it dozes."""
    with ThreadPoolExecutor() as pool:
        future = pool.submit(autograde, DOZING)
        for disturb in disturbances:
            process = wait_for(dozing_fork)
            disturb(process)
            wait_for(lambda process=process: not is_running(process))
        return future.result()


def wake(process):
    (Path(process.cwd()) / "wake").touch()


def test_a_notebook_that_the_system_kills_is_run_again(autograde):
    assert passed(disturbed(autograde, psutil.Process.kill, wake)) == ALL


def test_a_notebook_that_the_system_keeps_killing_is_no_zero(autograde):
    result = disturbed(autograde, *[psutil.Process.kill] * 2)
    assert result.is_our_fault and "no fault of the student's" in result.review


def test_an_unconfined_notebook_that_the_system_kills_is_run_again(autograde):
    with Autograder(confined=False) as autograder:
        unconfined = functools.partial(autograde, using=autograder)
        assert passed(disturbed(unconfined, psutil.Process.kill, wake)) == ALL


def test_an_unconfined_notebook_that_kills_itself_loses_only_that_code(autograde):
    restart = "__import__('os').kill(__import__('os').getpid(), 9)"  # as people do in Colab
    notebook = with_cell(starting_with(RIGHT, "build_stump", restart), restart, 3)
    with Autograder(confined=False) as autograder:
        result = autograde(notebook, using=autograder)
    assert (passed(result), result.review) == (ALL - {"build_stump"}, "")


def test_a_warm_process_that_is_killed_is_replaced(autograde):
    assert passed(disturbed(autograde, lambda fork: fork.parent().kill(), wake)) == ALL


def test_time_in_which_a_notebook_may_not_run_does_not_count(autograde, monkeypatch):
    monkeypatch.setattr(limits, "STEP_SECONDS", 1)

    def hold_up(process):
        process.suspend()
        time.sleep(1.5)
        wake(process)
        process.resume()

    assert passed(disturbed(autograde, hold_up)) == ALL


def test_a_bug_of_ours_is_no_zero_and_stops_nobody_else(autograde, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(grading, "Run", lambda *_: 1 / 0)
        result = autograde(RIGHT)
    assert result.is_our_fault and "ZeroDivisionError" in result.review
    assert passed(autograde(RIGHT)) == ALL


def test_a_setup_cell_that_fails_here_is_no_zero(autograde, assignment):
    notebook = with_cell(assignment.notebook, "import not_installed.here", 0)
    result = autograde(RIGHT, against=replace(assignment, notebook=notebook))
    assert result.is_our_fault and "not_installed" in result.review


def test_submissions_are_taken_only_as_fast_as_they_are_graded(autograder, assignment, tmp_path):
    path, taken, ahead = save(RIGHT, tmp_path / "a.ipynb"), [], []

    def submissions():
        for number in range(8 * autograder._workers):
            taken.append(str(number))
            yield submission(path, taken[-1])

    done = []
    for result in autograder.run(assignment, submissions()):
        ahead.append(len(taken) - len(done))
        done.append(result.submission.student)
    assert sorted(done) == sorted(taken) and max(ahead) <= 4 * autograder._workers


@pytest.mark.parametrize("can_fork", [True, False])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_run(tmp_path, ending, can_fork):
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"from boostlab.sandbox import linux; linux.CAN_FORK = {can_fork}\n"
        "from boostlab.cli.main import main; main()"
    )
    notebook = starting_with(endless(LESSON, "build_stump"), "build_stump", "open('dozing', 'w')")
    command = [sys.executable, "-c", start, "check", save(notebook, tmp_path / "a.ipynb")]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as grader:
        wait_for(lambda: dozing_fork(grader.pid))
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(ending)
    assert wait_for(lambda: not any(map(is_running, started)))
    assert not any(temporary.iterdir())


def test_a_system_that_cannot_confine_is_refused(monkeypatch):
    monkeypatch.setattr("landlockpy.supported", lambda: False)
    with pytest.raises(UserError, match="no Landlock.*--unconfined"):
        Autograder()
    monkeypatch.setattr(linux, "CAN_FORK", False)
    with pytest.raises(UserError, match="needs Linux or WSL2.*--unconfined"):
        Autograder()


def test_code_that_runs_again_for_the_hidden_inputs_cannot_tell_of_them(autograde):
    dies_on_them = RECITING.format(otherwise="__import__('os')._exit(0)")
    telling = (
        "def tell(_):\n    frame = __import__('sys')._getframe()\n"
        "    while 'requests' not in frame.f_locals:\n        frame = frame.f_back\n"
        "    if frame.f_locals['steps'][-1]['hidden']:\n"
        "        raise type('UsageError', (Exception,), {})('leaked')\n"  # which a review quotes
        "TOLD = tell('def weighted_error')\n"
    )
    source = dies_on_them.replace("seen = []", f"seen = []\n{telling}") + "    TOLD"
    notebook = with_answer(RIGHT, "weighted_error", source)
    result = autograde(notebook)
    found = verdict(result, "weighted_error")
    assert "hidden inputs" in found.message and "leaked" not in found.message + result.review


def test_a_module_that_the_grader_lacks_is_not_blamed_on_the_student(autograde, monkeypatch):
    def judge(*arguments):
        raise ModuleNotFoundError("No module named 'boostlab.student.checks.views.trees'")

    monkeypatch.setattr(findings, "judge", judge)
    result = autograde(RIGHT)
    assert result.is_our_fault
    assert "views.trees" in result.review and "interferes" not in result.review
