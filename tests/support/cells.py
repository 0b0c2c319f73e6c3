"""Answer cells from a text file, run as they are in a notebook whose other exercises are right."""

import linecache
import re
from pathlib import Path

from tests.support.answers import course_namespace, every_exercise

LESSON_OF = {name: lesson for lesson, name in every_exercise()}


def read_cells(path):
    """Return the exercise, the cause and the code of each cell."""
    text = Path(path).read_text(encoding="utf-8")
    return re.findall(r"^# %% (\w+) (\w+)\n(.*?)(?=^# %%|\Z)", text, re.MULTILINE | re.DOTALL)


def notebook_with(name, code):
    """Return the namespace."""
    namespace = {"__name__": "__main__"}
    answers = Path(course_namespace(LESSON_OF[name])["__file__"]).read_text(encoding="utf-8")
    for text in (answers, code):
        filename = f"<cell {hash(text)}>"
        linecache.cache[filename] = (len(text), None, text.splitlines(keepends=True), filename)
        exec(compile(text, filename, "exec"), namespace)
    return namespace
