"""Checks for lesson 3."""

from boostlab.authoring import Exercise, Mistake, Part, edit
from boostlab.authoring.stump_ties import tied_labellings
from boostlab.student.checks.views.stumps import rounds_by_labels

from .checks_inputs import round_cases, vote_cases
from .checks_voting import ADA_CLASSIFY, ADA_SCORES

_STOP = "        if np.all(np.sign(agg_class_est) == y):\n            break\n"
_PERFECT = "np.all(np.sign(agg_class_est) == y)"
_ALPHA = "alpha = compute_alpha(error)"
_UPDATE = "        D = update_weights(D, alpha, y, class_est)\n"
_SUM = "agg_class_est + alpha * class_est"


ADABOOST_TRAIN = Exercise(
    "adaboost_train",
    [
        Part(
            round_cases,
            "each round's stump, error, alpha and D, as printed and on other data",
            "rounds",
        ),
        Part(
            vote_cases,
            "both printed traces, stopping early, a long run, a perfect stump",
            "vote",
        ),
    ],
    tolerance=1e-4,
    item="round",
    view=rounds_by_labels,
    nodes=True,
    ties={"build_stump": tied_labellings},
    hints=[
        "Three things live across rounds, so they are set up before the loop: the weights, the "
        "scores, and the list that you will return.",
        "Follow the six steps in their order. Most are one call from the table.",
        "A dict holds an array itself, not a snapshot of it. If you later change that array in "
        "place, you change what you recorded.",
    ],
    mistakes=[
        Mistake(
            "records_next_weights",
            "each round records the weights of the round after it",
            "Round 1 should show equal weights. Which comes first, recording or updating?",
            edit('"D": D', '"D": update_weights(D, alpha, y, class_est)'),
        ),
        Mistake(
            "shared_scores",
            "every round shows the last round's scores",
            "Do all your rounds hold one and the same array? `+=` and `a[i] = ...` change it in "
            "place. Each round needs an array of its own.",
            edit(f"= {_SUM}", "+= alpha * class_est"),
        ),
        Mistake(
            "no_early_stop",
            "it carries on after the vote gets every point right",
            "Print what your stopping test looks at, if you have one. Is it the sign of each of "
            "the vote's scores, not the score itself or the stump's error? And does the test end "
            "the loop?",
            edit(_STOP, ""),
            edit(_PERFECT, "error == 0"),
            edit("            break", "            continue"),
        ),
        Mistake(
            "last_round_lost",
            "the round that makes the vote perfect is missing",
            "Without that round's stump the vote is not perfect. Which step comes first?",
            edit("            break", "            return rounds[:-1]"),
        ),
        Mistake(
            "round_count_off",
            "it runs one round too few or too many",
            "Count the passes through your loop when num_it is 1.",
            edit("range(num_it)", "range(1, num_it)"),
            edit("range(num_it)", "range(num_it + 1)"),
        ),
        Mistake(
            "one_round_only",
            "it stops after the first round, though the vote is not perfect yet",
            "Is your `return` inside the loop? If not, print what your stopping test looks at "
            "after round 1. It has to notice a single wrong point, which `any` or `//` would "
            "miss.",
            edit("range(num_it)", "range(1)"),
        ),
        Mistake(
            "weights_never_updated",
            "the weights never change, so every round finds the same stump",
            "Does build_stump get new weights in round 2? update_weights returns them, and leaves "
            "the old ones alone.",
            edit(_UPDATE, ""),
            edit("build_stump(X, y, D)", "build_stump(X, y, np.full(len(y), 1 / len(y)))"),
        ),
        Mistake(
            "weights_follow_the_vote",
            "the weights are updated from the vote, not from the round's stump",
            "The old weights already remember the earlier rounds. Whose answers does "
            "update_weights need?",
            edit("alpha, y, class_est)", "alpha, y, np.sign(agg_class_est))"),
            edit("alpha, y, class_est)", "alpha, y, agg_class_est)"),
        ),
        Mistake(
            "scores_overwritten",
            "the scores hold only the newest stump's vote",
            "Each score builds on the one before it. Are yours replaced, as by `=` or `=+`, or "
            "set back to 0 in each round?",
            edit(_SUM, "alpha * class_est"),
        ),
        Mistake(
            "scores_without_alpha",
            "every stump adds the same amount to the scores",
            "A better stump should have a louder voice. What measures that?",
            edit(_SUM, "agg_class_est + class_est"),
        ),
        Mistake(
            "weights_start_at_one",
            "the first round's weights do not add up to 1",
            "A weighted error is a share of the total weight. What does each point get?",
            edit("1 / len(y)", "1.0"),
        ),
        Mistake(
            "records_the_vote",
            "a round's error or class_est belongs to the vote, not to its stump",
            "Keep the two apart: build_stump gives you the stump's, and the vote's only "
            "decide when to stop.",
            edit('"error": error', '"error": np.mean(np.sign(agg_class_est) != y)'),
            edit('"class_est": class_est', '"class_est": np.sign(agg_class_est)'),
        ),
        Mistake(
            "scores_recorded_early",
            "each round records the scores from before its own vote",
            "Round 1's scores should already hold its stump's vote. Which comes first, adding "
            "or recording?",
            edit(
                '"agg_class_est": agg_class_est',
                '"agg_class_est": agg_class_est - alpha * class_est',
            ),
        ),
        Mistake(
            "scores_not_votes",
            "the scores are not the plain sum of alpha times each stump's vote",
            "They start at 0, each vote is added, and they are kept as they are: the labels "
            "and the sign come in only for the stopping test.",
            *(
                edit(_SUM, f"agg_class_est {step}")
                for step in (
                    "- alpha * class_est",
                    "+ alpha * y * class_est",
                    "+ alpha * y",
                    "+ error * class_est",
                    "+ alpha + class_est",
                )
            ),
            edit("np.zeros(len(y))", "np.ones(len(y))"),
            edit('"agg_class_est": agg_class_est', '"agg_class_est": np.sign(agg_class_est)'),
        ),
        Mistake(
            "shared_weights",
            "every round shows the last weights",
            "All your rounds hold one and the same array, or one and the same dict, which is "
            "then changed in place. Each round needs its own.",
            edit("D = update", "D[:] = update"),
            edit("D = update", "if _ < num_it - 1: D[:] = update"),
        ),
        Mistake(
            "polarity_not_recorded",
            "every stump is recorded with polarity +1",
            "The stump's three entries all have to be copied into the round's dict.",
            edit("**stump,", '**stump, "polarity": 1,'),
        ),
        Mistake(
            "update_gets_the_error",
            "the weights are updated with the stump's error in place of its alpha",
            "Look at the table above the exercise. What is update_weights's second argument?",
            edit("(D, alpha, y", "(D, error, y"),
        ),
        Mistake(
            "grid_follows_num_it",
            "the stumps are searched on a grid of num_it steps",
            "num_it counts rounds. build_stump's last parameter is something else, and keeps "
            "its default.",
            edit("(X, y, D)", "(X, y, D, num_it)"),
        ),
        Mistake(
            "stops_when_nearly_perfect",
            "it stops while the vote still gets a point wrong",
            "Step 5 asks for every point, however many there are. A small error, the vote's or "
            "the stump's, is not enough. And could two opposite mistakes cancel in your test?",
            *(
                edit(_PERFECT, test)
                for test in (
                    "np.mean(np.sign(agg_class_est) == y) > 0.99",
                    "np.mean(np.sign(agg_class_est) == y) > 0.95",
                    "np.mean(np.sign(agg_class_est) == y) >= 0.9",
                    "np.sum(agg_class_est * y < 0) <= 1",
                    "np.sum(np.sign(agg_class_est) != y) <= 1",
                    "np.sum(np.sign(agg_class_est) - y) == 0",
                    "np.all(agg_class_est[y > 0] > 0)",
                    "np.all(agg_class_est[y < 0] < 0)",
                )
            ),
        ),
        Mistake(
            "stops_at_a_tossed_coin",
            "it ends the run, or leaves out rounds, when a stump has an error of 0.5",
            "Some books give up there, or when a stump comes again. Here only a perfect vote "
            "ends the run early, and a score of 0 cannot be right for both labels.",
            edit(_ALPHA, f"if error >= 0.5: break\n        {_ALPHA}"),
            edit(_PERFECT, f"{_PERFECT} or error >= 0.5"),
            edit(_PERFECT, f"{_PERFECT} or (_ and error >= 0.5)"),
        ),
        Mistake(
            "perfect_stump_lost",
            "a stump that gets every point right is not recorded",
            "That would leave no vote at all. compute_alpha already copes with an error of 0.",
            edit(_ALPHA, f"if error == 0: break\n        {_ALPHA}"),
            edit(_ALPHA, f"if not 0 < error < 0.5: break\n        {_ALPHA}"),
        ),
        Mistake(
            "waits_for_a_margin",
            "it carries on when every sign is right, but some scores are small",
            "A point is right as soon as its score has the sign of its label, however small the "
            "score is.",
            *(edit(_PERFECT, f"np.all(agg_class_est * y > {least})") for least in (0.1, 0.5, 1)),
        ),
        Mistake(
            "rounds_rounded",
            "some of a round's numbers are a little off, as if they were rounded",
            "The tables round only to be easy to read. Later steps need every digit.",
            *(
                edit(f'"{key}": {key}', f'"{key}": np.round({key}, 4)')
                for key in ("alpha", "error", "D", "agg_class_est")
            ),
        ),
        Mistake(
            "records_plain_error",
            "a round's error is the plain share of the points that its stump gets wrong",
            "That equals the weighted error only in round 1. Which error does build_stump return?",
            edit('"error": error', '"error": np.mean(class_est != y)'),
            edit(_ALPHA, f"error = np.mean(class_est != y); {_ALPHA}"),
        ),
        Mistake(
            "another_grid",
            "the stumps are not searched on build_stump's default grid",
            "A finer search can find a better stump, but the printed trace comes from the call "
            "in the table above the exercise.",
            *(edit("(X, y, D)", f"(X, y, D, {steps})") for steps in (20, 50, 100)),
        ),
        Mistake(
            "threshold_altered",
            "a recorded threshold does not give the labels that its stump gave",
            "Is it rounded? Features can be tiny, so a threshold needs every digit.",
            *(
                edit("**stump,", f'**stump, "thresh": round(stump["thresh"], {digits}),')
                for digits in (2, 4)
            ),
        ),
        Mistake(
            "stops_on_a_show_of_hands",
            "its stopping test counts the stumps' votes as equals",
            "One good stump can outvote two poor ones. Your scores already allow for that.",
            edit("np.sign(agg_class_est)", 'np.sign(sum(step["class_est"] for step in rounds))'),
        ),
        Mistake(
            "stops_a_round_late",
            "it runs one more round after the vote has become perfect",
            "Do the scores that your stopping test looks at already hold this round's vote?",
            edit("np.sign(agg_class_est)", "np.sign(agg_class_est - alpha * class_est)"),
        ),
        Mistake(
            "weights_start_by_class",
            "each class starts with half of the weight",
            "Face detectors start that way. Here all points start equal, whatever their labels.",
            edit(
                "np.full(len(y), 1 / len(y))", "0.5 / np.where(y > 0, np.sum(y > 0), np.sum(y < 0))"
            ),
        ),
        Mistake(
            "perfect_stump_mishandled",
            "it goes wrong when the first stump is already perfect",
            "That needs no special case. compute_alpha gives such a stump a large, finite alpha, "
            "and step 5 then ends the run.",
            edit("compute_alpha(error)", "compute_alpha(error) if error else 1.0"),
            any_failure=True,
        ),
    ],
)

EXERCISES = [ADABOOST_TRAIN, ADA_SCORES, ADA_CLASSIFY]
