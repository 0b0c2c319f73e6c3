"""The fourth rule: gather all that a student wrote, drew or pasted, for the marker."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from boostlab.notebook.assignment import PLACEHOLDER, WORTH, Assignment
from boostlab.notebook.cells import role
from boostlab.notebook.markdown import code_as_markdown, pictures_in, with_pictures
from boostlab.notebook.reading import Cell, Document
from boostlab.notebook.statements import parse

_ELSEWHERE = "*Nothing was written at this question. The submission also holds this:*"
_PROMPT = re.compile(rf"{PLACEHOLDER}[ \t:：]*|(?m:{WORTH.pattern})")
# In a line of code: a comment, a long string, or letters that are not English.
_WORDS = re.compile(r"""#.*\w|"{3}|'{3}|["'][^"'(),=]*\w \w+ \w|[^\W\x00-\x7f]""")
_TELLING = 20  # a line with this many letters is in one of the course's cells by no accident


@dataclass
class Written:
    name: str  # the notebook's
    answers: dict[str, str] = field(default_factory=dict)  # by question: what stands at it
    everything: list[str] = field(default_factory=list)  # all of the student's text and pictures
    taken: set[int] = field(default_factory=set)  # the cells that went whole into an answer
    notes: list[str] = field(default_factory=list)


def find_written(assignment: Assignment, document: Document, pictures: dict[str, str]) -> Written:
    """A question gets what stands from just above its prompt down to the next thing to answer."""
    course, written = _course_text(assignment), Written(document.name)
    has_ids = any(cell.grade_id for cell in document.cells)
    parts: dict[str, list[str]] = {}
    for at, cell, position, own in _own_text(assignment, document.cells):
        question = course.questions.get(position, "")
        is_beside = bool(question) and assignment.positions[question] - position in (0, 1)
        statements = parse(cell.text).statements if cell.is_code else ()
        is_answer = cell.grade_id in assignment.exercises or any(
            name in assignment.exercises for statement in statements for name in statement.binds
        )
        words = "\n".join(line for line in own.split("\n") if _WORDS.search(line))
        is_broken = cell.is_code and not is_answer and bool(parse(cell.text).error)
        if not cell.is_code or (is_broken and not re.search(r"(?m)^\s+\S|=|^\w+\(", own)):
            text = with_pictures(own, cell.attachments, pictures)
        elif is_answer and not is_beside:
            text, question = words and code_as_markdown(words), ""
        elif words or is_broken or pictures_in(cell.outputs) or is_beside:
            text = code_as_markdown(own if cell.grade_id else cell.text, cell.outputs)
        else:
            continue
        written.everything += [text] if text else []
        if question:
            parts.setdefault(question, []).append(text)
            written.taken.add(at)
            if has_ids and cell.grade_id != question:
                written.notes.append(f"The answer to {question} includes text from another cell.")
    written.answers = {name: "\n\n".join(dict.fromkeys(texts)) for name, texts in parts.items()}
    return written


def answers_among(
    assignment: Assignment, notebooks: Sequence[Written], unopened: Sequence[str]
) -> tuple[dict[str, str], list[str]]:
    """Return each question's answer, and notes. The first notebook is the one that was graded."""
    answers, notes = {}, list(notebooks[0].notes)
    for question in (item.name for item in assignment.questions):
        parts: list[str] = []
        for notebook in notebooks:
            if (text := notebook.answers.get(question)) and text not in parts:
                if notebook is not notebooks[0]:
                    notes.append(f"An answer to {question} was taken from {notebook.name}.")
                parts += ["*And in another notebook:*", text] if parts else [text]
        if not parts:
            parts = [text for notebook in notebooks for text in notebook.everything]
            if names := ", ".join(unopened[:5]):
                notes.append(f"No answer to {question} was found. {names} was not read.")
                parts.append(f"A file that was not read: `{names}`")
            parts = [_ELSEWHERE, *dict.fromkeys(parts)] if parts else []
        answers[question] = "\n\n".join(parts)
    return answers, notes


class _CourseText:
    def __init__(self, assignment: Assignment) -> None:
        cells = assignment.notebook["cells"]
        self.lines = [cell["source"].split("\n") for cell in cells]
        for name, solution in assignment.solutions.items():
            self.lines[assignment.positions[name]] = [*solution.split("\n"), "# YOUR CODE HERE"]
        self.keys = [set(map(_key, lines)) for lines in self.lines]
        self.telling: dict[str, list[int]] = defaultdict(list)  # the cells that hold each long line
        for at, keys in enumerate(self.keys):
            for key in (key for key in keys if len(key) >= _TELLING):
                self.telling[key].append(at)
        self.questions: dict[int, str] = {}  # by the cell after which text belongs to it
        stops = [at for at, cell in enumerate(cells) if role(cell) in ("answer", "question")]
        for item in assignment.questions:
            box = assignment.positions[item.name]
            end = next((at for at in stops if at > box), len(cells))
            start = box - 1 if box - 2 in stops else box - 2
            self.questions |= dict.fromkeys(range(start, end), item.name)


_course_text = functools.lru_cache(maxsize=32)(_CourseText)


def _own_text(
    assignment: Assignment, cells: Sequence[Cell]
) -> Iterator[tuple[int, Cell, int, str]]:
    """Yield each cell with lines of the student's: the course's cell above them, and the lines."""
    course, position = _course_text(assignment), -1
    boxes = {item.name for item in assignment.questions}
    for at, cell in enumerate(cells):
        known = assignment.position_of(cell)
        position = position if known is None else known
        if cell.is_untouched or (not cell.grade_id and known is not None):
            continue
        lines = cell.text.split("\n")
        sources = set() if known is None else {known}
        if cell.grade_id not in boxes:  # it may be cells of the course's, edited or merged
            sources.update(n for line in lines for n in course.telling.get(_key(line), ()))
        given = set().union(*(course.keys[n] for n in sources)) - {""}
        ends = tuple(course.lines[n][-1] for n in sources if len(course.lines[n][-1]) > 1)
        own: list[str] = []
        for line in lines:
            if _key(line) not in given:
                end = next((end for end in ends if line.startswith(end) and end != PLACEHOLDER), "")
                own.append(_PROMPT.sub("", line.removeprefix(end)))
            elif known is None and not "".join(own).strip():
                position = course.telling.get(_key(line), [position])[-1]
        if text := "\n".join(own).strip():
            yield at, cell, position, text
        position = max(sources, default=position) if known is None else position


@functools.lru_cache(maxsize=4096)  # most lines are in every notebook
def _key(line: str) -> str:
    """A line as it stays when an editor changes its spaces, dashes or encoding."""
    return re.sub(r"[\W_]+", "", line) or line.strip()
