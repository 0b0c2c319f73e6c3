"""Checks for lesson 7."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit
from boostlab.authoring.stump_ties import tied_labellings
from boostlab.student.checks.views.stumps import rounds_by_labels

from .checks_bounds import ERROR_BOUNDS, NORMALISED_MARGINS
from .checks_inputs import fit_cases, loss_cases, weight_cases

_ALPHA = "alpha = compute_alpha(error)"


MARGIN_NOT_A_PRODUCT = Mistake(
    "margin_not_a_product",
    "a margin is not worked out as the label times the score",
    "A margin is positive for a right point in either class. Which operation on -1 or "
    "+1 gives that, point by point?",
    *(
        edit("-y * scores", wrong)
        for wrong in (
            "scores - y",
            "y - scores",
            "-y - scores",
            "-abs(y - scores)",
            "-y @ scores + 0 * y",
        )
    ),
)

EXPONENTIAL_LOSS = Exercise(
    "exponential_loss",
    [Part(loss_cases, "the printed scores, scores of 0, large margins of both signs")],
    hints=[
        "Follow the rows of the table above: first each point's margin, then its cost.",
        "NumPy's exponential works on a whole array. Then turn n costs into one number.",
    ],
    mistakes=[
        Mistake(
            "loss_summed",
            "it adds the costs up, and does not average them",
            "With every score 0 the loss should be 1, however many points there are.",
            edit("np.mean", "np.sum"),
        ),
        Mistake(
            "minus_missing",
            "right points cost more than wrong ones",
            "Look at the figure. Should the cost rise or fall as the margin grows?",
            edit("-y", "y"),
        ),
        Mistake(
            "sign_of_scores",
            "it uses only the sign of each score",
            "A confident mistake should cost more than a narrow one. Where is the size of "
            "the score lost?",
            edit("* scores", "* np.sign(scores)"),
            edit("* scores", "* np.where(scores >= 0, 1, -1)"),
        ),
        Mistake(
            "exp_of_mean",
            "it averages the margins first, and takes the exponential afterwards",
            "That lets a good margin cancel a bad one. In the table, which row is averaged?",
            body("return np.exp(-np.mean(y * scores))"),
        ),
        Mistake(
            "loss_without_labels",
            "it takes no account of the labels",
            "A score of -2 is good for one label and bad for the other. What is a margin?",
            edit("-y * scores", "-scores"),
        ),
        Mistake(
            "loss_not_averaged",
            "it returns each point's cost, not one number",
            "The costs are right. What does the formula do with them?",
            body("return np.exp(-y * scores)"),
        ),
        MARGIN_NOT_A_PRODUCT,
        Mistake(
            "another_loss",
            "it works out another loss than the exponential one",
            "Compare with the formula. Everything in the exponent goes inside the brackets of "
            "np.exp.",
            *(
                body(f"return np.mean({cost})")
                for cost in (
                    "np.log(1 + np.exp(-y * scores))",
                    "-y * scores",
                    "y * scores <= 0",
                    "np.exp(-y) * scores",
                    "-np.exp(y * scores)",
                    "np.maximum(0, 1 - y * scores)",
                    "(y - scores) ** 2",
                )
            ),
        ),
        Mistake(
            "label_outside_exponential",
            "only part of the margin is inside the exponential",
            "Check where the exponential's brackets open and close. Can a cost be negative?",
            edit("np.exp(-y * scores)", "-y * np.exp(scores)"),
            edit("np.exp(-y * scores)", "y * np.exp(-scores)"),
        ),
        Mistake(
            "one_exponential_for_all",
            "it adds the margins up before it takes the exponential",
            "Each point needs a cost of its own first. Does a sum, `@` or np.dot leave one number "
            "in your exponent?",
            edit("np.mean(np.exp(-y * scores))", "np.exp(-y @ scores) / len(y)"),
        ),
        Mistake(
            "margins_scaled",
            "the margins are doubled or halved before the exponential",
            "Some books put a 2 or a half there, to suit another alpha. Compare with our formula.",
            edit("-y * scores", "-y * scores / 2"),
            edit("-y * scores", "-y * scores * 2"),
        ),
        Mistake(
            "margins_limited",
            "a very wrong point does not cost as much as the formula says",
            "The cost has no ceiling. Does something clip the scores, the margins or the costs?",
            *(
                edit("-y * scores", f"np.clip(-y * scores, -{most}, {most})")
                for most in (3, 5, 10, 20, 30, 50, 100)
            ),
        ),
        Mistake(
            "right_points_free",
            "only the wrong points cost anything",
            "Look at the figure. Is the cost 0 for a point that is only just right?",
            edit("np.exp(-y * scores)", "np.exp(-y * scores) * (y * scores < 0)"),
            edit("np.exp(-y * scores)", "np.exp(-y * scores) * (y * scores <= 0)"),
            edit("np.exp(-y * scores)", "np.exp(-y * scores)[y * scores <= 0]"),
        ),
        Mistake(
            "shift_not_undone",
            "the costs are measured against the largest one",
            "Shifting the exponents does no harm to shares of a total. What does it do to a mean?",
            edit("-y * scores", "-y * scores - np.max(-y * scores)"),
        ),
    ],
)

WEIGHTS_FROM_SCORES = Exercise(
    "weights_from_scores",
    [Part(weight_cases, "the printed weights, scores of 0, large margins of both signs")],
    hints=[
        "Start from the same costs as in exponential_loss, but keep one for each point.",
        "Weights add up to 1. By hand, what did we divide the costs by?",
    ],
    mistakes=[
        Mistake(
            "costs_not_normalised",
            "the weights do not add up to 1",
            "The proportions are right. Each weight should be that point's share of the total.",
            body("return np.exp(-y * scores)"),
            body("return np.exp(-y * scores) / len(y)"),
        ),
        Mistake(
            "divided_by_mean_loss",
            "the weights add up to n, not to 1",
            "What do you divide by? A mean, such as the loss, is n times smaller than the total.",
            edit("costs.sum()", "costs.mean()"),
        ),
        Mistake(
            "easy_points_heavy",
            "the points with the best margins get the most weight",
            "Which points should the next stump care about? Check the sign in the exponent.",
            edit("-y", "y"),
        ),
        Mistake(
            "weights_from_signs",
            "it uses only the sign of each score",
            "Two wrong points should not weigh the same if one is further wrong.",
            edit("* scores", "* np.sign(scores)"),
            edit("* scores", "* np.where(scores >= 0, 1, -1)"),
        ),
        Mistake(
            "weights_without_labels",
            "it takes no account of the labels",
            "Whether a score is good depends on the point's label. What is a margin?",
            edit("-y * scores", "-scores"),
        ),
        MARGIN_NOT_A_PRODUCT,
        Mistake(
            "label_outside_exponential",
            "only part of the margin is inside the exponential",
            "Check where the exponential's brackets open and close. Can a weight be negative?",
            edit("np.exp(-y * scores)", "np.exp(-y) * scores"),
            edit("np.exp(-y * scores)", "-y * np.exp(scores)"),
            edit("np.exp(-y * scores)", "y * np.exp(-scores)"),
        ),
        Mistake(
            "exponential_missing",
            "the exponential is missing",
            "A weight is never negative. What turns a margin into a cost?",
            edit("np.exp(-y * scores)", "-y * scores"),
        ),
        Mistake(
            "margins_scaled",
            "the margins are doubled or halved before the exponential",
            "Some books put a 2 or a half there, to suit another alpha. Compare with our formula.",
            edit("-y * scores", "-y * scores / 2"),
            edit("-y * scores", "-y * scores * 2"),
        ),
        Mistake(
            "extreme_margins",
            "it goes wrong when the margins are all large",
            "Late in a run every cost is tiny, and so is their total, yet the shares add up to 1. "
            "Is there a floor, a cap, a rounding or a small added number on the total, the costs "
            "or the margins?",
            edit("costs.sum()", "(costs.sum() + 1e-12)"),
            edit("-y * scores", "np.clip(-y * scores, -50, 50)"),
            edit("-y * scores", "np.minimum(-y * scores, 50)"),
            any_failure=True,
        ),
        Mistake(
            "normalised_on_the_way",
            "the costs are not all divided by the same total",
            "Does your total change while you divide by it? Work out every cost first, then add "
            "them up once.",
            edit("costs.sum()", "costs.cumsum()"),
            edit(
                "return costs / costs.sum()",
                "for i in range(len(y)): costs[i] /= costs.sum()\n    return costs",
            ),
        ),
        Mistake(
            "another_cost",
            "the weights are shares of another cost than the exponential one",
            "Other boosting methods level the cost off for very wrong points. Use the same costs "
            "as in exponential_loss.",
            edit("np.exp(-y * scores)", "1 / (1 + np.exp(y * scores))"),
            edit("np.exp(-y * scores)", "np.log1p(np.exp(-y * scores))"),
            edit("np.exp(-y * scores)", "np.minimum(np.exp(-y * scores), 1)"),
        ),
    ],
)

STAGEWISE_FIT = Exercise(
    "stagewise_fit",
    [Part(fit_cases, "the five and the ten points, more features, rounds after a perfect vote")],
    tolerance=1e-4,
    item="round",
    view=rounds_by_labels,
    nodes=True,
    ties={"build_stump": tied_labellings},
    hints=[
        "Only two things outlive a round: the scores, and the list that you will return.",
        "Each of the first three steps is one call of a function that you already have. "
        "build_stump returns three things, and you need them all.",
        "If round 1 is right and round 2 is not, print your scores after round 1. On the five "
        "points they should be those of the first table.",
    ],
    mistakes=[
        Mistake(
            "stops_when_perfect",
            "it stops once the vote gets every point right",
            "That was lesson 3's rule. Is the exponential loss 0 when the training error is?",
            edit(
                "    return rounds",
                "        if np.all(y * scores > 0):\n            break\n    return rounds",
            ),
        ),
        Mistake(
            "weights_stay_equal",
            "every round finds the same stump",
            "The weights come from the scores. Do both change from one round to the next?",
            edit("scores + alpha * class_est", "scores"),
        ),
        Mistake(
            "scores_overwritten",
            "the scores hold only the latest stump's vote",
            "The earlier stumps have to stay in the scores. Are yours replaced, as by `=` or "
            "`=+`, or set back to 0 in each round?",
            edit("scores + alpha * class_est", "alpha * class_est"),
            edit("scores + alpha * class_est", "class_est"),
        ),
        Mistake(
            "scores_without_alpha",
            "each stump is added to the scores with a say of 1",
            "How big a step along this stump gives the lowest loss?",
            edit("alpha * class_est", "class_est"),
        ),
        Mistake(
            "scores_move_backwards",
            "each stump's vote is taken away from the scores",
            "A point that the stump calls +1 should end the round with a higher score.",
            edit("scores + alpha", "scores - alpha"),
        ),
        Mistake(
            "margins_for_scores",
            "the scores are multiplied by the labels",
            "A score is made of the stumps' votes alone. weights_from_scores brings in the labels.",
            edit("alpha * class_est", "alpha * y * class_est"),
        ),
        Mistake(
            "scores_start_at_weights",
            "the scores do not start at 0",
            "It is the weights that start equal and positive. Which way does a vote of no "
            "stumps lean?",
            edit("np.zeros(len(y))", "np.ones(len(y))"),
            edit("np.zeros(len(y))", "np.ones(len(y)) / len(y)"),
        ),
        Mistake(
            "stagewise_round_count",
            "it runs one round too few or too many",
            "Ask for one round, and count the dicts that come back.",
            edit("range(n_rounds)", "range(1, n_rounds)"),
            edit("range(n_rounds)", "range(n_rounds + 1)"),
        ),
        Mistake(
            "step_not_say_times_vote",
            "the scores do not move by the stump's say times its vote",
            "A better stump should move the scores further, in the direction of its vote. Does it?",
            edit("alpha * class_est", "error * class_est"),
            edit("alpha * class_est", "alpha + class_est"),
        ),
        Mistake(
            "signs_for_scores",
            "the weights come from the signs of the scores, not from the scores",
            "A point that is far wrong should weigh more than one that is only just wrong. Where "
            "is the size of a score lost?",
            edit("(y, scores)", "(y, np.sign(scores))"),
            edit("scores + alpha * class_est", "np.sign(scores + alpha * class_est)"),
        ),
        Mistake(
            "stops_at_a_perfect_stump",
            "it leaves out rounds when a stump gets every point right",
            "Libraries stop there, or once the loss is tiny. The exercise asks for every round, "
            "and compute_alpha copes with an error of 0.",
            edit(_ALPHA, f"if error == 0: break\n        {_ALPHA}"),
            edit("* class_est", "* class_est\n        if error == 0: break"),
        ),
        Mistake(
            "stops_at_a_tossed_coin",
            "it leaves out rounds when a stump has an error of 0.5",
            "Some books give up there. The exercise asks for every round, whatever its stump.",
            edit(_ALPHA, f"if error >= 0.5: break\n        {_ALPHA}"),
            edit("* class_est", "* class_est\n        if error >= 0.5: break"),
        ),
        Mistake(
            "stops_at_either_end",
            "it leaves out rounds when a stump is perfect or useless, and so comes again",
            "The exercise asks for every round, whatever its stump.",
            edit(_ALPHA, f"if not 0 < error < 0.5: break\n        {_ALPHA}"),
            edit("* class_est", "* class_est\n        if not 0 < error < 0.5: break"),
            edit(
                _ALPHA,
                f"if error >= 0.5: break\n        {_ALPHA}",
                "* class_est",
                "* class_est\n        if error == 0: break",
            ),
        ),
        Mistake(
            "alpha_unguarded",
            "a perfect stump does not get a finite alpha",
            "The formula divides by the error. Which function of lesson 2 guards against a 0?",
            edit("compute_alpha(error)", "np.log(np.float64(1) / error - 1) / 2"),
            edit("compute_alpha(error)", "np.log(1 / error - 1) / 2"),
        ),
        Mistake(
            "rounds_rounded",
            "an error or an alpha is a little off, as if it were rounded",
            "The example is rounded only to be easy to read. Later steps need every digit.",
            *(
                edit(f'"{key}": {key}', f'"{key}": round({key}, {digits})')
                for key in ("alpha", "error")
                for digits in (3, 4)
            ),
        ),
        Mistake(
            "records_another_error",
            "a round's error is a plain share of wrong points, not its stump's weighted error",
            "The two agree only in round 1. Which error does build_stump return?",
            edit('"error": error', '"error": np.mean(class_est != y)'),
            edit('"error": error', '"error": np.mean(y * (scores + alpha * class_est) <= 0)'),
        ),
        Mistake(
            "old_weights_counted_again",
            "the last round's weights are multiplied into those from the scores",
            "The scores already remember every earlier round. Does anything else need to?",
            edit(
                "D = weights_from_scores(y, scores)",
                "D = (D if _ else 1) * weights_from_scores(y, scores); D = D / D.sum()",
            ),
        ),
        Mistake(
            "step_scaled",
            "the scores move by a fixed multiple of each stump's say",
            "There is no learning rate here, and alpha already has its half. Compare with step 4.",
            *(edit("alpha * class_est", f"{rate} * alpha * class_est") for rate in (0.1, 0.5, 2)),
        ),
        Mistake(
            "another_grid",
            "the stumps are not searched on build_stump's default grid",
            "Do you give build_stump a number of steps? That parameter does not count rounds, and "
            "keeps its default.",
            *(edit("(X, y, D)", f"(X, y, D, {steps})") for steps in ("n_rounds", 20, 50, 100)),
        ),
        Mistake(
            "threshold_altered",
            "a recorded threshold does not give the labels that its stump gave",
            "Is it rounded? Features can be tiny, so a threshold needs every digit.",
            *(
                edit("**stump,", f'**stump, "thresh": round(stump["thresh"], {digits}),')
                for digits in (1, 2, 3, 4)
            ),
        ),
    ],
)

EXERCISES = [EXPONENTIAL_LOSS, WEIGHTS_FROM_SCORES, STAGEWISE_FIT, ERROR_BOUNDS, NORMALISED_MARGINS]
