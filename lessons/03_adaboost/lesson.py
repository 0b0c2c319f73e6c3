# %% [markdown] minutes=75 summary="Put the rounds in a loop, find a tutorial's bug, and reproduce a textbook's table" data=["horse_colic.csv"]
# # Lesson 3: AdaBoost
#
# No stump gets all of the five points right. Can a *vote* of stumps? You have the pieces: a search
# for the best stump, its say in the vote, and the weights for the next round. Put in a loop, they are
# **AdaBoost**, short for adaptive boosting, published by Freund and Schapire in 1997.
#
# By the end you will be able to
#
# - train AdaBoost, and follow its trace round by round,
# - classify points that it has never seen,
# - tell training error from test error, and recognise overfitting,
# - judge how much a small test set can prove.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from boostlab.answers.stump import build_stump, stump_classify, weighted_error
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.adaboost import adaboost_demo
from boostlab.student.figures.adaboost import plot_errors, plot_rounds, plot_vote, trace_table

start_lesson()

# %% [markdown]
# ## A vote by hand
#
# Three rounds on the five points give the three stumps below. Each votes -1 or +1, and its vote is
# multiplied by its alpha. Adding up the votes so far gives each point a running **score**, which
# the code calls `agg_class_est`, for "aggregate class estimate". The sign of the score is the
# team's answer.
#
# | round | the stump | alpha | vote on point 0 | its score | vote on point 4 | its score |
# |---|---|---|---|---|---|---|
# | 1 | +1 where feature 0 is above 1.3 | 0.693 | -1 | **-0.693** | +1 | +0.693 |
# | 2 | +1 where feature 1 is above 1.0 | 0.973 | +1 | +0.280 | -1 | **-0.280** |
# | 3 | +1 where feature 0 is above 0.9 | 0.896 | +1 | +1.176 | +1 | +0.616 |
#
# Both points have the label +1, so a bold score is a mistake. The second stump outvotes the first,
# which rescues point 0 but loses point 4. The third is the "useless" stump from below the minimum,
# which says +1 to all five points. It lifts every score by 0.896, which is just enough to win back
# point 4.

# %% [markdown]
# It does no harm to the two circles, points 2 and 3. Both of the first two stumps give them -1,
# for a score of -1.666, and the lift only brings that up to -0.770. So after three rounds every sign is
# right. With $h_m$ for the stump of round $m$, the score after $M$ rounds is
#
# $$F_M(x) = \alpha_1 h_1(x) + \alpha_2 h_2(x) + \dots + \alpha_M h_M(x)$$
#
# Keep two errors apart from here on. A **stump's error** is weighted by `D`, and decides its alpha.
# The **vote's error** is the plain share of points whose score has the wrong sign. It is also
# called the "total error".

# %% [markdown]
# ## The loop
#
# Start with equal weights that add up to 1, and with every score at 0. Then, at most `num_it` times:
#
# 1. Find the best stump for the current weights.
# 2. Work out its alpha.
# 3. Add its vote, times alpha, to every point's score.
# 4. Record the round.
# 5. If the *vote* now gets every point right, stop.
# 6. Otherwise, work out the next weights.
#
# The record of all the rounds is the run's **trace**. An online tutorial prints its trace for the
# five points, and the checks hold yours against those **printed** figures. (It does not print
# alpha, but that is the step from one round's scores to the next.)
#
# These functions from lessons 1 and 2 are ready for you to call:
#
# | call | returns |
# |---|---|
# | `build_stump(X, y, D)` | `(stump, error, class_est)`; the dict `stump` has `"dim"`, `"thresh"` and `"polarity"` |
# | `compute_alpha(error)` | alpha |
# | `update_weights(D, alpha, y, class_est)` | the next `D` |
# | `stump_classify(X, dim, thresh, polarity)` | a stump's labels for the rows of `X` |

# %% [markdown]
# ### Exercise: train AdaBoost
#
# Write `adaboost_train`. It returns a list with one dict for each round, which we will use to
# replay the training. Each dict has the eight keys listed below, side by side, so copy the stump's
# three entries into it. It has to keep the values *as they were in that round*. A score of exactly
# 0 may count as +1, as -1 or as wrong, but it cannot be right for both labels.
#
# The first check looks at the stumps, weights and alphas. The second adds the scores and the stopping.

# %%
def adaboost_train(X: np.ndarray, y: np.ndarray, num_it: int = 40) -> list[dict]:
    """Return one dict for each round, up to and including the first in which the vote is perfect.

    "dim", "thresh", "polarity"  the round's stump
    "error", "alpha"             its weighted error, and its say
    "D"                          the weights that it was trained on
    "class_est"                  its labels for the rows of X
    "agg_class_est"              the scores, with its own vote included
    """
    ### BEGIN SOLUTION
    D = np.full(len(y), 1 / len(y))
    agg_class_est = np.zeros(len(y))
    rounds = []
    for _ in range(num_it):
        stump, error, class_est = build_stump(X, y, D)
        alpha = compute_alpha(error)
        agg_class_est = agg_class_est + alpha * class_est  # a new array: each round keeps its own
        arrays = {"D": D, "class_est": class_est, "agg_class_est": agg_class_est}
        rounds.append({**stump, "error": error, "alpha": alpha, **arrays})
        if np.all(np.sign(agg_class_est) == y):
            break
        D = update_weights(D, alpha, y, class_est)
    return rounds
    ### END SOLUTION


# %% points=3
# The printed trace. If you take another of two tied stumps, you pass too.
check(adaboost_train, "rounds", printed={
    "the five points": [
        {"D": [0.2, 0.2, 0.2, 0.2, 0.2],
         "class_est": [-1, 1, -1, -1, 1], "alpha": 0.69314718},
        {"D": [0.5, 0.125, 0.125, 0.125, 0.125],
         "class_est": [1, 1, -1, -1, -1], "alpha": 0.97295507},
    ],
})

# %% points=3
# The printed traces in full. The last alpha is printed a little low: it should be 0.7520.
check(adaboost_train, "vote", printed={
    "the five points": [
        {"D": [0.2, 0.2, 0.2, 0.2, 0.2],
         "class_est": [-1, 1, -1, -1, 1], "alpha": 0.69314718,
         "agg_class_est": [-0.69314718, 0.69314718, -0.69314718, -0.69314718, 0.69314718]},
        {"D": [0.5, 0.125, 0.125, 0.125, 0.125],
         "class_est": [1, 1, -1, -1, -1], "alpha": 0.97295507,
         "agg_class_est": [0.27980789, 1.66610226, -1.66610226, -1.66610226, -0.27980789]},
        {"D": [0.28571429, 0.07142857, 0.07142857, 0.07142857, 0.5],
         "class_est": [1, 1, 1, 1, 1], "alpha": 0.89587973,
         "agg_class_est": [1.17568763, 2.56198199, -0.77022252, -0.77022252, 0.61607184]},
    ],
    "the ten points": [{"alpha": 0.4236}, {"alpha": 0.6496}, {"alpha": 0.7514}],
})

# %% [markdown]
# Here is your trace at a glance, with the vote's error after each round. If a check has failed, the
# first ✗ shows where to look.

# %%
X, y = data.five_points()
rounds = adaboost_train(X, y)
trace_table(rounds, y, data.printed("five_points")["rounds"])

# %%
plot_rounds(X, y, rounds)

# %% [markdown]
# Read the pictures from left to right. The point that one stump gets wrong is the big one in the next
# picture, and the next stump gets it right. The third stump is wrong about both circles, but by then they
# are so light that this costs only 0.143. **Every stump makes mistakes, and their vote makes none.**
#
# ## The ten points
#
# The labels of Li Hang's ten points change three times along the line, and a stump can change only
# once.

# %%
X_ten, y_ten = data.ten_points()
rounds_ten = adaboost_train(X_ten, y_ten)
table = pd.DataFrame(rounds_ten)[["thresh", "polarity", "error", "alpha"]]
table["printed alpha"] = pd.Series(data.printed("ten_points")["alpha"])
table.set_axis(pd.Index(table.index + 1, name="round")).round(4)

# %%
plot_rounds(X_ten, y_ten, rounds_ten)

# %% [markdown]
# Three stumps are enough again, one for each change of label. Any first cut between 2 and 3 parts
# the points as our grid's 2.7 does. The third printed alpha, 0.7514, is a little off: that comes
# from rounding the error to 0.182 first. The exact error is 2/11, which gives your 0.7520.

# %% tags=["claims"]
given("1997", "1.0", "1.3")
stumps = [(r["dim"], round(r["thresh"], 6), r["polarity"]) for r in rounds]
assert stumps == [(0, 1.3, 1), (1, 1.0, 1), (0, 0.9, 1)]
stated("0.693", rounds[0]["alpha"])
stated("0.973", rounds[1]["alpha"])
stated("0.896", rounds[2]["alpha"])
stated("0.280", rounds[1]["agg_class_est"][0])
stated("0.280", -rounds[1]["agg_class_est"][4])
stated("1.176", rounds[2]["agg_class_est"][0])
stated("0.616", rounds[2]["agg_class_est"][4])
stated("1.666", -rounds[1]["agg_class_est"][2])
stated("0.770", -rounds[2]["agg_class_est"][2])
stated("0.143", rounds[2]["error"])
assert len(rounds_ten) == 3 and np.isclose(rounds_ten[2]["error"], 2 / 11)
stated("2.7", rounds_ten[0]["thresh"])
stated("0.182", rounds_ten[2]["error"])
stated("0.7514", compute_alpha(0.182))
stated("0.7520", rounds_ten[2]["alpha"])

# %% [markdown]
# ## New points
#
# A classifier is for points whose labels we do not know. These have no weights, and no stored
# `class_est`. All that we carry over from training is each round's stump and its alpha.
#
# Take the point (1.8, 1.0). Feature 0 is above 1.3, so the first stump votes +1. Feature 1 is not
# above 1.0, so the second votes -1. Feature 0 is above 0.9, so the third votes +1. The score is
# 0.693 - 0.973 + 0.896 = 0.616.

# %% [markdown]
# ### Exercise: score new points
#
# Write `ada_scores`, which gives $F_M(x)$ for each row of `X`. `rounds` is a list like the one that
# `adaboost_train` returns, with at least one round.

# %%
def ada_scores(X: np.ndarray, rounds: list[dict]) -> np.ndarray:
    """Return the score of each row of X after all the rounds, shape (n,)."""
    ### BEGIN SOLUTION
    scores = np.zeros(len(X))
    for step in rounds:
        votes = stump_classify(X, step["dim"], step["thresh"], step["polarity"])
        scores += step["alpha"] * votes
    return scores
    ### END SOLUTION


# %% points=2
# agg_class_est, as printed after the last round.
check(ada_scores, printed={
    "the five points": [1.17568763, 2.56198199, -0.77022252, -0.77022252, 0.61607184],
})

# %% [markdown]
# ### Exercise: from scores to labels
#
# Write `ada_classify`: +1 where the score is positive, and -1 where it is negative. Votes can cancel
# exactly, and 0 is not a label, so send a score of 0 to whichever side you like.

# %%
def ada_classify(X: np.ndarray, rounds: list[dict]) -> np.ndarray:
    """Return -1 or +1 for each row of X, shape (n,)."""
    ### BEGIN SOLUTION
    return np.where(ada_scores(X, rounds) >= 0, 1.0, -1.0)
    ### END SOLUTION


# %% points=2
# The printed total error is 0, so the vote gives the five points their own labels.
check(ada_classify, printed={
    "the five points": [1, 1, -1, -1, 1],
})

# %% [markdown]
# The tutorial that printed the five-point trace ends by classifying ten new points. It has the same
# three stumps and the same alphas as you do, so it should get the same scores.

# %%
X_new = data.new_points()
printed = data.printed("five_points")
table = pd.DataFrame({"feature 0": X_new[:, 0], "feature 1": X_new[:, 1]}).rename_axis("new point")
table["your score"] = ada_scores(X_new, rounds)
table["printed score"] = printed["new_point_scores"]
table["your label"] = ada_classify(X_new, rounds)
table["printed label"] = printed["new_point_labels"]
table.round(3)

# %%
labellings = {
    "Your labels": ada_classify(X_new, rounds),
    "The printed labels": printed["new_point_labels"],
}
plot_vote(ada_scores, rounds, X_new, labellings)

# %% [markdown]
# It does not! The shading in both pictures is your vote: orange where the score is positive, and blue
# where it is negative. Its border turns corners, which no single stump's can. On the right, the five
# ringed points are printed as -1, although they lie well inside the orange region.
#
# If your checks pass, you are right and the tutorial is wrong. Published code has bugs too, and you can
# find this one without seeing the code.

# %% [markdown]
# ### Written question
#
# What does the tutorial's classifier do wrong? State your theory, and show that it gives the
# printed score of new point 5. There are two clues. New point 1 is training point 3 over again, and
# its two features are equal: compare its two scores. And the last five printed scores are all 0,
# although no choice of signs makes three votes of 0.693, 0.973 and 0.896 cancel. How many votes
# would it take? The three stumps are in the table at the top of the lesson. Add a cell to test your
# ideas.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="diagnose_the_tutorial" points=2
# **Model answer.** The tutorial ignores each stump's `dim`. It applies every stump's threshold to *every*
# feature and adds up all six votes. Where the two features are equal, as in new point 1, that simply
# doubles the score: -1.540 in place of -0.770. New point 5 is (2.0, 0.4). The value 2.0 is above all three
# thresholds, which gives +2.562, and 0.4 is below all three, which gives -2.562. The total is 0, as printed.
# Rounding error leaves it a hair below 0, and so the label comes out as -1.
#
# **Marking guide.**
#
# - **A pattern in the printed scores** (0.5 points): sees that too many votes are counted. "The
#   scores are doubled", which fits only new point 1, earns this item alone. The full cause earns it
#   too.
# - **The cause** (0.5 points): every stump is applied to both features, or "`dim` is ignored and
#   the columns are summed".
# - **Evidence for the theory** (1 point): the arithmetic for new point 5, or code that reproduces
#   the printed scores.

# %% tags=["claims"]
given("1.8", "2.0", "0.4", "0.5")
stated("0.9", rounds[2]["thresh"])
stated("0.616", ada_scores(np.array([[1.8, 1.0]]), rounds)[0])
on_each_feature = [ada_scores(X_new[:, [dim, dim]], rounds) for dim in (0, 1)]
assert np.allclose(sum(on_each_feature), printed["new_point_scores"])
assert list(np.flatnonzero(table["your label"] != table["printed label"])) == [5, 6, 7, 8, 9]
assert list(X_new[1]) == list(X[3])
stated("1.540", -printed["new_point_scores"][1])
stated("2.562", on_each_feature[0][5])
stated("2.562", -on_each_feature[1][5])

# %% [markdown]
# ## Watch it learn
#
# The demo trains your AdaBoost on larger data, and also scores it on **held-out** points, which
# come from the same source but take no part in training. **Predict first:** every cut is vertical
# or horizontal. Can a vote of them follow the curved border of the "moons", two crescents that hook
# into each other? What about "XOR" (exclusive or), a square whose opposite corners share a label?

# %%
adaboost_demo(adaboost_train, ada_scores)

# %% [markdown]
# Press play, and notice three things.
#
# - On the **moons**, the weight gathers along the border and the vote builds a staircase there. Later stumps
#   are poor on their own, yet the vote keeps getting better.
# - **XOR** defeats it. Each stump looks at one feature, so the score is always a part that depends on feature 0
#   plus a part that depends on feature 1. Such a sum cannot say "high on one, *unless* high on the other".
#   The trees of lesson 4 can.
# - Add **label noise**, which flips some training labels. The flipped points swell, the stumps chase them,
#   and the held-out error suffers.

# %% tags=["claims"]
from boostlab.student.demos.samples import _moons

for seed in range(5):
    rng = np.random.default_rng(seed)
    (X_moons, y_moons), (X_held, y_held) = _moons(rng, 120), _moons(rng, 400)
    flipped = np.where(rng.random(120) < 0.2, -y_moons, y_moons)
    votes = [adaboost_train(X_moons, labels, 40) for labels in (y_moons, flipped)]
    first, clean, noisy = (np.mean(ada_classify(X_held, v) != y_held) for v in [votes[0][:1], *votes])
    assert clean < first and clean < noisy

# %% [markdown]
# ## Real data: horse colic
#
# Colic is a pain in a horse's gut, and it can kill. Each row here is a horse, with 21 findings from
# its examination and whether it survived (+1) or not (-1). About a quarter of the findings were
# missing, and are filled with 0.

# %%
horses = data.horse_colic()
horses[["pulse", "rectal_temperature", "pain", "packed_cell_volume", "survived", "split"]].head()

# %% [markdown]
# Being right about horses whose fate we were told proves little. So 299 horses are the **training set**,
# and 67 are held out as the **test set**, which `adaboost_train` never sees.
#
# Peter Harrington's book *Machine Learning in Action* has a table of AdaBoost's errors on exactly
# this split. We train once, for 1,000 rounds, which takes a few seconds. The first `m` of those
# rounds are just what training for `m` rounds would have given.

# %%
X_train, y_train, X_test, y_test = data.train_test(horses, "survived")
y_train = y_train.astype(float)  # like the labels in the checks
horse_rounds = adaboost_train(X_train, y_train, 1000)

sizes = [1, 10, 50, 100, 500, 1000]
models = [horse_rounds[:m] for m in sizes]
pd.DataFrame({
    "your training error": [np.mean(ada_classify(X_train, model) != y_train) for model in models],
    "the book's training error": [0.28, 0.23, 0.19, 0.19, 0.16, 0.14],
    "your test error": [np.mean(ada_classify(X_test, model) != y_test) for model in models],
    "the book's test error": [0.27, 0.24, 0.21, 0.22, 0.25, 0.31],
}, index=pd.Index(sizes, name="stumps")).round(2)

# %% [markdown]
# Your own code has reproduced twelve of a published table's fourteen numbers. The other two are for
# 10,000 stumps: 0.11 and 0.33. They come out too, if you care to wait ten times as long. (From
# 1,000 stumps on, rounding in the thresholds can move a count by a few horses.) Now see the whole
# curve.

# %%
counts = np.unique(np.geomspace(1, 1000, 70).round().astype(int))
training_error = [np.mean(ada_classify(X_train, horse_rounds[:m]) != y_train) for m in counts]
test_error = [np.mean(ada_classify(X_test, horse_rounds[:m]) != y_test) for m in counts]
plot_errors(counts, training_error, test_error, n_test=len(y_test))

# %% [markdown]
# The training error drifts down all the way, to 14 % at 1,000 stumps. The test error follows it for
# a few dozen rounds, and then turns and climbs to 31 %. The late stumps are learning accidents of
# these 299 horses that do not hold for others. This is **overfitting**: better on the training set,
# and worse on new data.
#
# ### What can 67 horses prove?
#
# Less than the curve suggests. One horse is 1.5 % of the test set. The rise from 21 % at 50 stumps to 31 % at
# 1,000 is the difference between 14 horses and 21. Another 67 horses would give other figures: the shaded band
# shows how far a test error of this size typically strays by luck alone, about 5 percentage points either way.
#
# We tried it, by dealing all the horses into 299 and 67 afresh, 20 times. On average the test error
# was 28 % at 50 stumps and 31 % at 1,000. So the overfitting is real, but this split makes it look
# three or four times as large as it usually is.
#
# The wiggles mean nothing, and we cannot claim that 50 stumps beat 100. Nor may we pick the lowest
# point of this curve and report it as our error, for then the test set would have helped to build
# the model. Lesson 6 shows the honest way to choose when to stop.

# %% tags=["claims"]
given("1,000", "50", "100")
stated("299", len(y_train))
stated("67", len(y_test))
stated("21", X_train.shape[1])
wrong = {
    m: (
        sum(ada_classify(X_train, horse_rounds[:m]) != y_train),
        sum(ada_classify(X_test, horse_rounds[:m]) != y_test),
    )
    for m in sizes
}
assert list(wrong.values()) == [(85, 18), (69, 16), (56, 14), (57, 15), (47, 17), (42, 21)]
stated("14", wrong[50][1])
stated("21 %", wrong[50][1] / 67)
stated("14 %", training_error[-1])
stated("31 %", test_error[-1])

stated("1.5 %", 1 / len(y_test))
stated("5 %", np.sqrt(np.mean(test_error) * (1 - np.mean(test_error)) / 67))
assert 24 <= counts[np.argmin(test_error)] <= 72

# %% tags=["claims"]
from boostlab.answers.stump import candidate_thresholds


def staged_mistakes(X_all, y_all, n_rounds):
    """Train on the first 299 rows, with every stump's answers worked out once, for speed."""
    cuts = [(dim, t) for dim in range(21) for t in candidate_thresholds(X_all[:299, dim])]
    says = np.array([stump_classify(X_all, *cut, side) for cut in cuts for side in (1, -1)])
    misses = (says[:, :299] != y_all[:299]).astype(float)
    D, scores, mistakes = np.full(299, 1 / 299), np.zeros(len(y_all)), []
    for _ in range(n_rounds):
        errors = misses @ D
        best = np.argmax(errors <= errors.min() + 1e-12)
        alpha = compute_alpha(errors[best])
        D, scores = update_weights(D, alpha, y_all[:299], says[best, :299]), scores + alpha * says[best]
        mistakes.append(np.sign(scores) != y_all)
    return np.add.reduceat(np.array(mistakes, int), [0, 299], axis=1)


X_all, y_all = np.vstack([X_train, X_test]), np.append(y_train, y_test)
long_run = staged_mistakes(X_all, y_all, 10_000)
assert all(tuple(long_run[m - 1]) == wrong[m] for m in sizes)
stated("10,000", len(long_run))
stated("0.11", long_run[-1, 0] / 299)
stated("0.33", long_run[-1, 1] / 67)
deals = [np.random.RandomState(seed).permutation(366) for seed in range(20)]
stated("20", len(deals))
usual = np.mean([staged_mistakes(X_all[d], y_all[d], 1000)[[49, 999], 1] for d in deals], axis=0) / 67
stated("28 %", usual[0])
stated("31 %", usual[1])
stated("4", (wrong[1000][1] - wrong[50][1]) / 67 / (usual[1] - usual[0]))

# %% [markdown]
# ## Recap
#
# - **AdaBoost** repeats three steps: fit a stump to the weights, give it a say, and move the weights towards
#   its mistakes.
# - A point's **score** is the sum of the stumps' votes, each times its alpha. Its sign is the label.
# - A vote of weak stumps can draw borders that none of them could, but it cannot combine features as XOR needs.
# - Training error flatters. Judge a model on a **test set**, and remember how small that set is.
#
# **Next:** so far every answer has been -1 or +1. What if we want a *number*, such as a price or the strength
# of concrete? Lesson 4 grows the stump into a tree that predicts one.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | AdaBoost | AdaBoost.M1, or Discrete AdaBoost, since each stump says only -1 or +1 |
# | the team, the vote | an ensemble or committee; a weighted majority vote; the strong classifier |
# | the score $F(x)$ | $f(x)$, or the decision function |
# | the error on new points | generalisation error, which the test error estimates |
# | the luck of 67 horses | the standard error, $\sqrt{p(1 - p)/n}$ for an error rate $p$ on $n$ points |
#
# **Whose idea.** Yoav Freund and Robert Schapire, *A Decision-Theoretic Generalization of On-Line
# Learning and an Application to Boosting* (1997).
#
# **Read on.** Li Hang, *Statistical Learning Methods*, sections 8.1.2 and 8.1.3: the ten points are
# its example 8.1. *The Elements of Statistical Learning* (ESL), section 10.1. The five points and
# the horses are from chapter 7 of Harrington's *Machine Learning in Action*.
#
# <details>
# <summary><b>Derivation:</b> no vote of stumps gets XOR right</summary>
#
# Collect the stumps on feature 0 into a function $a$, and those on feature 1 into a function $b$.
# The score is then $F(u, v) = a(u) + b(v)$. At the four corners of a square,
#
# $$F(0, 0) + F(1, 1) = a(0) + a(1) + b(0) + b(1) = F(0, 1) + F(1, 0)$$
#
# XOR needs both scores on the left to be negative, and both on the right to be positive. Then the
# two sides could not be equal. So at least one corner is wrong, however many stumps there are.
#
# </details>
