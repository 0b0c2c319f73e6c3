"""One run of `boostlab grade`, from the stored submissions to the published files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from boostlab.catalog import Lesson
from boostlab.course.folder import Course
from boostlab.gradebook.score_changes import ScoreChange, ScoreWatch
from boostlab.gradebook.standing import Standing
from boostlab.gradebook.standings import read_standings
from boostlab.gradebook.update import Progress, autograde_changed, keep_extra_credit, read_graded
from boostlab.reports.publish import publish_standings

if TYPE_CHECKING:
    from boostlab.autograde.autograder import Autograder


@dataclass(frozen=True)
class GradingRun:
    standings: list[Standing]
    autograded: int  # how many were run this time
    changes: list[ScoreChange]
    chosen_files: dict[str, str]  # by student: which of several notebooks was graded, or ""


def grade_class(
    course: Course,
    lesson: Lesson,
    start_autograder: Callable[[], "Autograder"],
    progress: Progress,
    keeps_extra_credit: bool,
) -> GradingRun:
    if not (course.source(lesson) / lesson.filename).exists():
        from boostlab.course.release import release_lesson  # slow to import

        release_lesson(course, lesson)
    assignment = course.assignment(lesson)
    if keeps_extra_credit:
        keep_extra_credit(course, lesson)
    graded = read_graded(course, lesson)
    watch = ScoreWatch(course, assignment, graded)

    def start() -> "Autograder":
        watch.save()
        return start_autograder()

    autograded = autograde_changed(course, assignment, graded, start, progress)
    standings = read_standings(course, assignment)
    published = publish_standings(course, standings)
    chosen = {student: work.findings.chosen_file for student, work in standings.work.items()}
    return GradingRun(published, autograded, watch.changes(standings), chosen)
