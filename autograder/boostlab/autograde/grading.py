"""From the notebooks that hold a student's work to one result."""

from contextlib import closing

from boostlab.autograde.candidates import Candidate, Choice
from boostlab.autograde.findings import Finding, doubts
from boostlab.autograde.rebuilding import judged_code, rebuild
from boostlab.autograde.result import AutogradeResult
from boostlab.autograde.run import Run, Sandbox
from boostlab.autograde.verdicts import apply_rules
from boostlab.autograde.written import answers_among
from boostlab.notebook.submission import Submission


def grade(sandbox: Sandbox, submission: Submission, choice: Choice) -> AutogradeResult:
    assignment = sandbox.assignment
    tried = [(each, *_run(sandbox, each)) for each in choice.to_run]
    best, findings, review = max(
        tried, key=lambda t: (len(_passed(t[1])), len(t[0].written.answers))
    )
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


def _run(sandbox: Sandbox, notebook: Candidate) -> tuple[dict[str, Finding], list[str]]:
    """Return a finding for each test cell, and why a person should look, if one should."""
    with closing(Run(sandbox, notebook.program)) as run:
        findings = apply_rules(run)
    return findings, [doubt for finding in findings.values() for doubt in doubts(run, finding)]


def _passed(findings: dict[str, Finding]) -> set[str]:
    return {cell for cell, finding in findings.items() if finding.verdict.passed}
