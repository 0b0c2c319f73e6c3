"""A check's verdict with its real cause, which may lie in a cell above."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from boostlab.autograde.result import Failure
from boostlab.autograde.run import Probe, Run
from boostlab.notebook.assignment import CheckCell
from boostlab.notebook.reading import Cell
from boostlab.sandbox.replies import crash_from, distrusting, printable
from boostlab.sandbox.watchdog import Runaway
from boostlab.student.checks import messages
from boostlab.student.checks.crashes import Crash
from boostlab.student.checks.judge import judge
from boostlab.student.checks.verdict import Verdict

_LONGEST_MESSAGE = 10_000
_PROCESS_POOL = re.compile(r"\b(Pool|ProcessPoolExecutor)\(")
_FAILURES: dict[str, Failure] = {
    **dict.fromkeys(("SyntaxError", "IndentationError", "TabError"), "syntax_error"),
    **dict.fromkeys(("Runaway", "MemoryError"), "too_large"),
    "Overrun": "timeout",
    "NotImplementedError": "unfinished",
}


@dataclass(frozen=True)
class Finding:
    check: CheckCell
    place: int  # how many of the program's steps came before the check
    probe: Probe  # of the visible inputs
    verdict: Verdict
    failure: Failure = "wrong_result"  # if it failed
    crashes: tuple[Crash, ...] = ()  # on the visible inputs, and in the steps behind that
    helpers: tuple[str, ...] = ()  # the course's versions with which it passed


def judged(run: Run, place: int, check: CheckCell, can_be_blocked: bool = True) -> Finding:
    """Say what `check` says in Jupyter at this place."""

    def passes(earlier: str) -> bool:
        return not can_be_blocked or run.passes(place, earlier)

    suite, name, probe = check.visible, check.exercise, run.probe(place, check)
    verdict = Verdict(name, "not_attempted", messages.not_attempted(name))
    if probe.runaway:
        finding = Finding(check, place, probe, verdict)
        for earlier in (each for each in check.above if each in probe.calls and not passes(each)):
            verdict = Verdict(name, "blocked", messages.blocked(suite, earlier))
            return replace(finding, verdict=verdict)
        return stopped(finding, probe.runaway, "")
    crashes, missing = [], {name}
    if probe.report is not None:
        with distrusting():
            verdict = judge(suite, probe.report, passes, partial(run.locate, place, check))
            verdict = replace(verdict, message=printable(verdict.message[:_LONGEST_MESSAGE]))
            crashes = [crash_from(r["crash"]) for r in probe.report["results"] if "crash" in r]
    if verdict.status != "not_attempted":
        missing = {crash.name for crash in crashes if crash.name}

    cause = None  # the first of the errors that left those names undefined
    for at, error in sorted(run.errors.items(), reverse=True) if missing else ():
        if names := (missing | {"*"}) & run.program.steps[at].statement.binds:
            missing, cause = missing - names | {error.name} - {""}, error
    if cause and verdict.status != "blocked":
        verdict, crashes = _explained(verdict, cause), [cause, *crashes]
    failure = _FAILURES.get(crashes[0].kind, "crash") if crashes else "wrong_result"
    return Finding(check, place, probe, verdict, failure, tuple(crashes))


def failed(finding: Finding, message: str, failure: Failure) -> Finding:
    verdict = Verdict(finding.check.exercise, "failed", message)
    return replace(finding, verdict=verdict, failure=failure, crashes=())


def stopped(finding: Finding, runaway: Runaway, where: str) -> Finding:
    message = messages.wrap(f"✗ {finding.check.visible.title}: {where}it {runaway}")
    return failed(finding, message, _FAILURES.get(type(runaway).__name__, "crash"))


def doubts(run: Run, finding: Finding, cells: Iterable[Cell]) -> Iterator[str]:
    """Yield the failures that may well not happen on the student's own computer."""
    name = finding.verdict.exercise
    if finding.failure == "timeout" and run.watch.slow_calls > 1:
        yield f"{name} ran out of time, but may be right: the code is slow, and does return."
    # Another version of a library, or a file, can be the cause. Lost variables are rule 1's matter.
    if finding.failure == "crash" and finding.verdict.status == "failed" and finding.crashes:
        crash = finding.crashes[0]
        if crash.kind != "NameError" and _passed_at_home(run, finding.check, cells):
            yield f"{name} passed in the saved notebook, and fails here: {crash.kind}: {crash.text}"
    for at, error in () if finding.verdict.passed else run.errors.items():
        if error.kind == "UsageError" and f"def {name}" in run.program.steps[at].statement.text:
            yield f"{name} stands under a magic that grading does not have: {error.text}"
    for crash in finding.crashes:
        # This lesson's answers are missing from its handout too.
        if crash.kind == "ModuleNotFoundError" and "boostlab" not in crash.text:
            yield f"{name} needs a module that is not installed here: {crash.text}."
        elif crash.kind == "PermissionError" and _PROCESS_POOL.search(crash.line):
            yield f"{name} starts processes, which a confined notebook may not."


def _passed_at_home(run: Run, check: CheckCell, cells: Iterable[Cell]) -> bool:
    """Saved outputs can be stale or forged, so they earn a person's look and never a point."""
    assignment = run.program.assignment
    own = (c for c in cells if assignment.position_of(c) == assignment.positions[check.id])
    return any(f"✓ {check.visible.title}: passed" in str(cell.outputs) for cell in own)


def _explained(verdict: Verdict, cause: Crash) -> Verdict:
    name, text = verdict.exercise, f"{cause.kind}: {cause.text}\n    {cause.line}".rstrip()
    if verdict.status == "failed":
        return replace(verdict, message=f"{verdict.message}\n\nBefore that, this failed:\n{text}")
    if "No module named 'boostlab.answers" in cause.text:
        return Verdict(name, "failed", messages.course_answer(name), ("course_answer",))
    return Verdict(name, "failed", f"✗ {name}: its cell fails.\n\n{text}")
