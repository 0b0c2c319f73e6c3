"""Checks for the scores and the labels of new points."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit

from .checks_inputs import label_cases, score_cases

ADA_SCORES = Exercise(
    "ada_scores",
    [Part(score_cases, "the printed training scores, the ten new points, both polarities")],
    hints=[
        "Redo the example above for one point, and note what you look up in each round's dict.",
        "A round's class_est belongs to the training points. Which function in the table gives "
        "a stump's votes on any points?",
    ],
    mistakes=[
        Mistake(
            "alpha_left_out",
            "every stump gets the same say",
            "What were the votes multiplied by in the example? Does that reach your scores?",
            edit('step["alpha"] * ', ""),
        ),
        Mistake(
            "polarity_not_passed",
            "every stump is treated as if its polarity were +1",
            "The polarity has to act exactly once. Do you leave it out of the call, or "
            "multiply by it again afterwards?",
            edit(', step["polarity"]', ""),
        ),
        Mistake(
            "dim_ignored",
            "each stump votes once on every feature",
            "A stump's threshold only means something on the feature that it was chosen for.",
            edit(
                'stump_classify(X, step["dim"], step["thresh"], step["polarity"])',
                'sum(stump_classify(X, j, step["thresh"], step["polarity"])'
                " for j in range(X.shape[1]))",
            ),
        ),
        Mistake(
            "training_votes_reused",
            "it scores the training points, whatever X is",
            "The arrays in a round describe the points that it was trained on. New points have "
            "to be put to each stump afresh.",
            body('return rounds[-1]["agg_class_est"]'),
            edit('step["alpha"] * votes', 'step["alpha"] * step["class_est"]'),
        ),
        Mistake(
            "signs_not_scores",
            "it returns labels, not scores",
            "The size of a score says how sure the vote is. Labels come in the next exercise.",
            edit("return scores", "return np.sign(scores)"),
        ),
        Mistake(
            "scores_averaged",
            "the scores are scaled down to an average",
            "The signs are right, but look at the formula for the score: is anything divided?",
            edit("return scores", 'return scores / sum(step["alpha"] for step in rounds)'),
            edit("return scores", "return scores / len(rounds)"),
        ),
        Mistake(
            "points_added_up",
            "it adds all the points' scores into one number",
            "Each point needs a score of its own, added up over the rounds only. Does a sum "
            "without an axis, or a single total, take in all the points?",
            edit("return scores", "return scores.sum()"),
        ),
        Mistake(
            "one_round_counts",
            "only one of the rounds counts",
            "Does each vote join the scores, or replace them, as with `=` or `=+`? Does a loop "
            "reset them, or return too early?",
            edit("in rounds", "in rounds[-1:]"),
            edit("in rounds", "in rounds[:1]"),
        ),
        Mistake(
            "round_skipped",
            "the first round or the last is left out",
            "Every round votes. Where does your loop or slice start and end?",
            edit("in rounds", "in rounds[1:]"),
            edit("in rounds", "in rounds[:-1]"),
        ),
        Mistake(
            "error_as_say",
            "each vote is multiplied by the stump's error, not by its say",
            "A better stump has a smaller error. Which entry of the round grows as the stump "
            "gets better?",
            edit('step["alpha"]', 'step["error"]'),
        ),
        Mistake(
            "votes_subtracted",
            "every score has the opposite sign",
            "A stump that says +1 should raise the score. The minus belongs to the weights' "
            "update only.",
            edit("+=", "-="),
        ),
        Mistake(
            "say_times_total",
            "each say multiplies the total so far, as well as its own stump's vote",
            "Check your brackets. Should a later round change what an earlier one put in?",
            edit('scores += step["alpha"] * votes', 'scores = step["alpha"] * (scores + votes)'),
        ),
        Mistake(
            "say_added",
            "each say is added to its stump's vote",
            "A stump with a say of 0 should change nothing. Does it?",
            edit('["alpha"] * votes', '["alpha"] + votes'),
        ),
        Mistake(
            "some_rounds_left_out",
            "some of the rounds do not vote",
            "Every round in the list counts: one with a tiny or a negative alpha, one that "
            "repeats a stump, and those after a perfect stump.",
            *(
                edit("in rounds", f"in {kept}")
                for kept in (
                    "[r for r in rounds if r['alpha'] > 0]",
                    "[r for r in rounds if r['alpha'] > 0.01]",
                    "[r for r in rounds if abs(r['alpha']) > 0.01]",
                    "{(r['dim'], r['thresh'], r['polarity']): r for r in rounds}.values()",
                    "rounds[:40]",
                )
            ),
        ),
        Mistake(
            "training_scores_added",
            "the rounds' running scores are added up",
            "agg_class_est belongs to the training points, and already holds all earlier votes. "
            "New points have to be put to each stump afresh.",
            body('return sum(step["agg_class_est"] for step in rounds)'),
            body('return sum(step["alpha"] * step["agg_class_est"] for step in rounds)'),
        ),
        Mistake(
            "alphas_altered",
            "some alphas are not used as they are",
            "Does something round an alpha, limit it, or drop its sign?",
            *(
                edit('step["alpha"]', altered.format('step["alpha"]'))
                for altered in (
                    "abs({})",
                    "min({}, 10)",
                    "round({}, 2)",
                    "round({}, 3)",
                    "round({}, 4)",
                )
            ),
        ),
        Mistake(
            "wrong_side_of_the_cut",
            "a point that is just above a threshold is put below it",
            "Does something round the points or the threshold, or allow a small gap between them?",
            edit('step["thresh"]', 'step["thresh"] + 1e-8'),
        ),
    ],
)

ADA_CLASSIFY = Exercise(
    "ada_classify",
    [Part(label_cases, "the five points, the ten new points, close votes, votes that cancel")],
    hints=[
        "You have just written the hard part. What is left to do with its result?",
        "This is a cut at one threshold, like a stump's. Make sure that 0 falls on one side.",
    ],
    mistakes=[
        Mistake(
            "zero_label",
            "a score of exactly 0 gets the label 0",
            "0 is neither class. Follow a score of 0 through your code: np.sign leaves it at 0, "
            "and so do tests for only above and below. Choose a side for it.",
            body("return np.sign(ada_scores(X, rounds))"),
        ),
        Mistake(
            "zero_one_labels",
            "the labels are 0 and 1, or False and True",
            "In this course the two classes are -1 and +1.",
            body("return ada_scores(X, rounds) >= 0"),
            body("return ada_scores(X, rounds) > 0"),
        ),
        Mistake(
            "majority_vote",
            "it counts the stumps' votes as equals",
            "One good stump can outvote two poor ones. Your scores already allow for that.",
            edit(
                "ada_scores(X, rounds)",
                'ada_scores(X, [step | {"alpha": 1} for step in rounds])',
            ),
        ),
        Mistake(
            "cut_at_half",
            "small positive scores get the label -1",
            "At what score are the votes in balance? Is that where you cut? A score is not a "
            "probability.",
            edit(">= 0", ">= 0.5"),
            edit(">= 0", "> 0.5"),
            edit(">= 0", ">= 1"),
        ),
        Mistake(
            "scores_not_labels",
            "it returns the scores, not labels",
            "One step is left: from each score to the side of 0 that it lies on.",
            body("return ada_scores(X, rounds)"),
        ),
        Mistake(
            "scores_truncated",
            "scores close to 0 all get the same label",
            "Does something round the scores, make them whole numbers, or compare them with a "
            "small number in place of 0? Even a tiny score has a side.",
            *(
                edit("ada_scores(X, rounds) >= 0", f"np.{cut}(ada_scores(X, rounds)) {test}")
                for cut, test in [("trunc", ">= 0"), ("round", ">= 0")]
            ),
            edit(">= 0", ">= -1e-3"),
            edit(">= 0", ">= 1e-3"),
        ),
        Mistake(
            "zero_divided",
            "a score of exactly 0 gets nan for a label",
            "Is a score divided by its own size, or left without a label, when it is 0? Choose a "
            "side for 0.",
            body("return ada_scores(X, rounds) / np.abs(ada_scores(X, rounds))"),
        ),
        Mistake(
            "cut_at_half_the_say",
            "a score needs half of all the alphas to get the label +1",
            "That is the rule in books whose stumps vote 0 or 1. Ours vote -1 or +1: at what "
            "score are they in balance?",
            edit(">= 0", '>= sum(step["alpha"] for step in rounds) / 2'),
        ),
        Mistake(
            "cut_among_the_scores",
            "the scores are cut at their own mean or median",
            "A point's label should not depend on which other points are in X. At what score "
            "are the votes in balance?",
            *(
                edit(">= 0", f"{test} np.{middle}(ada_scores(X, rounds))")
                for test in (">", ">=")
                for middle in ("mean", "median")
            ),
        ),
        Mistake(
            "loudest_stump_decides",
            "the stump with the largest alpha decides alone",
            "Two quiet stumps can outvote a loud one. Your scores already allow for that.",
            edit("(X, rounds)", '(X, [max(rounds, key=lambda step: step["alpha"])])'),
        ),
        Mistake(
            "odd_rounds_miscounted",
            "it goes wrong where a stump comes twice and another has a negative alpha",
            "Every round in the list votes with its alpha as it is. Your scores already do that.",
            edit("(X, rounds)", '(X, [step for step in rounds if step["alpha"] > 0])'),
        ),
    ],
)
