# %% [markdown] minutes=70 summary="Reweight the points to predict numbers, and catch four wrong formulas" data=["concrete.csv"]
# # Lesson 10: AdaBoost for regression
#
# Can reweighting do regression too? AdaBoost rests on a point being right or wrong, and a predicted
# number is hardly ever exactly right. In 1997 Harris Drucker found a way round that, called
# **AdaBoost.R2**. We will build it, and then use it to catch four wrong formulas that have found
# their way into print.
#
# By the end you will be able to
#
# - turn the size of a miss into a loss between 0 and 1, and reweight the points by it,
# - steer a learner that takes no weights, by **resampling**,
# - combine trees with a **weighted median**,
# - catch a wrong formula by trying it on five points.

# %% tags=["setup"]
import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostRegressor

from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import gbdt_fit, staged_predict
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.adaboost_r2 import r2_demo
from boostlab.student.figures.adaboost_r2 import (
    plot_misses,
    plot_r2_losses,
    plot_says,
    plot_test_errors,
)

start_lesson()

# %% [markdown]
# ## How wrong is wrong?
#
# Here are five made-up points with equal weights, and the best tree of depth 1 for them.

# %%
X = np.array([[1.0], [2.0], [3.0], [4.0], [5.0]])
y = np.array([3.0, 3.0, 7.0, 7.0, 10.0])
D = np.full(5, 1 / 5)
prediction = predict_tree(build_tree(X, y, max_depth=1), X)
plot_misses(X, y, prediction, D)

# %% [markdown]
# The tree hits the first two points and misses the others by 1, 1 and 2. Is a miss of 2 bad? That
# depends on the units. Drucker's idea is to measure each miss against the **largest** one. The worst
# point counts as wholly wrong, a hit as wholly right, and the rest as partly wrong.
#
# | point | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | $y_i$ | 3 | 3 | 7 | 7 | 10 |
# | the tree's $h(x_i)$ | 3 | 3 | 8 | 8 | 8 |
# | miss | 0 | 0 | 1 | 1 | **2** |
# | loss $L_i$ = miss / 2 | 0 | 0 | 0.5 | 0.5 | 1 |
#
# That is the **linear** loss. Drucker offers two more, both made from it:
#
# $$\text{linear: } L_i = \frac{\lvert y_i - h(x_i) \rvert}{\max_j \, \lvert y_j - h(x_j) \rvert} \qquad\quad \text{square: } L_i^2 \qquad\quad \text{exponential: } 1 - e^{-L_i}$$
#
# The last shares only its name with lesson 7's loss.

# %% [markdown]
# ### Exercise: the three losses
#
# Write `r2_losses`. For the table above, the square losses are `[0, 0, 0.25, 0.25, 1]`. You may
# assume that the misses are not all of the same size, so the largest is never 0.

# %%
def r2_losses(y: np.ndarray, prediction: np.ndarray, kind: str = "linear") -> np.ndarray:
    """Return each point's loss, from 0 to 1, shape (n,).

    `kind` is "linear", "square" or "exponential".
    """
    ### BEGIN SOLUTION
    misses = np.abs(y - prediction)
    linear = misses / misses.max()
    if kind == "square":
        return linear**2
    if kind == "exponential":
        return 1 - np.exp(-linear)
    return linear
    ### END SOLUTION


# %% points=2
check(r2_losses)

# %%
sizes = np.linspace(0, 2, 101)
kinds = ["linear", "square", "exponential"]
plot_r2_losses(sizes, {kind: r2_losses(sizes, np.zeros(101), kind) for kind in kinds})

# %% [markdown]
# All three start at 0 and never pass 1. The square loss forgives small misses, and so singles out
# the large ones. The exponential loss flattens, and charges even the worst point only 0.63. From
# here on we use the linear loss, which is the usual choice.
#
# ## New weights
#
# In place of a stump's weighted error we take the weighted **average loss**, and still call it
# $\varepsilon$. For our tree that is $0.2 \times (0 + 0 + 0.5 + 0.5 + 1) = 0.4$. From it comes the
# number $\beta$ (beta), here $0.4 / 0.6 = 0.667$. A good tree has a small beta.
#
# Now shrink each weight according to how *right* its point was. A hit is multiplied by $\beta$, the
# worst point by 1, and a point halfway between by $\beta^{0.5}$.
#
# | point | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | loss $L_i$ | 0 | 0 | 0.5 | 0.5 | 1 |
# | factor $\beta^{1 - L_i}$ | 0.667 | 0.667 | 0.816 | 0.816 | 1 |
# | times the old weight, 0.2 | 0.133 | 0.133 | 0.163 | 0.163 | 0.2 |
# | divided by their total, 0.793 | 0.168 | 0.168 | 0.206 | 0.206 | **0.252** |
#
# $$\varepsilon = \sum_i D_i L_i, \qquad \beta = \frac{\varepsilon}{1 - \varepsilon}, \qquad \text{next } D_i = \frac{D_i\, \beta^{1 - L_i}}{\sum_j D_j\, \beta^{1 - L_j}}$$

# %% [markdown]
# ### Exercise: one update
#
# Write `r2_update`, with the linear loss. It returns two things: the next weights, then beta. Use
# the same formulas however good or bad the prediction is. You may assume that the misses are not
# all of the same size.

# %%
def r2_update(D: np.ndarray, y: np.ndarray, prediction: np.ndarray) -> tuple[np.ndarray, float]:
    """Return (next D, beta), using the linear loss. The next D sums to 1."""
    ### BEGIN SOLUTION
    losses = r2_losses(y, prediction)
    error = float(np.dot(D, losses))
    beta = error / (1 - error)
    scaled = D * beta ** (1 - losses)
    return scaled / scaled.sum(), beta
    ### END SOLUTION


# %% points=2
check(r2_update)

# %%
D_next, beta = r2_update(D, y, prediction)
print("next D:", np.round(D_next, 3), " beta:", round(beta, 3))

# %% [markdown]
# The worst point's share has grown, and the hits have shrunk. This is an old friend in disguise. If
# every loss is 0 or 1, then $\varepsilon$ is the weighted error and $\beta = e^{-2\alpha}$. After
# normalising, multiplying the right points by that is exactly lesson 2's update.

# %% tags=["claims"]
from boostlab.answers.weights import compute_alpha, update_weights  # noqa: E402

given("1997", "0.2", "0.6")
assert list(prediction) == [3, 3, 8, 8, 8]
assert list(r2_losses(y, prediction)) == [0, 0, 0.5, 0.5, 1]
stated("0.5", r2_losses(y, prediction)[2])
stated("0.25", r2_losses(y, prediction, "square")[2])
stated("0.63", r2_losses(y, prediction, "exponential")[4])
stated("0.4", D @ r2_losses(y, prediction))
stated("0.667", beta)
stated("0.816", beta**0.5)
stated("0.133", 0.2 * beta)
stated("0.163", 0.2 * beta**0.5)
stated("0.793", 0.2 * (2 * beta + 2 * beta**0.5 + 1))
for text, weight in zip(["0.168", "0.168", "0.206", "0.206", "0.252"], D_next, strict=True):
    stated(text, weight)
labels, votes = np.array([1.0, 1, -1, -1, 1]), np.array([-1.0, 1, -1, -1, 1])
assert np.allclose(
    r2_update(D, labels, votes)[0], update_weights(D, compute_alpha(0.2), labels, votes)
)
assert np.isclose(r2_update(D, labels, votes)[1], np.exp(-2 * compute_alpha(0.2)))

# %% [markdown]
# ## Weights for a tree that takes none
#
# `build_tree` has no parameter for `D`. We can steer it all the same, through its data. Draw $n$
# rows at random **with replacement**, that is, putting each back after it is drawn, and give row
# $i$ the chance $D_i$ every time. This is a **resample**. Heavy rows tend to turn up several times,
# and light ones not at all.
#
# The function below is given. It returns the numbers of the rows drawn. Its **seed** is a whole
# number that fixes the luck of the draw, so that a run can be repeated, and checked.

# %% tags=["setup"]
def resample(D: np.ndarray, seed: int) -> np.ndarray:
    """Return len(D) row numbers, drawn with replacement, with the chances D."""
    return np.random.RandomState(seed).choice(len(D), size=len(D), p=D)


# %%
lopsided = np.array([0.05, 0.05, 0.1, 0.2, 0.6])
for seed in (1, 2, 3):
    drawn = resample(lopsided, seed)
    print(f"seed {seed}: rows {drawn}, with targets {y[drawn]}")

# %% [markdown]
# Row 4 holds 0.6 of these weights, so on average it fills three of the five places, though the
# count varies from seed to seed. A row that is drawn three times counts three times in the squared
# error, and the tree bends towards it.
#
# That gives the whole loop. Start from equal weights, and run one round for each entry of a list of
# `seeds`:
#
# 1. Draw rows with `resample`, using the present weights and this round's seed.
# 2. Fit a tree to those rows of `X` and `y`, with `build_tree`.
# 3. Predict **all the original points** with it, and get the next weights and beta from `r2_update`.
# 4. If beta is above 1, throw this tree away and stop. Its average loss is over 0.5, so the update
#    would run backwards and favour the easy points.
# 5. Otherwise record a dict with the keys `"tree"`, `"beta"` and `"D"`, and go on with the next
#    weights. As in lesson 3, `"D"` holds the weights that the round was *trained* on.
#
# One case remains. On very few points, a tree may hit every one of them. Then the largest miss is
# 0, and the losses would be 0 / 0. Such a tree leaves nothing to learn, so in step 3, once we have
# its predictions, we can skip the update, record it with a tiny beta, such as `1e-10`, and stop.

# %% [markdown]
# ### Exercise: the loop
#
# Write `r2_fit`, which follows those five steps, with lesson 4's `build_tree` and `predict_tree`.
# Return the list of dicts. It may be shorter than `seeds`, or even empty. You may assume that a
# tree's misses are not all of the same size. So the check has no tree that hits every point, and the
# guard for that is up to you. Without it, the five points above can fail at depth 2.


# %%
def r2_fit(X: np.ndarray, y: np.ndarray, seeds: list[int], max_depth: int) -> list[dict]:
    """Return a dict with "tree", "beta" and "D" for each round, until a beta is above 1."""
    ### BEGIN SOLUTION
    D = np.full(len(y), 1 / len(y))
    rounds = []
    for seed in seeds:
        rows = resample(D, seed)
        tree = build_tree(X[rows], y[rows], max_depth)
        is_exact = np.allclose(predict_tree(tree, X), y, rtol=1e-12, atol=0)
        next_D, beta = (D, 1e-10) if is_exact else r2_update(D, y, predict_tree(tree, X))
        if beta > 1:
            break
        rounds.append({"tree": tree, "beta": beta, "D": D})
        if is_exact:
            return rounds
        D = next_D
    return rounds
    ### END SOLUTION


# %% points=2
check(r2_fit)

# %%
X_ten, y_ten = data.ten_point_regression()
rounds = r2_fit(X_ten, y_ten, [0, 1, 2, 3, 4, 5, 6, 7], 1)  # eight seeds, depth 1
print("betas:", np.round([step["beta"] for step in rounds], 2))

# %% [markdown]
# We gave eight seeds for lesson 4's ten points, and got five betas back. The sixth tree's beta was
# above 1, and that ended the run.
#
# ## The trees vote
#
# Every tree was fitted to $y$ itself, not to residuals, so we must not add them up. Each offers a
# whole answer, and they vote. A tree's say is $\ln(1/\beta)$: large for a good tree, and 0 when
# $\beta = 1$. It is our old $2\alpha$.
#
# Suppose that for one new point four trees predict 8, 5, 30 and 7, with says of 3, 1, 1 and 2. The
# 30 is wild. That happens, because a tree that chases a few heavy points may be far off elsewhere.
# If we count each prediction as often as its say, the 30 drags their mean up to 10.4, higher than
# any sensible tree. So we do something else: put the predictions in order, and lay their says end
# to end.

# %%
plot_says(values=[5, 7, 8, 30], says=[1, 2, 3, 1])

# %% [markdown]
# The says add up to 7, and half of that is 3.5. Walking from the left, the running total goes 1,
# then 3, then 6. It reaches half at the tree that predicts 8, so 8 is the **weighted median**. The
# wild tree could have said a million, and the answer would still be 8.

# %% [markdown]
# ### Exercise: the weighted median
#
# Write `weighted_median`: the smallest value at which the running total of the weights, taken in
# order of value, is **at least half** of their whole total. The weights are positive, with any total.
# The answer is always one of the values: `[4, 1]` with weights `[1, 1]` gives 1.

# %%
def weighted_median(values: np.ndarray, weights: np.ndarray) -> float:
    """Return the smallest value at which the sorted values' weights reach half their total."""
    ### BEGIN SOLUTION
    order = np.argsort(values)
    reached = np.cumsum(weights[order])
    return float(values[order][np.argmax(reached >= reached[-1] / 2)])
    ### END SOLUTION


# %% points=2
check(weighted_median)

# %% [markdown]
# ### Exercise: predict
#
# Write `r2_predict`. For each row of `X`, it gives the weighted median of the trees' predictions for
# that row, with $\ln(1/\beta)$ as the weights. There is at least one round, and you need only its
# `"tree"` and `"beta"`. You may assume that every beta is above 0 and below 1, so the says are positive.
# For example, trees that predict 2, 5 and 6 with betas 0.1, 0.5 and 0.5 have says of 2.30, 0.69 and
# 0.69, and the answer is 2. Remember that your `weighted_median` expects arrays.


# %%
def r2_predict(X: np.ndarray, rounds: list[dict]) -> np.ndarray:
    """Return the weighted median of the trees' predictions for each row of X, shape (n,)."""
    ### BEGIN SOLUTION
    betas = np.array([step["beta"] for step in rounds])
    says = np.log(1 / betas)
    predictions = np.array([predict_tree(step["tree"], X) for step in rounds])
    return np.array([weighted_median(column, says) for column in predictions.T])
    ### END SOLUTION


# %% points=2
check(r2_predict)

# %% tags=["claims"]
given("30", "0.1")
assert len(rounds) == 5 and len({np.sum(resample(lopsided, s) == 4) for s in (1, 2, 3)}) > 1
stated("10.4", np.average([8, 5, 30, 7], weights=[3, 1, 1, 2]))
stated("3.5", 7 / 2)
for wild in (30, 1e6):
    assert weighted_median(np.array([8, 5, wild, 7]), np.array([3, 1, 1, 2])) == 8
assert weighted_median(np.array([4, 1]), np.array([1, 1])) == 1
stated("2.30", np.log(1 / 0.1))
stated("0.69", np.log(1 / 0.5))
three = [{"tree": {"value": v}, "beta": b} for v, b in [(2, 0.1), (5, 0.5), (6, 0.5)]]
assert r2_predict(X, three)[0] == 2
runs = [r2_fit(X, y, list(range(first, first + 20)), 2) for first in range(20)]
exact = [run for run in runs if run and run[-1]["beta"] == 1e-10]
assert exact and all(list(r2_predict(X, run)) == list(y) for run in exact)
given("1e-10")

# %% [markdown]
# ### Try it
#
# The demo runs your code on the noisy wave, with trees of depth 3. **Predict first:** with residual
# trees, the training MSE fell with every tree. Will it here?

# %%
r2_demo(r2_fit, r2_predict)

# %% [markdown]
# It does not: round 2 makes it worse, and so do several later rounds. No step of R2 sets out to
# lower the squared error, and every tree sees a different random resample. Over the whole run,
# though, both curves come down. On the left, watch the weight gather on the points furthest from the
# wave, and the newest tree lunge after them. In the middle, the grey trees scatter widely while their
# median holds a steady course among them.
#
# Now set the depth to 1. The run stops after 7 rounds with a poor fit, because the next stump cannot
# keep its average loss below 0.5. Lesson 5 *added* stumps up into a whole curve, but here each tree
# has to be a passable answer on its own. R2 needs stronger trees.

# %% tags=["claims"]
scene = r2_demo(r2_fit, r2_predict).train()
training, held_out = scene.mse["training"][0], scene.mse["held out"][0]
assert training[1] > training[0] and np.sum(np.diff(training) > 0) >= 4
assert training[-1] < 0.8 * training[0] and held_out[-1] < 0.9 * held_out[0]
x = scene.sample.X[:, 0]
noise = np.abs(scene.sample.y - np.sin(x) - 0.15 * x)
assert np.average(noise, weights=scene.rounds[-1]["D"]) > 1.4 * noise.mean()
scene = r2_demo(r2_fit, r2_predict).at(depth=1).train()
assert len(scene.rounds) == 7 and scene.mse["training"][0][-1] > 3 * training[-1]

# %% [markdown]
# ## Four wrong formulas
#
# Search for AdaBoost.R2, and you will not always find Drucker's formulas. Here is the version of
# one online tutorial beside his, in our symbols. At a glance it looks just as plausible.
#
# | | the tutorial | Drucker |
# |---|---|---|
# | 1. a point's loss | $(y_i - h(x_i))^2 \,/\, h(x_i)^2$ | the miss over the largest miss, or the square of that |
# | 2. the coefficient | $c = (1 - \varepsilon) / \varepsilon$ | $\beta = \varepsilon / (1 - \varepsilon)$ |
# | 3. a weight's factor | $c^{1 - \varepsilon}$ | $\beta^{1 - L_i}$ |
# | 4. the prediction | $\sum_m \ln(1/c_m)$ times the median of the $c_m h_m(x)$ | the median of the $h_m(x)$, weighted by $\ln(1/\beta_m)$ |
#
# You need not take our word for which is right. Try the tutorial's on the five points from the top of this lesson.

# %%
its_error = np.sum(D * (y - prediction) ** 2 / prediction**2)
c = (1 - its_error) / its_error
its_D = D * c ** (1 - its_error)
pd.DataFrame(
    {
        "y": y,
        "tree": prediction,
        "old D": D,
        "your next D": D_next,
        "its next D": its_D / its_D.sum(),
        "its prediction": np.log(1 / c) * c * prediction,  # the median of one tree is that tree
    }
).rename_axis("point").round(3)

# %% [markdown]
# **Its weights have not moved**, and they never will, on any data. Formula 3 has no $i$ in it: every
# weight is multiplied by the same number, and normalising takes that number out again.
#
# The other three fail as well. Formula 1 divides by zero wherever a tree predicts 0, and would
# judge the same temperatures differently in Celsius and in Fahrenheit. Formula 2 is upside down: a
# good tree gets a large $c$, here 52.3, so its say $\ln(1/c)$ is negative. And formula 4 multiplies
# the predictions by $c$ and by the say, where it should only choose among them. That is how a tree
# that predicts 3 ends up as -621.
#
# ## Against scikit-learn
#
# Does your version stand up to a professional one? scikit-learn's `AdaBoostRegressor` is
# AdaBoost.R2, by default with 50 trees of depth 3 and the linear loss. It draws other resamples
# than yours, and so grows other trees. But we can borrow its trees, and replay its run on the
# concrete data with your `r2_update` and your `weighted_median`.

# %% tags=["setup"]
def rmse(y: np.ndarray, prediction: np.ndarray) -> float:
    """Return the root mean squared error of one prediction for each target."""
    return float(np.sqrt(np.mean((y - prediction) ** 2)))


# %%
X_train, y_train, X_test, y_test = data.train_test(data.concrete(), "strength_mpa")
library = AdaBoostRegressor(random_state=0).fit(X_train, y_train)
weights, says = np.full(len(y_train), 1 / len(y_train)), []
for its_tree in library.estimators_:
    weights, its_beta = r2_update(np.asarray(weights), y_train, its_tree.predict(X_train))
    says.append(np.log(1 / its_beta))
each = np.array([its_tree.predict(X_test) for its_tree in library.estimators_])
medians = np.array([weighted_median(column, np.array(says)) for column in each.T])
print(f"Largest difference in a say:        {np.abs(says - library.estimator_weights_).max():.10f}")
print(f"Largest difference in a prediction: {np.abs(medians - library.predict(X_test)).max():.10f}")

# %% [markdown]
# Every say and every prediction agrees. Apart from the luck of the draw, you have written the
# library's algorithm.
#
# ## Is it any good?
#
# Here are two rivals, with 50 trees each. The first is R2 with weights that never move: a run with
# one seed trains on equal weights, so we join 50 such runs together. The second is lesson 6's
# gradient boosting, at two learning rates. One depth might suit one method and not another, so
# everyone tries two. The cell takes several seconds.

# %%
seed_lists = [list(range(100 * run, 100 * run + 50)) for run in range(2)]
results = {}
for depth in (3, 8):
    moving = [r2_fit(X_train, y_train, seeds, depth) for seeds in seed_lists]
    frozen = [
        [step for seed in seeds for step in r2_fit(X_train, y_train, [seed], depth)]
        for seeds in seed_lists
    ]
    for name, runs in {"weights that never move": frozen, "AdaBoost.R2": moving}.items():
        results[f"depth {depth}: {name}"] = [rmse(y_test, r2_predict(X_test, run)) for run in runs]
    for rate in (0.1, 0.3):
        stages = staged_predict(gbdt_fit(X_train, y_train, 50, rate, depth), X_test)
        results[f"depth {depth}: gradient boosting, rate {rate}"] = [rmse(y_test, stages[-1])]
plot_test_errors(results)

# %% [markdown]
# Each ring is one run. Gradient boosting needs no luck, and so has only one. Had we tried only
# depth 3, we would have concluded that reweighting helps (8 MPa against nearly 10), and that R2 is
# far behind gradient boosting.
#
# Depth 8 undoes much of that. With deep trees, R2 gets to about 5.7, level with the 5.8 of shallow
# gradient boosting at the usual rate of 0.1. And now the frozen weights do at least as well: the
# gain comes from a vote of deep trees on different resamples, which lesson 11 will call bagging.
# R2's answer is always one leaf of one tree, so **it needs trees that are good on their own**.
#
# Gradient boosting's best is still about 1 MPa ahead. But these test rows mostly have known
# recipes. Hold out whole recipes, as in lesson 6, and at depth 8 its lead shrinks to a few tenths.
# **Before you believe a comparison, give each rival its own best settings, and try another split.**

# %% tags=["claims"]
given("50")
assert np.allclose(its_D / its_D.sum(), D)
stated("52.3", c)
stated("621", -np.log(1 / c) * c * prediction[0])
assert (len(library.estimators_), library.estimator_.max_depth, library.loss) == (50, 3, "linear")
assert np.abs(says - library.estimator_weights_).max() < 1e-12
assert np.array_equal(medians, library.predict(X_test))
frozen_3, r2_3, slow_3, fast_3, frozen_8, r2_8, slow_8, fast_8 = map(np.mean, results.values())
stated("8", r2_3)
assert 9.5 < frozen_3 < 10 and max(slow_3, fast_3) < r2_3 - 2 and frozen_8 <= r2_8
stated("5.7", r2_8)
stated("5.8", slow_3)
stated("1", r2_8 - min(slow_8, fast_8, fast_3))

from sklearn.ensemble import GradientBoostingRegressor  # noqa: E402
from sklearn.tree import DecisionTreeRegressor  # noqa: E402

whole = data.concrete()
fold = whole.groupby(list(whole.columns[:7])).ngroup() % 4
leads = []
for k in range(4):
    other = data.train_test(whole.assign(split=np.where(fold == k, "test", "train")), "strength_mpa")
    r2, boosted = (
        rmse(other.y_test, rival.fit(*other[:2]).predict(other.X_test))
        for rival in (
            AdaBoostRegressor(DecisionTreeRegressor(max_depth=8), random_state=0),
            GradientBoostingRegressor(n_estimators=50, max_depth=8, random_state=0),
        )
    )
    leads.append(r2 - boosted)
assert 0 < np.mean(leads) < 0.4

# %% [markdown]
# ### Written question
#
# Among 100 concrete mixes of equal weight, one strength of 40 MPa has been typed as 4000. The first
# resample happens to leave that row out, and the tree misses the other mixes by about 8 MPa each.
# Estimate this tree's $\varepsilon$ and its say, and explain why the say is misleading: would a tree
# that missed the others by twice as much get half of it? Then estimate the bad row's next weight,
# and say what that does to the second tree. Rough numbers and four to six sentences are enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="one_mistyped_target" points=2
# **Model answer.** The largest miss is nearly 4000, so the bad row has loss 1 and every other row
# about 8 / 4000 = 0.002. Then $\varepsilon$ is about 0.01 + 0.002 = 0.012, beta is about the same, and
# the say is about 4.4, which is very large. It is misleading because the typo has made all other
# misses look tiny: a tree twice as bad would have $\varepsilon$ = 0.014 and a say of about 4.3, almost
# the same. In the update the 99 good rows are multiplied by about 0.012 and the bad row by 1, so it
# ends with nearly half of the weight (0.45). It fills nearly half of the next resample, so the second
# tree spends its splits on the typo, predicts absurd strengths for mixes like it, and sees fewer of
# the good rows.
#
# **Marking guide.**
#
# - **The first tree's say** (1 point): dividing by the huge largest miss puts every other loss near
#   0, so $\varepsilon$ is near 0.01 and the say is large almost whatever the tree's quality.
# - **The effect on the second tree** (0.5 points): the bad row's weight goes up, so it is drawn
#   many times and the next tree chases it.
# - **The size of the next weight** (0.5 points): roughly half of all the weight.

# %% tags=["claims"]
given("100", "40", "4000", "99", "0.01")
typed = np.append(4000.0, np.full(99, 40.0))
stated("0.002", r2_losses(typed, np.full(100, 48.0))[1])
for miss, error, say in [(16, "0.014", "4.3"), (8, "0.012", "4.4")]:
    after, beta = r2_update(np.full(100, 0.01), typed, np.full(100, 40.0 + miss))
    stated(error, beta / (1 + beta))
    stated(say, np.log(1 / beta))
stated("0.45", after[0])

# %% [markdown]
# ## Recap
#
# - **AdaBoost.R2** measures each miss against the largest, which gives a loss between 0 and 1.
# - With $\beta = \varepsilon / (1 - \varepsilon)$, each weight is multiplied by $\beta^{1 - L_i}$, so the
#   points that are fitted well shrink most. A beta above 1 ends the run.
# - A **resample** passes weights to a learner that takes none.
# - The prediction is the trees' **weighted median**, with says of $\ln(1/\beta)$.
# - A formula in print can be wrong, and five points are often enough to find out.
#
# **Next:** you have now written AdaBoost and gradient boosting, each for classes and for numbers.
# Those are scikit-learn's four boosting estimators. Lesson 11 puts them to work, with your own code
# to tell you what they are doing.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | steering a learner through its data | boosting by resampling, as against boosting by reweighting |
# | a resample | a weighted bootstrap sample |
# | a tree's say, $\ln(1/\beta)$ | its confidence; scikit-learn's `estimator_weights_` |
#
# **Whose idea.** Harris Drucker, *Improving Regressors using Boosting Techniques* (1997), which
# adapts Freund and Schapire's AdaBoost.R.
#
# **Read on.** Drucker's paper is short, and is the place to go: the boosting chapters of Li Hang's
# *Statistical Learning Methods* and of *The Elements of Statistical Learning* (ESL) do regression
# by residuals and gradients instead.
#
# <details>
# <summary><b>Derivation:</b> why a median is the natural vote</summary>
#
# Let tree $m$ predict $h_m$, with the say $w_m$. Which answer $v$ is nearest to them all, in the
# sense of the lowest $\sum_m w_m \lvert h_m - v \rvert$? As $v$ rises, that sum has the slope
#
# $$\sum_{m:\; h_m < v} w_m \;-\; \sum_{m:\; h_m > v} w_m$$
#
# It falls until half of the say lies below $v$, and rises after that. So it is lowest at the
# weighted median.
#
# If every tree says -1 or +1, the weighted median is whichever has more than half of the say. That
# is AdaBoost's weighted vote. So with two classes, both R2's update and its vote are AdaBoost's.
#
# </details>
