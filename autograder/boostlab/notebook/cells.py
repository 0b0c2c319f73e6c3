"""What each cell of a lesson's notebook is for, and the text of test cells."""

import ast
import base64
import hashlib
import json
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from boostlab.notebook.restart_advice import without_advice

if TYPE_CHECKING:
    from boostlab.student.checks.suite import Suite

Role = Literal["bundle", "setup", "answer", "test", "question", "experiment", "claims", "text"]

BEGIN_SOLUTION, END_SOLUTION = "### BEGIN SOLUTION", "### END SOLUTION"
_HIDDEN_REGION = "### BEGIN HIDDEN TESTS\n{}\n### END HIDDEN TESTS"
# A traceback quotes the statements next to the one that failed, and feedback shows tracebacks.
_SPACING = "pass  # keeps the next check out of tracebacks\n" * 3
_SECOND_RUN = (
    "from boostlab.student.checks.second_run import try_course_versions\n"
    f'{_SPACING}try_course_versions("{{}}")\n{_SPACING.rstrip()}'
)
_SECOND_RUN_REGION = re.compile(
    re.escape(_HIDDEN_REGION.format(_SECOND_RUN) + "\n").replace(r"\{\}", '[^"]*')
)
_HIDDEN_CHECK = re.compile(r'^check\(\w+, hidden="([^"]+)"\)$', re.MULTILINE)


@dataclass(frozen=True)
class CheckCall:
    exercise: str
    part: str  # "" where the exercise has only one
    printed: Any = None  # the published figures that the cell holds the results against
    packed_hidden: str = field(default="", repr=False)  # in a course's source notebook
    has_other_code: bool = False

    @property
    def grade_id(self) -> str:
        return f"check {self.exercise} {self.part}".strip().replace(" ", "_")

    @property
    def hidden(self) -> "Suite | None":
        from boostlab.student.checks.suite import Suite  # imports NumPy

        return Suite.unpack(self.packed_hidden) if self.packed_hidden else None


def role(cell: Any) -> Role:
    """Return the role of a cell in a built notebook."""
    nbgrader, tags = cell["metadata"].get("nbgrader", {}), cell["metadata"].get("tags", [])
    if cell["cell_type"] != "code":
        return "question" if nbgrader.get("solution") else "text"
    if nbgrader.get("solution"):
        return "answer"
    if nbgrader.get("grade"):
        return "test"
    tagged: tuple[Role, ...] = ("bundle", "claims", "experiment")
    return next((tag for tag in tagged if tag in tags), "setup")


def grade_id(cell: Any) -> str:
    return cell["metadata"].get("nbgrader", {}).get("grade_id", "")


def cell_text(cell: Any) -> str:
    """Return a stored cell's source as one string that can be saved, with Unix line ends."""
    source = cell.get("source")
    lines = source if isinstance(source, list) else [source]
    text = tidy("".join(line for line in lines if isinstance(line, str)))
    return text if text.isascii() else text.encode(errors="replace").decode()  # lone surrogates


def checksum(cell: Any) -> str:
    """Return the digest by which nbgrader knows that a cell is as it was handed out."""
    nbgrader = cell["metadata"]["nbgrader"]
    flags = [nbgrader["grade"], nbgrader["solution"], not nbgrader["solution"]]
    points = [float(nbgrader["points"])] if nbgrader["grade"] else []
    facts = [cell_text(cell), cell["cell_type"], *flags, nbgrader["grade_id"], *points]
    return hashlib.md5("".join(map(str, facts)).encode(), usedforsecurity=False).hexdigest()


def tidy(text: str) -> str:
    if "\r" in text:  # one character is found far sooner than two
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\0", "")


def read_check(source: str) -> CheckCall | None:
    """Return what a test cell checks, or None if the source does not begin with a check."""
    source = without_advice(_SECOND_RUN_REGION.sub("", source))
    if hidden := _HIDDEN_CHECK.search(source):
        source = source.replace(hidden[0], "")
    try:
        match [node for node in ast.parse(source).body if not isinstance(node, ast.Pass)]:
            case [ast.Expr(ast.Call(ast.Name("check"), [ast.Name(name), *part], options)), *other]:
                given = {option.arg: ast.literal_eval(option.value) for option in options}
                return CheckCall(
                    name,
                    ast.literal_eval(part[0]) if part else given.get("part", ""),
                    given.get("printed"),
                    hidden[1] if hidden else "",
                    bool(other),
                )
    except (SyntaxError, ValueError):
        pass
    return None


def with_hidden_tests(source: str, suite: "Suite") -> str:
    call = f'check({suite.exercise}, hidden="{suite.pack()}")'
    return f"{source}\n{_HIDDEN_REGION.format(_SPACING + call)}"


def course_code(cells: Sequence[Any], exercise: str) -> list[Any]:
    """Return the cells that make the course's version of every exercise above this one."""
    code = [cell for cell in cells if role(cell) in ("setup", "answer")]
    ids = [grade_id(cell) for cell in code]
    return code[: ids.index(exercise)] if exercise in ids else code


def add_course_versions(cells: Sequence[Any]) -> None:
    """Open each test cell with the hidden region that makes a mistake cost once in nbgrader."""
    for cell in cells:
        if role(cell) == "test" and (call := read_check(cell_text(cell))):
            code = [cell_text(each) for each in course_code(cells, call.exercise)]
            packed = pack([call.exercise, call.part, call.packed_hidden, code])
            region = _HIDDEN_REGION.format(_SECOND_RUN.format(packed))
            cell["source"] = f"{region}\n{_SECOND_RUN_REGION.sub('', cell_text(cell))}"


def pack(value: Any) -> str:
    """Return plain data as one line that cannot be read at a glance."""
    return base64.b64encode(zlib.compress(json.dumps(value).encode())).decode()


def unpack(text: str) -> Any:
    return json.loads(zlib.decompress(base64.b64decode(text)))
