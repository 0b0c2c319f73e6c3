# %% [markdown] minutes=70 summary="Predict a number by asking one question after another" data=["concrete.csv"]
# # Lesson 4: Regression trees
#
# AdaBoost answers *which?* Will this horse live or die? Many questions ask *how much?* instead:
# what a house will fetch, or what load a mix of concrete will bear. Predicting a number is called
# **regression**, and there "right or wrong" is too blunt, since nearly every prediction is a little
# wrong. Before we can boost, we need a new way to score, and a new weak learner.
#
# By the end you will be able to
#
# - score a prediction by its **squared error**, and find the cut that leaves the least,
# - grow a **regression tree** with a function that calls itself, and predict with it,
# - explain how a tree's **depth** decides whether it learns too little or too much.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.regression_trees import cut_demo, depth_demo
from boostlab.student.figures.regression_trees import plot_fit, plot_tree

start_lesson()

# %% [markdown]
# ## One number for every point
#
# Here are four points with one feature, $x$. Each now has a **target** $y$ that can be any number.
# The points have no weights in this lesson: all count alike.
#
# Suppose that we must predict the same number for all four. To score a guess, we take each point's
# miss, square it, and add up. Squaring stops misses above and below from cancelling, and it makes
# one large miss cost more than several small ones.
#
# | $x$ | 1 | 2 | 3 | 4 | total |
# |---|---|---|---|---|---|
# | target $y$ | 1 | 3 | 8 | 16 | |
# | squared miss if we say 6 | 25 | 9 | 4 | 100 | 138 |
# | squared miss if we say 7 | 36 | 16 | 1 | 81 | **134** |
# | squared miss if we say 8 | 49 | 25 | 0 | 64 | 138 |

# %%
X_four = np.array([[1.0], [2.0], [3.0], [4.0]])
y_four = np.array([1.0, 3.0, 8.0, 16.0])
plot_fit(X_four, y_four, [7, 7, 7, 7], title="Saying 7 for every point")

# %% [markdown]
# The grey sticks are the misses. The total of their squares is the **sum of squared errors**, or
# **SSE**. The best guess in the table, 7, is the mean of the targets, and that is no accident.
# Write $\bar y$ for the mean of $n$ targets. Then for any guess $c$,
#
# $$\sum_i (y_i - c)^2 = \sum_i (y_i - \bar y)^2 + n\,(c - \bar y)^2$$
#
# The last term is 0 when $c$ is the mean, and positive otherwise. (For 6 or 8 it is 4, and the
# table has 134 + 4 = 138.) So **the best single number for a group of points is its mean**.
#
# ## Two numbers: one cut
#
# Now allow one question, as a stump does: *is $x$ at most the threshold?* Points that say yes go
# **left**, the rest go **right**, and each side predicts its own mean. Four points have three gaps
# to cut in.
#
# | threshold | left targets | mean | SSE | right targets | mean | SSE | both sides |
# |---|---|---|---|---|---|---|---|
# | 1.5 | 1 | 1 | 0 | 3, 8, 16 | 9 | 86 | 86 |
# | 2.5 | 1, 3 | 2 | 2 | 8, 16 | 12 | 32 | 34 |
# | 3.5 | 1, 3, 8 | 4 | 26 | 16 | 16 | 0 | **26** |
#
# Check one row yourself. The best cut takes the SSE from 134 down to 26. In symbols, with
# $\bar y_\text{left}$ and $\bar y_\text{right}$ for the two means,
#
# $$\text{SSE} = \sum_{i \text{ on the left}} (y_i - \bar y_\text{left})^2 \; + \sum_{i \text{ on the right}} (y_i - \bar y_\text{right})^2$$

# %% [markdown]
# ### Exercise: the squared error of a cut
#
# Write `split_sse`. `column` holds one feature's value for each point, in any order. As in lesson
# 1, a point exactly on the threshold is on the low side, so it goes left. You may assume that each
# side gets at least one point. For the column `[1, 2, 3, 4]`, the targets `[1, 3, 8, 16]` and the
# threshold 2.5, the answer is 34.

# %%
def split_sse(column: np.ndarray, y: np.ndarray, thresh: float) -> float:
    """Return the sum of squared errors when each side of the cut predicts its own mean of y.

    Points whose value in `column` is at most `thresh` go left, and the rest go right.
    """
    ### BEGIN SOLUTION
    goes_left = column <= thresh
    total = 0.0
    for side in (y[goes_left], y[~goes_left]):
        misses = side - side.mean()
        total += float(misses @ misses)
    return total
    ### END SOLUTION


# %% points=2
check(split_sse)

# %% tags=["claims"]
given("16", "1.5", "2.5", "3.5")
for guess, row in {6: "25 9 4 100", 7: "36 16 1 81", 8: "49 25 0 64"}.items():
    for text, miss in zip(row.split(), y_four - guess, strict=True):
        stated(text, miss**2)
    stated("134" if guess == 7 else "138", np.sum((y_four - guess) ** 2))
for text, thresh in {"86": 1.5, "34": 2.5, "26": 3.5}.items():
    stated(text, split_sse(X_four[:, 0], y_four, thresh))
stated("32", 2 * y_four[2:].var())
assert [y_four.mean(), y_four[1:].mean(), y_four[2:].mean(), y_four[:3].mean()] == [7, 9, 12, 4]

# %% [markdown]
# ### Try it
#
# Li Hang's textbook has ten points for regression too. They are not the ten that you classified.

# %%
X, y = data.ten_point_regression()
pd.DataFrame({"x": X[:, 0], "y": y}).set_index("x").T

# %% [markdown]
# **Predict first:** read along the targets. Between which two points will the best cut fall?

# %%
cut_demo(split_sse)

# %% [markdown]
# Slide the cut and watch the sticks. They are shortest at 6.5, where the targets jump from 7.05 to
# 8.9. That cut leaves an SSE of 1.93, against 19.11 with no cut at all. One step further, at 7.5,
# the SSE is 8.01: a single high point has joined the low group, and its long stick is squared.
#
# ## The best split
#
# A feature and a threshold together are called a **split**. Which thresholds should we try? Lesson
# 1's grid could step over a narrow gap between two points. This time we try every gap exactly once,
# at its **midpoint**, which keeps the cut as far as it can be from the points on either side.
#
# Take the column `[7, 1, 3, 1]`. Its distinct values, in order, are 1, 3 and 7, so the thresholds
# are 2 and 5. There is none between the two 1s, because no question about this feature can part
# them. The column `[4, 4, 4]` has no thresholds at all.

# %% tags=["claims"]
given("6.5", "7.5", "7.05", "8.9")
assert list(y[5:7]) == [7.05, 8.9]
stated("1.93", split_sse(X[:, 0], y, 6.5))
stated("8.01", split_sse(X[:, 0], y, 7.5))
stated("19.11", len(y) * y.var())

# %% [markdown]
# ### Exercise: find the best split
#
# Write `best_split`. It tries every midpoint of every feature, and returns `(dim, thresh, sse)` for
# the split with the lowest SSE. For the four points that is `(0, 3.5, 26)`.
#
# - If splits tie, any of them is right.
# - Return the best split even if it is no better than not cutting: it may prepare a good one.
# - If no feature has two different values, there is nothing to try: return `None`.
#
# Plain loops that call `split_sse` are fine, and `np.unique(column)` gives a column's distinct
# values in order. The first check has one feature with no repeated value. The second has everything
# else.

# %%
def best_split(X: np.ndarray, y: np.ndarray) -> tuple[int, float, float] | None:
    """Return (dim, thresh, sse) for the split with the lowest SSE, or None if no feature varies.

    A feature's thresholds are the midpoints between its neighbouring distinct values.
    """
    ### BEGIN SOLUTION
    # A loop over split_sse is a full answer. Later lessons grow thousands of trees with this
    # version, so it scores every cut at once: row k of each table is the cut after k + 1 points.
    order = np.argsort(X, axis=0)
    values = X[order, np.arange(X.shape[1])]
    can_cut = values[:-1] < values[1:]
    if not can_cut.any():
        return None
    deviations = y - y.mean()  # they sum to 0, so the right side's sum is minus the left side's
    squares = deviations[order[:-1]].cumsum(axis=0) ** 2  # of the left side's sum
    n_left = np.arange(1, len(y))[:, None]
    saved = np.where(can_cut, squares / n_left + squares / (len(y) - n_left), -np.inf)
    is_best = saved >= saved.max() - 1e-10 * (deviations @ deviations)  # allows for rounding
    dim, k = divmod(int(is_best.T.argmax()), len(y) - 1)  # the first feature, then the lowest threshold
    thresh = float(values[k, dim] + values[k + 1, dim]) / 2
    return dim, thresh, split_sse(X[:, dim], y, thresh)
    ### END SOLUTION


# %% points=2
check(best_split, "one feature")

# %% points=1
check(best_split, "many features")

# %%
splits = {
    "all ten points": best_split(X, y),
    "the first six": best_split(X[:6], y[:6]),
    "the last four": best_split(X[6:], y[6:]),
}
for name, (dim, thresh, sse) in splits.items():
    print(f"{name}: feature {dim}, threshold {thresh}, SSE {sse:.3f}")
print("one point alone:", best_split(X[:1], y[:1]))

# %% [markdown]
# ## Ask again
#
# Look at what that cell did. After the cut at 6.5, it treated each side as a small data set of its
# own, and found the best split of each: 3.5 on the left and 8.5 on the right. That is all there is
# to growing a tree. **Split the points, then do the same to each side.**
#
# Let us grow one by hand on the four points, allowing two questions for each point.
#
# 1. The best split of all four is at 3.5. The targets 1, 3 and 8 go left, and 16 goes right.
# 2. On the left, the best split of those three is at 2.5. That uses up the second question, so its
#    two sides predict their means: 2 and 8.
# 3. On the right there is one point, and nothing to split. It predicts 16.

# %%
by_hand = {
    "dim": 0,
    "thresh": 3.5,
    "left": {"dim": 0, "thresh": 2.5, "left": {"value": 2.0}, "right": {"value": 8.0}},
    "right": {"value": 16.0},
}
plot_tree(by_hand)

# %% [markdown]
# Trees are drawn upside down. Each box is a **node**, and the top one is the **root**. A shaded
# node asks nothing and is called a **leaf**. The **depth** is the number of questions on the
# longest way from the root to a leaf: 2 here. A tree of depth 1 is a stump, and a tree of depth 0
# is a single leaf.
#
# In Python, a tree is one of two kinds of dict:
#
# - a leaf, with the single key `"value"`;
# - a question, with the keys `"dim"`, `"thresh"`, `"left"` and `"right"`. The last two hold
#   **smaller trees**.
#
# Since a tree is made of trees, the easiest function to write for one is a function that calls
# itself. This is **recursion**. Here is an example, which counts the leaves.

# %% tags=["setup"]
def count_leaves(tree: dict) -> int:
    """Return the number of leaves in a tree."""
    if "value" in tree:  # the simplest case, answered directly
        return 1
    return count_leaves(tree["left"]) + count_leaves(tree["right"])  # two smaller cases


# %%
count_leaves(by_hand)

# %% [markdown]
# Follow it once. The root is no leaf, so it asks its left branch, which asks its own two branches
# and reports 1 + 1. The right branch reports 1, and that makes 3. Each call has its own `tree`, and
# waits while the calls below it finish.
#
# To write such a function you need not follow all the calls. Answer the simplest case directly.
# For any other, *trust* the function to handle the smaller cases, and put their results together.

# %% [markdown]
# ### Exercise: grow a tree
#
# Write `build_tree`. `max_depth` is the number of questions that may still be asked.
#
# - If none may be asked, or `best_split` finds nothing to try, the tree is a leaf. Its value is the
#   mean of `y`.
# - Otherwise the tree asks the best split's question. Each branch is a tree grown from the points
#   that go that way, with one question fewer to spend.
#
# `build_tree(X_four, y_four, 2)` should give `by_hand`: only a leaf has the key `"value"`, and it
# has no branches. With an array `keep` of True and False, `X[keep]` is the rows for which it is
# True. Where all of a node's targets are equal you may stop early, since a split would change no
# prediction. The first check goes only to depth 1.

# %%
def build_tree(X: np.ndarray, y: np.ndarray, max_depth: int) -> dict:
    """Return a tree of best splits, at most `max_depth` questions deep.

    A leaf is {"value": ...}. Any other node is {"dim": ..., "thresh": ..., "left": ...,
    "right": ...}, where "left" is the tree for the points whose feature is at most the threshold.
    """
    ### BEGIN SOLUTION
    y = np.asarray(y)  # later lessons may pass a list
    split = best_split(X, y) if max_depth > 0 else None
    if split is None:
        return {"value": float(y.mean())}
    dim, thresh, _ = split
    left = X[:, dim] <= thresh
    return {
        "dim": dim,
        "thresh": thresh,
        "left": build_tree(X[left], y[left], max_depth - 1),
        "right": build_tree(X[~left], y[~left], max_depth - 1),
    }
    ### END SOLUTION


# %% points=1
check(build_tree, "stumps")

# %% points=2
check(build_tree, "deeper trees")

# %%
ten_point_tree = build_tree(X, y, 2)  # depth 2
plot_tree(ten_point_tree)

# %% [markdown]
# There are the three splits that you found above, now in one tree. To predict, start at the root
# and answer questions until you reach a leaf. Take $x = 5$. Is it at most 6.5? Yes, so go left. Is
# it at most 3.5? No, so go right. The leaf says 6.75, the mean of the three points that ended
# there.

# %% [markdown]
# ### Exercise: predict with a tree
#
# Write `predict_tree`, which does that for each row of `X`. With the tree `by_hand`, the rows
# `[[9], [0], [3.5]]` give `[16, 2, 8]`. A tree may have any depth, 0 included. You can walk down it
# one row at a time with a loop, or use recursion.

# %%
def predict_tree(tree: dict, X: np.ndarray) -> np.ndarray:
    """Return the value of the leaf that each row of X reaches, shape (n,).

    A row whose feature is at most a node's threshold goes left.
    """
    ### BEGIN SOLUTION
    if "value" in tree:
        return np.full(len(X), float(tree["value"]))
    left = X[:, tree["dim"]] <= tree["thresh"]
    prediction = np.empty(len(X))
    prediction[left] = predict_tree(tree["left"], X[left])
    prediction[~left] = predict_tree(tree["right"], X[~left])
    return prediction
    ### END SOLUTION


# %% points=2
check(predict_tree)

# %%
prediction = predict_tree(ten_point_tree, X)
mse = np.mean((y - prediction) ** 2)
plot_fit(X, y, prediction, title=f"Depth 2: mean squared error {mse:.4f}")

# %% [markdown]
# A tree's prediction is a staircase, with one flat step for each leaf. The title gives the **mean
# squared error**, or **MSE**: the SSE divided by the number of points, so that large and small data
# sets can be compared. It was 1.911 with no question and 0.193 with one. With two it is 0.0298.

# %% tags=["claims"]
assert best_split(X_four, y_four) == (0, 3.5, 26) and best_split(X[:1], y[:1]) is None
assert build_tree(X_four, y_four, 2) == by_hand and count_leaves(by_hand) == 3
assert list(predict_tree(by_hand, np.array([[9], [0], [3.5]]))) == [16, 2, 8]
stated("6.5", ten_point_tree["thresh"])
stated("3.5", ten_point_tree["left"]["thresh"])
stated("8.5", ten_point_tree["right"]["thresh"])
stated("6.75", prediction[4])
for depth, text in enumerate(["1.911", "0.193", "0.02983167"]):
    stated(text, np.mean((y - predict_tree(build_tree(X, y, depth), X)) ** 2))
stated("0.0298", mse)

# %% [markdown]
# ## How deep?
#
# Each new level of questions has lowered the error, so why stop? The next demo grows your tree on
# 50 points that follow a smooth wave, each pushed up or down by some random **noise**. It also
# scores the tree on 400 more points from the same wave. These are **held out**: like lesson 3's
# test horses, they play no part in growing the tree.
#
# **Predict first:** as the depth goes from 0 to 8, what will the MSE do on the training points? And
# on the held-out points?

# %%
depth_demo(build_tree, predict_tree)

# %% [markdown]
# At depth 1, two steps cannot follow a wave, and both errors are high. That is **underfitting**.
# The held-out MSE is lowest at depth 4, where it is 0.185. From there it rises again. By depth 8
# the staircase visits nearly every training point and the training MSE is almost 0, yet the
# held-out MSE has climbed to 0.247. That is **overfitting**, as you saw with the horses.
#
# There is nothing special about 4. We drew fresh noise ten times: the best depth moved about, but
# it was never 8. With more points, or less noise, a deeper tree would usually do better. Only
# points that the tree has not seen can tell you.

# %% tags=["claims"]
from boostlab.student.demos.samples import regression

wave = regression()["wave"]
stated("50", len(wave.y))
stated("400", len(wave.y_held))
wave_trees = [build_tree(wave.X, wave.y, depth) for depth in range(9)]
held_out = [np.mean((wave.y_held - predict_tree(t, wave.X_held)) ** 2) for t in wave_trees]
assert np.argmin(held_out) == 4
stated("0.185", held_out[4])
stated("0.247", held_out[8])
assert np.mean((wave.y - predict_tree(wave_trees[8], wave.X)) ** 2) < 0.001
best_depths = set()
for noise in np.random.default_rng(0).normal(0, 0.35, (10, 50)):
    fresh = np.sin(wave.X[:, 0]) + 0.15 * wave.X[:, 0] + noise
    fits = [predict_tree(build_tree(wave.X, fresh, depth), wave.X_held) for depth in range(9)]
    held_out = np.mean((fits - wave.y_held) ** 2, axis=1)
    best_depths.add(held_out.argmin())
    assert held_out[8] > held_out.min()
assert len(best_depths) > 1

# %% [markdown]
# ## A tree that you can read
#
# Your code is ready for real data. Each row of this table is a sample of concrete that was crushed
# in a laboratory. Its features are its **recipe** (seven ingredients, in kilograms for a cubic
# metre) and its age in days. The target is the pressure that it bore before it broke, in
# megapascals (MPa). The 1,030 rows hold only 428 recipes, since many were tested at several ages:
# that will matter in lesson 6. For now we grow a small tree on the 772 training rows.

# %%
concrete = data.concrete()
concrete.drop(columns="split").head(3)

# %%
X_train, y_train, _, _ = data.train_test(concrete, "strength_mpa")
concrete_tree = build_tree(X_train, y_train, 2)  # depth 2
plot_tree(concrete_tree, features=list(concrete.columns))

# %% [markdown]
# Out of eight features the tree chose age and cement, and a builder would agree: concrete hardens
# over weeks, and more cement makes it stronger. Young samples with little cement average 19 MPa,
# and older ones with plenty average 57. Notice that the second question is chosen afresh in each
# branch. Here both ask about cement, but they could as well have asked about different features.
#
# ## Where trees fail
#
# Here is the ten-point tree again, asked about values of $x$ far from those that it grew on.

# %%
X_wide = np.linspace(-5, 20, 501)[:, None]
plot_fit(X, y, predict_tree(ten_point_tree, X_wide), X_wide, title="Beyond the data")

# %% [markdown]
# The points climb from left to right, but the tree says the same at $x = 20$ as at $x = 10$. Every
# leaf is a mean of training targets, so **a single tree never predicts outside the range of the
# targets that it has seen**, however clear the trend. (A *sum* of trees can, as lesson 5 will show,
# but it too goes flat beyond the data.)
#
# The search is also **greedy**: it takes the split that looks best now, and never goes back. On the
# four points that cost us something. Our tree `by_hand` has an SSE of 2. Had we cut first at 2.5,
# which looked worse, the second questions would have given each point a leaf of its own, and an SSE
# of 0. Trying every possible tree takes far too long on real data, so the usual libraries are
# greedy too.

# %% tags=["claims"]
given("20")
stated("772", len(y_train))
stated("1,030", len(concrete))
stated("428", len(concrete.iloc[:, :7].drop_duplicates()))
assert X_train.shape[1] == 8 and concrete.columns[concrete_tree["dim"]] == "age_days"
assert {concrete.columns[concrete_tree[side]["dim"]] for side in ("left", "right")} == {"cement"}
stated("19", concrete_tree["left"]["left"]["value"])
stated("57", concrete_tree["right"]["right"]["value"])
assert np.ptp(predict_tree(ten_point_tree, np.array([[10.0], [20.0]]))) == 0
assert np.sum((y_four - predict_tree(by_hand, X_four)) ** 2) == 2

# %% [markdown]
# ### Written question
#
# A friend says: "I tried every depth and kept the one with the lowest training MSE. It is 0, so my
# tree is perfect." First explain why allowing one more level can *never* raise the training MSE,
# whatever the data. Then suppose that every leaf of your friend's tree holds one noisy point. What
# does the tree predict for a new point, and why might a leaf that holds five points do better?
# Four to six sentences are enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="why_deeper_is_not_better" points=2
# **Model answer.** One more level keeps the earlier splits, and only splits leaves. The two sides
# of a split could both go on predicting the old leaf's mean, which would leave the SSE unchanged.
# Each takes its own mean instead, the best single number for it, so the SSE falls or stays the
# same. Training MSE therefore favours the deepest tree on any data, even pure noise. With one point
# in each leaf, a new point is given the target of one nearby training point, with all of that
# point's noise, which says nothing about the new point's own. In a mean of five neighbours the
# noise partly cancels, so it is usually nearer the true curve, provided that the curve changes
# little across them.
#
# **Marking guide.**
#
# - **Why training error cannot rise** (1 point): each side's own mean does at least as well as the
#   mean of the leaf that was split. "A deeper tree is more flexible", with no such argument, is not
#   enough.
# - **What happens to a new point** (1 point): the deep tree copies one training target, noise
#   included, *and* averaging several lets noise cancel. The word "overfitting" alone earns nothing.

# %% [markdown]
# ## Recap
#
# - The **SSE** adds up the squared misses, and the **MSE** is their mean. The single number with
#   the least squared error is the mean of the targets.
# - `best_split` tries the midpoint of every gap in every feature.
# - A **regression tree** splits the points, then does the same to each side. Each leaf predicts the
#   mean of its points, so the prediction is a staircase.
# - A shallow tree **underfits** and a deep one **overfits**. Training error cannot choose the
#   depth.
#
# **Next:** a shallow tree is a weak learner, and you know that weak learners can work together.
# Lesson 5 gives the second tree a job: the grey sticks that the first one leaves.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | regression tree | a CART tree (classification and regression trees), or least-squares regression tree |
# | split, then do the same to each side | recursive binary partitioning |
# | leaf | terminal node, or region $R_j$ |
# | SSE | residual sum of squares (RSS); a node's MSE is its impurity |
#
# **Whose idea.** Morgan and Sonquist grew regression trees in 1963. The method here is from
# Breiman, Friedman, Olshen and Stone's book on CART (1984), which also **prunes**: it grows a large
# tree, and then cuts back the branches that do not pay.
#
# **Read on.** Li Hang, *Statistical Learning Methods*, section 5.5.1. *The Elements of Statistical
# Learning* (ESL), section 9.2.2.
#
# <details>
# <summary><b>Derivation:</b> why the mean is best, and how much a cut saves</summary>
#
# Write each miss as $y_i - c = (y_i - \bar y) + (\bar y - c)$, square it, and add up:
#
# $$\sum_i (y_i - c)^2 = \sum_i (y_i - \bar y)^2 + 2\,(\bar y - c) \sum_i (y_i - \bar y) + n\,(\bar y - c)^2$$
#
# The deviations from a mean add up to 0, so the middle term vanishes. That is the formula at the
# top of the lesson. Now apply it to each side of a cut, with $c$ the mean $\bar y$ of both sides
# together. The cut lowers the SSE by
#
# $$n_\text{left}\,(\bar y_\text{left} - \bar y)^2 + n_\text{right}\,(\bar y_\text{right} - \bar y)^2$$
#
# So a cut can be scored from each side's count and total alone. Lesson 12 gets its speed from that.
#
# </details>
