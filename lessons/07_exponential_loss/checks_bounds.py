"""Checks for the bound and the margins."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit

from .checks_inputs import bound_cases, margin_cases

ERROR_BOUNDS = Exercise(
    "error_bounds",
    [Part(bound_cases, "the five points, a long run of weak stumps, errors of one half")],
    hints=[
        "Work out every round's Z first. You can do that for the whole array at once.",
        "Each entry is the one before it times this round's Z. Keep a running product in a "
        "loop, or look for NumPy's cumulative functions.",
    ],
    mistakes=[
        Mistake(
            "factors_added",
            "it adds the rounds' Z values up",
            "The bound should fall with every useful stump. What does a round do to the loss?",
            edit("np.cumprod", "np.cumsum"),
            edit("np.cumprod", "np.sum"),
        ),
        Mistake(
            "factors_not_accumulated",
            "it returns each round's own Z",
            "By hand, the second entry was 0.529, not 0.661. Where did that come from?",
            edit("np.cumprod(Z)", "Z"),
        ),
        Mistake(
            "final_bound_only",
            "it returns only the bound after the last round",
            "We want to draw a curve, so we need the bound after every round.",
            edit("np.cumprod", "np.prod"),
        ),
        Mistake(
            "factor_two_missing",
            "each round's Z is half of what it should be",
            "A stump with error 0.5 changes nothing, so its Z is 1. What is yours?",
            edit("2 * np.sqrt", "np.sqrt"),
        ),
        Mistake(
            "factor_two_once",
            "the 2 is used once, not once for each round",
            "The first bound is right. Every round's Z has a 2 of its own.",
            body("return 2 * np.cumprod(np.sqrt(errors * (1 - errors)))"),
        ),
        Mistake(
            "root_misplaced",
            "the square root is missing, or covers the wrong part",
            "An error of 0.2 should give a Z of 0.8. Compare your brackets with the formula.",
            edit("np.sqrt", ""),
            edit("2 * np.sqrt(", "np.sqrt(2 * "),
            edit("np.sqrt(errors * (1 - errors))", "np.sqrt(errors) * (1 - errors)"),
            edit("errors * (1 - errors)", "errors * 1 - errors"),
            edit("errors * (1 - errors)", "1 - errors"),
        ),
        Mistake(
            "looser_bound",
            "it gives the looser, exponential bound",
            "That is a bound too, but the exercise asks for the product of the rounds' Z values.",
            body("return np.exp(-2 * np.cumsum((0.5 - errors) ** 2))"),
        ),
        Mistake(
            "bound_before_round",
            "the first entry is the bound before any round",
            "Entry 0 is for the first round. Which Z values go into yours? A slice may stop one "
            "short, or the product may be noted too early.",
            edit("np.cumprod(Z)", "np.cumprod([1, *Z])"),
            edit("np.cumprod(Z)", "np.cumprod([1, *Z[:-1]])"),
        ),
        Mistake(
            "edge_form_wrong",
            "Z is written with the edge, but not as the formula has it",
            "Try an error of 0, whose edge is one half. Z has to be 0 there. Is yours?",
            edit("2 * np.sqrt(errors * (1 - errors))", "np.sqrt(1 - (0.5 - errors) ** 2)"),
            edit("2 * np.sqrt(errors * (1 - errors))", "np.sqrt(1 - 2 * (0.5 - errors) ** 2)"),
        ),
        Mistake(
            "error_for_edge",
            "it puts the error where the formula has the edge",
            "The edge is how far a stump is from a tossed coin. An error of one half should "
            "give a Z of 1.",
            edit("2 * np.sqrt(errors * (1 - errors))", "np.sqrt(1 - 4 * errors**2)"),
            edit("2 * np.sqrt(errors * (1 - errors))", "np.exp(-2 * errors**2)"),
        ),
        Mistake(
            "latest_factor_raised",
            "it raises one round's Z to a power",
            "The rounds have different errors, so each brings a factor of its own.",
            edit("np.cumprod(Z)", "Z ** np.arange(1, len(Z) + 1)"),
        ),
        Mistake(
            "wrong_product",
            "Z is not made from the weight of the wrong points times that of the right ones",
            "Look at what stands under your root. An error of 0.2 and one of 0.8 should give "
            "the same Z.",
            edit("errors * (1 - errors)", "errors * (1 + errors)"),
            edit("errors * (1 - errors)", "errors / (1 - errors)"),
            edit("errors * (1 - errors)", "(1 - errors) / errors"),
        ),
        Mistake(
            "odd_errors_set_aside",
            "it goes wrong for an error that is tiny, 0 or above one half",
            "The formula needs no special cases. Does something skip such a round, stop at it, or "
            "put a limit on an error or a bound?",
            edit("Z = 2", "errors = np.minimum(errors, 0.5); Z = 2"),
            edit("Z = 2", "errors = errors[errors > 0]; Z = 2"),
            edit("Z = 2", "errors = np.maximum(errors, 0.001); Z = 2"),
            any_failure=True,
        ),
        Mistake(
            "only_two_factors",
            "each entry is made of the last two rounds' Z values only",
            "The third bound has three factors. Which ones go into yours?",
            edit("np.cumprod(Z)", "np.append(Z[0], Z[1:] * Z[:-1])"),
        ),
        Mistake(
            "factors_rounded",
            "each round's Z is rounded before it is multiplied in",
            "The text rounds only to be easy to read. A long product needs every digit.",
            *(edit("cumprod(Z)", f"cumprod(Z.round({digits}))") for digits in (2, 3, 4)),
        ),
    ],
)

NORMALISED_MARGINS = Exercise(
    "normalised_margins",
    [Part(margin_cases, "the five points, wrong points, from one stump to thirty")],
    hints=[
        "Start with the plain margins, as in the first table. Then rescale them all alike.",
        "What score would a point get if every stump voted +1? That is the scale.",
    ],
    mistakes=[
        Mistake(
            "margins_not_normalised",
            "the margins are not divided by anything",
            "Doubling every alpha changes no prediction. Does it change your margins?",
            body("return y * scores"),
        ),
        Mistake(
            "margins_without_labels",
            "it takes no account of the labels",
            "A margin is positive for a right point and negative for a wrong one, in either class.",
            edit("y * scores", "scores"),
            edit("y * scores", "np.abs(scores)"),
        ),
        Mistake(
            "divided_by_rounds",
            "it divides by the number of stumps",
            "The stumps do not have one vote each. How much say is there in all?",
            edit("alphas.sum()", "len(alphas)"),
        ),
        Mistake(
            "divided_by_largest_score",
            "it divides by the largest score",
            "A margin of 1 should mean that every stump is right. There may be no such point.",
            edit("alphas.sum()", "np.abs(scores).max()"),
            edit("alphas.sum()", "(y * scores).max()"),
        ),
        Mistake(
            "margin_not_a_product",
            "a margin is not worked out as the label times the score",
            "A margin keeps the size of the score, and is positive for a right point in "
            "either class.",
            edit("y * scores", "(y - scores)"),
            edit("y * scores", "y * np.sign(scores)"),
        ),
        Mistake(
            "wrong_total",
            "it divides by something else than the total of the alphas",
            "What score would a point get if every stump voted +1? That is the scale.",
            *(
                edit("alphas.sum()", total)
                for total in (
                    "alphas.mean()",
                    "alphas.max()",
                    "np.linalg.norm(alphas)",
                    "np.sum(alphas**2)",
                    "np.abs(scores).sum()",
                    "scores.sum()",
                    "len(y)",
                )
            ),
        ),
        Mistake(
            "negative_margins_lost",
            "wrong points get a margin of 0",
            "A margin runs from -1 to 1, and says how far wrong a point is too.",
            edit("y * scores", "np.maximum(y * scores, 0)"),
        ),
        Mistake(
            "margins_rescaled",
            "the margins are rescaled by their own spread",
            "A point's margin should not depend on the other points. What score would it get if "
            "every stump voted +1?",
            body("return (y * scores - np.min(y * scores)) / np.ptp(y * scores)"),
            body("return 2 * (y * scores - np.min(y * scores)) / np.ptp(y * scores) - 1"),
            body("return (y * scores - np.mean(y * scores)) / np.std(y * scores)"),
        ),
    ],
)
