# %% [markdown] minutes=60 summary="Ask one question of the data, and find the best question to ask" data=[]
# # Lesson 1: The decision stump
#
# Can many poor guesses add up to one good answer? **Boosting** says they can, and it is behind
# many of the best predictions made from tables of data today. This lesson builds the poor guesser:
# a classifier that may ask only one yes-or-no question.
#
# By the end you will be able to
#
# - classify points with a **decision stump**,
# - score a stump when some points matter more than others,
# - search for the best stump, and show that even the best is not enough.
#
# **How a lesson works.** Run each cell with Shift+Enter. In an exercise, replace
# `raise NotImplementedError()` with your code, run that cell, then run the `check` below it, as
# often as you like. If you are stuck, run `hint(stump_classify)`, with the name of your exercise,
# in a new cell. The other code cells only show things: run them, but do not worry about following
# every line.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.stump import stump_demo
from boostlab.student.figures.stump import plot_points, plot_scan

start_lesson()

# %% [markdown]
# ## Five points
#
# We start with data small enough to work on by hand. `X` has a row for each point and a column
# for each **feature**, a number that we know about the point. `y` holds the **labels** that we
# want to predict, each -1 or +1. Points and features are counted from 0, as in Python.
#
# These five points come from Peter Harrington's book *Machine Learning in Action*. An online
# tutorial works through them and prints every step, so you can hold your own numbers against
# someone else's. We call those the **printed** figures. You need neither the book nor the tutorial:
# whatever we use from them is shown here.

# %%
X, y = data.five_points()
pd.DataFrame({"feature 0": X[:, 0], "feature 1": X[:, 1], "label": y}).rename_axis("point")

# %%
plot_points(X, y)

# %% [markdown]
# The two blue circles (label -1) sit in the bottom left corner. Two of the orange triangles
# (label +1) lie to their right, and the third, point 0, lies above them. Before reading on, try to
# part circles from triangles with one vertical or horizontal line.
#
# ## One question
#
# Let us ask of each point: *is feature 0 at most 1.3?* If it is, we say -1. If not, we say +1.
#
# | point | feature 0 | at most 1.3? | we say | label | |
# |---|---|---|---|---|---|
# | 0 | 1.0 | yes | -1 | +1 | **wrong** |
# | 1 | 2.0 | no | +1 | +1 | right |
# | 2 | 1.3 | yes | -1 | -1 | right |
# | 3 | 1.0 | yes | -1 | -1 | right |
# | 4 | 2.0 | no | +1 | +1 | right |
#
# That rule is a **decision stump**: a decision tree cut off after its first question. Three
# things describe it.
#
# - `dim`: which feature it looks at.
# - `thresh`: the **threshold**, where it cuts. A point exactly on it, like point 2, is on the low side.
# - `polarity`: which way it faces. With +1 the low side is -1, as above. With -1 every answer is flipped.
#
# A stump's answers, one for each point, make an array that we will always call `class_est`, for
# "class estimates". For the stump above it is `[-1, 1, -1, -1, 1]`.

# %% [markdown]
# **How to read an exercise.** Work from the function's parameters, not from the notebook's `X` and
# `y`, and leave the arrays, lists and dicts that you are given unchanged. The check tries other
# data too. Notes such as `dim: int` only say what kind of value to expect, and `shape (n,)` means
# a flat array with one entry for each of the n points. In every lesson `X` holds floats, and so
# does `y`, except where it holds class labels.
#
# The check under an exercise may list printed figures, as `printed={...}`. There is nothing to
# change in it: run it, and it holds your results against them, and against other inputs too. Some
# are labelled by **round**, one turn of the loop that you will write in lesson 3. For now, a round
# is just another set of inputs.

# %% [markdown]
# ### Exercise: classify with a stump
#
# Write `stump_classify`. It returns `class_est`: one label for each row of `X`. For the five points
# and the stump above, that is `[-1, 1, -1, -1, 1]`.

# %%
def stump_classify(X: np.ndarray, dim: int, thresh: float, polarity: int = 1) -> np.ndarray:
    """Return a label for each row of X, shape (n,).

    With polarity +1: -1 where feature `dim` is at most `thresh`, and +1 elsewhere.
    With polarity -1: the opposite label for every point.
    """
    ### BEGIN SOLUTION
    labels = np.where(X[:, dim] <= thresh, -1.0, 1.0)
    return polarity * labels
    ### END SOLUTION


# %% points=2
# class_est, as printed for Harrington's three stumps. Other inputs are tried too.
check(stump_classify, printed={
    "the five points, with feature 0 cut at 1.3": [-1, 1, -1, -1, 1],
    "the five points, with feature 1 cut at 1.0": [1, 1, -1, -1, -1],
    "the five points, with feature 0 cut at 0.9": [1, 1, 1, 1, 1],
})

# %%
class_est = stump_classify(X, 0, 1.3)  # feature 0, cut at 1.3
plot_points(X, y, stump={"dim": 0, "thresh": 1.3, "polarity": 1}, class_est=class_est)

# %% [markdown]
# The shading shows what the stump says on each side of its cut. The ring marks its one mistake:
# point 0, a triangle on the blue side. No vertical cut can rescue it without losing point 3, which
# has the very same feature 0.
#
# ## Some mistakes cost more
#
# One mistake in five is an error of 0.2. That treats all points alike, and boosting will not: it
# is going to tell the stump which points to care about. So each point gets a **weight**. The
# weights are never negative and add up to 1, and we call the array of them `D`.
#
# Suppose that point 0 carries half of all the weight, and compare our stump with a horizontal one.
#
# | | point 0 | 1 | 2 | 3 | 4 | weight of the mistakes |
# |---|---|---|---|---|---|---|
# | `D` | 0.5 | 0.125 | 0.125 | 0.125 | 0.125 | |
# | feature 0, cut at 1.3 | **wrong** | | | | | 0.5 |
# | feature 1, cut at 1.0 | | | | | **wrong** | 0.125 |

# %%
D = np.array([0.5, 0.125, 0.125, 0.125, 0.125])
plot_points(X, y, D, title="Marker area shows weight")

# %% [markdown]
# Each stump makes one mistake, but missing the big triangle costs four times as much as missing a
# small one. The last column of the table is the **weighted error**, written $\varepsilon$
# (epsilon). With $h(x_i)$ for what the stump says about point $i$,
#
# $$\varepsilon = \sum_{i:\; h(x_i) \ne y_i} D_i$$
#
# In words: add up the weight $D_i$ of every point $i$ that the stump gets wrong.

# %% [markdown]
# ### Exercise: the weighted error
#
# Write `weighted_error`. It gives 0 when every point is right, and 1 when every point is wrong.

# %%
def weighted_error(y: np.ndarray, class_est: np.ndarray, D: np.ndarray) -> float:
    """Return the total weight of the points whose `class_est` differs from their label."""
    ### BEGIN SOLUTION
    wrong = class_est != y
    return float(np.dot(D, wrong))
    ### END SOLUTION


# %% points=2
# Lines of the printed scan. Each round has weights of its own.
check(weighted_error, printed={
    "round 1 of the five points, with feature 0 cut at 0.9": 0.4,
    "round 1 of the five points, with feature 0 cut at 1.3": 0.2,
    "round 1 of the five points, with feature 0 cut at 2.0": 0.6,
    "round 1 of the five points, with feature 1 cut at 1.0": 0.2,
    "round 2 of the five points, with feature 0 cut at 0.9": 0.25,
    "round 2 of the five points, with feature 0 cut at 1.3": 0.5,
    "round 2 of the five points, with feature 0 cut at 2.0": 0.75,
    "round 2 of the five points, with feature 1 cut at 1.0": 0.125,
    "round 3 of the five points, with feature 0 cut at 0.9": 0.143,
    "round 3 of the five points, with feature 0 cut at 1.3": 0.286,
    "round 3 of the five points, with feature 0 cut at 2.0": 0.857,
    "round 3 of the five points, with feature 1 cut at 1.0": 0.5,
})

# %%
for dim, thresh in [(0, 1.3), (1, 1.0)]:
    says = np.asarray(stump_classify(X, dim, thresh))
    print(f"feature {dim}, cut at {thresh}:", weighted_error(y, says, D))

# %% tags=["claims"]
given("1.3", "1.0", "2.0")
assert list(class_est) == [-1, 1, -1, -1, 1]
stated("0.2", weighted_error(y, class_est, np.full(5, 0.2)))
stated("0.5", weighted_error(y, class_est, D))
stated("0.125", weighted_error(y, stump_classify(X, 1, 1.0), D))

# %% [markdown]
# ## Where to cut
#
# Now that we can score a stump, we can look for the best one by trying many. A threshold can be
# any number, so we try an evenly spaced **grid** of them.
#
# Feature 0 runs from 1.0 to 2.0. In ten steps, each step is 0.1, which gives the thresholds
# 1.0, 1.1, ..., 2.0. We add one more, a step *below* the minimum: 0.9. No point is on the low side
# of that cut, so its stump says the same about every point. That sounds useless, and in lesson 3
# it will finish the job.
#
# $$t_j = \min + \; j \cdot \frac{\max - \min}{\texttt{num\_steps}}, \qquad j = -1, 0, 1, \dots, \texttt{num\_steps}$$

# %% [markdown]
# ### Exercise: the grid of thresholds
#
# Write `candidate_thresholds`, for the values of one feature. For example, the column `[4, 0, 8]`
# with `num_steps=2` gives `[-4, 0, 4, 8]`. There are always `num_steps + 2` thresholds, even if the
# column's values are all the same, so that the step is 0.

# %%
def candidate_thresholds(column: np.ndarray, num_steps: int = 10) -> np.ndarray:
    """Return num_steps + 2 thresholds, from one step below the column's minimum to its maximum."""
    ### BEGIN SOLUTION
    low, high = column.min(), column.max()
    j = np.arange(-1, num_steps + 1)
    return low + j * (high - low) / num_steps
    ### END SOLUTION


# %% points=2
# The thresholds of the printed scan.
check(candidate_thresholds, printed={
    "feature 0 of the five points": [0.9, 1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 1.9, 2.0],
    "feature 1 of the five points": [0.89, 1.0, 1.11, 1.22, 1.33, 1.44, 1.55, 1.66, 1.77, 1.88, 1.99, 2.1],
})

# %% [markdown]
# Your three functions are enough for a **scan**: every feature, every threshold, and the error of
# each stump. Here is yours beside the printed one, with equal weights and polarity +1.

# %%
equal = np.full(5, 1 / 5)
lines = [
    (dim, thresh, weighted_error(y, np.asarray(stump_classify(X, dim, thresh)), equal))
    for dim in (0, 1)
    for thresh in candidate_thresholds(X[:, dim])
]
scan = pd.DataFrame(lines, columns=["dim", "thresh", "your error"])
scan["printed error"] = [line[2] for line in data.printed("five_points")["rounds"][0]["scan"]]
scan.round(3)

# %% [markdown]
# The lowest error is 0.2, and several stumps share it. Every cut on feature 0 from 1.3 to 1.9
# falls in the same gap between the points, so these are one rule under different names. Feature 1
# at 1.0 is a different rule that happens to be just as good. **When stumps tie, any of them is
# right**, in this course and in its checks.
#
# One line may differ from the printed one though your code is right. Computers round, so a
# threshold that should be 1.3 can come out a hair lower, and point 2 then falls on the other side.
# The checks allow for that.

# %% tags=["claims"]
given("0.1")
stated("0.9", candidate_thresholds(X[:, 0])[0])
stated("1.1", candidate_thresholds(X[:, 0])[2])
assert list(candidate_thresholds(np.array([4.0, 0, 8]), 2)) == [-4, 0, 4, 8]
assert np.allclose(scan["your error"], scan["printed error"])
lowest = scan[np.isclose(scan["your error"], 0.2)]
stated("0.2", scan["your error"].min())
stated("1.3", lowest[lowest.dim == 0].thresh.min())
stated("1.9", lowest[lowest.dim == 0].thresh.max())
stated("1.0", lowest[lowest.dim == 1].thresh.item())

# %% [markdown]
# ### Try it
#
# The demo runs your functions on the five points, with equal weights. **Predict first:** a stump
# has error 0.2. What will its error be when you flip its polarity and leave the cut where it is?

# %%
stump_demo(stump_classify, weighted_error, candidate_thresholds)

# %% [markdown]
# Move the threshold and notice that the error changes only when the cut passes a point. Then flip
# the polarity. Every right point becomes wrong and every wrong one right, so an error of
# $\varepsilon$ becomes $1 - \varepsilon$, and 0.2 becomes 0.8. A terrible stump is a good stump
# facing the wrong way. The truly useless one has error 0.5, like a tossed coin.
#
# ## Why a stump needs both polarities
#
# The printed scan only ever tries polarity +1, and on the five points it gets away with that. Here
# are ten points with a single feature, from Li Hang's textbook *Statistical Learning Methods*.

# %%
X_ten, y_ten = data.ten_points()
plot_points(X_ten, y_ten)

# %% [markdown]
# Here the triangles come first. A stump with polarity +1 has to call the low side -1, so it starts
# off on the wrong foot. Let us scan both polarities.

# %%
D_ten = np.full(10, 1 / 10)
grid = candidate_thresholds(X_ten[:, 0])
errors = {}
for polarity in (1, -1):
    each_stump = [np.asarray(stump_classify(X_ten, 0, t, polarity)) for t in grid]
    errors[polarity] = [weighted_error(y_ten, says, D_ten) for says in each_stump]
plot_scan(grid, errors)

# %% [markdown]
# The two curves are mirror images about 0.5. Polarity +1 never gets below 0.4, which is no better
# than calling every point +1. Polarity -1 reaches 0.3, at two different cuts. A search with one
# polarity would miss both.
#
# So the search for the best stump has three loops: over the features, over each feature's
# thresholds, and over the two polarities.

# %% tags=["claims"]
stated("0.8", weighted_error(y, stump_classify(X, 0, 1.3, -1), equal))
stated("0.4", min(errors[1]))
stated("0.4", errors[1][0])
stated("0.3", min(errors[-1]))
assert np.isclose(errors[-1], 0.3).sum() == 2

# %% [markdown]
# ### Exercise: find the best stump
#
# Write `build_stump`. It tries every feature, every threshold on that feature's grid, and both
# polarities, and returns three things about the stump with the lowest weighted error:
#
# 1. the stump, as a dict such as `{"dim": 0, "thresh": 1.3, "polarity": 1}`,
# 2. its weighted error,
# 3. its `class_est`.
#
# Call your three functions above; plain loops are fine. Two checks share the points. The first
# needs only one feature, so you can get that working before you add the rest.

# %%
def build_stump(
    X: np.ndarray, y: np.ndarray, D: np.ndarray, num_steps: int = 10
) -> tuple[dict, float, np.ndarray]:
    """Return (stump, error, class_est) for the stump with the lowest weighted error.

    `stump` has the keys "dim", "thresh" and "polarity". Each feature's grid has `num_steps` steps.
    """
    ### BEGIN SOLUTION
    best_error = np.inf
    for dim in range(X.shape[1]):
        for thresh in candidate_thresholds(X[:, dim], num_steps):
            for polarity in (1, -1):
                class_est = stump_classify(X, dim, thresh, polarity)
                error = weighted_error(y, class_est, D)
                if error < best_error - 1e-12:  # rounding error alone never displaces the first
                    stump = {"dim": dim, "thresh": float(thresh), "polarity": polarity}
                    best_error, best_class_est = error, class_est
    return stump, best_error, best_class_est
    ### END SOLUTION


# %% points=2
# The lowest error, as printed for Li Hang's ten points.
check(build_stump, "one feature", printed={
    "the ten points": {"error": 0.3},
})

# %% points=2
# The printed rounds. In round 1 two stumps tie, and either passes.
check(build_stump, "many features", printed={
    "the five points with the weights of round 1": {
        "error": 0.2,
        "class_est": [-1, 1, -1, -1, 1],
    },
    "the five points with the weights of round 2": {
        "error": 0.125,
        "class_est": [1, 1, -1, -1, -1],
    },
    "the five points with the weights of round 3": {
        "error": 0.143,
        "class_est": [1, 1, 1, 1, 1],
    },
})

# %% [markdown]
# ## No single stump is enough
#
# Here is your best stump for the five points with half of the weight on point 4, and then with half
# of it on point 0.

# %%
for heavy in (4, 0):
    weights = np.full(5, 0.125)
    weights[heavy] = 0.5
    stump, error, class_est = build_stump(X, y, weights)
    title = f"Point {heavy} is heavy: error {error:.3f}"
    plot_points(X, y, weights, stump, class_est, title)

# %% [markdown]
# Each picture has a ring. The search tried every way to part these points with one cut, so no
# stump gets all five right. A model like this, better than a coin but not good, is called a
# **weak learner**.
#
# Now look at *where* the ring is. When point 4 is heavy, the best stump gets it right and gives up
# point 0. When point 0 is heavy, it gives up point 4, which lies exactly on the cut and so on the
# blue side. We never changed the data or the code. **The weights alone steer which stump we get.**
# All of AdaBoost, the first boosting method that you will write, grows from that.

# %% tags=["claims"]
assert list(np.flatnonzero(class_est != y)) == [4] and X[4, stump["dim"]] == stump["thresh"]
assert list(np.flatnonzero(build_stump(X, y, weights[::-1])[2] != y)) == [0]
assert build_stump(X, y, equal, num_steps=1000)[1] > 0

# %% [markdown]
# ### Written question
#
# A friend says: "Your stump only fails on the five points because the grid is coarse. With a
# million steps it would get all five right." Use particular points to explain why no stump can, on
# either feature. Then say why `build_stump` can never return an error above 0.5, whatever the data
# and weights. Three to five sentences are enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="why_no_stump_is_enough" points=2
# **Model answer.** Points 0 and 3 have the same feature 0 (1.0) and different labels, so any cut
# on feature 0 puts them on the same side and gets one of them wrong. Points 3 and 4 (or 2 and 4)
# have the same feature 1 (1.0) and different labels, so the same holds for feature 1. A finer grid
# cannot cut between equal values. Flipping a stump's polarity turns an error of $\varepsilon$ into
# $1 - \varepsilon$; one of the two is at most 0.5, and the search tries both.
#
# **Marking guide.**
#
# - **Why a finer grid cannot help** (1 point): a sound argument for *both* features that names
#   points. "The data is not linearly separable" earns nothing, since a slanted line does part these
#   points.
# - **The limit on the error** (1 point): the two polarities have errors that add up to 1, and both
#   are tried.

# %% [markdown]
# ## Recap
#
# - A **stump** compares one feature with one threshold. Its polarity says which side is -1.
# - Its **weighted error** $\varepsilon$ is the total weight of the points that it gets wrong.
#   Flipping the polarity gives $1 - \varepsilon$.
# - `build_stump` finds the best stump by trying every feature, threshold and polarity.
# - One stump is weak, but different weights bring out different stumps.
#
# **Next:** we picked the weights `[0.5, 0.125, 0.125, 0.125, 0.125]` out of the air. Lesson 2 finds
# the rule that produces exactly those numbers.

# %% [markdown]
# ## In the books
#
# Each lesson ends with a note like this one, for when you read about boosting elsewhere. No
# exercise depends on it.
#
# | We said | The books say |
# |---|---|
# | point, feature, label | sample or observation; input or predictor; class or response |
# | weak learner | base learner, base classifier, weak hypothesis |
# | the weights `D` | sample weights, or a distribution over the training set |
# | weighted error | weighted misclassification rate, or weighted 0-1 loss |
#
# **Whose idea.** Kearns and Valiant asked in the late 1980s whether a weak learner can always be
# made into a strong one, and Schapire proved in 1990 that it can. The name "decision stump" is from
# Iba and Langley (1992).
#
# **Read on.** Li Hang, *Statistical Learning Methods*, section 8.1.1. Hastie, Tibshirani and
# Friedman, *The Elements of Statistical Learning* (ESL), section 10.1. Harrington, *Machine
# Learning in Action*, chapter 7, where our polarities +1 and -1 are called `"lt"` and `"gt"`.
