"""Checks for class weights and tuning."""

from boostlab.authoring import Exercise, Mistake, Part, body, edit
from boostlab.student.checks.views.scikit_learn import tuning_results

from .checks_inputs import (
    balance_cases,
    best_round_cases,
    repeatable_cases,
)

TUNING = [
    Exercise(
        "balanced_weights",
        [Part(balance_cases, "two to four classes, in any order and with any labels")],
        hints=[
            "With K classes, how much weight does each get? How many points share it?",
            "np.unique finds the classes, and comparing y with one of them finds its points.",
        ],
        mistakes=[
            Mistake(
                "total_not_one",
                "the classes are balanced, but the weights do not add up to 1",
                "Add up your weights for the five labels in the text. What should each class get?",
                edit("len(classes) * ", ""),
                edit("return 1 /", "return len(y) /"),
            ),
            Mistake(
                "two_classes_only",
                "it does not work for every set of classes",
                "Which classes does this y have, and how many? Does your code take something for "
                "granted, such as a half for each class, or the labels 0 and 1?",
                edit("len(classes)", "2"),
                *(
                    edit(
                        "1 / (len(classes) * counts[position])",
                        f"np.where(y == 1, 0.5 / sum(y == 1), 0.5 / sum(y {other}))",
                    )
                    for other in ("== 0", "!= 1")
                ),
            ),
            Mistake(
                "common_class_favoured",
                "the points of the larger class get the larger weights",
                "The more points share a class's weight, the less each of them gets.",
                edit(
                    "1 / (len(classes) * counts[position])", "counts[position] / np.sum(counts**2)"
                ),
                edit("1 / (len(classes) * counts[position])", "counts[position] / len(y)"),
            ),
            Mistake(
                "weight_per_class",
                "it gives one weight for each class, not for each point",
                "sample_weight needs an entry for every point, in the order of y.",
                edit("counts[position]", "counts"),
            ),
            Mistake(
                "equal_weights",
                "every point gets the same weight",
                "Then the larger class has the larger total. Which count should a point's weight "
                "depend on?",
                edit("1 / (len(classes) * counts[position])", "np.full(len(y), 1 / len(y))"),
                edit("1 / (len(classes) * counts[position])", "np.full(len(y), 1 / len(classes))"),
            ),
            Mistake(
                "one_minus_share",
                "a point's weight follows the other classes' share, which balances two classes "
                "but no more",
                "A class that is twice as large needs weights that are half as large. Are yours?",
                body("""
                    rest = 1 - np.mean(y[:, None] == y, axis=1)
                    return rest / rest.sum()
                """),
            ),
            Mistake(
                "count_on_top",
                "a class's size multiplies its weights, where it should divide them",
                "Python works `/` and `*` from left to right. Is all of the bottom of your "
                "fraction in brackets?",
                edit(
                    "1 / (len(classes) * counts[position])", "1 / len(classes) * counts[position]"
                ),
            ),
            Mistake(
                "labels_cut_to_whole_numbers",
                "labels that differ only after the decimal point count as one class",
                "The labels may be any numbers. What does turning them into integers do to 0.25 "
                "and 0.5?",
                edit("np.unique(y,", "np.unique(y.astype(int),"),
            ),
            Mistake(
                "weight_taken_for_label",
                "a weight that has been filled in is later taken for a label",
                "Do you look for each class in the very array that you are overwriting?",
                body("""
                    weights, classes = y.astype(float), np.unique(y)
                    for label in classes:
                        weights[weights == label] = 1 / (len(classes) * np.sum(y == label))
                    return weights
                """),
            ),
        ],
    ),
    Exercise(
        "tune_boosting",
        [
            Part(
                best_round_cases,
                "shuffled rows, several candidates, a run that overfits",
                "the best round",
            ),
            Part(
                repeatable_cases,
                "the same candidate, with subsampling, gives the same loss",
                "repeatable",
            ),
        ],
        view=tuning_results,
        item="candidate",
        hints=[
            "Comparing `split` with a word gives True or False for each row, which picks rows "
            "out of X and y. You need two of the three words.",
            "The cell above the exercise gives one loss for each number of trees. Collect them in "
            "a list, and remember that its position 0 stands for one tree.",
            "The seed is one more named argument, beside those that come from the dict.",
        ],
        mistakes=[
            Mistake(
                "tunes_on_test",
                "it lets the test rows choose the number of trees",
                "Rows that help to choose cannot give an honest error. Which are for choosing?",
                edit('split == "validation"', 'split == "test"'),
                edit('split == "validation"', 'split != "train"'),
            ),
            Mistake(
                "tunes_on_training",
                "it measures the loss on the training rows",
                "More trees nearly always look better there. Which rows can reveal overfitting?",
                edit('split == "validation"', "split == 'train'"),
            ),
            Mistake(
                "fits_held_out_rows",
                "the model is fitted on more than the training rows",
                "There are three kinds of row, so 'not one kind' still leaves two.",
                edit('split == "train"', 'split != "test"'),
                edit('split == "train"', 'split != "validation"'),
                edit("X[fitting], y[fitting]", "X, y"),
            ),
            Mistake(
                "counts_from_zero",
                "n_trees is one too small",
                "The first stage already holds a tree.",
                edit(" + 1", ""),
            ),
            Mistake(
                "last_round",
                "it gives the loss of the last round, not of the best",
                "In the example, the last loss is 0.5. Which one is asked for?",
                edit('"loss": min(losses)', '"loss": losses[-1]'),
                edit(
                    '"loss": min(losses)',
                    '"loss": losses[-1]',
                    "int(np.argmin(losses)) + 1",
                    "len(losses)",
                ),
            ),
            Mistake(
                "no_seed",
                "the same settings give another loss each time",
                "Subsampling draws rows at random. Which setting makes it draw the same again?",
                # Unseeded fits would make the recording itself differ from run to run.
                edit("random_state=0", "random_state=len(found)"),
            ),
            Mistake(
                "not_the_lowest_loss",
                "it does not pick the round with the lowest log loss",
                "Score each stage's probabilities with mean_log_loss. Is a better model's loss "
                "larger or smaller?",
                edit("np.argmin", "np.argmax"),
                edit("np.argmin", "np.argmax", "min(losses)}", "max(losses)}"),
                edit(
                    "mean_log_loss(y[judging], stage)",
                    "np.mean(stage.argmax(axis=1) != y[judging])",
                ),
            ),
            Mistake(
                "losses_carried_over",
                "a candidate's losses are mixed with those of the candidates before it",
                "Each candidate needs a search of its own. Where do you start the list, or the "
                "best so far, afresh?",
                edit("found = []", "found, losses = [], []", "losses = [mean", "losses += [mean"),
                edit(
                    "return found",
                    'return [min(found[: k + 1], key=lambda f: f["loss"]) for k in '
                    "range(len(found))]",
                ),
            ),
            Mistake(
                "settings_carried_over",
                "a candidate inherits the settings of the candidates before it",
                "set_params and a dict's update change only what they are given. What should a "
                "setting be when a candidate does not mention it?",
                edit(
                    "found = []",
                    "found, kept = [], {}",
                    "**candidate",
                    "**(kept := kept | candidate)",
                ),
            ),
            Mistake(
                "results_sorted",
                "the results are right, but have been sorted",
                "The caller tells whose result is whose by its position. Which order does the "
                "docstring ask for?",
                *(
                    edit("return found", f'return sorted(found, key=lambda f: {sign}f["loss"])')
                    for sign in "+-"
                ),
            ),
            Mistake(
                "stops_at_first_rise",
                "it stops looking as soon as the loss rises",
                "The validation loss can rise and then fall lower still. Do you see every stage?",
                edit(
                    "        found.append",
                    "        del losses[np.argmax(np.diff([*losses, 99]) > 0) + 1 :]\n"
                    "        found.append",
                ),
            ),
            Mistake(
                "best_starts_at_one",
                "it finds no round when every loss is above 1",
                "Unlike an error rate, a log loss has no upper limit. What is your best so far "
                "before the first stage?",
                *(
                    edit(
                        "return found",
                        f'return [f if f["loss"] < 1 else dict(n_trees={n}, loss=1)'
                        " for f in found]",
                    )
                    for n in (0, 1, None)
                ),
            ),
            Mistake(
                "all_trees_counted",
                "the loss is the lowest, but n_trees is the number of trees that were fitted",
                "In the example there are three trees, and the result says 2. Where does that "
                "come from?",
                edit("int(np.argmin(losses)) + 1", "len(losses)"),
            ),
            Mistake(
                "test_loss_reported",
                "it picks the right round, but gives that round's loss on the test rows",
                "These losses go on to choose between the candidates. Which rows are for choosing?",
                edit(
                    "        found.append",
                    '        tests = list(booster.staged_predict_proba(X[split == "test"]))\n'
                    "        found.append",
                    "min(losses)}",
                    'mean_log_loss(y[split == "test"], tests[np.argmin(losses)])}',
                ),
            ),
            Mistake(
                "some_settings_only",
                "it passes on only some of a candidate's settings",
                "A candidate may hold any of the library's settings. How does the cell above the "
                "exercise hand over a whole dict?",
                edit("**candidate", '**candidate | {"min_samples_leaf": 1}'),
            ),
        ],
    ),
]
