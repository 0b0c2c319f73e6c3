"""Which named mistakes gave the results that the student's function gives?"""

from dataclasses import dataclass, field
from typing import Any

from boostlab.student.checks.compare import Difference, first_difference, nearest_difference
from boostlab.student.checks.reading import Reading
from boostlab.student.checks.suite import ANY_FAILURE, CRASH, RIGHT, UNKNOWN, RecordedMistake, Suite

# A second slip, or another way of breaking ties, spoils an exact match. Wrong numbers do not agree
# by chance, so this much agreement still names the mistake.
_ENOUGH_CASES, _ENOUGH_SHARE = 3, 0.75


@dataclass
class Match:
    """How one version of a mistake compares with the student's results, by case number."""

    mistake: RecordedMistake
    same_values: set[int] = field(default_factory=set)  # wrong results that are the mistake's own
    same_failures: set[int] = field(default_factory=set)  # both fail, with no value to compare
    same_starts: set[int] = field(default_factory=set)  # both go wrong alike, and then part
    missed: int = 0  # cases where the mistake shows, and the student does something else
    unexplained: int = 0  # the student's failures where the mistake does not show

    @property
    def examples(self) -> set[int]:
        """The cases that bear the mistake out."""
        return (self.same_values | self.same_starts) or self.same_failures

    @property
    def is_exact(self) -> bool:
        return not (self.missed or self.unexplained or self.same_starts)

    @property
    def is_indirect(self) -> bool:
        """Whether a slip that can be seen in the code or the error would explain more."""
        return bool(self.mistake.made_in or self.same_starts)

    def is_close(self, agreeing: int) -> bool:
        shown = len(self.same_values) + len(self.same_starts) + self.missed
        return agreeing >= max(_ENOUGH_CASES, _ENOUGH_SHARE * shown, self.unexplained)


def matching_mistakes(
    suite: Suite, readings: list[Reading], differences: list[Difference | None], right: list[bool]
) -> list[Match]:
    """Return the mistakes that fit best. An exercise's own come before those of earlier ones."""

    def weighed(inherited: bool) -> list[Match]:
        matches = (
            _weigh(suite, mistake, version, readings, differences, right)
            for mistake in suite.mistakes
            if bool(mistake.made_in) == inherited
            for version in mistake.versions
        )
        return [match for match in matches if match]

    def is_no_fluke(match: Match) -> bool:
        """An earlier exercise's mistake is tried on few cases, where counts agree by chance."""
        return any(not isinstance(readings[number].value, int) for number in match.same_values)

    own = weighed(inherited=False)
    found = (
        [m for m in own if m.is_exact and m.same_values]
        or [m for m in weighed(inherited=True) if m.is_exact and is_no_fluke(m)]
        # Failing on the same inputs says something only if other inputs go right.
        or [m for m in own if m.is_exact and m.same_failures and any(right)]
        or _most_examples([m for m in own if m.is_close(len(m.same_values))])
        or _most_examples([m for m in own if m.is_close(len(m.same_values | m.same_starts))])
    )
    return list({match.mistake.name: match for match in found}.values())


def _most_examples(matches: list[Match]) -> list[Match]:
    most = max((len(match.examples) for match in matches), default=0)
    return [match for match in matches if len(match.examples) == most]


def _weigh(
    suite: Suite,
    mistake: RecordedMistake,
    version: dict[str, list[Any]],
    readings: list[Reading],
    differences: list[Difference | None],
    right: list[bool],
) -> Match | None:
    """Return None as soon as the version can be neither an exact match nor a close one."""
    match, tolerance = Match(mistake), suite.tolerance
    most_missed = 0 if mistake.made_in else (1 - _ENOUGH_SHARE) * len(version)
    shows_in_firm_case = any(not suite.cases[int(number)].loose for number in version)
    for number, (case, reading) in enumerate(zip(suite.cases, readings, strict=True)):
        if match.missed > most_missed or match.unexplained > len(version):
            return None
        outcomes = version.get(str(number), [UNKNOWN if mistake.made_in else RIGHT])
        if UNKNOWN in outcomes or (right[number] and RIGHT in outcomes):
            continue
        values, starts = (
            [outcome[key] for outcome in outcomes if isinstance(outcome, dict) and key in outcome]
            for key in ("value", "start")
        )
        difference = differences[number]
        if right[number]:
            match.missed += not (case.loose and shows_in_firm_case)
        elif reading.matches(values, tolerance) or _starts_as(difference, starts, tolerance):
            match.same_values.add(number)
        elif ANY_FAILURE in outcomes or (CRASH in outcomes and not reading.has_value):
            match.same_failures.add(number)
        elif outcomes == [RIGHT]:
            match.unexplained += 1
        elif case.loose and shows_in_firm_case:
            continue
        elif _is_telling(difference) and _starts_as(
            difference, _starts(case.expected, values, tolerance), tolerance
        ):
            match.same_starts.add(number)
        else:
            match.missed += 1
    return match


def _starts(expected: list[Any], values: list[Any], tolerance: float) -> list[Any]:
    differences = (nearest_difference(expected, value, tolerance) for value in values)
    return [difference.start for difference in differences if difference]


def _starts_as(difference: Difference | None, starts: list[Any], tolerance: float) -> bool:
    return difference is not None and any(
        first_difference(start, difference.start, tolerance) is None for start in starts
    )


def _is_telling(difference: Difference | None) -> bool:
    """Whether it lies in part of a result, and in fractions, which do not agree by chance."""
    if not difference or not difference.path:
        return False
    numbers = difference.got if isinstance(difference.got, list) else [difference.got]
    return any(isinstance(number, float) and not number.is_integer() for number in numbers)
