# %% [markdown] minutes=100 sittings=[45, 55] summary="Write the ideas inside XGBoost and LightGBM, and race scikit-learn" data=["concrete.csv", "spambase.csv"]
# # Lesson 12: Fast boosting
#
# Tuning a model means fitting it many times, and last lesson you waited for every fit. Yet XGBoost
# and LightGBM, the libraries that most people boost with today, cope with millions of rows. Is
# that just better programming? Mostly it is three ideas, and each takes a few lines of NumPy.
#
# By the end you will be able to
#
# - score every cut of a feature in one pass, by sorting once and keeping a running sum,
# - replace a feature's values by a few **bins**, and find cuts from a **histogram**,
# - choose cuts and leaves from pulls and curvatures alone, with XGBoost's **gain**,
# - race your own NumPy against scikit-learn's compiled code.
#
# The checks ask whether your code is right, never how fast it is. Plain loops earn full marks, so
# get each function right first. To win the race, leave the loops over *points* to NumPy.

# %% tags=["setup"]
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from sklearn.datasets import make_friedman1, make_hastie_10_2
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingRegressor,
    HistGradientBoostingRegressor,
)

from boostlab.answers.adaboost import ada_classify
from boostlab.answers.gradients import sigmoid
from boostlab.answers.regression_trees import predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.answers.stump import stump_classify
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.fast_boosting import bins_demo
from boostlab.student.figures.fast_boosting import plot_histogram, plot_penalties, plot_race

start_lesson(needs={"scikit-learn": "1.6"})  # before that, its AdaBoost was another algorithm

# %% [markdown]
# ## Idea 1: sort once, then slide
#
# Lesson 1's `build_stump` looks at every point afresh for every threshold. That is why we kept its
# grid coarse: trying all $n$ cuts of a feature would take $n \times n$ steps. But when a cut slides
# past one point, only *that* point changes sides.
#
# Take the five points in order of feature 0, with equal weights and polarity +1. Start with the
# cut below them all. The stump says +1 everywhere, so its error is the weight of the two -1
# points, 0.4. Now slide the cut up. Each point that it passes is called -1 from then on.
#
# | the cut passes | feature 0 | label | so this point becomes | change | error |
# |---|---|---|---|---|---|
# | point 0 | 1.0 | +1 | wrong | +0.2 | (0.6) |
# | point 3 | 1.0 | -1 | right | -0.2 | 0.4 |
# | point 2 | 1.3 | -1 | right | -0.2 | **0.2** |
# | point 1 | 2.0 | +1 | wrong | +0.2 | (0.4) |
# | point 4 | 2.0 | +1 | wrong | +0.2 | 0.6 |
#
# One addition for each point gives the whole of lesson 1's scan. The two errors in brackets belong to no
# stump, because no cut can pass between equal values.

# %% [markdown]
# Each change is $D_i\,y_i$, so the error of polarity +1 at a threshold $t$ is a **running sum**:
#
# $$\varepsilon(t) = \sum_{i:\; y_i = -1} D_i \;\; + \sum_{i:\; x_i \le t} D_i\,y_i$$
#
# Polarity -1 comes free, as $1 - \varepsilon(t)$. Sorting is slower than summing, but boosting
# changes only the weights, never the features. So we **presort**: we sort each feature once, before
# round 1, and remember the order.

# %% tags=["setup"]
def presort(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each column of X sorted, and the row of X that each sorted value came from."""
    order = np.argsort(X, axis=0, kind="stable")
    # "Fortran order" keeps each column together in memory, where it is quicker to read.
    return np.asfortranarray(np.sort(X, axis=0)), np.asfortranarray(order)


# %%
X, y = data.five_points()
sorted_X, order = presort(X)
print("feature 0, sorted:       ", sorted_X[:, 0])
print("they belong to points:   ", order[:, 0])
print("a running sum, np.cumsum:", np.cumsum([3, -1, 4]))

# %% [markdown]
# ### Exercise: the fast stump
#
# Write `fast_stump`. It takes what `presort` returns, with `y` and `D` in their *original* order,
# and returns the best stump and its weighted error. As thresholds it tries every value of every
# feature, the largest included, with both polarities. Remember that a threshold puts *all* the
# points with that value on the low side.
#
# For the table above, a right answer is `({"dim": 0, "thresh": 1.3, "polarity": 1}, 0.2)`. The
# first check has no repeated values, so you can leave those until last. This is the lesson's
# hardest exercise, and no later one needs it: if it holds you up, go on to idea 2 and come back.

# %%
def fast_stump(
    sorted_X: np.ndarray, order: np.ndarray, y: np.ndarray, D: np.ndarray
) -> tuple[dict, float]:
    """Return (stump, error) for the stump with the lowest weighted error over all cuts.

    `sorted_X` and `order` come from `presort`. `stump` has the keys "dim", "thresh" and "polarity".
    """
    ### BEGIN SOLUTION
    changes, start = D * y, D @ (y < 0)
    best_distance = -np.inf
    for dim in range(order.shape[1]):
        values = sorted_X[:, dim]
        errors = start + np.cumsum(changes[order[:, dim]])
        distance = np.abs(errors - 0.5)  # far from one half is good, for one polarity or the other
        distance[:-1][values[:-1] == values[1:]] = -np.inf
        k = np.argmax(distance)
        if distance[k] > best_distance + 1e-12:
            best_distance, polarity = distance[k], 1 if errors[k] < 0.5 else -1
            stump = {"dim": dim, "thresh": float(values[k]), "polarity": polarity}
    return stump, float(0.5 - best_distance)
    ### END SOLUTION


# %% points=2
check(fast_stump, "distinct values")

# %% points=1
check(fast_stump, "repeated values")

# %% [markdown]
# Here is lesson 3's loop around your new stump. Notice where the sorting happens. On the ten
# points, three rounds should give the alphas that you know: 0.4236, 0.6496 and 0.7520.

# %% tags=["setup"]
def fast_adaboost(X: np.ndarray, y: np.ndarray, num_it: int) -> list[dict]:
    """Return `num_it` rounds of AdaBoost, in the form that `ada_classify` takes."""
    sorted_X, order = presort(X)
    D = np.full(len(y), 1 / len(y))
    rounds = []
    for _ in range(num_it):
        stump, error = fast_stump(sorted_X, order, y, D)
        alpha = compute_alpha(error)
        rounds.append({**stump, "alpha": alpha})
        class_est = stump_classify(X, stump["dim"], stump["thresh"], stump["polarity"])
        D = update_weights(D, alpha, y, class_est)
    return rounds


# %%
ten_rounds = fast_adaboost(*data.ten_points(), num_it=3)
pd.DataFrame(ten_rounds, index=[1, 2, 3]).rename_axis("round").round(4)

# %% tags=["claims"]
given("1.0", "1.3", "2.0")
assert list(order[:, 0]) == [0, 3, 2, 1, 4] and list(y[order[:, 0]]) == [1, -1, -1, 1, 1]
for text, error in zip(["0.6", "0.4", "0.2", "0.4", "0.6"], 0.4 + np.cumsum(0.2 * y[order[:, 0]]), strict=True):
    stated(text, error)
stump, error = fast_stump(sorted_X, order, y, np.full(5, 0.2))
assert stump == {"dim": 0, "thresh": 1.3, "polarity": 1}
stated("0.2", error)
for text, step in zip(["0.4236", "0.6496", "0.7520"], ten_rounds, strict=True):
    stated(text, step["alpha"])

# %% [markdown]
# ## Idea 2: a few bins are enough
#
# Presorting suits stumps. A deeper tree has to pick each node's own points out of the sorted lists,
# and still scores a cut at every one of them. Do we need so many? Among a million points, the
# cut after one point is hardly different from the cut after the next.
#
# So, before round 1, we pick a few thresholds for each feature, called **edges**, and allow no
# others. The stretches between them are the **bins**. Here are six points and two edges, 2 and 7.
#
# | value | 1 | 2 | 4 | 7 | 9 | 30 |
# |---|---|---|---|---|---|---|
# | edges below it | none | none | 2 | 2 | 2, 7 | 2, 7 |
# | **bin** | 0 | 0 | 1 | 1 | 2 | 2 |
#
# A value's bin is the number of edges *strictly* below it. A value on an edge stays on the low
# side, as it always has. We place the edges so that the bins hold about equally many points:
# with equal widths, the lone 30 would squeeze the other five into one bin.

# %% tags=["setup"]
def bin_edges(X: np.ndarray, n_bins: int) -> np.ndarray:
    """Return n_bins - 1 rising edges for each feature, shape (n_bins - 1, d)."""
    last_in_bin = (np.arange(1, n_bins) * len(X) - 1) // n_bins
    return np.sort(X, axis=0)[last_in_bin]


# %%
X_six = np.array([[1.0], [2.0], [4.0], [7.0], [9.0], [30.0]])
bin_edges(X_six, n_bins=3)

# %% [markdown]
# ### Exercise: from values to bins
#
# Write `bin_features`. Column `dim` of `edges` holds the edges of feature `dim`. For the six
# points the result is the column `[[0], [0], [1], [1], [2], [2]]`.
#
# A very common value can be chosen as an edge several times. Count every copy; some bins then
# stay empty, which does no harm. For speed, read `help(np.searchsorted)`.

# %%
def bin_features(X: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Return whole numbers, shape (n, d): how many of its feature's edges lie below each value."""
    ### BEGIN SOLUTION
    columns = [np.searchsorted(edges[:, dim], X[:, dim]) for dim in range(X.shape[1])]
    return np.array(columns).T
    ### END SOLUTION


# %% points=1
check(bin_features)

# %% [markdown]
# No cut can now part two points in the same bin, so a tree need only know each bin's total. Give
# the six points some residuals.
#
# | | bin 0 | bin 1 | bin 2 |
# |---|---|---|---|
# | residuals | -3, -1 | 3, 5 | 1, 3 |
# | **their total** | -4 | 8 | 4 |
#
# That row of totals is a **histogram**. It takes one pass over the points, in any order, with no
# sorting. After that, the search for a cut has three numbers to look at, be there six points or
# six million.

# %% [markdown]
# ### Exercise: the histogram
#
# Write `build_histogram`. It takes the bins and one number for each point, and returns a row for
# each bin and a column for each feature: `[[-4], [8], [4]]` for the table. An empty bin's total is
# 0. For speed, read `help(np.bincount)`.

# %%
def build_histogram(bins: np.ndarray, values: np.ndarray, n_bins: int) -> np.ndarray:
    """Return shape (n_bins, d). Entry [b, dim] totals `values` over bin b of feature `dim`."""
    ### BEGIN SOLUTION
    totals = [np.bincount(column, weights=values, minlength=n_bins) for column in bins.T]
    return np.array(totals).T
    ### END SOLUTION


# %% points=1
check(build_histogram)

# %% [markdown]
# Here is what the first tree sees of the concrete data: the residuals from the mean strength,
# against the amount of cement, in twelve bins.

# %%
concrete = data.train_test(data.concrete(), "strength_mpa")
cement = concrete.X_train[:, :1]
residuals = concrete.y_train - concrete.y_train.mean()
cement_edges = bin_edges(cement, 12)
cement_bins = np.array(bin_features(cement, cement_edges), dtype=int)
totals = build_histogram(cement_bins, residuals, 12)
plot_histogram(cement, residuals, cement_edges, totals, "cement (kg per cubic metre)")

# %% [markdown]
# On the left are 772 samples, with the edges closer together where the samples crowd. On the right,
# twelve totals tell the same story: with little cement the mean guesses too high, and with much
# cement too low. Which cut is best? We need a score that can be worked out from totals alone.

# %% tags=["claims"]
given("30")
r_six = np.array([-3.0, -1, 3, 5, 1, 3])
bins_six = bin_features(X_six, bin_edges(X_six, 3))
assert bin_edges(X_six, 3).tolist() == [[2], [7]] and bins_six.ravel().tolist() == [0, 0, 1, 1, 2, 2]
assert build_histogram(bins_six, r_six, 3).tolist() == [[-4], [8], [4]]
assert np.histogram(X_six, 3)[0][0] == 5
stated("772", len(cement))
assert (totals[:4] < 0).all() and (totals[-3:] > 0).all()

# %% [markdown]
# ## Take a break
#
# You have two of the three ideas. The second half adds the third, and puts them together. This is a
# good place to stop for the day: save your work first. When you come back, click this cell and
# choose **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run before**), so that Python
# knows your functions again.

# %% [markdown]
# ## Idea 3: one score for many losses
#
# Go back to the six points, and make bin 0 a leaf. With the loss $\tfrac12 (y - F)^2$, its residuals
# -3 and -1 cost 5. The best value to add is their mean, -2, which leaves a cost of 1. The leaf is *worth* 4.
#
# Lesson 8 did this for other losses. Each point has a **pull** $\tilde r_i$, which under squared loss
# is its residual, and a **curvature** $c_i$, the rate at which its pull fades. In code we call them
# `r` and `c`.
#
# | loss | pull | curvature | starting score |
# |---|---|---|---|
# | squared | $y_i - F(x_i)$ | 1 | the mean $\bar y$ |
# | log loss, with $p_i$ the `sigmoid` of $F(x_i)$ | $y_i - p_i$ | $p_i (1 - p_i)$ | $\ln\frac{\bar y}{1 - \bar y}$ |
#
# Write $R$ for a leaf's total pull and $C$ for its total curvature, and raise the leaf's scores by
# $v$. At first the loss falls at the rate $R$. But the pull fades as we go, and by the end it is
# $R - Cv$. So the average pull on the way is $R - \tfrac12 Cv$, and over a distance $v$
#
# $$\text{the loss falls by} \quad R\,v - \tfrac12 C v^2$$
#
# (Try it: $R = -4$, $C = 2$ and $v = -2$ give 4.) This is exact for squared loss, and close for
# others while $v$ is small. It is a parabola, whose top lies where no pull is left: at Newton's
# step, $v = R / C$. Put that in, and the leaf's worth is $\tfrac12 R^2 / C$.

# %% [markdown]
# XGBoost adds a penalty for large leaf values, $\tfrac12 \lambda v^2$, where we choose $\lambda$ (lambda).
# A penalty of this kind is called **regularisation**. It simply turns $C$ into $C + \lambda$:
#
# $$\text{leaf value } v = \frac{R}{C + \lambda}, \qquad \text{worth} = \frac12 \cdot \frac{R^2}{C + \lambda}$$
#
# Bin 0 has $R = -4$ and $C = 2$. With $\lambda = 0$ we get our value -2 and worth 4 again. With
# $\lambda = 2$ the value shrinks to -1, and the worth to 2. A leaf of a thousand points would
# hardly notice.
#
# A cut swaps one leaf, the parent, for two. Its **gain** is the worth that this adds:
#
# $$\text{gain} = \frac12 \left[ \frac{R_\text{left}^2}{C_\text{left} + \lambda} + \frac{R_\text{right}^2}{C_\text{right} + \lambda} - \frac{R^2}{C + \lambda} \right]$$
#
# Curvature is a second derivative, so this is called the *second-order* gain. XGBoost's paper
# writes $H$ for our $C$, and $G$ for our $-R$: its gradients point uphill, so its leaf value is
# $-G / (H + \lambda)$. The paper has the $\tfrac12$, as we do, but XGBoost's *code* leaves it out.
# That picks the same cuts, but the gains that it reports, and holds against its minimum gain
# `gamma`, are twice ours.

# %% [markdown]
# The six points have the histograms `[-4, 8, 4]` for `r` and `[2, 2, 2]` for `c`, so $R = 8$ and
# $C = 6$. With $\lambda = 2$:
#
# | last bin on the left | $R_\text{left}$, $C_\text{left}$ | $R_\text{right}$, $C_\text{right}$ | gain |
# |---|---|---|---|
# | 0 | -4, 2 | 12, 4 | ½ (16/4 + 144/6 - 64/8) = **10** |
# | 1 | 4, 4 | 4, 2 | ½ (16/6 + 16/4 - 64/8) = -0.67 |
#
# The left totals are running sums again, now over bins. The second cut has a *negative* gain: its
# two leaves would be too much alike to be worth two penalties.

# %% [markdown]
# ### Exercise: the best cut of a histogram
#
# Write `histogram_split`. It tries every feature and every cut between two neighbouring bins, so
# `last_bin` runs from 0 to `n_bins - 2`. For the table it returns `(0, 0, 10.0)`. Return the best
# cut even if its gain is negative. `lam` is $\lambda$, and is always above 0, so that even an empty
# side is safe to divide by.

# %%
def histogram_split(r_hist: np.ndarray, c_hist: np.ndarray, lam: float) -> tuple[int, int, float]:
    """Return (dim, last_bin, gain) for the cut with the highest gain.

    Both histograms have shape (n_bins, d). Bins 0 to `last_bin` of feature `dim` go left.
    """
    ### BEGIN SOLUTION
    R_running, C_running = np.cumsum(r_hist, axis=0), np.cumsum(c_hist, axis=0)
    R_left, C_left, R, C = R_running[:-1], C_running[:-1], R_running[-1], C_running[-1]
    children = R_left**2 / (C_left + lam) + (R - R_left) ** 2 / (C - C_left + lam)
    gains = 0.5 * (children - R**2 / (C + lam))
    last_bin, dim = np.unravel_index(np.argmax(gains), gains.shape)
    return int(dim), int(last_bin), float(gains[last_bin, dim])
    ### END SOLUTION


# %% points=2
check(histogram_split)

# %% tags=["claims"]
r_hist, c_hist = np.array([[-4.0], [8], [4]]), np.full((3, 1), 2.0)
assert histogram_split(r_hist, c_hist, 2) == (0, 0, 10)
stated("10.0", histogram_split(r_hist, c_hist, 2)[2])
stated("-0.67", histogram_split(np.array([[4.0], [4]]), np.array([[4.0], [2]]), 2)[2])
for text, total in [("16", r_hist[0]), ("144", r_hist[1:]), ("64", r_hist)]:
    stated(text, total.sum() ** 2)
assert np.sum(r_six[:2] ** 2) / 2 == 5 and np.sum((r_six[:2] + 2) ** 2) / 2 == 1

# %% [markdown]
# ## Putting it together
#
# Growing a tree is lesson 4's recursion, so we give it to you. You need not follow every line. Its
# first argument is the binned features. Notice four things.
#
# - A node splits only if the gain is above 0.
# - Only the smaller child gets a new histogram. The other's is the parent's *minus* that one.
# - Each `last_bin` is turned back into its edge, so the tree works on raw values, like lesson 4's.
# - It notes each training point's leaf value on the way, which saves predicting them afterwards.

# %% tags=["setup"]
def grow_tree(
    bins: np.ndarray, edges: np.ndarray, r: np.ndarray, c: np.ndarray, max_depth: int, lam: float
) -> tuple[dict, np.ndarray]:
    """Return a tree for these pulls and curvatures, and its value at each training point."""
    columns = np.ascontiguousarray(np.transpose(bins), dtype=int)
    tree_values = np.empty(len(r))

    def histograms(rows: np.ndarray) -> np.ndarray:
        own_bins = columns.take(rows, axis=1).T
        return np.array([build_histogram(own_bins, v[rows], len(edges) + 1) for v in (r, c)])

    def leaf(rows: np.ndarray) -> dict:
        tree_values[rows] = value = r[rows].sum() / (c[rows].sum() + lam)
        return {"value": float(value)}

    def node(rows: np.ndarray, hists: np.ndarray, depth: int) -> dict:
        dim, last_bin, gain = histogram_split(hists[0], hists[1], lam)
        is_low = columns[int(dim)][rows] <= last_bin
        left, right = rows.compress(is_low), rows.compress(~is_low)
        if gain <= 0 or len(left) == 0 or len(right) == 0:
            return leaf(rows)
        cut = {"dim": int(dim), "thresh": float(edges[int(last_bin), int(dim)])}
        if depth == max_depth:
            return {**cut, "left": leaf(left), "right": leaf(right)}
        on_left = histograms(left) if len(left) < len(right) else hists - histograms(right)
        return {
            **cut,
            "left": node(left, on_left, depth + 1),
            "right": node(right, hists - on_left, depth + 1),
        }

    everyone = np.arange(len(r))
    tree = node(everyone, histograms(everyone), 1) if max_depth > 0 else leaf(everyone)
    return tree, tree_values


# %% [markdown]
# ### Exercise: your own boosting library
#
# Write `fast_gbdt`. Find the edges with `bin_edges` and bin `X`, *once*. Begin at the starting
# score. Then, in each round, work out `r` and `c` from the table of losses above, hand them to
# `grow_tree` with the bins, and move the scores by `learning_rate` times the tree's values. Both
# `r` and `c` are arrays with an entry for each point, even where every entry is 1.
#
# Return the same kind of model as in lesson 6, with its leaves unshrunk, so that `staged_predict`
# can read it. `loss` is `"squared"`, or `"log"` for labels 0 and 1. Each has its own check.

# %%
def fast_gbdt(
    X: np.ndarray,
    y: np.ndarray,
    n_trees: int,
    learning_rate: float,
    max_depth: int,
    n_bins: int = 256,
    lam: float = 1.0,
    loss: str = "squared",
) -> dict:
    """Return {"init", "learning_rate", "trees"}, where "init" is the starting score."""
    ### BEGIN SOLUTION
    X, y = np.asarray(X, float), np.asarray(y, float)  # so that a pandas table will do too
    edges = bin_edges(X, n_bins)
    bins = bin_features(X, edges)
    mean = float(np.mean(y))
    init = mean if loss == "squared" else float(np.log(mean / (1 - mean)))
    scores, trees = np.full(len(y), init), []
    for _ in range(n_trees):
        if loss == "squared":
            r, c = y - scores, np.ones(len(y))
        else:
            p = sigmoid(scores)
            r, c = y - p, p * (1 - p)
        tree, step = grow_tree(bins, edges, r, c, max_depth, lam)
        trees.append(tree)
        scores = scores + learning_rate * step
    return {"init": init, "learning_rate": learning_rate, "trees": trees}
    ### END SOLUTION


# %% points=2
check(fast_gbdt, "squared loss")

# %% points=1
check(fast_gbdt, "log loss")

# %% [markdown]
# With a bin for every value and next to no $\lambda$, the gain ranks cuts just as lesson 4's SSE
# did. So on lesson 6's ten points, 50 trees should reach its MSE of 5.443e-05. And scikit-learn has
# a histogram booster of its own, modelled on LightGBM, against which we can try $\lambda = 2$.

# %%
X_ten, y_ten = data.ten_point_regression()
settings = (50, 0.1, 3, 10)  # trees, learning rate, depth and bins; lambda comes next
exact = fast_gbdt(X_ten, y_ten, *settings, 1e-9)
exact_mse = np.mean((staged_predict(exact, X_ten)[-1] - y_ten) ** 2)
print(f"MSE with next to no lambda: {exact_mse:.3e}")

yours = staged_predict(fast_gbdt(X_ten, y_ten, *settings, 2.0), X_ten)[-1]
library = HistGradientBoostingRegressor(
    max_iter=50, max_depth=3, l2_regularization=2.0, min_samples_leaf=1
)
theirs = library.fit(X_ten, y_ten).predict(X_ten)
pd.DataFrame({"yours": yours, "scikit-learn's": theirs}).round(4)

# %% tags=["claims"]
given("50")
stated("5.443e-05", exact_mse)
assert np.allclose(yours, theirs, atol=1e-5)

# %% [markdown]
# The two columns agree. You have written the same algorithm.
#
# ## What we gave up
#
# Three things. First, `grow_tree` stops where no cut gains anything, while lesson 4's tree cut
# anyway, in case that prepared a good cut. Remember lesson 5's lamp, which is lit when exactly one
# of two switches is up? One tree of depth 2 got it right.

# %%
switches = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
light = np.array([0.0, 10.0, 10.0, 0.0])
lamp = fast_gbdt(switches, light, 20, 1.0, 2, 4, 1e-9)  # learning rate 1, 4 bins, next to no lambda
print("20 fast trees of depth 2:", staged_predict(lamp, switches)[-1])

# %% [markdown]
# Neither switch gains anything alone, so no tree ever makes its first cut. scikit-learn's histogram
# booster fails in the same way. Real data is seldom so perfectly balanced: repeat any one of the
# four rows, and the lamp is learnt.
#
# Second, the gain needs a curvature. Lesson 8's absolute and quantile losses are made of straight
# lines, and have none. With $C = 0$, a leaf's value $R / \lambda$ knows nothing of how far its
# points are from their targets. For such losses, libraries choose the cuts as if every curvature
# were 1, and then set each leaf to its best constant, as you did in lesson 8.

# %% tags=["claims"]
from boostlab.answers.gradients import negative_gradient
from boostlab.answers.regression_trees import build_tree

stated("20", len(lamp["trees"]))
assert list(staged_predict(lamp, switches)[-1]) == [5] * 4
assert list(predict_tree(build_tree(switches, light, 2), switches)) == list(light)
assert list(library.fit(switches, light).predict(switches)) == [5] * 4
for row in range(4):
    rows = [0, 1, 2, 3, row]
    tipped = fast_gbdt(switches[rows], light[rows], 20, 1.0, 2, n_bins=4, lam=1e-9)
    assert np.allclose(staged_predict(tipped, switches)[-1], light)
for straight in ({"name": "absolute"}, {"name": "quantile", "q": 0.9}):
    before, after = (negative_gradient(light, np.full(4, F), straight) for F in (4.0, 6.0))
    assert list(before) == list(after)
table = data.concrete().drop(columns="split")[::-5]
features, strength = table.iloc[:, :8], table["strength_mpa"]
from_arrays = fast_gbdt(features.to_numpy(float), strength.to_numpy(), 3, 0.1, 2)
assert fast_gbdt(features, strength, 3, 0.1, 2) == from_arrays
assert staged_predict(from_arrays, features).shape == (3, len(table))

# %% [markdown]
# ### Try it
#
# The third thing that we gave up is the detail inside a bin. The demo fits your `fast_gbdt` to a
# wave with one narrow spike, once for each number of bins. With plain loops in your functions, give
# it some seconds. **Predict first:** there are 2,000 training points. How many bins does the wave
# need? How many does the spike need?

# %%
bins_demo(fast_gbdt, staged_predict)

# %% [markdown]
# With few bins the fit is a coarse staircase, and no number of trees could add a step. By 32 bins
# the wave is well drawn, but the spike is still smeared across its neighbours. That is how binning
# fails: it cannot see detail narrower than a bin. From 256 bins on, the held-out error hardly
# moves. The libraries' usual choice is 255 or 256, which also lets a bin number fit in one byte.
#
# The times are measured on your computer, and will jitter. If NumPy does your loops, expect
# a thousand times the bins to take only a few times as long. Building a histogram takes one pass over
# the points however many bins it has, and only the search for a cut grows.

# %% tags=["claims"]
given("32", "255", "256")
scene = bins_demo(fast_gbdt, staged_predict).train()
stated("2,000", len(scene.sample.y))
held_out = dict(zip(scene.slider.values, scene.held_out, strict=True))
assert held_out[2] > held_out[8] > held_out[32] > 1.2 * held_out[256]
assert all(abs(mse / held_out[256] - 1) < 0.08 for count, mse in held_out.items() if count > 256)

# %% [markdown] jp-MarkdownHeadingCollapsed=true
# ### Optional: what lambda is for

# %% [markdown]
# Under log loss, a point that the model is sure of has a curvature near 0. If the model is sure and
# *wrong*, its pull is still near 1 or -1, so a leaf of such points gets an enormous $R / C$. Let us
# provoke that on lesson 11's emails, with a learning rate of 1 and the same validation rows. (With
# plain loops, this cell can take half a minute.)

# %%
spam = data.train_test(data.spambase(), "spam")
held = np.arange(len(spam.y_train)) % 3 == 0
X_fit, y_fit = spam.X_train[~held], spam.y_train[~held].astype(float)
X_val, y_val = spam.X_train[held], spam.y_train[held]

largest_leaf, validation_loss = {}, {}
for lam in (0.01, 1.0, 100.0):
    model = fast_gbdt(X_fit, y_fit, 40, 1.0, 3, 32, lam, "log")  # 40 trees of depth 3, 32 bins
    largest_leaf[lam] = [np.abs(predict_tree(tree, X_fit)).max() for tree in model["trees"]]
    F_val = staged_predict(model, X_val)
    validation_loss[lam] = -np.log(sigmoid(np.where(y_val == 1, F_val, -F_val))).mean(axis=1)
plot_penalties(largest_leaf, validation_loss)

# %% [markdown]
# Mind the logarithmic scale on the left. With $\lambda = 0.01$ some leaves move a score by more than
# 20, which turns a toss-up into a certainty at one stroke, and the validation loss ends highest.
# With $\lambda = 1$, XGBoost's default, no leaf passes 3. With $\lambda = 100$ the model learns more
# slowly at first, much as it would with a lower learning rate, and is still improving at the end.
# The difference is that a learning rate shrinks all leaves alike, while $\lambda$ shrinks most
# those with little curvature, and so little evidence, behind them.

# %% tags=["claims"]
given("0.01", "100", "20")
assert max(largest_leaf[0.01]) > 20 and max(largest_leaf[1.0]) < 3
assert validation_loss[0.01][-1] > validation_loss[1.0][-1] > validation_loss[100.0][-1]
assert validation_loss[100.0][4] > validation_loss[1.0][4] and validation_loss[100.0][-1] < validation_loss[100.0][-10]

# %% [markdown] jp-MarkdownHeadingCollapsed=true
# ### Optional: race scikit-learn

# %% [markdown]
# Two events, on simulated data with ten features. In the first, 400 stumps tell the points inside a
# ball from those around it. In the second, 100 trees of depth 3 fit a standard regression problem
# of Friedman's. The time covers all of the fitting, your sorting and binning included.
#
# scikit-learn needs several seconds here, and plain loops several minutes. A search that adds up
# every cut's error afresh would need hours: interrupt it, and make `n` 100. If yours is quick, come
# back and make `n` ten times as large, and give scikit-learn a minute or two.


# %% tags=["setup"]
def timed(fit: Callable, *arguments) -> tuple:
    """Return what `fit(*arguments)` returns, and the seconds that it took."""
    start = time.perf_counter()
    return fit(*arguments), time.perf_counter() - start


# %%
n = 5_000
X, y = make_hastie_10_2(n + 10_000, random_state=0)
rounds, your_time = timed(fast_adaboost, X[:n], y[:n], 400)
rival, rival_time = timed(AdaBoostClassifier(n_estimators=400, random_state=0).fit, X[:n], y[:n])
stump_race = {
    "your fast_adaboost": (your_time, np.mean(ada_classify(X[n:], rounds) != y[n:])),
    "AdaBoostClassifier": (rival_time, np.mean(rival.predict(X[n:]) != y[n:])),
}
plot_race(stump_race, "test error {:.1%}")

# %%
X, y = make_friedman1(n + 10_000, noise=1.0, random_state=0)
model, your_time = timed(fast_gbdt, X[:n], y[:n], 100, 0.1, 3)
results = {"your fast_gbdt": (your_time, staged_predict(model, X[n:])[-1])}
for rival in (
    GradientBoostingRegressor(n_estimators=100, max_depth=3, random_state=0),
    HistGradientBoostingRegressor(max_iter=100, max_depth=3, early_stopping=False, random_state=0),
):
    rival, rival_time = timed(rival.fit, X[:n], y[:n])
    results[type(rival).__name__] = (rival_time, rival.predict(X[n:]))
tree_race = {name: (t, np.sqrt(np.mean((p - y[n:]) ** 2))) for name, (t, p) in results.items()}
plot_race(tree_race, "test RMSE {:.2f}")

# %% [markdown]
# Look at the errors first, since a fast wrong answer wins nothing. Your stumps come within two
# percentage points of scikit-learn's, which are chosen by how pure their two sides are. The three
# RMSEs lie within 5 % of each other, and on a fresh draw of the data their order can change.
#
# Now the times. If NumPy does your loops over points, you have probably beaten both classic
# estimators many times over, though they are compiled. They use a tree builder that knows nothing
# of boosting, so it sorts the points afresh for every tree, while you sort or bin them once. To see
# what that costs, compare the library's own two bars in the second event. **A better algorithm beat
# a faster language.** `HistGradientBoostingRegressor` has both, and can use several cores, so there
# is no shame in losing to it. One timing on one computer is a rough guide: run the cells again and
# see.

# %% tags=["claims"]
given("400", "100", "5 %")
assert abs(stump_race["your fast_adaboost"][1] - stump_race["AdaBoostClassifier"][1]) < 0.02
rmses = [rmse for _, rmse in tree_race.values()]
assert max(rmses) < 1.05 * min(rmses)

# %% [markdown]
# ## On a table of your own
#
# Your functions take NumPy arrays of numbers, with no holes. So turn a pandas table into arrays
# first, with `X = table[columns].to_numpy(float)` and `y = table[target].to_numpy(float)`, and put
# a test set aside. Or hand it to a library, whose main settings you can now read as your own:
#
# | yours | `HistGradientBoosting...` | XGBoost | LightGBM |
# |---|---|---|---|
# | `n_trees` | `max_iter` | `n_estimators` | `n_estimators` |
# | `n_bins` | `max_bins` | `max_bin` | `max_bin` |
# | `lam` | `l2_regularization` | `reg_lambda` | `reg_lambda` |

# %% [markdown]
# ### Written question
#
# A bank has a million payments, all of different amounts. The 500 largest are nearly all fraud, and
# hardly any others are. A colleague runs `fast_gbdt` on the amount alone, with 256 bins and log loss,
# and finds that no payment gets a probability of fraud above about 13 %.
#
# Explain where that figure comes from. The colleague suggests more trees, or using the logarithm of
# the amount: say why neither will help, and suggest something that will. Four to six sentences are
# enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="what_bins_hide" points=2
# **Model answer.** The bins hold equally many points, so the top bin has about 3,900 payments, with
# all 500 frauds among them. No cut can part points in one bin, so they all get the same
# probability, and the best such probability is their share of fraud, 500 in 3,900, or 13 %. More
# trees choose among the same edges, so they cannot split that bin either. The logarithm keeps the
# payments in the same order, and the edges depend only on the order, so every payment stays in its
# bin. What helps is an edge near the 500th largest amount: use a few thousand bins, place the
# edges by hand, or add a feature that says whether the amount is above that level.
#
# **Marking guide.**
#
# - **Where the figure comes from** (1 point): the top bin holds about 3,900 payments that must
#   share one prediction, and 13 % is its share of fraud. Blaming lambda or the rarity of fraud
#   earns nothing.
# - **The colleague's two suggestions** (0.5 points): more trees reuse the same edges, *and* the
#   logarithm leaves the order, and so the bins, unchanged.
# - **A remedy** (0.5 points): any remedy that puts an edge near the boundary, exact cuts included.

# %% tags=["claims"]
given("500", "0.5", "13", "14", "15", "16")
stated("13 %", 500 / (1_000_000 / 256))
stated("3,900", round(1_000_000 / 256, -2))

# %% [markdown]
# ## Recap
#
# - **Presort** once, and a running sum scores every cut of a feature in one pass.
# - **Bin** once, and a node needs only its **histograms** of pull and curvature. Detail within a
#   bin is lost.
# - A leaf's value is $R / (C + \lambda)$, and a cut's **gain** is the worth of two leaves less that
#   of their parent. A new loss needs a pull, a starting score, and a curvature that is above 0.
# - $\lambda$ reins in the leaves that have the least evidence behind them.
#
# That completes part two. You began with five points and one question that could not get them all
# right. Weights made many such questions into AdaBoost. Residuals did the same for numbers, and
# gradients showed that both were one idea: *look at what is still wrong, fit something simple to
# it, and take a step*. Everything since has been a choice of loss, of step, or of how to search.
#
# **Next:** real tables have holes in them, and columns of words, and people who ask *why* the model
# said what it did. Part three takes these on. In lesson 13 your trees learn where missing values
# go, and give XGBoost's own numbers. Lesson 14 cuts on categories, lesson 15 explains a prediction,
# and lesson 16 takes a real table from its file to a figure that you can defend.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | pull $\tilde r_i$, and its total $R$ | $-g_i$ and $-G$, where $g_i$ is the gradient |
# | curvature $c_i$, and its total $C$ | $h_i$ and $H$, the Hessian; XGBoost calls a node's $H$ its cover |
# | leaf value $v$ | leaf weight $w$ |
# | the penalty $\tfrac12 \lambda v^2$ | $L_2$, or ridge, regularisation |
# | cuts and leaves from pull and curvature | Newton boosting, or second-order boosting |
# | every cut, from presorted features | the exact greedy algorithm |
#
# **Whose idea.** Newton steps in boosting go back to the LogitBoost of Friedman, Hastie and
# Tibshirani (2000). The penalised gain is as in Chen and Guestrin, *XGBoost: A Scalable Tree
# Boosting System* (2016). Histograms are older, and LightGBM (Ke and others, 2017) made them the
# usual way.
#
# **Read on.** Section 2.2 of Chen and Guestrin's paper. You have written most of what you will find
# there.
#
# <details>
# <summary><b>Derivation:</b> the leaf value and the gain, in XGBoost's notation</summary>
#
# Let $g_i$ and $h_i$ be the first and second derivatives of point $i$'s loss at its present score
# $F_i$. By Taylor's theorem,
#
# $$L(y_i, F_i + w) \;\approx\; L(y_i, F_i) + g_i\, w + \tfrac12 h_i\, w^2$$
#
# All the points of a leaf get the same $w$. Add up over them, and add the penalty. The objective
# changes by
#
# $$G\,w + \tfrac12 (H + \lambda)\,w^2 \;=\; \tfrac12 (H + \lambda) \Big(w + \frac{G}{H + \lambda}\Big)^2 - \frac12 \cdot \frac{G^2}{H + \lambda}$$
#
# If $H + \lambda > 0$, this is lowest where the bracket is 0, at $w = -G / (H + \lambda)$. The last
# term is then what the leaf saves: its worth. Leaves share no points, so their worths add up, and a
# cut gains the worth of two leaves less that of their parent. The paper also charges $\gamma$ for
# each leaf, and so takes $\gamma$ off every gain.
#
# </details>
