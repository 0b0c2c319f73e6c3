"""The first three rules: each check where it stands, again at the end, again with help.

Every message is settled on the visible inputs before the notebook is sent anything secret. From
then on, all that is kept of what it says is whether a check passed.
"""

from dataclasses import replace

from boostlab.autograde.findings import Finding, failed, judged, stopped
from boostlab.autograde.run import Run
from boostlab.student.checks import messages
from boostlab.student.checks.second_run import passed_with_help
from boostlab.student.checks.verdict import Verdict


def apply_rules(run: Run) -> dict[str, Finding]:
    """Return a finding for each test cell."""
    assignment, program = run.program.assignment, run.program
    turns = [(place, check) for check in assignment.checks for place in program.places(check)]
    final: dict[str, Finding] = {}
    for finding in [judged(run, *turn) for turn in sorted(turns, key=lambda turn: turn[0])]:
        check, first = finding.check, final.get(finding.check.id)
        if first and first.verdict.passed:
            continue
        if finding.verdict.passed:
            finding = _with_hidden(run, finding)
        if finding.verdict.status in ("failed", "blocked") and assignment.solutions:
            have_failed = {f.check.exercise for f in final.values() if not f.verdict.passed}
            finding = _with_help(run, finding, have_failed)
        # Where the name was only reused for a value, the first turn says more.
        last = program.steps[(program.setting(check.exercise) or [0])[-1]].statement
        has_answered = first and first.probe.report and first.verdict.status != "not_attempted"
        if not has_answered or finding.verdict.passed or last.is_definition:
            final[check.id] = finding
    return {check.id: final[check.id] for check in assignment.checks}


def _with_hidden(run: Run, finding: Finding) -> Finding:
    probe = run.probe(finding.place, finding.check, hidden=True)
    if probe.passed:
        return finding
    if probe.runaway:
        return stopped(finding, probe.runaway, "on the hidden inputs, ")
    return failed(finding, messages.failed_hidden(probe.suite), "hidden_inputs")


def _with_help(run: Run, finding: Finding, have_failed: set[str]) -> Finding:
    """Run a failed check with the course's version of each earlier exercise that is wrong."""
    check, place = finding.check, finding.place
    wrong: tuple[str, ...] = ()
    for name in check.above:
        is_suspect = name in have_failed or name in finding.probe.calls or name in run.overran
        if is_suspect and not run.passes(place, name, wrong):
            wrong += (name,)
    if not wrong:
        return finding
    first = run.probe(place, check, False, wrong)
    last = run.probe(place, check, True, wrong) if first.passed else first
    helpers = tuple(name for name in wrong if name in first.helpers + last.helpers)
    if last.passed and helpers:
        verdict = Verdict(check.exercise, "passed", passed_with_help(check.visible, helpers))
        return replace(finding, verdict=verdict, crashes=(), helpers=helpers)
    if finding.verdict.status != "blocked":
        return finding
    even_so = f"even with the course's version of {' and '.join(helpers or wrong)}, "
    if last.runaway:
        return stopped(finding, last.runaway, even_so)
    if not helpers:  # it never gets to call the exercise that blocked it
        return judged(run, place, check, can_be_blocked=False)
    return failed(finding, messages.failed_with_help(check.visible, even_so), "wrong_result")
