"""Checks for lesson 2."""

from collections.abc import Callable, Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import labels, weights
from boostlab.student import data
from boostlab.student.checks.compare import between


def within(gap: float) -> Callable[[float], dict]:
    return lambda alpha: between(alpha - gap, alpha + gap)


def formula_cases(rng: Rng) -> Iterator[Case]:
    five = [(0.2, 0.69314718), (0.125, 0.97295507), (1 / 7, 0.89587973)]
    for number, (error, alpha) in enumerate(five, 1):
        yield Case(error, label=f"round {number} of the five points", printed=alpha)
    # The book rounds the third error before it works out alpha.
    ten = zip([0.3, 3 / 14, 0.182], data.printed("ten_points")["alpha"], strict=True)
    for number, (error, alpha) in enumerate(ten, 1):
        label = f"round {number} of the ten points"
        yield Case(error, label=label, printed=alpha, printed_within=5e-5)
    yield Case(0.5)
    for low, high in [(0.03, 0.1), (0.1, 0.49), (0.49, 0.499), (0.51, 0.97)]:
        yield from (Case(error) for error in rng.uniform(low, high, 2).round(4))
    yield Case(0.4995)
    # Near 0.5 no guard moves alpha by as much as rounding to four decimals does.
    yield Case(0.45455, relax=within(3e-5), loose=True)


def guard_cases(rng: Rng) -> Iterator[Case]:
    yield Case(0.0, relax=lambda _: between(5), loose=True)
    # NumPy's zero, which a sum of weights is, divides without raising an error.
    yield Case(np.array(0.0), relax=lambda _: between(5), loose=True)
    # A small guard added to the error moves these by more than the usual tolerance.
    for error in [0.001, *rng.uniform(0.001, 0.004, 2).round(5), 0.998]:
        yield Case(error, relax=within(0.005), loose=True)
    yield from formula_cases(rng)


def update_cases(rng: Rng) -> Iterator[Case]:
    _, y = data.five_points()
    rounds = data.printed("five_points")["rounds"]
    for number, alpha in [(1, 0.6931471806), (2, 0.9729550745)]:
        step, after = rounds[number - 1], rounds[number]
        arguments = np.array(step["D"]), alpha, y, np.array(step["class_est"])
        yield Case(*arguments, label=f"round {number} of the five points", printed=after["D"])
    X, y = data.ten_points()
    yield Case(
        np.full(10, 0.1),
        0.4236489302,
        y,
        np.where(X[:, 0] < 3, 1.0, -1.0),
        label="round 1 of the ten points",
        printed=data.printed("ten_points")["D2"],
        printed_within=1e-4,
    )
    for n, alpha in [(5, 0.4), (6, 1.5), (7, -0.8), (9, 0.005), (30, 0.9), (6, 9.0)]:
        y = labels(rng, n)
        yield Case(weights(rng, n), round(alpha * rng.uniform(0.8, 1.2), 4), y, y * labels(rng, n))
    y = labels(rng, 6)
    yield Case(weights(rng, 6), 0.0, y, y * labels(rng, 6), loose=True)
    yield Case(weights(rng, 6), 18.4, y, y, label="a perfect stump", loose=True)
    yield Case(np.array([0.995, 0.005]), 0.3, y[:2], -y[:2], loose=True)
    # Late in a run some weights have all but vanished, and a large alpha brings one back.
    D, y = np.array([0.33333333, 1e-12, 0.66666667]), labels(rng, 3)
    yield Case(D, 13.8, y, y * [1, -1, 1], loose=True)


EXERCISES = [
    Exercise(
        "compute_alpha",
        [
            Part(formula_cases, "the printed alphas, a tossed coin, errors above 0.5", "formula"),
            Part(guard_cases, "a perfect stump, and very small errors", "guard"),
        ],
        tolerance=1e-4,
        hints=[
            "Work out the odds first, and check them against the table: 4 for an error of 0.2.",
            "For the guard, ask which part of the fraction must never be 0. What could stand in "
            "for it when it is?",
            "An alpha above 5 needs odds above 22,000. Python writes very small numbers like 1e-9.",
        ],
        mistakes=[
            Mistake(
                "no_half",
                "alpha is twice what it should be",
                "Compare your line with the formula, from its very first symbol.",
                edit("0.5 * ", ""),
            ),
            Mistake(
                "wrong_log_base",
                "the logarithm has the wrong base",
                "The update will raise e to the power alpha. Which logarithm does that undo?",
                edit("np.log", "np.log2"),
                edit("np.log", "np.log10"),
            ),
            Mistake(
                "odds_upside_down",
                "good stumps get a negative alpha",
                "Odds of being right should be large for a good stump. Which weight goes on top?",
                edit("np.log(odds)", "np.log(1 / odds)"),
            ),
            Mistake(
                "plus_in_odds",
                "the odds are built from 1 + error",
                "A tossed coin should have odds of 1 and no say. What do your odds make of 0.5?",
                edit("(1 - error) / max(error, 1e-16)", "(1 + error) / (1 - error)"),
                edit("(1 - error)", "(1 + error)"),
            ),
            Mistake(
                "guard_takes_smaller",
                "the guard replaces every error, not just an error of 0",
                "Of the error and your tiny number, which one should be used when the error is "
                "0.2?",
                edit("max(error, 1e-16)", "min(error, 1e-6)"),
                edit("max(error, 1e-16)", "min(error, 1e-8)"),
                edit("max(error, 1e-16)", "min(error, 1e-9)"),
                edit("max(error, 1e-16)", "min(error, 1e-10)"),
                edit("max(error, 1e-16)", "min(error, 1e-12)"),
                edit("max(error, 1e-16)", "min(error, 1e-15)"),
                edit("max(error, 1e-16)", "min(error, 1e-16)"),
            ),
            Mistake(
                "no_guard",
                "a perfect stump does not get a finite alpha above 5",
                "Follow an error of 0 through your function. Does a guard act before anything is "
                "divided by it? If so, is the number that stands in for 0 small enough?",
                edit("max(error, 1e-16)", "error"),
                any_failure=True,
            ),
            Mistake(
                "guard_too_big",
                "the guard is too big",
                "It has to be tiny: small enough to give a perfect stump an alpha above 5, and to "
                "leave an error of 0.001 alone.",
                edit("1e-16", "0.01"),
                edit("1e-16", "0.01", "return float(", "return 10 if error == 0 else float("),
                *(
                    body(f"return 0.5 * np.log((1 - error + {top}) / (error + {size}))")
                    for size in (1e-2, 1e-3, 5e-4, 1e-4, 5e-5, 4e-5, 3e-5, 2e-5, 1.5e-5)
                    for top in (0, size)
                ),
                body(
                    "error = np.clip(error, 0.01, 0.99)\nreturn 0.5 * np.log((1 - error) / error)"
                ),
                edit("1e-16", "1e16"),
                edit("1e-16", "0.1"),
            ),
            Mistake(
                "never_negative",
                "a stump that is worse than a tossed coin does not get a negative alpha",
                "Such a stump is to be believed the other way round. The formula copes with it by "
                "itself.",
                edit("float(0.5", "abs(0.5"),
                edit("float(0.5 * np.log(odds))", "max(0.5 * np.log(odds), 0)"),
            ),
            Mistake(
                "no_logarithm",
                "the logarithm is missing",
                "Odds of 1 have to give an alpha of 0. Which function does that?",
                edit("np.log(odds)", "odds"),
                edit("np.log(odds)", "np.exp(odds)"),
                edit("0.5 * np.log(odds)", "odds**0.5"),
            ),
            Mistake(
                "alpha_brackets",
                "the brackets put the fraction or the half in the wrong place",
                "Work in three steps: the whole fraction, then its logarithm, then half of that. "
                "Python divides before it subtracts.",
                *(
                    edit("0.5 * np.log(odds)", wrong)
                    for wrong in (
                        "0.5 * np.log(1 - error) / max(error, 1e-16)",
                        "0.5 * np.log(1 - error) / np.log(max(error, 1e-16))",
                        "0.5 * np.log(1 - error / max(error, 1e-16))",
                        "np.log(0.5 * odds)",
                        "1 / (2 * np.log(odds))",
                        "0.5 + np.log(odds)",
                    )
                ),
                edit("0.5 * np.log(odds)", "0.5 * np.log(1 - error) - np.log(max(error, 1e-16))"),
            ),
            Mistake(
                "odds_without_the_right",
                "the odds have 1 on top, not the weight that the stump gets right",
                "A tossed coin should have odds of 1. What are yours for an error of 0.5?",
                edit("(1 - error)", "1"),
            ),
            Mistake(
                "guard_waits_for_an_error",
                "the guard misses an error of 0 that comes from NumPy",
                "NumPy's numbers raise nothing when they divide by zero: they give inf. An error "
                "that was added up from D is such a number. Does your guard wait for an "
                "exception, or depend on the type?",
                edit(
                    "max(error, 1e-16)",
                    "(error if isinstance(error, np.generic) else max(error, 1e-16))",
                ),
                any_failure=True,
            ),
            Mistake(
                "small_errors_spoilt",
                "very small errors do not get what the formula says",
                "Only an error of 0 needs your guard. What does the guard do to one of 0.001?",
                *(
                    edit("return float(", f"return 10 if error <= {size} else float(")
                    for size in (0.001, 0.005)
                ),
                edit("max(error, 1e-16)", "(error + 1.1e-5)"),
                any_failure=True,
            ),
            Mistake(
                "large_errors_spoilt",
                "an error close to 1 does not get what the formula says",
                "Such a stump is nearly perfect when it is believed the other way round. Does "
                "something put a limit on the error, or on alpha?",
                edit("odds = (", "error = min(error, 0.99); odds = ("),
                any_failure=True,
            ),
            Mistake(
                "alpha_rounded",
                "the error, the odds or alpha is rounded",
                "The tables round only to be easy to read. Later steps need every digit.",
                *(
                    edit("float(0.5 * np.log(odds))", f"round(np.log(odds) / 2, {n})")
                    for n in (3, 4)
                ),
                *(edit("np.log(odds)", f"np.log(round(odds, {n}))") for n in (2, 3)),
                *(edit("odds = (", f"error = round(error, {n}); odds = (") for n in (2, 3, 4)),
            ),
            Mistake(
                "weak_stumps_silenced",
                "a stump that is close to a tossed coin gets no say at all",
                "A small say is still a say. The formula needs no special case near 0.5.",
                *(
                    edit("return float(", f"return 0 if abs(error - 0.5) < {gap} else float(")
                    for gap in (0.001, 0.01)
                ),
            ),
        ],
    ),
    Exercise(
        "update_weights",
        [Part(update_cases, "the printed weights, uneven weights, any alpha, a perfect stump")],
        hints=[
            "The table above has three rows. Get the middle one first, and print it.",
            "Arithmetic on arrays works point by point, so the formula needs no loop and no `if`.",
            "Z is the total of the middle row, so it can only be worked out after the scaling.",
        ],
        mistakes=[
            Mistake(
                "exponent_sign",
                "the weights move the wrong way",
                "Which points should the next stump care about most? Follow one wrong point "
                "through your exponent by hand.",
                edit("-alpha", "alpha"),
                edit("-alpha * y * class_est", "-alpha * (y != class_est)"),
            ),
            Mistake(
                "not_normalised",
                "the new weights do not add up to 1",
                "Do you divide by a total at the end? If so, is it the total of the weights "
                "before they were scaled, or after? It changes from round to round.",
                edit(" / scaled.sum()", ""),
                edit("scaled.sum()", "0.8"),
                edit("scaled.sum()", "len(D)"),
                edit("scaled.sum()", "scaled.max()"),
                edit("scaled.sum()", "scaled.mean()"),
                edit("scaled.sum()", "np.exp(-alpha * y * class_est).sum()"),
                edit("/ scaled.sum()", "* scaled.sum()"),
            ),
            Mistake(
                "normaliser_in_exponent",
                "the division by Z has slipped inside the exponential",
                "Check where the bracket of the exponential closes.",
                edit("scaled / scaled.sum()", "D * np.exp(-alpha * y * class_est / scaled.sum())"),
                edit(
                    "scaled / scaled.sum()", "D * np.exp(-alpha * y * class_est / D.sum() / len(D))"
                ),
            ),
            Mistake(
                "right_points_unscaled",
                "the weights move only half as far as they should",
                "In the table, both kinds of point change before the normalising. Do yours?",
                edit("-alpha * y * class_est", "alpha * (y != class_est)"),
            ),
            Mistake(
                "old_weights_dropped",
                "the new weights take no account of the old ones",
                "That works while all weights are equal. Does each point's entry of D reach its "
                "new weight, or is it left out or overwritten?",
                edit("D * ", ""),
            ),
            Mistake(
                "alpha_ignored",
                "it always gives the wrong points half of the weight, whatever alpha is",
                "That is the rule that we used by hand, and it matches the formula only for the "
                "stump's own alpha. Use the one that is passed in.",
                body(
                    "wrong = y != class_est\n"
                    "return D / 2 / np.where(wrong, D[wrong].sum(), D[~wrong].sum())"
                ),
            ),
            Mistake(
                "agreement_not_used",
                "the exponent does not ask whether a point is right or wrong",
                "Only the product of a point's label and the stump's answer says that. Are both "
                "in your exponent, multiplied point by point?",
                *(
                    edit("y * class_est", wrong)
                    for wrong in ("y", "class_est", "(y - class_est)", "(y + class_est)", "y * y")
                ),
            ),
            Mistake(
                "no_exponential",
                "the weights are not multiplied by a power of e",
                "Compare with the formula: D stands outside the exponential, and is multiplied by "
                "it.",
                *(
                    edit("D * np.exp(-alpha * y * class_est)", wrong)
                    for wrong in (
                        "D * -alpha * y * class_est",
                        "D + np.exp(-alpha * y * class_est)",
                        "np.exp(-alpha * y * class_est * D)",
                        "D * np.exp(-alpha) * y * class_est",
                        "D * 2 ** (-alpha * y * class_est)",
                        "D * alpha ** (-y * class_est)",
                    )
                ),
            ),
            Mistake(
                "fixed_factor",
                "the weights move by another factor than e to the power alpha",
                "The table's 2 was that factor for one alpha only. Which number does your "
                "exponent use?",
                edit("-alpha", "-np.log(2)"),
                edit("-alpha", "-2 * alpha"),
                edit("-alpha", "-1"),
            ),
            Mistake(
                "old_weights_returned",
                "the old weights come back, not the scaled ones",
                "Print the weights after scaling. Have they changed, and are they the ones that "
                "you divide and return?",
                edit("return scaled", "return D"),
            ),
            Mistake(
                "normaliser_from_formula",
                "it divides by a formula for Z that holds only for the best alpha",
                "alpha may be any number here. What can you divide by that always leaves a total "
                "of 1?",
                edit(
                    "return scaled / scaled.sum()",
                    "error = D @ (y != class_est); return scaled / (2 * np.sqrt(error * (1 - "
                    "error)))",
                ),
            ),
            Mistake(
                "normalised_on_the_way",
                "the weights are not all divided by the same total",
                "Does your total change while you divide by it? Scale every weight first, then add "
                "them up once.",
                edit("scaled.sum()", "scaled.cumsum()"),
                edit(
                    "return scaled / scaled.sum()",
                    "D = D.copy()\n"
                    "    for i in range(len(D)): D[i] = scaled[i]; D /= D.sum()\n"
                    "    return D",
                ),
            ),
            Mistake(
                "tiny_weights_spoilt",
                "it goes wrong when a weight is tiny and alpha is large",
                "The formula holds for these too. Does something round or limit a weight or "
                "alpha, or take a tiny error for none?",
                edit("D * ", "np.maximum(D, 1e-8) * "),
                any_failure=True,
            ),
            Mistake(
                "bad_stumps_skipped",
                "the weights stay as they were when the stump is no better than a tossed coin",
                "Some books give up on such a stump. Here the formula is used for every stump.",
                *(
                    edit("return scaled", f"return D if D @ (y != class_est) {test} else scaled")
                    for test in (">= 0.5", "> 0.5")
                ),
            ),
            Mistake(
                "weights_reset",
                "the weights are made equal again for some stumps",
                "Some books start afresh after a perfect or a useless stump. What does the formula "
                "do to the weights when every point is scaled alike?",
                *(
                    edit("return scaled", f"return 0 * D + 1 / len(D) if {test} else scaled")
                    for test in (
                        "all(y == class_est)",
                        "all(y != class_est)",
                        "D @ (y != class_est) >= 0.5",
                        "not 0 < D @ (y != class_est) < 0.5",
                    )
                ),
            ),
        ],
    ),
]
