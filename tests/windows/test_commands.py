"""What students and instructors type on Windows. Run with `python3 run.py test -m wine -n 0`."""

import csv
import json
import shutil
import socket
import time
import zipfile
from urllib.request import ProxyHandler, build_opener

import nbformat
import psutil
import pytest

from boostlab.catalog import all_lessons, find_lesson
from tests.course.commands import answered, handout
from tests.support import submissions as made
from tests.windows.wine import CLONE, PATIENCE, console, press_ctrl_c, run_py, running_pythons

pytestmark = pytest.mark.wine

COURSE = CLONE / "course"


def teach(*arguments, code=0):
    return run_py(*arguments, "--course", COURSE.name, code=code)


def hand_in(name, notebooks):
    with zipfile.ZipFile(CLONE / name, "w") as archive:
        for student, notebook in notebooks.items():
            archive.writestr(f"{student}.ipynb", nbformat.writes(notebook))
    return name


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def scores(name):
    """Return the first exercise's score, by student."""
    exercise = next(iter(made.solutions(find_lesson("1"))))
    return {row["student"]: row[exercise] for row in rows(COURSE / "grades" / f"{name}.csv")}


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def assert_nothing_is_left_running():
    assert psutil.wait_procs(running_pythons(), timeout=30)[1] == []


@pytest.fixture(scope="module")
def graded():
    """Grade lesson 1 for a class of five, and return what that printed."""
    teach("release", 1)
    right = answered(COURSE, "01_stump")
    endless = made.endless(find_lesson("1"), "stump_classify")
    notebooks = {"Nguyễn": right, "张三": handout(COURSE, "01_stump")}
    notebooks |= {"Zoë": nbformat.from_dict(endless), "李四": right}
    hand_in("submissions.zip", notebooks)
    with zipfile.ZipFile(CLONE / "submissions.zip", "a") as archive:
        archive.writestr("Trần 王五.ipynb", b"not a notebook")
    return teach("grade", 1, "submissions.zip", "--unconfined")


def test_start_serves_the_lessons_until_ctrl_c():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = CLONE / "jupyter"
    settings.mkdir()
    server = {"ServerApp": {"port": port}, "IdentityProvider": {"token": "secret"}}
    server["LabApp"] = {"open_browser": False}
    (settings / "jupyter_server_config.json").write_text(json.dumps(server))
    with console("start", JUPYTER_CONFIG_DIR=settings.name) as window:
        window.expect("Control-C")
        wait_until(lambda: is_listening(port) or not window.isalive())
        address = f"http://127.0.0.1:{port}/api/contents?token=secret"
        listed = json.load(build_opener(ProxyHandler({})).open(address))["content"]
        assert {each.filename for each in all_lessons()} <= {file["name"] for file in listed}
        code, output = press_ctrl_c(window)
    assert code == 0 and "Traceback" not in output, output
    assert_nothing_is_left_running()


def test_check_passes_every_solution():
    assert "✓" in run_py("check", "solutions")


def test_check_reports_a_blank_notebook_under_any_name():
    shutil.copy(CLONE / "my_lessons/01_stump.ipynb", CLONE / "Nguyễn 张三.ipynb")
    assert "Nguyễn 张三" in run_py("check", "Nguyễn 张三.ipynb", code=1)
    report = json.loads(run_py("check", "Nguyễn 张三.ipynb", "--json", code=1))
    assert {row["status"] for row in report} == {"not_attempted"}


def test_check_finds_the_line_of_a_slip_past_edits_that_never_end():
    looping = (
        "def weighted_error(y, class_est, D):\n    i = total = 0\n    while i != len(y):\n"
        "        total += D[0] * (y[i % len(y)] != class_est[i % len(y)])\n        i += 1\n"
        "    return total"
    )
    notebook = made.with_answer(made.solved(find_lesson("1")), "weighted_error", looping)
    made.save(notebook, CLONE / "slip.ipynb")
    assert "it has a fixed number" in run_py("check", "slip.ipynb", code=1)


def test_grade_writes_the_sheet_and_the_feedback(graded):
    assert "Trần 王五.ipynb is not a notebook" in graded
    assert "✓" in (COURSE / "feedback/李四/01_stump/01_stump.html").read_text(encoding="utf-8")
    by_student = scores("01_stump")
    assert by_student["Trần 王五"] == ""
    assert float(by_student["Nguyễn"]) == float(by_student["李四"]) > 0
    assert float(by_student["张三"]) == float(by_student["Zoë"]) == 0
    assert_nothing_is_left_running()


def test_grade_asks_before_it_runs_code_unconfined(graded):
    hand_in("late.zip", {"ada": answered(COURSE, "01_stump")})
    assert "--unconfined" in teach("grade", 1, "late.zip", code=1)


def test_export(graded):
    teach("export", 1, "--allow-unmarked", "--output", "成绩.csv")
    assert {"Nguyễn", "张三"} <= {row["student"] for row in rows(CLONE / "成绩.csv")}
    teach("export", 1, "--feedback", "--output", "feedback.zip")
    with zipfile.ZipFile(CLONE / "feedback.zip") as archive:
        pages = [archive.read(name).decode() for name in archive.namelist()]
    assert any("张三" in page for page in pages)


def test_mark_serves_until_ctrl_c(graded):
    with console("mark", 1, "--no-launch", "--course", COURSE.name) as window:
        window.expect(r"(http://[!-~]+)[\s\x1b]")
        assert b"<html" in build_opener(ProxyHandler({})).open(window.match[1]).read()
        code, output = press_ctrl_c(window)
    assert code == 0 and "Traceback" not in output, output


def test_a_homework_and_ctrl_c_while_it_is_graded():
    teach("release", "hw1", "--from", "1,2")
    started, go_on = CLONE / "started", CLONE / "go_on"
    waiting = (
        f"import os, time\nopen({f'Z:{started}'!r}, 'w').close()\n"
        f"while not os.path.exists({f'Z:{go_on}'!r}):\n    time.sleep(0.1)"
    )
    notebook = made.starting_with(answered(COURSE, "hw1"), "stump_classify", waiting)
    command = ["grade", "hw1", hand_in("hw1.zip", {"张三": notebook}), "--unconfined"]
    with console(*command, "--course", COURSE.name) as window:
        wait_until(lambda: started.exists() or not window.isalive())
        assert running_pythons()
        code, output = press_ctrl_c(window)
    assert code == 130 and "Interrupted" in output and "Traceback" not in output, output
    assert_nothing_is_left_running()

    go_on.touch()
    assert "1 run now" in teach(*command)
    assert float(scores("hw1")["张三"]) > 0


def test_a_new_lesson_is_released_and_graded():
    teach("new", "margins")
    teach("release", "margins")
    hand_in("margins.zip", {"Nguyễn": answered(COURSE, "margins")})
    teach("grade", "margins", "margins.zip", "--unconfined")
    (row,) = rows(COURSE / "grades/margins.csv")
    assert row["status"] == "graded" and float(row["score"]) > 0


def test_quiz():
    teach("quiz", 1, 2, "--name", "Nguyễn 测验")
    pages = [path.read_text(encoding="utf-8") for path in COURSE.glob("quiz*/**/*.html")]
    assert len(pages) >= 2 and all("Nguyễn 测验" in page for page in pages)
