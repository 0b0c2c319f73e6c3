"""Bring a lesson's sheet, feedback and class report up to date with the gradebook."""

from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from boostlab.catalog import Lesson
from boostlab.course.database import connect
from boostlab.course.folder import Course
from boostlab.files import write_if_changed
from boostlab.gradebook.standing import Standing
from boostlab.gradebook.standings import ClassStandings, feedback_path, read_standings, sheet_path
from boostlab.gradebook.tables import LessonTables
from boostlab.reports.cache import PageCache
from boostlab.reports.copy_flags import Copy, copy_flags
from boostlab.reports.feedback import render_feedback
from boostlab.reports.sheet import render_sheet


def report_path(course: Course, lesson: Lesson) -> Path:
    return course.root / "reports" / f"{lesson.name}.html"


def publish(course: Course, lesson: Lesson) -> list[Standing]:
    with course.locked():
        return publish_standings(course, read_standings(course, course.assignment(lesson)))


def publish_standings(course: Course, standings: ClassStandings) -> list[Standing]:
    """Write the files, and return the standings with their flags for copied work."""
    lesson = standings.assignment.lesson
    with closing(connect(course)) as database:
        LessonTables(database, lesson).annotate(
            names={standing.student: standing.name for standing in standings.results},
            penalties={standing.student: standing.penalty for standing in standings.results},
        )
    cache = PageCache(course, lesson)
    # Feedback is drawn before anyone is flagged, so no flag can reach a student.
    feedback_digests = [_publish_feedback(course, standings, s, cache) for s in standings.results]

    compared = {
        s: (w.findings.answers, w.findings.code_comments) for s, w in standings.work.items()
    }
    found = cache.value("copies", (compared, standings.groups), partial(_copies, standings))
    copies = [Copy(**fields) for fields in found]
    flags = copy_flags(copies)
    flagged = [replace(s, copy_flags=tuple(flags.get(s.student, ()))) for s in standings.results]

    report = partial(_report, replace(standings, results=flagged), copies)
    cache.write(report_path(course, lesson), (feedback_digests, found), report)
    cache.save()
    items = [item.name for item in standings.assignment.items]
    write_if_changed(sheet_path(course, lesson), render_sheet(flagged, items))
    return flagged


def _publish_feedback(
    course: Course, standings: ClassStandings, standing: Standing, cache: PageCache
) -> str:
    """Return a digest of all that is known of the student."""
    student = standing.student
    if standing.feedback:
        inputs = standing, standings.work[student], standings.mark_details[student]
        return cache.write(standing.feedback, inputs, partial(render_feedback, standings, standing))
    if standing.status != "missing":  # any page is about an earlier attempt
        feedback_path(course, standings.assignment.lesson, student).unlink(missing_ok=True)
    return repr(standing)


def _report(standings: ClassStandings, copies: list[Copy]) -> bytes:
    from boostlab.reports.class_report import render_class_report  # brings NumPy with the hints

    return render_class_report(standings, copies)


def _copies(standings: ClassStandings) -> list[dict]:
    from boostlab.reports.copies import find_copies  # RapidFuzz is seldom needed

    return [vars(copy) for copy in find_copies(standings)]
