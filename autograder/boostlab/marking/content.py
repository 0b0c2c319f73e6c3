"""What the marking page shows of a class. All HTML made here is safe, whoever wrote the text."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import Any

from boostlab.catalog import Lesson
from boostlab.course.database import connect
from boostlab.course.folder import Course
from boostlab.gradebook.autograded import autograded_path
from boostlab.gradebook.hand_marks import HandMarks
from boostlab.gradebook.rubric import read_guide
from boostlab.gradebook.standing import Standing
from boostlab.gradebook.standings import read_standings
from boostlab.gradebook.work import Findings
from boostlab.intake.store import Store
from boostlab.marking.fields import aliases, course_id, read_field
from boostlab.notebook.assignment import Item
from boostlab.notebook.cells import cell_text, role
from boostlab.reports.highlight import highlight
from boostlab.reports.item_views import ItemView
from boostlab.reports.markdown import LONGEST_TEXT, render_markdown
from boostlab.reports.messages import render_message

NOTEBOOK = ""  # Asked for in place of an item's name, it gives the whole notebook.


class Content:
    """The class as it was when read. Only the marks are read afresh, by `state`."""

    def __init__(self, course: Course, lesson: Lesson) -> None:
        self._course = course
        self._standings = read_standings(course, course.assignment(lesson))
        self.assignment = self._standings.assignment
        results = self._standings.results
        self.students = aliases(course, (standing.student for standing in results))
        self.is_outdated = any(standing.is_outdated for standing in results)
        with closing(connect(course)) as db:
            excused_here = HandMarks(db, self.assignment).excused
        self._excused = {standing.student for standing in results if standing.status == "excused"}
        self._excused_by_lms = self._excused - set(excused_here)

    def waiting(self) -> list[tuple[str, str]]:
        """Return the alias and the question of each written answer that needs a person."""
        return [
            (alias, item.name)
            for item in self.assignment.items
            if item.is_written
            for alias, student in self.students.items()
            if (work := self._standings.work.get(student))
            and student not in self._excused
            and item.name in work.findings.answers
            and (work.points(item) is None or work.scores_of(item)[0].needs_recheck)
        ]

    def state(self, db: sqlite3.Connection) -> dict[str, Any]:
        marks, items = HandMarks(db, self.assignment), self.assignment.items
        fields = {
            f"rubric//{item.name}": read_field(marks, "rubric", "", item)
            for item in items
            if item.is_written
        }
        ranked = {s.student: (rank, s) for rank, s in enumerate(self._standings.results)}
        students = []
        for number, (alias, student) in enumerate(self.students.items(), 1):
            rank, standing = ranked[student]
            students.append(
                {"alias": alias, "number": number, "rank": rank} | self._student(standing, marks)
            )
            fields[f"excused/{alias}/"] = marks.excused.get(student)
            for item in items:
                for kind in ("score", "comment"):
                    if value := read_field(marks, kind, student, item):
                        fields[f"{kind}/{alias}/{item.name}"] = value
        return {
            "course": course_id(self._course),
            "lesson": self.assignment.lesson.name,
            "title": self.assignment.title,
            "is_outdated": self.is_outdated,
            "items": [_item(item, marks) for item in items],
            "students": students,
            "fields": fields,
        }

    def _student(self, standing: Standing, marks: HandMarks) -> dict[str, Any]:
        student, work = standing.student, self._standings.work.get(standing.student)
        about = {
            "id": student,
            "name": standing.name,
            "is_excused_by_lms": student in self._excused_by_lms,
            "is_held_up": not work and standing.status == "needs_review",
        }
        if not work:
            return about | {"notes": standing.notes, "answers": {}}
        findings, answers = work.findings, {}
        for item in self.assignment.items:
            autos = [score.auto for score in work.scores_of(item)]
            mistakes = ItemView.of(item, standing, self._standings).mistakes
            answers[item.name] = {
                "digest": findings.answer_digest(item),
                "auto": None if None in autos else round(sum(filter(None, autos)), 6),
                "is_found": item.name in findings.answers,
                "verdict": _verdict(item, findings),
                "mistakes": [" or ".join(names) for names in mistakes],
                "takes_comment": marks.takes_comment(student, item),
                "old_comment": findings.old_comments.get(item.name),
            }
        notes = [findings.review, *findings.notes, self._standings.late_notes.get(student)]
        if findings.review:
            folder = Store(self._course, self.assignment.lesson).folder(student)
            notes.append(f"Their files are in {folder}. Give each exercise a score to settle this.")
        return about | {"notes": list(filter(None, notes)), "answers": answers, "key": findings.key}

    def work(self, wanted: Iterable[tuple[str, str]]) -> dict[str, str]:
        """Render these answers, each under a key that changes when the answer does."""
        items = {item.name: item for item in self.assignment.items}
        found = {}
        for alias, name in wanted:
            student = self.students.get(alias, "")
            if not (work := self._standings.work.get(student)):
                continue
            if name == NOTEBOOK:
                found[f"{alias}//{work.findings.key}"] = self._notebook(student, work.findings)
            elif item := items.get(name):
                key = f"{alias}/{name}/{work.findings.answer_digest(item)}"
                found[key] = _answer(item, work.findings)
        return found

    def _notebook(self, student: str, findings: Findings) -> str:
        """Return all of their code, since an exercise may rest on a cell elsewhere."""
        path = autograded_path(self._course, self.assignment.lesson, student)
        if not findings.answers or not path.exists():
            return _remark("There is no notebook to show.")
        return "".join(
            _code(cell_text(cell))
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code" and role(cell) not in ("setup", "test", "bundle")
        )


def _item(item: Item, marks: HandMarks) -> dict[str, Any]:
    return {
        "name": item.name,
        "is_written": item.is_written,
        "worth": item.max_points,
        "prompt": render_markdown(item.prompt),
        "model": render_markdown(read_guide(item.guide)[0].removeprefix("**Model answer.**")),
        "guide": {part.id: render_markdown(part.text) for part in marks.rubrics.get(item.name, ())},
    }


def _verdict(item: Item, findings: Findings) -> str:
    """Sum up what the tests said, whatever a person has made of it since."""
    statuses = {findings.verdicts[cell].status for cell in item.parts if cell in findings.verdicts}
    if findings.review or not statuses:
        return ""
    if len(statuses) == 1:
        return statuses.pop()
    return "partly" if "passed" in statuses else "failed"


def _answer(item: Item, findings: Findings) -> str:
    answer = findings.answers.get(item.name)
    if answer is None:
        return _remark("No answer could be read from the submission.")
    if item.is_written:
        return render_markdown(answer) or _remark("Left blank.")
    messages = [
        f'<div class="message {verdict.status}">{render_message(verdict.message)}</div>'
        for cell in item.parts
        if (verdict := findings.verdicts.get(cell))
    ]
    return "".join([_code(answer) or _remark("Its cell was deleted."), *dict.fromkeys(messages)])


def _code(text: str) -> str:
    return f'<pre class="source">{highlight(text[:LONGEST_TEXT])}</pre>' if text.strip() else ""


def _remark(text: str) -> str:
    return f'<p class="soft"><i>{text}</i></p>'
