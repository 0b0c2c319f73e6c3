"""From the notebooks that hold a student's work to one result."""

from boostlab.autograde.candidates import Choice
from boostlab.autograde.findings import Finding, doubts
from boostlab.autograde.rebuilding import judged_code, rebuild
from boostlab.autograde.result import AutogradeResult
from boostlab.autograde.run import Run
from boostlab.autograde.verdicts import apply_rules
from boostlab.autograde.written import answers_among
from boostlab.notebook.submission import Submission
from boostlab.sandbox.watchdog import Watch


def grade(
    submission: Submission, choice: Choice, watch: Watch, search_seconds: float
) -> AutogradeResult:
    tried = []
    for each in choice.to_run:
        run = Run(each.program, choice.modules, watch, search_seconds)
        try:
            found = apply_rules(run)
        finally:
            watch.stop()
        unsure = [doubt for f in found.values() for doubt in doubts(run, f, each.document.cells)]
        tried.append((each, found, unsure))
    best, findings, review = max(
        tried, key=lambda t: (len(_passed(t[1])), len(t[0].written.answers))
    )
    assignment = best.program.assignment
    rest = [other for other in choice.to_run + choice.others if other is not best]

    code, placement = judged_code(assignment, best, findings)
    written, remarks = answers_among(
        assignment, [c.written for c in (best, *rest)], choice.unopened
    )
    notes = [*best.document.notes, *best.program.notes, *placement, *remarks, *choice.notes]
    if rest:
        notes.insert(0, f"{best.name} was graded, and not {', '.join(c.name for c in rest)}.")

    if len(_passed(findings)) < len(findings) and choice.unreadable:
        review += [*choice.unreadable, f"It may hold more than {best.name} does."]
    for other, theirs, _ in tried:
        if _passed(theirs) - _passed(findings):
            review.append(f"{best.name} and {other.name} each pass checks that the other fails.")

    verdicts = {cell: finding.verdict for cell, finding in findings.items()}
    return AutogradeResult(
        submission,
        review=" ".join(dict.fromkeys(review)),
        notes=tuple(dict.fromkeys([*notes, *choice.unreadable])),
        file=best.name,
        notebook=rebuild(assignment, best, code, written, verdicts),
        verdicts=verdicts,
        failures={c: f.failure for c, f in findings.items() if f.verdict.status == "failed"},
        helped_by={cell: finding.helpers for cell, finding in findings.items() if finding.helpers},
        code=code,
        written=written,
    )


def _passed(findings: dict[str, Finding]) -> set[str]:
    return {cell for cell, finding in findings.items() if finding.verdict.passed}
