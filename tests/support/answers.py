"""The lessons' sample answers, and ways to judge them."""

import importlib

from boostlab.authoring.record import exercises_of
from boostlab.authoring.samples import RIGHT, WRONG
from boostlab.catalog import all_lessons
from boostlab.student.checks.notebook import run_suite
from boostlab.student.checks.probe import observe, silenced
from boostlab.student.checks.reading import is_right
from boostlab.student.checks.suite import RECORDED


def answers_module(lesson):
    return lesson.module("samples")


def right_answers(lesson, name):
    answers_module(lesson)
    return RIGHT[name]


def wrong_answers(lesson, name):
    answers_module(lesson)
    return WRONG[name]


def course_namespace(lesson):
    return vars(importlib.import_module(f"boostlab.answers.{lesson.topic}"))


def exercise_named(lesson, name):
    return next(exercise for exercise in exercises_of(lesson) if exercise.name == name)


def every_exercise():
    """Return (lesson, exercise name) for the whole course."""
    return [
        (lesson, path.stem)
        for lesson in all_lessons()
        for path in sorted((RECORDED / lesson.name).glob("*.json"))
    ]


def passes(suites, function):
    """Return the verdict alone, which is quicker: it stops at the first wrong result."""
    with silenced():
        return all(
            is_right(suite, case, observe(function, case.inputs))
            for suite in suites
            for case in suite.cases
        )


def first_failure(lesson, suites, function):
    """Return the verdict of the first test cell that the function fails, or None."""
    verdicts = (run_suite(suite, function, course_namespace(lesson)) for suite in suites)
    return next((verdict for verdict in verdicts if not verdict.passed), None)
