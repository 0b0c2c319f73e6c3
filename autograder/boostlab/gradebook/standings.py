"""Everyone's current standing in a lesson, read afresh so that marks given by hand count."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from boostlab.catalog import Lesson, all_lessons
from boostlab.course.database import connect
from boostlab.course.deadlines import Penalty
from boostlab.course.folder import Course
from boostlab.gradebook.hand_marks import HandMarks, Tick
from boostlab.gradebook.standing import Standing
from boostlab.gradebook.tables import LessonTables
from boostlab.gradebook.work import GradedWork
from boostlab.intake.roll import Roll
from boostlab.intake.store import Receipt, Store
from boostlab.notebook.assignment import Assignment

_KEEP = "--keep-extra-credit"


@dataclass(frozen=True)
class MarkDetails:
    """What a marker gave besides points."""

    checklist: tuple[Tick, ...] = ()
    reason: str = ""  # for an overrule
    marker: str = ""  # for the instructor's eyes only


@dataclass(frozen=True)
class ClassStandings:
    assignment: Assignment
    results: list[Standing]  # sorted by student
    work: dict[str, GradedWork]  # of those whose latest attempt has been autograded
    mark_details: dict[str, dict[str, MarkDetails]]  # by student, then by exercise or question
    late_notes: dict[str, str]
    groups: dict[str, str]  # a label that those who handed in together share, or ""


def sheet_path(course: Course, lesson: Lesson) -> Path:
    return course.root / "grades" / f"{lesson.name}.csv"


def feedback_path(course: Course, lesson: Lesson, student: str) -> Path:
    return course.root.joinpath("feedback", student, lesson.name, f"{lesson.name}.html")


def graded_lessons(course: Course) -> list[Lesson]:
    return [
        lesson
        for lesson in all_lessons(course.root)
        if sheet_path(course, lesson).exists() or Store(course, lesson).receipts()
    ]


def read_results(course: Course, lesson: Lesson) -> list[Standing]:
    return read_standings(course, course.assignment(lesson)).results


def read_standings(course: Course, assignment: Assignment) -> ClassStandings:
    lesson = assignment.lesson
    with closing(connect(course)) as database:
        graded = LessonTables(database, lesson).read()
        marks = HandMarks(database, assignment)
    roll = Roll.load(course, lesson)
    standings = ClassStandings(assignment, [], {}, {}, {}, {})
    students = {*roll.roster, *roll.receipts, *graded, *marks.excused}
    for student in sorted(students, key=lambda student: (student.casefold(), student)):
        work, receipt = graded.get(student), roll.receipts.get(student)
        standing = unscored = Standing(
            student,
            roll.names.get(student) or (receipt.name if receipt else ""),
            "missing",
            assignment.max_score,
            roll.handed_in(student),
            points=dict.fromkeys(item.name for item in assignment.items),
            is_stranger=bool(roll.roster) and student not in roll.roster,
        )
        if why := _why_out_of_date(work, receipt, assignment):
            with_what = "" if receipt else " on this student's files, which have left submitted/"
            note = f"{why}: run `boostlab grade {lesson.name}` again{with_what}"
            standing = replace(standing, status="needs_review", notes=(note,), is_outdated=True)
        elif work:
            details = dict(_mark_details(marks, student, assignment))
            standing = replace(standing, feedback=feedback_path(course, lesson, student))
            standing, late_note = _with_roll(_scored(standing, work, details, assignment), roll)
            standings.work[student] = work
            standings.mark_details[student] = details
            standings.late_notes[student] = late_note
            standings.groups[student] = roll.group(student)
        elif student in roll.doubts:
            standing = replace(standing, status="needs_review", notes=(roll.doubts[student],))
        elif student in roll.excused:
            standing = replace(standing, status="excused", excuse="Excused in the LMS")
        if student in marks.excused:
            why = ": ".join(filter(None, ["Excused", marks.excused[student]]))
            standing = replace(unscored, status="excused", excuse=why, feedback=standing.feedback)
        standings.results.append(standing)
    return standings


def _with_roll(standing: Standing, roll: Roll) -> tuple[Standing, str]:
    """Add the late penalty and what is known of the student. Also return the note on lateness."""
    student, score = standing.student, standing.raw_score
    penalty = Penalty() if score is None else roll.penalty(student, score, standing.max_score)
    notes = [*standing.notes, *roll.notes(student), penalty.note]
    notes += ["Not on the roster."] if standing.is_stranger else []
    notes += ["Handed in work, though excused in the LMS."] if student in roll.excused else []
    distinct = tuple(dict.fromkeys(filter(None, notes)))
    return replace(standing, penalty=penalty.points, notes=distinct), penalty.note


def _why_out_of_date(
    work: GradedWork | None, receipt: Receipt | None, assignment: Assignment
) -> str:
    if receipt and (work is None or work.findings.attempt != receipt.attempt):
        return "Grading stopped before it reached this submission"
    if work and work.findings.worth != assignment.worth:
        return "The lesson's points have changed since this was graded"
    return ""


def _mark_details(
    marks: HandMarks, student: str, assignment: Assignment
) -> Iterator[tuple[str, MarkDetails]]:
    for item in assignment.items:
        if mark := marks.mark(student, item):
            checklist = tuple(marks.checklist(student, item))
            yield item.name, MarkDetails(checklist, mark.reason, mark.marker)


def _scored(
    standing: Standing, work: GradedWork, details: dict[str, MarkDetails], assignment: Assignment
) -> Standing:
    items, review = assignment.items, work.findings.review
    if not work.has_score(items):
        cause = review or "A test has no score in the gradebook"
        return replace(standing, status="needs_review", notes=(cause, *work.findings.notes))

    points = {item.name: work.points(item) for item in items}
    unmarked = tuple(name for name, total in points.items() if total is None)
    recheck = tuple(
        item.name
        for item in items
        if item.max_points and any(score.needs_recheck for score in work.scores_of(item))
    )
    keep = f". If the extra credit is meant, run `boostlab grade {assignment.lesson.name} {_KEEP}`"
    problems = tuple(
        f"Check the mark on {item.name}: {score.points:g} is outside 0 to {worth:g}"
        + (keep if (score.extra or 0) > 0 else "")
        for item in items
        for score, worth in work.out_of_range(item)
    )
    notes = [f"Marked by hand: {review}"] if review else []
    notes += problems
    notes += [f"Written answer {name} awaits marking" for name in unmarked]
    notes += [
        f"Check the manual mark on {name}: the answer, its verdict or its points changed"
        for name in recheck
    ]
    notes += [
        f"Check the comment on {name}: the answer changed"
        for name in work.outdated_comments
        if name not in recheck
    ]
    notes += [f"{name} was set by hand: {it.reason}" for name, it in details.items() if it.reason]
    return replace(
        standing,
        status="graded",
        points=points,
        unmarked=unmarked,
        recheck=recheck,
        problems=problems,
        notes=(*notes, *work.findings.notes),
    )
