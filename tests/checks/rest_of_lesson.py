"""Send every right sample answer through its lesson's other cells, demos included.

    python -m tests.checks.rest_of_lesson [--quick] [LESSON]...

One run of a lesson uses one sample for each of its exercises, so a lesson takes as many runs as
its best-supplied exercise has samples. `--quick` runs only the stand-ins.
"""

import ast
import contextlib
import io
import sys
import time
import traceback
import warnings

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display

from boostlab.authoring.record import exercises_of
from boostlab.authoring.script import solution_notebook
from boostlab.catalog import all_lessons, find_lesson
from boostlab.notebook.cells import role
from boostlab.student.checks.plain import decode
from boostlab.student.checks.suite import load_exercise
from tests.support.answers import course_namespace, right_answers

# A check lets a dict have more keys than it asks for, and students keep their settings there.
EXTRA_KEYS = {"max_depth": 3, "note": "mine"}


def teams(lesson):
    """Yield {exercise: sample} until every right sample has had a turn."""
    samples = {e.name: right_answers(lesson, e.name) for e in exercises_of(lesson)}
    for turn in range(max(map(len, samples.values()))):
        yield {name: functions[turn % len(functions)] for name, functions in samples.items()}


def stand_ins(lesson):
    """Yield the course's answers in each of the containers that a check takes for an array.

    They are quick, where samples in plain Python take minutes on a lesson's real data.
    """
    for container in (as_lists, as_pandas):
        yield {e.name: _wrapped(lesson, e.name, container) for e in exercises_of(lesson)}


def as_lists(array):
    return array.tolist()


def as_pandas(array):
    return {1: pd.Series, 2: pd.DataFrame}.get(array.ndim, np.asarray)(array)


def _kind(value):
    """What about an argument could trip up an answer that has never met its like."""
    if isinstance(value, np.ndarray):
        numbers = {"i": "ints", "u": "ints", "f": "floats", "b": "bools"}
        return f"a {value.ndim}-D array of {numbers.get(value.dtype.kind, 'words')}"
    if isinstance(value, dict) and "init" in value:  # a model, which another answer has made
        return f"a model whose init is {_kind(value['init'])}"
    return "a number" if isinstance(value, int | float | np.number) else type(value).__name__


def _wrapped(lesson, name, container):
    function = course_namespace(lesson)[name]
    checked = {
        (position, _kind(argument))
        for suite in load_exercise(name).suites.values()
        for inputs in suite.inputs
        for position, argument in enumerate(decode(inputs).values())
    }

    def converted(value):
        if isinstance(value, dict):
            return {key: converted(item) for key, item in value.items()} | EXTRA_KEYS
        if isinstance(value, list | tuple):
            return [*map(converted, value)]
        return container(value) if isinstance(value, np.ndarray) else value

    def answer(*arguments):  # no keywords, since a student may rename parameters
        for position, argument in enumerate(arguments):
            if (position, _kind(argument)) not in checked:
                raise TypeError(f"no check gives {name} {_kind(argument)} as argument {position}")
        return converted(function(*arguments))

    answer.__name__ = container.__name__
    return answer


def crashes(lesson, answers):
    """Run the lesson with these answers, and return a description of each cell that fails."""
    matplotlib.use("agg")
    namespace, found = {"__name__": "__main__", "display": display}, []
    for cell in solution_notebook(lesson)["cells"]:
        if role(cell) == "answer":
            namespace[cell["id"]] = answers[cell["id"]]
        elif role(cell) in ("setup", "experiment"):
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    _run(cell["source"], namespace)
            except Exception as error:
                if not (found and isinstance(error, NameError)):  # an echo of the first failure
                    found.append(_describe(cell["source"], error, answers))
            plt.close("all")
    return found


def _run(source, namespace):
    statements = ast.parse(source).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    with warnings.catch_warnings(action="ignore"):
        exec(compile(ast.Module(statements, []), "<cell>", "exec"), namespace)
        shown = last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), namespace)
        if hasattr(type(shown), "picture"):  # a demo, which runs nothing until it is shown
            shown.picture()


def _describe(source, error, answers):
    frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
    ours = [f for f in frames if "site-packages" not in f.filename and f.filename != __file__]
    lines = [
        f"  {frame.filename.rpartition('boostlab/')[2]}: "
        + (frame.line or "".join(source.split("\n")[frame.lineno - 1 : frame.lineno]).strip())
        for frame in ours
    ]
    team = ", ".join(f"{name}={function.__name__}" for name, function in answers.items())
    return "\n".join([f"{type(error).__name__}: {str(error)[:150]}", *lines, f"  with {team}"])


def main(arguments):
    names = [argument for argument in arguments if argument != "--quick"]
    is_quick, failures = names != arguments, 0
    for lesson in [find_lesson(name) for name in names] or all_lessons():
        for answers in [*stand_ins(lesson), *([] if is_quick else teams(lesson))]:
            start = time.process_time()
            found = crashes(lesson, answers)
            seconds = time.process_time() - start
            print(f"{lesson.name}: {len(found)} cells fail ({seconds:.0f} s)", *found, sep="\n")
            failures += len(found)
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
