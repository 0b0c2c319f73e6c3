"""The first three rules: each check where it stands, again at the end, again with help.

Every message is settled on the visible inputs before the notebook is sent anything secret. From
then on, all that is kept of what it says is whether a check passed.
"""

from dataclasses import replace

from boostlab.autograde.findings import Finding, judged, stopped
from boostlab.autograde.run import Probe, Run, distrusting
from boostlab.notebook.assignment import CheckCell
from boostlab.student.checks import messages
from boostlab.student.checks.judge import is_passed
from boostlab.student.checks.second_run import passed_with_help
from boostlab.student.checks.verdict import Verdict


class Rules:
    def __init__(self, run: Run) -> None:
        self._run, self._assignment = run, run.sandbox.assignment
        self._seen: dict[tuple[int, CheckCell], Finding] = {}
        self._secretly: dict[tuple[int, CheckCell, bool, tuple[str, ...]], tuple[bool, Probe]] = {}
        self._final: dict[CheckCell, Finding] = {}

    def findings(self) -> dict[str, Finding]:
        """Return a finding for each test cell."""
        checks, program = self._assignment.checks, self._run.program
        turns = sorted(((at, c) for c in checks for at in program.places(c)), key=lambda t: t[0])
        visible = [(check, self._visible(place, check)) for place, check in turns]
        for check, finding in visible:
            first = self._final.get(check)
            if first and first.verdict.passed:
                continue
            if finding.verdict.passed:
                finding = self._with_hidden(check, finding)
            if finding.verdict.status in ("failed", "blocked") and self._assignment.solutions:
                finding = self._with_help(check, finding)
            # Where the name was only reused for a value, the first turn says more.
            last = program.steps[(program.setting(check.exercise) or [0])[-1]].statement
            if not (first and first.probe.report) or finding.verdict.passed or last.is_definition:
                self._final[check] = finding
        return {check.id: self._final[check] for check in checks}

    def _of(self, exercise: str) -> list[CheckCell]:
        return [check for check in self._assignment.checks if check.exercise == exercise]

    def _visible(self, place: int, check: CheckCell) -> Finding:
        """Say what `check` says in Jupyter at this place."""

        def passes(name: str) -> bool:
            return name not in self._run.overran and all(
                self._visible(place, each).verdict.passed for each in self._of(name)
            )

        if (place, check) not in self._seen:
            probe = self._run.probe(place, check)
            self._seen[place, check] = judged(self._run, place, check, probe, passes)
        return self._seen[place, check]

    def _passes(
        self, place: int, check: CheckCell, hidden: bool, versions: tuple[str, ...] = ()
    ) -> tuple[bool, Probe]:
        """Probe for a bare yes or no."""
        suite, key = check.hidden if hidden else check.visible, (place, check, hidden, versions)
        if not (hidden or versions) and (seen := self._seen.get((place, check))):
            return seen.verdict.passed, seen.probe
        if suite and key not in self._secretly:
            probe = self._run.probe(*key)
            with distrusting():
                passed = probe.report and is_passed(suite, probe.report)
            self._secretly[key] = bool(passed), probe
        return self._secretly.get(key, (True, Probe()))

    def _with_hidden(self, check: CheckCell, finding: Finding) -> Finding:
        passed, probe = self._passes(finding.place, check, hidden=True)
        # The first time through, later cells may have changed a library or left a file.
        if not passed and self._run.start_afresh():
            self._secretly.clear()
            return self._with_hidden(check, finding)
        if passed or not check.hidden:
            return finding
        if probe.runaway:
            return stopped(check, finding.place, probe, "on the hidden inputs, ")
        verdict = Verdict(check.exercise, "failed", messages.failed_hidden(check.hidden))
        return replace(finding, verdict=verdict, failure="hidden_inputs")

    def _is_wrong(self, name: str, finding: Finding, replaced: tuple[str, ...]) -> bool:
        """Whether an earlier exercise is wrong as it stands where this check failed."""
        own = self._of(name)
        has_failed = any(not self._final[c].verdict.passed for c in own if c in self._final)
        probes = (
            self._passes(finding.place, c, hidden, replaced)
            for c in own
            for hidden in (False, True)
        )
        return name in self._run.overran or (
            (has_failed or name in finding.probe.calls) and not all(passed for passed, _ in probes)
        )

    def _with_help(self, check: CheckCell, finding: Finding) -> Finding:
        """Run a failed check with the course's version of each earlier exercise that is wrong."""
        place, is_blocked = finding.place, finding.verdict.status == "blocked"
        wrong: tuple[str, ...] = ()
        for name in check.above:
            wrong += (name,) if self._is_wrong(name, finding, wrong) else ()
        passed, first = self._passes(place, check, False, wrong) if wrong else (False, Probe())
        passed, last = self._passes(place, check, True, wrong) if passed else (False, first)
        helpers = tuple(name for name in wrong if name in first.helpers + last.helpers)
        if passed and helpers:
            message = passed_with_help(check.visible, helpers)
            return Finding(Verdict(check.exercise, "passed", message), place, helpers=helpers)
        even_so = f"even with the course's version of {' and '.join(helpers or wrong)}, "
        if is_blocked and last.runaway:
            return stopped(check, place, last, even_so)
        if is_blocked and helpers:
            message = messages.wrap(
                f"✗ {check.visible.title}: {even_so}it fails, so it has a mistake of its own. Mend "
                "the earlier exercise, and the check in your notebook will say what that is."
            )
            return Finding(Verdict(check.exercise, "failed", message), place, finding.probe)
        # If it was blocked, then by an exercise that it never gets to call.
        return (
            judged(self._run, place, check, finding.probe, lambda _: True)
            if is_blocked
            else finding
        )
