"""Checks for softmax, one-hot labels and SAMME's alpha."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.boosting_loops import EXAMPLE
from boostlab.authoring.regression_inputs import targets

WORDS = np.array(["ant", "bee", "cat", "dog", "eel"])


def scores(rng: Rng, n: int, K: int, shift: float | list[list[float]] = 0) -> np.ndarray:
    return np.round(targets(rng, n * K, 3).reshape(n, K) + shift, 2)


def ordinary_score_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([[2.0, 1, -1], [0, 0, 0]]), label=EXAMPLE)
    for n, K in [(2, 2), (3, 3), (4, 4), (3, 2), (1, 4), (7, 5)]:
        yield Case(scores(rng, n, K))


def extreme_score_cases(rng: Rng) -> Iterator[Case]:
    yield Case(scores(rng, 1, 3, 1000))
    yield Case(scores(rng, 3, 2, 1000))
    yield Case(scores(rng, 2, 3, -1000))
    yield Case(scores(rng, 2, 2, [[1000], [0]]))
    yield Case(scores(rng, 2, 3, [[-500], [500]]))
    yield Case(scores(rng, 3, 4, [[1000], [-1000], [0]]))
    yield Case(scores(rng, 1, 4, [[-1000, 1000, -1000, 1000]]))
    yield Case(scores(rng, 2, 3))


def one_hot_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([7, 2, 7]), np.array([7, 5, 2]), label=EXAMPLE)
    for classes in (
        np.arange(3),
        np.arange(2),
        np.array(["Cat", "cat", "catfish"]),
        np.array([-1, 1]),
        WORDS[:2],
        np.array([-1.0, 1, 1.5]),
        WORDS[[3, 0, 4, 1]],
    ):
        yield Case(rng.permutation(np.append(classes, rng.choice(classes, 2))), classes)
    yield Case(rng.permutation([0, 2, 2, 3, 0]), np.arange(4))
    yield Case(rng.permutation([0, 1, 2, 1]), np.array([1, 2, 0]))
    yield Case(WORDS[rng.permutation([0, 1, 1])], WORDS[:3])
    yield Case(WORDS[1:2], WORDS[:3], loose=True)


def alpha_cases(rng: Rng) -> Iterator[Case]:
    for K in (2, 3, 5, 10, 26):
        for low, high in [(2, 45), (52, 65), (91, 96)]:
            yield Case(int(rng.integers(low, high)) / 100, K)
    yield Case(0.5, 3, loose=True)
    yield Case(0.0001, 4)
    yield Case(0.995, 3, loose=True)


SHIFT = "scores.max(axis=1, keepdims=True)"
TOTAL = "powers.sum(axis=1, keepdims=True)"

SOFTMAX = Exercise(
    "softmax",
    [
        Part(ordinary_score_cases, "tables of many shapes, square ones too", "ordinary scores"),
        Part(extreme_score_cases, "very high and very low scores, also mixed", "extreme scores"),
    ],
    hints=[
        "Follow the rows of the table in the text: raise e to each score, total each row, divide.",
        "Print the shape of your totals. To divide each row by its own total, they have to stand "
        "in a column.",
        "For extreme scores, subtract something from each row before you raise e to it. Each row "
        "needs its own number, chosen so that nothing in the row is above 0.",
    ],
    mistakes=[
        Mistake(
            "no_shift",
            "it goes wrong on very high or very low scores",
            "Adding one number to all of a point's scores changes nothing. Which number would "
            "keep every power of e at 1 or below?",
            edit(f" - {SHIFT}", ""),
            any_failure=True,
        ),
        Mistake(
            "one_shift_for_all_rows",
            "it goes wrong when one row lies far below another",
            "What is the highest score in the lower row when you raise e to it? Each row needs a "
            "shift of its own.",
            edit(SHIFT, "scores.max()"),
            any_failure=True,
        ),
        Mistake(
            "shift_too_small",
            "it goes wrong when scores lie far apart within a row",
            "Any shift keeps the probabilities, but only one is sure to leave no score above 0. "
            "A probability may come out as 0.",
            edit("scores.max(", "scores.mean("),
            any_failure=True,
        ),
        Mistake(
            "by_columns",
            "the columns add up to 1, not the rows",
            "One point's probabilities lie along a row. Which axis runs that way?",
            edit(SHIFT, "scores.max(axis=0)", TOTAL, "powers.sum(axis=0)"),
            edit(TOTAL, "powers.sum(axis=0)"),
        ),
        Mistake(
            "whole_table",
            "the whole table adds up to 1, not each row",
            "Each point needs a total of its own. How many totals does your code make?",
            edit(SHIFT, "scores.max()", TOTAL, "powers.sum()"),
            edit(TOTAL, "powers.sum()"),
        ),
        Mistake(
            "rows_not_lined_up",
            "each row's total or maximum is applied to a column",
            "NumPy lays an array of shape (n,) along the rows of a table, which fails, or goes "
            "quietly wrong if the table is square. See the tip above the exercise.",
            edit(TOTAL, "powers.sum(axis=1)", f" - {SHIFT}", ""),
            edit(TOTAL, "powers.sum(axis=1)"),
            edit(SHIFT, "scores.max(axis=1)"),
            edit(TOTAL, "powers.sum(axis=1)", SHIFT, "scores.max(axis=1)"),
        ),
        Mistake(
            "as_misprinted",
            "every class gets the same probability",
            "Does each class's own score reach its probability? The sum at the bottom runs over "
            "every class's score, not over copies of one.",
            body("return np.full(scores.shape, 1 / scores.shape[1])"),
        ),
        Mistake(
            "no_powers",
            "it divides the scores by their total without raising e to them",
            "Scores can be negative, and probabilities cannot. Which step comes before the "
            "division?",
            edit(f"np.exp(scores - {SHIFT})", "scores"),
            edit("np.exp", ""),
        ),
        Mistake(
            "sigmoid_for_softmax",
            "each score goes through the sigmoid",
            "That is for two classes. Here the top of the fraction is just e to the power of "
            "the score.",
            body("return 1 / (1 + np.exp(-scores))"),
            edit(f"np.exp(scores - {SHIFT})", "1 / (1 + np.exp(-scores))"),
        ),
        Mistake(
            "rows_not_normalised",
            "the rows do not add up to 1",
            "The proportions are right. The bottom of the fraction has to be the total of "
            "exactly the numbers that are on top, shift and all.",
            edit(f" / {TOTAL}", ""),
            body("return np.exp(scores)"),
            edit(TOTAL, "np.exp(scores).sum(axis=1, keepdims=True)"),
            edit("return powers", "return np.exp(scores)"),
        ),
        Mistake(
            "scores_clipped",
            "extreme scores are cut off, which loses the differences between them",
            "1000 and 1001 should give the same probabilities as 0 and 1. Shift the scores, "
            "do not cap them.",
            *(edit(f"scores - {SHIFT}", f"np.clip(scores, -{cap}, {cap})") for cap in (50, 700)),
            edit("    powers =", "    scores = np.clip(scores, -1000, 1000)\n    powers ="),
        ),
        Mistake(
            "shifted_by_columns",
            "it shifts each column by its own amount, which changes the probabilities",
            "A shift is harmless only if all the scores of one point move alike. Print what you "
            "take off: is it one number for each row, lined up with that row?",
            edit("scores.max(axis=1, keepdims=True)", "scores.max(axis=0)"),
        ),
        Mistake(
            "shift_not_subtracted",
            "the largest score is not taken off each score",
            "Only moving a row's scores by the same amount leaves its probabilities alone. "
            "Does the highest score still get the most?",
            edit("scores - scores.max", "scores / scores.max"),
            edit(
                "scores - scores.max(axis=1, keepdims=True)",
                "scores.max(axis=1, keepdims=True) - scores",
            ),
        ),
        Mistake(
            "wrong_total",
            "the powers are divided by something else than their own total",
            "Add up one of your rows. What would you have to divide by to get 1?",
            edit("powers.sum", "scores.sum"),
            edit("powers.sum", "powers.mean"),
            edit(
                "scores - scores.max(axis=1, keepdims=True)", "scores", "powers.sum", "scores.sum"
            ),
            edit(
                "scores - scores.max(axis=1, keepdims=True)",
                "scores",
                "powers.sum(axis=1, keepdims=True)",
                "np.exp(scores.sum(axis=1, keepdims=True))",
            ),
        ),
    ],
)

ONE_HOT = Exercise(
    "one_hot",
    [Part(one_hot_cases, "words and numbers, classes in any order, classes with no points")],
    hints=[
        "Build one column at a time. Which points get a 1 in the column of a given class?",
        "Comparing the labels with one class gives True or False for each point, and those count "
        "as 1 and 0.",
    ],
    mistakes=[
        Mistake(
            "transposed",
            "it has a row for each class and a column for each point",
            "It has to line up with the probabilities. What does one of their rows stand for?",
            body("return classes[:, None] == y"),
        ),
        Mistake(
            "classes_ignored",
            "the columns do not follow `classes`",
            "In the example, `classes` is not sorted, and one class has no points. It still "
            "decides the columns.",
            edit("== classes", "== np.unique(y)"),
            edit("== classes", "== np.sort(classes)"),
            body("""
                table = np.zeros((len(y), len(classes)))
                table[np.arange(len(y)), np.unique(y, return_inverse=True)[1]] = 1
                return table
            """),
            body("return np.eye(len(classes))[np.searchsorted(classes, y)]"),
        ),
        Mistake(
            "labels_as_columns",
            "it takes each label for the number of its column",
            "A label may be a word, or 7 when there are three columns. Look for it in `classes`.",
            body("return np.eye(len(classes))[y]"),
            any_failure=True,
        ),
        Mistake(
            "signed_table",
            "the table holds -1 where it should hold 0",
            "These are targets for probabilities, which run from 0 to 1.",
            edit(".astype(float)", " * 2 - 1"),
        ),
        Mistake(
            "reshaped_not_transposed",
            "the ones are dealt into the wrong rows and columns",
            "Each row belongs to one point. Do you reshape, or fill the table in another order? "
            "reshape only breaks the lines elsewhere: it does not turn a table.",
            edit(".astype(float)", ".T.reshape(len(y), -1).astype(float)"),
        ),
        Mistake(
            "one_column_for_two_classes",
            "with two classes it gives only one column",
            "Some library functions drop the other, since it adds nothing. Here each class needs "
            "a column of its own.",
            edit(".astype(float)", ".astype(float)[:, int(len(classes) == 2) :]"),
        ),
        Mistake(
            "part_of_a_word",
            "a word counts as a class if it merely contains that class's name",
            "Between two words, `in` looks for one inside the other. Is a catfish a cat?",
            body("""
                is_word = y.dtype.kind == "U"
                return [[c in label if is_word else c == label for c in classes] for label in y]
            """),
        ),
        Mistake(
            "whole_columns_set",
            "every row gets a 1 for every label that occurs",
            "Each 1 belongs in one row only. Are your rows all the same list, as `[row] * n` "
            "makes them? Or does an index such as `:` pick every row at once?",
            body("return np.tile(np.isin(classes, y), (len(y), 1))"),
        ),
    ],
)

SAMME = Exercise(
    "samme_alpha",
    [Part(alpha_cases, "2 to 26 classes, learners better and worse than guessing")],
    tolerance=1e-4,  # a guard at error 0 shifts alpha a little
    hints=[
        "The formula has two terms. One depends only on the error, and the other only on K.",
        "Try an error of 0.8 with five classes. That is guessing, so the two terms should cancel.",
    ],
    mistakes=[
        Mistake(
            "no_class_term",
            "the number of classes makes no difference",
            "An error of 0.6 is poor with two classes, and good with ten. Which term knows that?",
            edit(" + np.log(K - 1)", ""),
            body("return 0.5 * np.log((1 - error) / error)"),
        ),
        Mistake(
            "three_classes_only",
            "it only works for three classes",
            "Look for a place where a number stands in for the parameter K.",
            edit("K - 1", "2"),
        ),
        Mistake(
            "all_classes_counted",
            "a learner that only guesses still gets a vote",
            "There is one right class. How many wrong ones are there?",
            edit("K - 1", "K"),
        ),
        Mistake(
            "half_kept",
            "alpha has a half in it, as lesson 2's did",
            "With two classes, SAMME's alpha is twice lesson 2's. Is there a half in your "
            "formula, or in a function that you call?",
            edit("float(", "float(0.5 * "),
            edit("float(", "0.5 * float("),
        ),
        Mistake(
            "demands_half",
            "it goes wrong for errors above 0.5",
            "That was the bar for two classes. The formula itself copes with any error between "
            "0 and 1.",
            edit("return ", "return 0.0 if error >= 0.5 else "),
            any_failure=True,
        ),
        Mistake(
            "class_term_misplaced",
            "the term for the classes is wrong, or wrongly joined to the other one",
            "Compare its brackets, and the sign before it, with the formula. With "
            " two classes it should change nothing.",
            *(
                edit("+ np.log(K - 1)", wrong)
                for wrong in ("- np.log(K - 1)", "* np.log(K - 1)", "+ K - 1", "+ np.log(K) - 1")
            ),
        ),
        Mistake(
            "odds_upside_down",
            "the odds are upside down",
            "A better learner should get a larger vote. Which share goes on top?",
            edit("(1 - error) / error", "error / (1 - error)"),
        ),
        Mistake(
            "class_term_added_inside",
            "the term for the classes is added inside the logarithm",
            "A sum of logarithms is not the logarithm of a sum. With two classes the term "
            "should vanish: does it?",
            edit("/ error) + np.log(K - 1)", "/ error + K - 1)"),
            edit("/ error) + np.log(K - 1)", "/ error + np.log(K - 1))"),
        ),
        Mistake(
            "odds_without_brackets",
            "the odds have lost their brackets, or their top",
            "Python divides before it subtracts. What stands above the fraction's line?",
            edit("(1 - error) / error", "1 / error"),
            edit("(1 - error) / error", "1 - error / error"),
        ),
        Mistake(
            "logarithm_misplaced",
            "the logarithm does not cover the whole of the odds",
            "Work out the odds first, and then take one logarithm of them.",
            edit("np.log((1 - error) / error)", "np.log(1 - error) / np.log(error)"),
            edit("np.log((1 - error) / error)", "np.log(1 - error) / error"),
            edit("np.log((1 - error) / error)", "(1 - error) / error"),
        ),
        Mistake(
            "one_class_too_many",
            "the term for the classes counts one more class, not one fewer",
            "With two classes the term should vanish. Does it?",
            edit("K - 1", "K + 1"),
        ),
    ],
)
