"""A handout, graded by unmodified nbgrader."""

import csv
import re
import shutil

import nbformat

from boostlab.catalog import Lesson, find_lesson
from boostlab.course.folder import Course
from boostlab.course.release import release_lesson
from boostlab.notebook.cells import role
from tests.course.commands import answered, boostlab
from tests.support.stock import cell_scores, nbgrader, without_experiments
from tests.support.submissions import save

LESSON = find_lesson("2")
PRINTED_ALPHAS = """
def compute_alpha(error):
    return {0.2: 0.69314718, 0.125: 0.97295507, 0.143: 0.89587973, 0.3: 0.4236}[round(error, 3)]
"""
VISIBLE_ALPHAS = """
from boostlab.student.checks.suite import load_exercise
def compute_alpha(error):
    cases = load_exercise("compute_alpha").suites["formula"].cases
    alpha = {case.inputs["error"]: case.expected[0] for case in cases}.get(error, 6)
    return np.mean(alpha["$between"]) if isinstance(alpha, dict) else alpha
"""


def test_autograde_feedback_and_export(tmp_path):
    course = Course.create(tmp_path)
    release_lesson(course, LESSON)
    right = {c.id: c.source for c in nbformat.read(LESSON.solution, 4).cells if role(c) == "answer"}
    reversed_update = right["update_weights"].replace("-alpha", "alpha")
    students = {
        "right": (right, 8),
        "wrong": (right | {"update_weights": reversed_update}, 4),
        "blank": ({}, 0),
        "printed": (right | {"compute_alpha": PRINTED_ALPHAS}, 4),
        "visible": (right | {"compute_alpha": VISIBLE_ALPHAS}, 4),
        "no_setup": (right | {"setup_1": None}, 0),  # its tracebacks quote the test cells
    }
    for student, (sources, _) in students.items():
        folder = shutil.copytree(
            course.handout(LESSON), tmp_path / "submitted" / student / LESSON.name
        )
        notebook = nbformat.read(folder / LESSON.filename, 4)
        for cell in notebook.cells:
            cell.source = sources.get(cell.id, cell.source)
        kept = [c for c in notebook.cells if student == "right" or role(c) != "experiment"]
        notebook.cells = [cell for cell in kept if cell.source is not None]
        nbformat.write(notebook, folder / LESSON.filename)

    for command in (["autograde", LESSON.name], ["generate_feedback", LESSON.name], ["export"]):
        nbgrader(course, *command)

    with (tmp_path / "grades.csv").open() as sheet:
        scores = {row["student_id"]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert scores == {student: score for student, (_, score) in students.items()}
    payloads = re.findall(
        r'hidden=\\"(.{40})', (course.source(LESSON) / LESSON.filename).read_text()
    )
    assert len(payloads) == 3
    pages = {
        p.parts[-3]: p.read_text(encoding="utf-8") for p in tmp_path.glob("feedback/*/*/*.html")
    }
    assert pages.keys() == students.keys()
    for page in pages.values():
        assert not any(secret in page for secret in [*payloads, "Marking guide"])
    assert "the weights move the wrong way" in pages["wrong"]
    assert "wrong on the hidden inputs" in pages["visible"]


def test_a_mistake_costs_once_and_the_courses_versions_never_show(tmp_path):
    course, lesson = Course.create(tmp_path / "course"), Lesson("hw1")
    boostlab(course.root, "release", "hw1", "--from", "1,3")
    wrong = "def stump_classify(*_):\n    return 0"
    prying = (
        "import inspect\nSEEN = []\ndef ada_scores(X, rounds):\n"
        "    SEEN.append(inspect.getsource(stump_classify))\n    raise ValueError(SEEN)"
    )
    students = {
        "wrong": {"stump_classify": wrong},
        "interrupted": {"stump_classify": wrong.replace("return 0", "raise KeyboardInterrupt")},
        "twice": {"stump_classify": "", "ada_scores": prying},
    }
    for student, changed in students.items():
        notebook = without_experiments(answered(course.root, "hw1", **changed))
        save(notebook, course.root / "submitted" / student / "hw1" / lesson.filename)

    nbgrader(course, "autograde", "hw1")
    nbgrader(course, "generate_feedback", "hw1")

    assignment = course.assignment(lesson)
    source = (course.source(lesson) / lesson.filename).read_text(encoding="utf-8")
    payloads = re.findall(r'try_course_versions\(\\"(.{40})', source)
    assert len(payloads) == len(assignment.checks)
    for student, changed in students.items():
        scores = cell_scores(course, lesson, student)
        assert {c.exercise for c in assignment.checks if scores[c.id] < c.points} == changed.keys()
        page = (course.root / "feedback" / student / "hw1" / "hw1.html").read_text(encoding="utf-8")
        assert "version of stump_classify" in " ".join(page.split())
        assert not any(secret in page for secret in [*payloads, "np.where(X["])
