"""Checks for the grid of thresholds."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import (
    Case,
    Exercise,
    Mistake,
    Part,
    Rng,
    body,
    edit,
)
from boostlab.authoring.inputs import features
from boostlab.student import data

X5, _ = data.five_points()
ROUNDS = data.printed("five_points")["rounds"]


def threshold_cases(rng: Rng) -> Iterator[Case]:
    for dim in (0, 1):
        printed = [cut for feature, cut, _ in ROUNDS[0]["scan"] if feature == dim]
        yield Case(X5[:, dim], label=f"feature {dim} of the five points", printed=printed)
    for n, steps, scale, shift in [
        (3, 2, 5, 0),
        (4, 1, 5, 0),
        (4, 3, 5, -20),
        (5, 7, 5000, 0),
        (6, 23, 0.05, 1),
        (8, 10, 5, 9),
        (4, 4, 5e11, 9e11),
        (4, 2, 5e11, -9e11),
    ]:
        yield Case(features(rng, n, 1, scale, shift)[:, 0], steps)
    # Ranges on which `arange` with a fractional step gives one threshold too many or too few.
    for low, high, steps in [(0.1, 0.7, 6), (1.0, 1.3, 3), (0.0, 2.1, 7), (-0.3, 2.4, 9)]:
        yield Case(np.array([high, low, round((low + high) / 2, 2)]), steps)
    yield Case(np.full(7, float(rng.integers(2, 9))), 4, loose=True)


EXERCISES = [
    Exercise(
        "candidate_thresholds",
        [
            Part(
                threshold_cases,
                "the printed grids, other step counts, negative and constant columns",
            )
        ],
        hints=[
            "Work out the size of one step first. Then list the values that j takes.",
            "Ranges in Python and NumPy stop before their end. Count what you get for the example "
            "above the exercise: there should be four.",
            "Count in whole numbers and scale afterwards. A range with a fractional step can gain "
            "or lose its last value through rounding, and fails if the step is 0.",
        ],
        mistakes=[
            Mistake(
                "starts_at_minimum",
                "the threshold below the minimum is missing",
                "Which value of j gives the stump that says the same about every point?",
                edit("np.arange(-1,", "np.arange(0,"),
                edit("-1, num_steps + 1", "num_steps"),
                edit("np.arange(-1,", "np.arange(1,"),
            ),
            Mistake(
                "stops_short",
                "the grid stops one step short of the maximum",
                "The maximum itself is the last threshold. Where do yours end? A range or a slice "
                "leaves its own end out.",
                edit("num_steps + 1", "num_steps"),
            ),
            Mistake(
                "num_steps_fixed",
                "it only works for ten steps",
                "Look for a place where the number stands in for the parameter.",
                edit("/ num_steps", "/ 10"),
                edit("num_steps + 1", "11"),
                edit("/ num_steps", "/ 10", "num_steps + 1", "11"),
            ),
            Mistake(
                "step_from_maximum",
                "the step size takes no account of the minimum",
                "The steps have to cover the distance from the smallest value to the largest.",
                edit("(high - low)", "high"),
            ),
            Mistake(
                "grid_from_zero",
                "the steps are counted from 0, not from the minimum",
                "The spacing is right. Which threshold should j = 0 give?",
                body("return np.arange(-1, num_steps + 1) * np.ptp(column) / num_steps"),
            ),
            Mistake(
                "step_rounded_down",
                "the steps are rounded down to whole numbers",
                "A step can be a fraction. Does `//`, `int` or an array of whole numbers drop it?",
                edit("(high - low) / num_steps", "((high - low) // num_steps)"),
                edit("/ num_steps", "// num_steps"),
            ),
            Mistake(
                "fractional_range",
                "rounding or a step of 0 changes how many thresholds there are",
                "A range with a fractional step may not end where you mean it to, and one with a "
                "step of 0 cannot be made. What in the formula can be counted in whole numbers?",
                *(
                    body(
                        "step = np.ptp(column) / num_steps\n"
                        f"return np.arange(column.min() - step, {end}, step)"
                    )
                    for end in ("column.max() + step", "column.max() + step / 2")
                ),
            ),
            Mistake(
                "past_the_maximum",
                "the grid goes one step past the maximum",
                "Write down the first and the last value of j. The one extra threshold lies below "
                "the minimum.",
                edit("num_steps + 1", "num_steps + 2"),
                edit("-1, num_steps + 1", "num_steps + 2"),
            ),
            Mistake(
                "wrong_step_count",
                "the range is divided into another number of steps than num_steps",
                "It takes exactly num_steps steps to get from the minimum to the maximum. "
                "np.linspace counts points, not steps.",
                *(edit("/ num_steps", f"/ max(num_steps + {k}, 1)") for k in (-1, 1, 2)),
                body("return np.linspace(column.min(), column.max(), num_steps + 2)"),
                body("return np.linspace(column.min(), column.max(), num_steps)"),
                *(
                    body(
                        "low = column.min() - np.ptp(column) / num_steps\n"
                        f"return np.linspace(low, column.max(), num_steps + {k})"
                    )
                    for k in (0, 1)
                ),
            ),
            Mistake(
                "first_step_of_one",
                "the first threshold is 1 below the minimum, not one step below",
                "How far apart are the other thresholds?",
                body(
                    "low, high = column.min(), column.max()\n"
                    "return [low - 1, *np.linspace(low, high, num_steps + 1)]"
                ),
            ),
            Mistake(
                "ends_for_extremes",
                "it takes the column's first and last values for its smallest and largest",
                "The column comes in any order.",
                edit("column.min(), column.max()", "column[0], column[-1]"),
            ),
            Mistake(
                "step_brackets",
                "only part of the range is divided by num_steps",
                "Python divides before it subtracts. Check the brackets in your step size.",
                edit("(high - low) / num_steps", "(high - low / num_steps)"),
                edit("low + j * (high - low)", "(low + j * (high - low))"),
            ),
            Mistake(
                "constant_column",
                "it goes wrong when the column's values are all the same",
                "The step is then 0, and there are still num_steps + 2 thresholds. Does their "
                "number depend on the step in your code, or does something remove repeats?",
                edit(
                    "return low + j * (high - low) / num_steps",
                    "return np.unique(low + j * (high - low) / num_steps)",
                ),
                any_failure=True,
            ),
            Mistake(
                "wrong_step",
                "the step is not the range divided by num_steps",
                "For the column [4, 0, 8] and two steps, one step is 4. What is yours?",
                *(
                    edit("(high - low) / num_steps", step)
                    for step in (
                        "(low - high) / num_steps",
                        "(high + low) / num_steps",
                        "(high - low) / len(column)",
                        "(high - low)",
                        "1 / num_steps",
                        "0.1",
                        "(high - low) * num_steps",
                    )
                ),
            ),
            Mistake(
                "grid_from_maximum",
                "the steps are counted from the maximum",
                "Where should the threshold with j = 0 lie?",
                edit("low + j", "high + j"),
            ),
        ],
    ),
]
