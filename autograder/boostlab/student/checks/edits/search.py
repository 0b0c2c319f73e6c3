"""Try edits, the likeliest first, on a copy of the student's function until one passes.

This takes over its process's Ctrl-C and may hang in a library, so give it a process that can go.
"""

import _thread
import ast
import contextlib
import itertools
import math
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

import numpy as np

from boostlab.student.checks.edits import calls, expressions, statements, steps
from boostlab.student.checks.edits.source import Edit, Replacements, Source
from boostlab.student.checks.inspection import own_functions, source_of
from boostlab.student.checks.probe import call, observe, silenced
from boostlab.student.checks.reading import is_right
from boostlab.student.checks.suite import RecordedCase, Suite

_SECONDS_A_CALL = 0.03  # more than all the cases take as written: an edit can make a loop endless
_OFTEN_REPEATED = (
    "boundary off_by_one wrong_axis lined_up_wrongly rows_and_columns_mixed wrong_logarithm "
    "total_for_average sample_variance rounded_in_code floor_division times_for_power wrong_sign "
    "sides_swapped wrong_variable option_left_out not_squared not_made_positive wrong_dtype "
    "extra_term extra_step"
)
_MOST_TO_PAIR = 12
_LONGEST_RANGE = 100_000
# Code that reaches outside its process is not run again with edits.
_REACHES_OUT = re.compile(
    rb"\b(open|input|exec|eval|Path|save|to_csv)\(|\b(os|sys|shutil|subprocess)\b"
)
# NumPy would spend all the memory on a list that holds itself.
_HOLDS_ITSELF = re.compile(rb"(?m)^ *(\w+)(\[.*\] = |\.append)\(+\1\)+$")


class _TooSlow(BaseException):
    """Not an Exception, so that the student's own `except` lets it through."""


def locate(
    suite: Suite, failed: list[int], function: Any, namespace: dict[str, Any], seconds: float
) -> list[str]:
    """Return the slip, its sort of cure and the lines that quote it, or nothing.

    `failed` numbers the cases that go wrong, the smallest first. The edit has to pass those and all
    the others, but for any that crash or give None: their part may not be written yet.
    """
    cases = [suite.cases[number] for number in failed]
    copy = namespace | {"_np": np, "_arange": _arange}
    texts = [source_of(f.__code__) for f in own_functions(function, namespace, suite.above)]
    sources = [Source(text, copy, suite.above) for text in texts if text.startswith("def ")]
    if not texts[0].startswith("def ") or any(_REACHES_OUT.search(s.text) for s in sources):
        return []
    deadline = time.thread_time() + seconds
    with silenced():
        trial = _Trial(suite, sources, copy)
        if trial.passes_as_written(cases[0]):  # then the copy is not what the check called
            return []
        start = time.thread_time()
        others = (case for number, case in enumerate(suite.cases) if number not in failed)
        cases += filter(trial.returns, others)
        trial.patience += time.thread_time() - start
        trial.stop_slow_calls()
        for source, edit in _edits(sources):
            if time.thread_time() > deadline:
                break
            with trial.edited(source, edit) as is_valid:
                wrong = next((c for c in cases if not (is_valid and trial.passes(c))), None)
            if not wrong:
                return [edit.slip, _cure(edit), *source.quote(edit.node)]
            if wrong is not cases[0]:  # what caught this edit is likely to catch the next
                cases.insert(1, cases.pop(cases.index(wrong)))
    return []


def _cure(edit: Edit) -> str:
    if edit.slip in _OFTEN_REPEATED.split() and len(edit.changes) > 1:
        return "A small change here, and the like of it elsewhere,"
    is_piece = isinstance(edit.node, ast.expr)
    return "One small change here" if is_piece else "Changing or moving this line of yours"


def _edits(sources: list[Source]) -> Iterator[tuple[Source, Edit]]:
    # Taking something out comes first: an edit that only cancels it would blame the wrong thing.
    likeliest = (
        statements.starts,
        statements.deletions,
        _of(steps.removals, expressions.fractions),
        _of(expressions.conditions, expressions.operators, expressions.positions, calls.calls),
        statements.assignments,
        statements.moves,
        _of(expressions.brackets, expressions.variables, expressions.constants),
        _of(expressions.counts),
        _of(expressions.targets),
        statements.updates,
        _of(*steps.CONVERSIONS, steps.containers),
        _of(*steps.ARITHMETIC, steps.earlier_functions),
    )
    for kinds in (likeliest, [_of(steps.operands), _of(steps.differences)]):
        for source in sources:
            tried = {source.text}
            for kind in kinds:
                edits = list(kind(source))
                for edit in itertools.chain(edits, _made_twice(edits, source)):
                    text = source.edited(edit.changes)
                    if text not in tried and not _HOLDS_ITSELF.search(text):
                        tried.add(text)
                        yield source, edit


def _of(*kinds: Callable[[ast.expr, Source], Replacements]) -> Callable[[Source], Iterator[Edit]]:
    def edits(source: Source) -> Iterator[Edit]:
        for kind, node in itertools.product(kinds, source.expressions()):
            for slip, text in kind(node, source):
                yield Edit(slip, node, ((*source.span(node), f"({text})"),))

    return edits


def _made_twice(edits: list[Edit], source: Source) -> Iterator[Edit]:
    """One slip is often made in several places, such as on both sides of a cut."""
    same: dict[object, list[Edit]] = {}
    akin: dict[str, list[Edit]] = {}
    for edit in (edit for edit in edits if edit.slip in _OFTEN_REPEATED.split()):
        start, end, new = edit.changes[0]
        place = type(source.parent[edit.node])
        same.setdefault((place, source.text[start:end], new), []).append(edit)
        akin.setdefault(edit.slip, []).append(edit)
    few = (group for group in akin.values() if len(group) <= _MOST_TO_PAIR)
    for group in (*same.values(), *(two for g in few for two in itertools.combinations(g, 2))):
        changes = sorted(edit.changes[0] for edit in group)
        if all(one[1] <= other[0] for one, other in itertools.pairwise(changes)):
            yield group[0]._replace(changes=tuple(changes))


class _Trial:
    """The function and its helpers, defined again in a copy of the notebook's namespace."""

    def __init__(self, suite: Suite, sources: list[Source], namespace: dict[str, Any]) -> None:
        self._suite, self._namespace, self._name = suite, namespace, sources[0].name
        self.patience = _SECONDS_A_CALL
        self._deadline = math.inf  # of the call that is running
        self._sources = {f"<edited {source.name}>": source for source in sources}
        for source in sources:
            self._define(source, source.text)

    def _define(self, source: Source, text: bytes) -> bool:
        text = text.replace(b"np.arange(", b"_arange(")
        try:
            exec(compile(text, f"<edited {source.name}>", "exec"), self._namespace)
        except Exception:
            return False
        return True

    @contextlib.contextmanager
    def edited(self, source: Source, edit: Edit) -> Iterator[bool]:
        before = self._namespace.get(source.name)
        yield self._define(source, source.edited(edit.changes))
        self._namespace[source.name] = before

    def returns(self, case: RecordedCase) -> bool:
        result = observe(self._namespace[self._name], case.inputs)
        return result.get("value") is not None or is_right(self._suite, case, result)

    def passes(self, case: RecordedCase) -> bool:
        try:
            try:
                self._deadline = time.thread_time() + self.patience
                result = call(self._namespace[self._name], case.inputs)
            finally:
                self._deadline = math.inf
            return is_right(self._suite, case, result)
        except (Exception, SystemExit, _TooSlow):
            return False

    def passes_as_written(self, case: RecordedCase) -> bool:
        """Also note which lines run, and what the variables hold."""

        def trace(frame: FrameType, event: str, argument: Any) -> Any:
            if source := self._sources.get(frame.f_code.co_filename):
                source.lines_run.add(frame.f_lineno)
                source.values.update(frame.f_locals)
            return source and trace

        sys.settrace(trace)
        try:
            return self.passes(case)
        finally:
            sys.settrace(None)

    def stop_slow_calls(self) -> None:
        """From now on. Windows has no alarm signal, so a thread keeps interrupting."""

        def interrupt(*_: object) -> None:
            if time.thread_time() > self._deadline:
                raise _TooSlow

        def keep_interrupting() -> None:
            while True:
                time.sleep(_SECONDS_A_CALL / 2)
                _thread.interrupt_main()

        signal.signal(signal.SIGINT, interrupt)
        threading.Thread(target=keep_interrupting, daemon=True).start()


def _arange(*arguments: Any, **options: Any) -> np.ndarray:
    """An edit can make the step tiny, and one such call would fill the memory."""
    start, stop, step = (*[0] * (len(arguments) == 1), *arguments, options.get("step", 1))[:3]
    if (stop - start) / step > _LONGEST_RANGE:
        raise _TooSlow
    return np.arange(*arguments, **options)
