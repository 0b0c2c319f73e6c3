"""Checks for the weighted median and the prediction."""

from collections.abc import Iterator

import numpy as np

from boostlab.authoring import Case, Exercise, Mistake, Part, Rng, body, edit
from boostlab.authoring.inputs import features
from boostlab.authoring.regression_inputs import (
    random_tree,
    targets,
)

# No product of some of these equals a product of others, so no trees hold exactly half the say.
BETAS = np.array([3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 53, 61, 71, 83, 97]) / 100


def median_cases(rng: Rng) -> Iterator[Case]:
    yield Case(np.array([8.0, 5, 30, 7]), np.array([3.0, 1, 1, 2]), label="the four trees above")
    # Whole weights with an odd total: however they are rescaled, no sum is near one half.
    for n, total, unit in [(3, 9, 1), (4, 15, 0.01), (5, 21, 1), (6, 125, 0.008), (25, 999, 1e-6)]:
        counts = rng.multinomial(total - n, rng.dirichlet(np.full(n, 0.5))) + 1
        yield Case(targets(rng, n), np.round(counts * float(unit), 9))
    for heavy in (0, 4):  # the smallest value, then the largest, outweighs all the others
        order, counts = rng.permutation(5), np.where(np.arange(5) == heavy, 7.0, 1)
        yield Case(np.sort(targets(rng, 5, 5000))[order], counts[order])
    # Exactly half is reached, in arithmetic that has no rounding.
    for exact in ([1.0, 1], [0.125, 0.125, 0.25, 0.5], [4.0, 1, 2, 1], [0.25, 0.25, 0.25, 0.25]):
        order = np.roll(np.arange(len(exact)), 1)
        yield Case(np.sort(targets(rng, len(exact)))[order], np.array(exact)[order])
    yield Case(np.sort(targets(rng, 3))[[2, 0, 1]], np.array([0.25001, 0.49999, 0.25]))
    yield Case(np.sort(targets(rng, 3))[[2, 1, 0, 2, 2]], np.array([2.0, 3, 2, 2, 2]))
    # The copies of a value win only together, at either end.
    yield Case(np.array([2.0, 3, 2, 8, 2]), np.array([1.0, 4, 2, 1, 3]))
    yield Case(np.array([0.00125, -2, 0.00125, -1, 0.00125]), np.array([3.0, 4, 2, 1, 1]))
    yield Case(np.array([0.0, 2, -1]), np.ones(3), loose=True)
    yield Case(targets(rng, 1), np.array([0.3]), loose=True)


def predict_cases(rng: Rng) -> Iterator[Case]:
    for n, d, count, depth in [(2, 1, 3, 1), (4, 2, 4, 1), (5, 1, 5, 1), (10, 3, 9, 2)]:
        betas = rng.choice(BETAS, count, replace=False).tolist()
        rounds = [{"tree": random_tree(rng, d, depth), "beta": beta} for beta in betas]
        yield Case(features(rng, n, d), rounds)
    # Between them, these tell the right say from beta, 1 / beta, 1 - beta and equal says.
    for betas in ([0.03, 0.61, 0.53, 0.71], [0.07, 0.23, 0.19], [0.41, 0.71, 0.83]):
        leaves = np.sort(targets(rng, len(betas))).tolist()
        rounds = [{"tree": {"value": v}, "beta": b} for v, b in zip(leaves, betas, strict=True)]
        yield Case(features(rng, 2, 1), rounds[::-1])
    yield Case(features(rng, 3, 2), [{"tree": random_tree(rng, 2, 1), "beta": 0.4}], loose=True)
    yield leaves_case([9.0, 1, 2, 3], [0.00001, 0.03, 0.07, 0.11])  # one tree outvotes three
    yield leaves_case([4.0, 2, 0.00125], [0.995, 0.99, 0.97])  # weak trees differ too
    yield leaves_case([1.0, *[5.0] * 11], [0.73, *[0.97] * 11])  # copies count
    yield leaves_case([1.0, 2, 3], [0.5, 0.7, 0.7143])  # a narrow win
    yield leaves_case([4.0, 1], [0.25, 0.25])  # exactly half, however the says are scaled


def leaves_case(leaves: list[float], betas: list[float]) -> Case:
    """Return one row, and trees that are single leaves."""
    rounds = [{"tree": {"value": v}, "beta": b} for v, b in zip(leaves, betas, strict=True)]
    return Case(np.zeros((1, 1)), rounds)


VOTING = [
    Exercise(
        "weighted_median",
        [Part(median_cases, "unsorted and repeated values, any total, exactly half reached")],
        hints=[
            "Follow the picture: put the values in order, and add up their weights as you go.",
            "Each weight must stay with its value. np.argsort gives the positions that would sort "
            "an array, and you can use those on both.",
        ],
        mistakes=[
            Mistake(
                "strictly_past_half",
                "it goes one value too far when exactly half is reached",
                "Try two values of equal weight. Does 'at least half' include exactly half?",
                edit(">=", ">"),
            ),
            Mistake(
                "weights_not_sorted",
                "the values are sorted, but their weights stay where they were",
                "After sorting, does each value still have its own weight?",
                edit("weights[order]", "weights"),
            ),
            Mistake(
                "weights_sorted_apart",
                "the weights are sorted by their own size, so they part from their values",
                "The smallest value need not have the smallest weight. Can one order serve both "
                "arrays?",
                edit("weights[order]", "np.sort(weights)"),
            ),
            Mistake(
                "values_not_sorted",
                "the value is picked from the list in its original order",
                "The middle means something only once the values run from smallest to largest.",
                edit("np.argsort(values)", "np.arange(len(values))"),
                edit("values[order]", "values"),
            ),
            Mistake(
                "half_of_one",
                "it compares the running total with something else than half of all the weight",
                "These weights need not add up to 1. What is half of their total in the example, "
                "and what do you compare with?",
                edit("reached[-1] / 2", "0.5"),
                *(
                    edit("np.argmax(reached >= reached[-1] / 2)", position)
                    for position in (
                        "np.searchsorted(reached, 0.5)",
                        "np.searchsorted(reached[:-1], 0.5)",
                    )
                ),
                edit("reached[-1] / 2", "len(values) / 2"),
                edit("reached[-1] / 2", "weights.mean()"),
            ),
            Mistake(
                "between_two_values",
                "it gives a number between two of the values",
                "The ordinary median does that, but this one is always one of the values given.",
                *(
                    edit("values[order][np.argmax(reached >= reached[-1] / 2)]", middle)
                    for middle in (
                        "np.interp(reached[-1] / 2, reached, values[order])",
                        "np.interp(reached[-1] / 2, reached - weights[order] / 2, values[order])",
                        "(values[order][np.argmax(reached >= reached[-1] / 2)]"
                        " + values[order][np.argmax(reached > reached[-1] / 2)]) / 2",
                    )
                ),
            ),
            Mistake(
                "median_ignores_weights",
                "it gives the ordinary median, whatever the weights",
                "What should happen if one value holds most of the weight?",
                body("return np.median(values)"),
                body("return np.sort(values)[len(values) // 2]"),
                body("return np.sort(values)[(len(values) - 1) // 2]"),
            ),
            Mistake(
                "position_not_value",
                "it returns a position or a weight, not a value",
                "You have found the right place in the sorted list. What stands there?",
                edit("values[order]", "np.arange(len(order))"),
                edit("values[order]", "order"),
                edit("values[order]", "weights[order]"),
                edit("values[order]", "reached"),
            ),
            Mistake(
                "weighted_mean",
                "it gives the weighted mean",
                "One wild value can drag a mean anywhere. The median is always one of the values "
                "given.",
                body("return np.average(values, weights=weights)"),
                body("return values @ weights"),
            ),
            Mistake(
                "stops_before_half",
                "it can stop at a value before half of the weight is reached",
                "Add up the weights as far as the value that you return, with its own. Is that "
                "at least half of the total? Coming close is not enough.",
                *(
                    edit("np.argmax(reached >= reached[-1] / 2)", wrong)
                    for wrong in (
                        "np.argmin(abs(reached - reached[-1] / 2))",
                        "max(np.argmax(reached >= reached[-1] / 2) - 1, 0)",
                        "np.sum(reached <= reached[-1] / 2) - 1",
                    )
                ),
            ),
            Mistake(
                "ordered_by_weight",
                "the values are put in order of their weights",
                "The median is about the order of the values. The weights only say how much each "
                "counts.",
                edit("argsort(values)", "argsort(weights)"),
            ),
            Mistake(
                "no_running_total",
                "it holds each single weight against half, not the weight so far",
                "No one value need carry half of the weight. What should build up as you go "
                "along the sorted values?",
                edit("reached >=", "weights[order] >="),
            ),
            Mistake(
                "repeats_lose_weight",
                "a value that occurs several times does not get the total of its weights",
                "Does each copy bring its own weight? A dict, or a search by value, finds the "
                "same one for every copy.",
                *(
                    edit("weights[order]", f"[{weight} for v in values[order]]")
                    for weight in ("weights[values == v][0]", "weights[values == v][-1]")
                ),
            ),
            Mistake(
                "original_position_in_sorted",
                "it looks up a value's original position in the sorted values",
                "A value has one position before sorting and another after. Which have you found? "
                "In pandas, a row keeps its old label when it moves.",
                edit("values[order][np", "values[order][order][np"),
            ),
            Mistake(
                "always_the_largest",
                "it always gives the largest value",
                "What is the running total compared with? And of all the values at which it is "
                "high enough, which one is asked for?",
                body("return values.max()"),
            ),
            Mistake(
                "heaviest_value",
                "it gives the value with the largest weight",
                "Several light values together can outweigh it. What should build up as you go "
                "along the sorted values?",
                body("return values[weights.argmax()]"),
            ),
            Mistake(
                "median_of_products",
                "it takes the median of the values times their weights",
                "The answer is always one of the values. A weight only says how much its value "
                "counts.",
                body("return np.median(values * weights)"),
                body("return np.median(values * weights / weights.sum())"),
            ),
        ],
    ),
    Exercise(
        "r2_predict",
        [Part(predict_cases, "one to twelve trees, strong and weak trees, several features")],
        hints=[
            "Each tree's say is the same for every point, so work those out once.",
            "Make a table with a row for each tree and a column for each point. Every column needs "
            "its own weighted median.",
        ],
        mistakes=[
            Mistake(
                "sum_times_median",
                "it multiplies a median by the total say",
                "If every tree predicts 7, the answer must be 7. The says only decide which "
                "prediction is chosen.",
                *(
                    edit(
                        "weighted_median(column, says)",
                        f"{sign}says.sum() * np.median({scale} * column)",
                    )
                    for sign, scale in [
                        ("", "1"),
                        ("", "betas"),
                        ("", "says"),
                        ("-", "1 / betas"),
                    ]
                ),
                edit("weighted_median(column, says)", "says.sum() * weighted_median(column, says)"),
            ),
            Mistake(
                "mean_for_median",
                "it averages the trees' predictions, or adds them up",
                "One wild tree can drag a mean anywhere. Which of your functions resists that?",
                edit("weighted_median(column, says)", "np.average(column, weights=says)"),
                edit("weighted_median(column, says)", "column.mean()"),
                edit("weighted_median(column, says)", "column @ says"),
            ),
            Mistake(
                "say_is_beta",
                "the worst trees get the most say",
                "A good tree has a small beta. Should its say be small too?",
                edit("np.log(1 / betas)", "betas"),
            ),
            Mistake(
                "negative_says",
                "the says are negative",
                "Every beta is below 1. What sign has its logarithm? And a good tree's say?",
                edit("np.log(1 / betas)", "np.log(betas)"),
                edit("np.log(1 / betas)", "1 / np.log(betas)"),
            ),
            Mistake(
                "say_without_log",
                "a tree's say lacks the logarithm",
                "A tree with a beta of 1 should have no say at all. What does yours give it?",
                edit("np.log(1 / betas)", "1 / betas"),
                edit("np.log(1 / betas)", "1 - betas"),
                edit("np.log(1 / betas)", "(1 - betas) / betas"),
            ),
            Mistake(
                "says_ignored",
                "every tree gets the same say",
                "A tree with a small beta has earned more trust. Where does beta come in?",
                edit("np.log(1 / betas)", "np.ones(len(betas))"),
                edit("weighted_median(column, says)", "np.median(column)"),
            ),
            Mistake(
                "one_tree_decides",
                "one tree alone decides",
                "Every tree's prediction goes into each point's median.",
                edit("weighted_median(column, says)", "column[-1]"),
                edit("weighted_median(column, says)", "column[says.argmax()]"),
                edit("weighted_median(column, says)", "column[says.argsort()[len(says) // 2]]"),
                edit(
                    "weighted_median(column, says)",
                    "column[says == weighted_median(says, says)][0]",
                ),
            ),
            Mistake(
                "predictions_times_says",
                "each prediction is multiplied by its say before the median is taken",
                "The answer should be one of the trees' own predictions. The says only decide "
                "which.",
                edit("(column, says)", "(column * says, says)"),
                edit("weighted_median(column, says)", "np.median(column * says)"),
            ),
            Mistake(
                "reshaped_not_transposed",
                "one median mixes the predictions for different points",
                "Print what one median is taken of: is it all about one point? If you reshape, "
                "that only breaks the lines elsewhere. It does not turn a table.",
                edit("predictions.T", "predictions.reshape(len(X), -1)"),
            ),
            Mistake(
                "median_of_the_says",
                "it takes the median of the says, weighted by the predictions",
                "Run help(weighted_median), and compare the order of its parameters with your "
                "call.",
                edit("(column, says)", "(says, column)"),
            ),
            Mistake(
                "median_per_tree",
                "it takes one median for each tree, not one for each point",
                "A point's median runs over what all the trees say about it. Print the shape of "
                "what you hand to weighted_median.",
                edit("predictions.T", "predictions"),
                edit(
                    "predictions.T",
                    "predictions[:, : len(says)]",
                    "(column, says)",
                    "(column, says[: len(X)])",
                ),
            ),
            Mistake(
                "beta_as_error",
                "it works the say out as if beta were an error rate",
                "Beta is already the odds of the error. See the weights named in the exercise.",
                edit("1 / betas", "(1 - betas) / betas"),
            ),
            Mistake(
                "sign_of_a_vote",
                "it gives the sign of a weighted vote",
                "That was for labels. Here the trees predict numbers, and so should the model.",
                edit("weighted_median(column, says)", "np.sign(column @ says)"),
            ),
        ],
    ),
]
