"""From a cell's text to its top-level statements, in plain Python."""

import ast
import functools
import re
import textwrap
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from boostlab.student.checks.crashes import Crash

_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_TYPESET = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # the full-width forms
    | dict(zip("‘’“”−–。、【】", "''\"\"--.,[]", strict=True))
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
# These only measure or silence the cell that they head.
_WRAPPING_MAGIC = re.compile(r"\A(\s*%%(time|timeit|capture|prun)\b.*\n)+")
_LONGEST_WITH_MAGICS = 20_000  # IPython reads the whole cell again for each one
_MEANT_TO_BIND = re.compile(r"^(?:def |class |(?=\w+ *=))\s*(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    text: str
    binds: frozenset[str] = frozenset()  # the names that it sets; "*" for `import *`
    is_definition: bool = False
    is_stub: bool = False  # a function with only its docstring and the starter's `raise`
    call: tuple[str, ...] = ()  # for a bare `f(a, "b")`: ("f", "a", "b")
    imports: dict[str, str] = field(default_factory=dict)  # by name: what imports it alone


@dataclass(frozen=True)
class Parsed:
    statements: tuple[Statement, ...]  # with a syntax error, one that holds the whole cell
    repair: str = ""  # what had to be put right first
    error: Crash | None = None


@functools.lru_cache(maxsize=256)  # the course's own cells recur in every notebook
def parse(text: str) -> Parsed:
    errors = []
    with warnings.catch_warnings(action="ignore"):  # about the student's escapes and the like
        for repair, mend in _MENDS:
            try:
                return Parsed(tuple(_statements(mend(text))), repair)
            except _UNPARSABLE as error:
                errors.append(error)
    broken = Statement(text, frozenset(_MEANT_TO_BIND.findall(text)))
    return Parsed((broken,), error=_describe(errors[2]))  # the one that no repair explains


def _python(text: str) -> str:
    """Translate IPython's syntax: magics, shell escapes, pasted prompts, a leading indent."""
    text = textwrap.dedent(_WRAPPING_MAGIC.sub("", text))
    if len(text) > _LONGEST_WITH_MAGICS or not re.search(r"[%!?]|>>>|In \[|\A\s*[ \t]", text):
        return text
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return TransformerManager().transform_cell(text)
    except Exception as error:  # its tokenizer has errors of its own
        raise SyntaxError(str(error)) from None


_TABS = "Mixed tabs and spaces were evened out"
_PLAIN = "Typographic or full-width punctuation was made plain"
_MENDS: tuple[tuple[str, Callable[[str], str]], ...] = (
    ("", str),
    ("", _python),
    (_PLAIN, lambda text: _python(text.translate(_TYPESET))),
    (_TABS, lambda text: _python(text.translate(_TYPESET).expandtabs(4))),
    (_TABS, lambda text: _python(text.translate(_TYPESET).expandtabs(8))),
)


def _statements(code: str) -> Iterator[Statement]:
    lines = code.encode().split(b"\n")  # the parser counts columns in bytes
    for node in ast.parse(code).body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        own = lines[first - 1 : node.end_lineno]
        if isinstance(node, _DEFINITIONS):
            text = b"\n".join(own).decode()
            yield Statement(text, frozenset([node.name]), True, _is_stub(node.body))
            continue
        own[-1] = own[-1][: node.end_col_offset]
        text = b"\n".join(own)[node.col_offset :].decode()
        if isinstance(node, ast.Return):  # parses, but only because its indent was lost
            raise SyntaxError("'return' outside function", ("", 1, 1, text))
        yield Statement(text, frozenset(_bound(node)), call=_call(node), imports=_imports(node))


def _bound(node: ast.AST) -> Iterator[str]:
    parts = [node]  # not by recursion, as a long sum is a deep tree
    while parts:
        match part := parts.pop():
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
            case ast.comprehension():  # its variables are its own
                pass
            case _:
                parts += ast.iter_child_nodes(part)


def _call(node: ast.stmt) -> tuple[str, ...]:
    match node:
        case ast.Expr(ast.Call(ast.Name(name), arguments)):
            return name, *(str(getattr(a, "id", getattr(a, "value", ""))) for a in arguments)
    return ()


def _imports(node: ast.stmt) -> dict[str, str]:
    """Split an import by the names that it binds, if each of them stands for one thing."""
    match node:
        case ast.Import(names) if all(n.asname or "." not in n.name for n in names):
            start = "import"
        case ast.ImportFrom(str(module), names) if module != "__future__" and names[0].name != "*":
            start = f"from {module} import"
        case _:
            return {}
    return {n.asname or n.name: f"{start} {n.name} as {n.asname or n.name}" for n in names}


def _is_stub(body: list[ast.stmt]) -> bool:
    code = [s for s in body if not (isinstance(s, ast.Expr) and isinstance(s.value, ast.Constant))]
    return (
        len(code) == 1
        and isinstance(code[0], ast.Raise)
        and ast.unparse(code[0]).removesuffix("()") == "raise NotImplementedError"
    )


def _describe(error: Exception) -> Crash:
    if not isinstance(error, SyntaxError):
        return Crash("SyntaxError", "it is nested too deeply")
    return Crash(type(error).__name__, error.msg, line=(error.text or "").strip()[:200])
