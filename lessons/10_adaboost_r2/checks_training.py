"""Checks for the losses, the update and the loop."""

from collections.abc import Iterator

import numpy as np

from boostlab.answers.adaboost_r2 import r2_update, resample
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import weights
from boostlab.authoring.regression_inputs import (
    CANCELLING,
    TEN_POINTS,
    regression_data,
    targets,
)
from boostlab.authoring.split_ties import tied_splits
from boostlab.student.checks.views.adaboost_r2 import rounds_by_values

BY_HAND = np.array([3.0, 3, 7, 7, 10]), np.array([3.0, 3, 8, 8, 8])


def missed_targets(rng: Rng, n: int, scale: float, sign: int) -> tuple[np.ndarray, np.ndarray]:
    """Return targets and non-zero predictions. The largest miss has this sign."""
    while True:
        y, misses = targets(rng, n, 3 * scale), targets(rng, n, scale)
        worst = misses[np.abs(misses).argmax()]
        prediction = np.round(y - sign * np.sign(worst) * misses, 9)
        is_distinct = len(np.unique(np.abs(misses))) == n and 0.3 * scale < abs(worst) != 1
        if is_distinct and misses.min() < 0 < misses.max() and prediction.all():
            return y, prediction


def loss_cases(rng: Rng) -> Iterator[Case]:
    for kind in ("linear", "square", "exponential"):
        yield Case(*BY_HAND, kind, label="the points worked by hand")
        for n, scale, sign in [(3, 5, -1), (4, 0.37, 1), (7, 5000, -1)]:
            yield Case(*missed_targets(rng, n, scale, sign), kind)
    yield Case(*missed_targets(rng, 5, 5, 1))
    yield Case(CANCELLING, CANCELLING[::-1] * 0.75, loose=True)


def update_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.full(5, 0.2), *BY_HAND, label="the points worked by hand")
    for n, scale, sign in [(3, 5, -1), (4, 5, 1), (5, 0.5, -1), (8, 5000, 1), (25, 5, -1)]:
        yield Case(weights(rng, n), *missed_targets(rng, n, scale, sign))
    for is_good_tree in (True, False):
        while True:
            arguments = weights(rng, 4), *missed_targets(rng, 4, 5, 1)
            beta = r2_update(*arguments)[1]
            if beta < 0.5 if is_good_tree else 2 < beta < 9:
                yield Case(*arguments)
                break
    # A nearly perfect tree and a nearly hopeless one, beside a point of next to no weight.
    D, y = np.array([0.99592, 0.004, 0.00008]), np.array([1.0, 5, 3])
    for misses in ([0, 2, 1], [2, 0, 1]):
        yield Case(D, y, y + misses, loose=True)


def run_case(rng: Rng, n: int, d: int, depth: int, n_seeds: int, kept: int) -> Case:
    """Return a run that keeps this many trees. If it stops, the next seed would have gone well."""
    while True:
        X, y = regression_data(rng, n, d)
        seeds = rng.choice(100, n_seeds, replace=False).tolist()
        D = np.full(n, 1 / n)
        for number, seed in enumerate(seeds):
            rows = resample(D, seed)
            after, beta = r2_update(D, y, predict_tree(build_tree(X[rows], y[rows], depth), X))
            # Rounding must never decide which side of 1 a beta is on.
            if not (beta > 1.01 if number == kept else beta < 0.99):
                break
            D = D if number == kept else after
        else:
            return Case(X, y, seeds, depth)


def fit_cases(rng: Rng) -> Iterator[Case]:
    yield Case(*TEN_POINTS, [0, 1, 2, 3, 4], 2, label="the ten points")
    yield Case(*TEN_POINTS, list(range(8)), 1, label="the ten points, where a weak stump ends it")
    yield run_case(rng, 6, 1, 1, n_seeds=2, kept=0)
    yield run_case(rng, 8, 1, 1, n_seeds=3, kept=1)
    yield run_case(rng, 16, 1, 3, n_seeds=1, kept=1)
    yield run_case(rng, 20, 3, 1, n_seeds=2, kept=2)
    # Every stump hits all of its resample, and misses one other point, now high and now low.
    X, y = np.array([[1.0], [2], [3], [7], [8]]), np.array([0.003, 0.003, 0.003, 0.003, 0.009])
    yield Case(X, y, [98, 96, 91, 78, 91, 78], 1, loose=True)
    # The betas are 0.996 and 1.004.
    X, y = np.arange(5.0)[:, None], np.array([7.1, 2.1, 15.5, 18.9, 0.4])
    yield Case(X, y, [8, 27], 1, loose=True)


RELATIVE_SUMMARY = "it divides each squared error by the prediction squared"
RELATIVE_HINT = (
    "That can exceed 1, and fails for a prediction of 0. What does Drucker measure each miss "
    "against?"
)
IS_EXACT = "np.allclose(predict_tree(tree, X), y, rtol=1e-12, atol=0)"
TUTORIAL_LOSS = "(y - prediction) ** 2 / prediction**2"

TRAINING = [
    Exercise(
        "r2_losses",
        [Part(loss_cases, "all three kinds, misses in both directions, large and small targets")],
        tolerance=1e-5,
        hints=[
            "All three kinds start from the linear loss, so work that out first.",
            "A miss is a distance, never negative. The largest miss is one number for all points.",
        ],
        mistakes=[
            Mistake(
                "relative_to_prediction",
                RELATIVE_SUMMARY,
                RELATIVE_HINT,
                body(f"return {TUTORIAL_LOSS}"),
                edit("return linear**2", f"return {TUTORIAL_LOSS}"),
            ),
            Mistake(
                "misses_keep_sign",
                "the direction of a miss affects its loss",
                "Too high by 2 is as bad as too low by 2. Are the signs dropped, and does that "
                "happen before you look for the largest miss?",
                edit("np.abs(y - prediction)", "y - prediction"),
                edit("np.abs(y - prediction)", "prediction - y"),
                edit("misses.max()", "(y - prediction).max()"),
                edit("misses.max()", "abs((y - prediction).max())"),
            ),
            Mistake(
                "not_scaled_by_largest",
                "the misses are not divided by the largest miss",
                "The worst point's linear loss should be exactly 1, whatever the units of y.",
                edit(" / misses.max()", ""),
                edit("misses.max()", "misses.sum()"),
                edit("misses.max()", "y.max()"),
                edit("misses.max()", "misses.mean()"),
                edit("misses.max()", "np.abs(y).max()"),
                edit("misses.max()", "np.ptp(misses)"),
            ),
            Mistake(
                "largest_not_squared",
                "the square loss divides by the largest miss, not by its square",
                "The worst point's square loss should be 1 too. What exactly is squared?",
                edit("linear**2", "misses**2 / misses.max()"),
            ),
            Mistake(
                "made_from_raw_misses",
                "the square or exponential loss is made from the miss itself",
                "Both are made from the linear loss, so the units of y should not matter.",
                edit("(-linear)", "(-misses)"),
                edit("linear**2", "misses**2"),
                edit("(-linear)", "(-misses)", "linear**2", "misses**2"),
            ),
            Mistake(
                "exponential_reversed",
                "the exponential loss does not rise from 0 as the miss grows",
                "A perfect prediction should cost 0, and a worse one more. Check both minus signs.",
                edit("1 - np.exp", "np.exp"),
                edit("(-linear)", "(linear)"),
            ),
            Mistake(
                "largest_before_sizes",
                "it takes the largest miss before it drops the signs",
                "The largest miss may be a negative one. Which comes first, the size or the "
                "maximum?",
                edit("misses.max()", "abs(np.max(prediction - y))"),
            ),
            Mistake(
                "square_not_squared",
                "the square loss is not the square of the linear one",
                "A linear loss of one half should become a quarter. How does Python write a power?",
                edit("linear**2", "linear * 2"),
                edit("linear**2", "linear**0.5"),
            ),
        ],
    ),
    Exercise(
        "r2_update",
        [Part(update_cases, "the case worked by hand, uneven weights, good and bad trees")],
        tolerance=1e-5,
        fields=["next D", "beta"],
        hints=[
            "Follow the working above: the losses, their weighted average, beta, then the weights.",
            "The average loss and beta are single numbers. The exponent is an array, with an entry "
            "for each point.",
        ],
        mistakes=[
            Mistake(
                "relative_to_prediction",
                RELATIVE_SUMMARY,
                RELATIVE_HINT,
                edit("r2_losses(y, prediction)", TUTORIAL_LOSS),
            ),
            Mistake(
                "beta_upside_down",
                "beta is upside down",
                "A good tree should have a small beta, which shrinks the points that it fits well.",
                edit("error / (1 - error)", "(1 - error) / error"),
                edit("scaled.sum(), beta", "scaled.sum(), 1 / beta"),
            ),
            Mistake(
                "same_exponent_for_all",
                "every weight is multiplied by the same number, so none moves",
                "Normalising undoes a factor that all points share. Whose loss is in the exponent?",
                edit("(1 - losses)", "(1 - error)"),
            ),
            Mistake(
                "tutorial_formulas",
                "it follows several misprinted formulas, and the weights never move",
                "This method is often misprinted. Work from the formulas above the exercise.",
                *(
                    edit(
                        *("r2_losses(y, prediction)", losses),
                        *("error / (1 - error)", "(1 - error) / error"),
                        *("beta ** (1 - losses)", factor),
                    )
                    for factor in ("1", "np.power(beta, 1 - error)")
                    for losses in (TUTORIAL_LOSS, "r2_losses(y, prediction)")
                ),
            ),
            Mistake(
                "exponent_is_loss",
                "the points that the tree fits worst lose the most weight",
                "In the table, the worst point's factor is 1. Which power of beta gives that?",
                edit("(1 - losses)", "losses"),
            ),
            Mistake(
                "power_misplaced",
                "the weights are not scaled by the formula's power of beta",
                "What exactly is raised to a power in your code, and to which? Check the "
                "brackets, and whether an old weight gets multiplied by the table's 0.816.",
                edit("beta ** (1 - losses)", "beta * (1 - losses)"),
                edit("D * beta", "(D * beta)"),
                edit("beta ** (1 - losses)", "(1 - losses) ** beta"),
                edit("D * beta ** (1 - losses)", "D * beta**1 - losses"),
                edit("beta ** (1 - losses)", "np.exp(beta * losses)"),
                edit("beta ** (1 - losses)", "(beta - losses)"),
            ),
            Mistake(
                "returns_average_loss",
                "the weights are right, but the second result is the average loss",
                "In the table the average loss is 0.4 and beta is 0.667. Which is asked for?",
                edit("scaled.sum(), beta", "scaled.sum(), error"),
            ),
            Mistake(
                "average_ignores_weights",
                "the average loss takes no account of D",
                "As with a stump's error, a miss on a heavy point should count for more.",
                edit("np.dot(D, losses)", "losses.mean()"),
            ),
            Mistake(
                "average_divided_by_n",
                "the average loss is too small by a factor of the number of points",
                "The weights already add up to 1. Is there anything left to divide by?",
                edit("np.dot(D, losses)", "np.mean(D * losses)"),
            ),
            Mistake(
                "square_loss_used",
                "it uses the square loss",
                "That is a fair choice for R2, but which kind does this exercise ask for?",
                edit("(y, prediction)", '(y, prediction, "square")'),
            ),
            Mistake(
                "not_scaled_by_largest",
                "the misses are not divided by the largest miss",
                "The formulas need losses between 0 and 1. Which of your functions gives those?",
                edit("r2_losses(y, prediction)", "np.abs(y - prediction)"),
            ),
            Mistake(
                "next_weights_not_normalised",
                "the new weights do not add up to 1",
                "Their proportions are right. What is the last row of the table?",
                edit(" / scaled.sum()", ""),
            ),
            Mistake(
                "old_weights_forgotten",
                "the new weights take no account of the old ones",
                "Two points with the same loss should keep their old proportions.",
                edit("D * beta", "beta"),
            ),
            Mistake(
                "alpha_for_beta",
                "the second result is a say like lesson 2's alpha, not beta",
                "Beta has no logarithm in it. In the table an average loss of 0.4 gives 0.667.",
                edit("error / (1 - error)", "0.5 * np.log((1 - error) / error)"),
                edit("scaled.sum(), beta", "scaled.sum(), np.log(1 / beta)"),
                edit("scaled.sum(), beta", "scaled.sum(), 0.5 * np.log(1 / beta)"),
            ),
            Mistake(
                "beta_not_the_odds",
                "beta is not the average loss over 1 minus that loss",
                "An average loss of 0.4 should give 0.667. Python divides before it subtracts.",
                edit("error / (1 - error)", "error / 1 - error"),
                edit("error / (1 - error)", "error"),
                edit("error / (1 - error)", "error / (1 + error)"),
            ),
            Mistake(
                "factor_added",
                "the factor is added to each weight",
                "A point with no weight should stay without. Does it?",
                edit("D * beta", "D + beta"),
            ),
            Mistake(
                "average_loss_limited",
                "it keeps the average loss, or beta, within limits",
                "The exercise wants the same formulas however good or bad the prediction is.",
                *(
                    edit("np.dot(D, losses)", f"np.clip(np.dot(D, losses), {limits})")
                    for limits in ("0.01, 0.99", "0, 0.99", "0.01, 1", "0, 0.5")
                ),
                edit("error / (1 - error)", "min(error / (1 - error), 1)"),
            ),
        ],
    ),
    Exercise(
        "r2_fit",
        [Part(fit_cases, "the ten points, other depths and features, runs that stop early")],
        tolerance=1e-5,
        item="round",
        view=rounds_by_values,
        nodes=True,
        ties={"best_split": tied_splits},
        hints=[
            "Loop over the seeds. Only the weights and your list of rounds outlive a round.",
            "An array of row numbers picks those rows out of X, or out of y, repeats and all.",
            "r2_update hands you the next weights before you have recorded the present ones. Keep "
            "the two under different names until the round is over.",
        ],
        mistakes=[
            Mistake(
                "no_resample",
                "every tree is fitted to the original rows",
                "build_tree never sees D. How else can the weights reach it?",
                edit("X[rows], y[rows]", "X, y"),
            ),
            Mistake(
                "targets_not_resampled",
                "the rows of X are resampled, but their targets are not",
                "Each row that is drawn has to bring its own y along.",
                edit("y[rows]", "y"),
            ),
            Mistake(
                "judged_on_resample",
                "the tree is judged on its own resample",
                "D has one weight for each original point, in the original order. Which points "
                "should the losses belong to?",
                edit("y, predict_tree(tree, X)", "y[rows], predict_tree(tree, X[rows])"),
                edit("y, predict_tree(tree, X)", "y, predict_tree(tree, X[rows])"),
            ),
            Mistake(
                "one_seed_throughout",
                "the rounds do not each use their own seed",
                "The first round takes the first entry of seeds, the second round the second.",
                edit("resample(D, seed)", "resample(D, seeds[0])"),
                edit("in seeds", "in range(len(seeds))"),
            ),
            Mistake(
                "weights_not_carried",
                "every round draws its rows with equal weights",
                "Does round 2's resample get new weights? r2_update returns them, and leaves D "
                "alone.",
                edit("D = next_D", "pass"),
                edit("resample(D, seed)", "resample(np.full(len(y), 1 / len(y)), seed)"),
            ),
            Mistake(
                "records_next_weights",
                "each round records the weights of the round after it",
                "Round 1 was trained on equal weights. What does your round 1 show?",
                edit('"D": D', '"D": next_D'),
            ),
            Mistake(
                "bad_tree_kept",
                "it keeps a tree whose beta is above 1",
                "Such a tree would get a negative say. Does your test come before you record it?",
                edit("break", "pass"),
                edit("break", 'return rounds or [{"tree": tree, "beta": beta, "D": D}]'),
                edit("break", 'return [*rounds, {"tree": tree, "beta": beta, "D": D}]'),
            ),
            Mistake(
                "goes_on_after_bad_tree",
                "it drops a tree whose beta is above 1, but goes on to the next seed",
                "Trying again is a fair idea, but what does step 4 ask for?",
                edit("break", "continue"),
                edit("break", "D = next_D; continue"),
            ),
            Mistake(
                "stops_without_a_list",
                "it returns nothing when a beta above 1 ends the run",
                "Only that tree is thrown away. What should become of the rounds before it, "
                "even if there are none?",
                edit("break", "return None"),
            ),
            Mistake(
                "stops_at_beta_half",
                "it stops at a tree whose beta is below 1",
                "A small beta marks a good tree. One half is the limit for the average loss: "
                "what is beta at that point?",
                edit("beta > 1", "beta > 0.5"),
                edit("beta > 1", "beta < 1"),
            ),
            Mistake(
                "rows_not_resampled",
                "the targets are resampled, but the rows of X are not",
                "A target belongs to its own row. Which rows does your tree pair them with?",
                edit("X[rows], y[rows]", "X, y[rows]"),
            ),
            Mistake(
                "perfect_too_soon",
                "it takes a tree for perfect although it misses one of the original points",
                "Which points does your guard look at? And does it notice a miss in either "
                "direction?",
                edit(IS_EXACT, "np.allclose(predict_tree(tree, X[rows]), y[rows])"),
                edit(IS_EXACT, "np.max(y - predict_tree(tree, X)) < 1e-12"),
                edit(IS_EXACT, "np.any(predict_tree(tree, X) == y)"),
                edit(IS_EXACT, "np.max(predict_tree(tree, X) - y) < 1e-12"),
            ),
            Mistake(
                "repeats_dropped",
                "a row that is drawn twice counts only once",
                "Repeats are how a heavy point makes itself felt. Do they all reach build_tree?",
                edit("resample(D, seed)", "np.unique(resample(D, seed))"),
            ),
            Mistake(
                "resample_resampled",
                "each round draws from the last round's sample, not from the original points",
                "D belongs to the original points. Are X and y still those in round 2?",
                edit(
                    "    rounds = []",
                    "    rounds, rows = [], np.arange(len(y))",
                    "rows = resample(D, seed)",
                    "rows = rows[resample(D, seed)]",
                ),
            ),
            Mistake(
                "say_for_beta",
                "each round records the tree's say in place of its beta",
                "The says are worked out later, when predicting. What does step 5 ask for?",
                edit('"beta": beta', '"beta": np.log(1 / beta)'),
            ),
        ],
    ),
]
