"""From a probe's report to a verdict. Runs none of the student's code."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from boostlab.student.checks import evidence, messages
from boostlab.student.checks.naming import Match, matching_mistakes
from boostlab.student.checks.plain import count_values
from boostlab.student.checks.reading import Reading, is_right, read
from boostlab.student.checks.side_by_side import side_by_side
from boostlab.student.checks.slips import (
    CAUSES,
    PLAIN,
    SLIPS,
    SURE,
    SYMPTOMS,
    Attempt,
    Failure,
    find_slip,
)
from boostlab.student.checks.slips.in_code import has_code_besides_the_stub
from boostlab.student.checks.slips.in_values import relation
from boostlab.student.checks.slips.terms import Rule
from boostlab.student.checks.suite import Suite
from boostlab.student.checks.verdict import Verdict

_SHORT_INPUT = 45  # numbers

Locate = Callable[[list[int]], list[str]]  # `edits.search.locate`, given the failed cases


def is_passed(suite: Suite, report: dict[str, Any]) -> bool:
    """Give the bare verdict, which is much quicker than explaining a failure."""
    results = zip(suite.cases, report["results"], strict=True)
    return not _borrowed(suite, report) and all(is_right(suite, *each) for each in results)


def _borrowed(suite: Suite, report: dict[str, Any]) -> list[str]:
    return [name for name in (suite.exercise, *suite.above) if name in report["course_calls"]]


def judge(
    suite: Suite, report: dict[str, Any], passes: Callable[[str], bool], locate: Locate
) -> Verdict:
    """Judge a report. `passes` says whether an exercise above this one passes its checks."""
    for name in _borrowed(suite, report):
        message = messages.course_answer(suite.exercise, name)
        return Verdict(suite.exercise, "failed", message, ("course_answer",))
    cases, tolerance = suite.cases, suite.tolerance
    readings = [read(suite, c.inputs, r) for c, r in zip(cases, report["results"], strict=True)]
    right = [r.is_right(c, tolerance) for c, r in zip(cases, readings, strict=True)]
    if all(right) and not any(reading.changed for reading in readings):
        return _passed(suite, readings)
    if all(
        r.crash and r.crash.is_unfinished and r.crash.function not in suite.above for r in readings
    ):
        if not has_code_besides_the_stub(Attempt(suite, [], report)):
            return Verdict(suite.exercise, "not_attempted", messages.not_attempted(suite.exercise))
        slip = SLIPS["raise_left_in"]
        where = [f"It stands in {r.crash.function}." for r in readings[:1] if r.crash]
        message = messages.failed(suite.title, [(slip.summary, slip.hint)], where)
        return Verdict(suite.exercise, "failed", message, ("raise_left_in",))
    for name in suite.above:
        if name in report["names"] and not passes(name):
            return Verdict(suite.exercise, "blocked", messages.blocked(suite, name))
    if suite.hidden:  # whatever the function said or returned could give the inputs away
        return Verdict(suite.exercise, "failed", messages.failed_hidden(suite))
    return _explain(suite, report, readings, right, locate)


def _passed(suite: Suite, readings: list[Reading]) -> Verdict:
    notes = [
        case.tie_note
        for case, reading in zip(suite.cases, readings, strict=True)
        if case.tie_note and not reading.matches(case.expected[:1], suite.tolerance)
    ]
    lines = [messages.passed(suite, notes), *side_by_side(suite, readings)]
    return Verdict(suite.exercise, "passed", "\n".join(lines))


def _explain(
    suite: Suite, report: dict[str, Any], readings: list[Reading], right: list[bool], locate: Locate
) -> Verdict:
    differences = [
        reading.difference(case.expected, suite.tolerance) if reading.has_value else None
        for case, reading in zip(suite.cases, readings, strict=True)
    ]
    failures = [
        Failure(i, case, report["results"][i].get("value"), readings[i], differences[i])
        for i, case in enumerate(suite.cases)
        if not right[i] or readings[i].changed
    ]
    failures.sort(key=_rank_as_example)
    example = failures[0]
    missed = example.reading.misses_printed(example.case, suite.tolerance)
    if missed and not example.difference:
        lines = _evidence(suite, replace(example, difference=missed))
        return Verdict(suite.exercise, "failed", messages.misprinted(suite, lines))

    attempt = Attempt(suite, [f for f in failures if f.case.loose == example.case.loose], report)
    slip = find_slip(SURE, attempt)
    matches = [] if slip else matching_mistakes(suite, readings, differences, right)
    if not slip and all(match.is_indirect for match in matches):
        slip = find_slip(PLAIN, attempt)
    located = []
    if not (slip or any(_is_certain(match, report) for match in matches)):
        located = locate([failure.number for failure in failures])
    if not (slip or located) and all(match.is_indirect for match in matches):
        slip = find_slip(_rival_rules(matches, report), attempt)
    if located:
        name, cure, *quoted = located
        # The edit is proof of a cure, and only good evidence of the cause.
        causes = {name: (f"most likely, {SLIPS[name].summary}", SLIPS[name].hint)}
        lines = [*messages.located(cure, quoted), "", *_evidence(suite, example)]
    elif slip:
        (name, detail), example = slip
        causes = {name: (SLIPS[name].summary, SLIPS[name].hint)}
        lines = [*_evidence(suite, example), *filter(None, [messages.wrap(detail)])]
    elif matches:
        example = max(failures, key=lambda f: sum(f.number in m.examples for m in matches))
        causes = {m.mistake.name: (m.mistake.summary, m.mistake.hint) for m in matches}
        lines = _evidence(suite, example)
    else:
        message = messages.unexplained(suite, _evidence(suite, example), example.reading.crash)
        return Verdict(suite.exercise, "failed", message)
    message = messages.failed(suite.title, list(causes.values()), lines)
    return Verdict(suite.exercise, "failed", message, tuple(causes))


def _rank_as_example(failure: Failure) -> tuple[bool, bool, int]:
    """The best example is a short one that the lesson works through, or else the smallest."""
    size = count_values(failure.case.inputs)
    return failure.case.loose, not (failure.case.printed_within and size <= _SHORT_INPUT), size


def _is_certain(match: Match, report: dict[str, Any]) -> bool:
    """Many a slip gives one and the same result on every input, such as None."""
    is_varied = any(result != report["results"][0] for result in report["results"])
    return match.is_exact and is_varied and match.mistake.made_in not in report["names"]


def _rival_rules(matches: list[Match], report: dict[str, Any]) -> list[Rule]:
    """Return the rules whose findings would say more than these indirect matches."""
    if not matches:
        return [*CAUSES, *SYMPTOMS]
    # A function that calls an earlier exercise can hardly be repeating a mistake inside it.
    calls_it = any(match.mistake.made_in in report["names"] for match in matches)
    return [*CAUSES, relation] if calls_it else [*CAUSES]


def _evidence(suite: Suite, failure: Failure) -> list[str]:
    return evidence.describe(suite, failure.case, failure.reading, failure.difference)
