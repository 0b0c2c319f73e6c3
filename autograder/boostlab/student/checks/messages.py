"""The wording of verdicts. Plain text with no colours, so it reads alike in any theme."""

import functools
import textwrap

from boostlab.student.checks.crashes import Crash
from boostlab.student.checks.slips import SLIPS
from boostlab.student.checks.suite import Suite

WIDTH = 88


@functools.lru_cache(maxsize=512)  # a class gets the same few messages
def wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(text, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def passed(suite: Suite, notes: list[str]) -> str:
    if suite.hidden:
        return f"✓ {suite.title}: passed on {len(suite.cases)} hidden inputs too."
    headline = f"✓ {suite.title}: passed on {len(suite.cases)} inputs. Checked: {suite.verifies}."
    return "\n".join([wrap(headline, "  "), *(wrap(f"Note: {n}") for n in dict.fromkeys(notes))])


def not_attempted(exercise: str) -> str:
    return (
        f"{exercise}: not attempted yet.\n"
        "Replace `raise NotImplementedError()` with your code, run that cell, then run this\n"
        f"check again. If you are stuck, run hint({exercise}) in a new cell."
    )


def never_run(exercise: str) -> str:
    return (
        f"{exercise}: not defined yet.\n"
        f"Run the cell that starts with `def {exercise}`, fix any error that it shows, then run\n"
        "this cell again. After a restart of the kernel, every cell above has to run again."
    )


def blocked(suite: Suite, first: str) -> str:
    return wrap(
        f"{suite.title}: blocked. It calls {first}, which does not pass its own check yet. "
        f"Fix {first} first, run its cell, then run this check again. A mistake costs only "
        f"once: at grading, {suite.exercise} gets its points if it passes with the course's "
        f"version of {first}."
    )


def misprinted(suite: Suite, evidence: list[str]) -> str:
    headline = "it does not give the figures that stand in the test cell"
    advice = "It does give the course's own results. Have the figures in the cell been edited?"
    return _failure(suite.title, headline, evidence, [advice])


def failed_hidden(suite: Suite) -> str:
    return wrap(
        f"✗ {suite.title}: wrong on the hidden inputs. They are of the same kinds as the visible "
        "ones, with other numbers, so look for anything in the function that is tied to "
        "particular data."
    )


def failed_with_help(suite: Suite, even_so: str) -> str:
    return wrap(
        f"✗ {suite.title}: {even_so}it fails, so it has a mistake of its own. Mend the earlier "
        "exercise, and the check in your notebook will say what that is."
    )


def course_answer(exercise: str, borrowed: str = "") -> str:
    slip = SLIPS["course_answer"]
    evidence = f"It runs {borrowed or exercise} from boostlab.answers."
    return failed(exercise, [(slip.summary, slip.hint)], [evidence])


def failed(title: str, causes: list[tuple[str, str]], evidence: list[str]) -> str:
    """Return the outcome, the evidence and a next step. A cause is a summary and a hint."""
    if len(causes) == 1:
        return _failure(title, causes[0][0], evidence, [f"Hint: {causes[0][1]}"])
    advice = [
        f"{'Or' if number else 'Either'} {summary}. Hint: {hint}"
        for number, (summary, hint) in enumerate(causes)
    ]
    return _failure(title, "its results fit more than one mistake", evidence, advice)


def located(cure: str, quoted: list[str]) -> list[str]:
    return [f"{cure} would make this check pass:", *(f"    {line}" for line in quoted)]


def unexplained(suite: Suite, evidence: list[str], crash: Crash | None) -> str:
    headline = "it stopped with an error" if crash else "not right yet"
    advice = f"Paste that call into a new cell to explore it, or run hint({suite.exercise})."
    return _failure(suite.title, headline, evidence, [advice])


def _failure(title: str, headline: str, evidence: list[str], advice: list[str]) -> str:
    blocks = [wrap(f"✗ {title}: {headline}."), "\n".join(evidence), "\n".join(map(wrap, advice))]
    return "\n\n".join(filter(None, blocks))
