# %% [markdown] minutes=80 sittings=[45, 35] summary="One recipe that boosts any loss, from outliers to probabilities" data=["concrete.csv", "horse_colic.csv"]
# # Lesson 8: Gradient boosting
#
# Squared error led to residuals, and the exponential loss led to AdaBoost's weights. Each time, a
# tidy formula told us what the next learner should do. What do we do for a loss that has no tidy
# formula? There is one recipe for all of them, and it starts from the loss's **slope**.
#
# By the end you will be able to
#
# - explain why residuals, and AdaBoost's weights too, are slopes of a loss,
# - boost with losses that resist outliers, or that predict a range,
# - boost probabilities, and get the same numbers as scikit-learn.
#
# The only calculus that you need is that a derivative is a slope.

# %% tags=["setup"]
import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier

from boostlab.answers.adaboost import adaboost_train
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import gbdt_fit, staged_predict
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.gradients import outlier_demo
from boostlab.student.figures.gradients import (
    plot_agreement,
    plot_band,
    plot_leaf_pull,
    plot_losses,
    plot_pulls,
    plot_sigmoid,
)

start_lesson()

# %% [markdown]
# ## A residual is a slope
#
# Take one point, with target $y = 5$ and current prediction $F = 3$. From now on its **squared
# loss** is *half* of its squared residual, $L(y, F) = \tfrac12 (y - F)^2$. The half changes no
# model's ranking, and keeps the numbers neat. Nudge the prediction up, and watch the loss.
#
# | prediction $F$ | loss | change in loss ÷ change in $F$, from the first row |
# |---|---|---|
# | 3 | 2 | |
# | 3.1 | 1.805 | -1.95 |
# | 3.01 | 1.98005 | -1.995 |
#
# As the nudge shrinks, the last column closes in on -2. That is the slope of the loss at $F = 3$.
# Turn its sign round, so that it points *downhill*, and you have 2: the residual, $5 - 3$.
#
# The list of these slopes, one for each training point, is called the **gradient**. So each tree in
# lesson 6 was fitted to the **negative gradient** of the loss. We will call a point's entry its
# **pull**, and write it $\tilde r_i$. It says which way the point wants its prediction to move, and
# how strongly. Books call it the *pseudo-residual*. Mind the sign when you read them: their $g_i$,
# and XGBoost's, is the slope itself, so the pull is $-g_i$.
#
# $$\tilde r_i = -\,\big(\text{slope of } L(y_i, F) \text{ at the current prediction } F\big)$$
#
# Taking many small steps downhill is **gradient descent**. Taking each step with a tree is
# **gradient boosting**, the GB of GBDT. It was Jerome Friedman who saw that nothing in this needs
# the loss to be a square.

# %% tags=["claims"]
given("3.1", "3.01")
stated("1.805", (5 - 3.1) ** 2 / 2)
stated("1.98005", (5 - 3.01) ** 2 / 2)
stated("1.95", (2 - (5 - 3.1) ** 2 / 2) / 0.1)
stated("1.995", (2 - (5 - 3.01) ** 2 / 2) / 0.01)

# %% [markdown]
# ## Other losses, other pulls
#
# Under squared loss, a point that is ten times as far off pulls ten times as hard. So one **outlier**,
# such as a mistyped value, can outpull all its neighbours. Here are three other losses beside it. We
# describe a loss by a small dict, as we did a stump.

# %%
squared = {"name": "squared"}
absolute = {"name": "absolute"}
huber = {"name": "huber", "delta": 1.0}
quantile = {"name": "quantile", "q": 0.9}
losses = [squared, absolute, huber, quantile]
plot_losses(losses)

# %% [markdown]
# Look at how steep each curve is. Squared loss gets ever steeper. **Absolute loss** is equally steep
# everywhere. **Huber loss** is squared loss within $\delta$ (delta) of zero, and carries on in a
# straight line beyond. **Quantile loss** is lopsided: with $q = 0.9$, predicting too low costs nine
# times as much as predicting too high.
#
# These curves are drawn against the residual $r = y - F$, which falls as $F$ rises. That turns the
# sign round for us, so the pull is simply the slope that you see here.
#
# | name | loss | pull |
# |---|---|---|
# | `"squared"` | $\tfrac12 r^2$ | $r$ |
# | `"absolute"` | $\lvert r \rvert$ | $+1$ if $r > 0$, and $-1$ if $r < 0$ |
# | `"huber"` | $\tfrac12 r^2$ if $\lvert r \rvert \le \delta$, else $\delta\,(\lvert r \rvert - \tfrac12 \delta)$ | $r$, but never above $\delta$ or below $-\delta$ |
# | `"quantile"` | $q\,r$ if $r > 0$, else $(q - 1)\,r$ | $q$ if $r > 0$, and $q - 1$ if $r < 0$ |
#
# Two of the curves have a corner at $r = 0$, and a corner has no slope. A point that is exactly right
# has no reason to pull, so **we give it a pull of 0** under every loss.

# %% [markdown]
# ### Exercise: the negative gradient
#
# Write `negative_gradient`. For `y = [1, 2.5, 3, 3.5, 13]` and predictions that are all 3, the four
# losses above give these pulls. The three checks let you add a loss or two at a time. If you collect the
# pulls in a list, finish with `np.array`: later on, `build_tree` will need an array.
#
# | residual | -2 | -0.5 | 0 | 0.5 | 10 |
# |---|---|---|---|---|---|
# | squared | -2 | -0.5 | 0 | 0.5 | 10 |
# | absolute | -1 | -1 | 0 | 1 | 1 |
# | Huber, $\delta = 1$ | -1 | -0.5 | 0 | 0.5 | 1 |
# | quantile, $q = 0.9$ | -0.1 | -0.1 | 0 | 0.9 | 0.9 |

# %%
def negative_gradient(y: np.ndarray, F: np.ndarray, loss: dict) -> np.ndarray:
    """Return each point's pull, shape (n,), for targets `y` and predictions `F`.

    loss["name"] is "squared", "absolute", "huber" or "quantile".
    Huber loss also has loss["delta"], and quantile loss has loss["q"].
    """
    ### BEGIN SOLUTION
    r = y - F
    if loss["name"] == "squared":
        return r
    if loss["name"] == "absolute":
        return np.sign(r)
    if loss["name"] == "huber":
        return np.clip(r, -loss["delta"], loss["delta"])
    return loss["q"] * (r > 0) + (loss["q"] - 1) * (r < 0)
    ### END SOLUTION


# %% points=1
check(negative_gradient, "squared and absolute")

# %% points=1
check(negative_gradient, "huber")

# %% points=1
check(negative_gradient, "quantile")

# %%
r = np.linspace(-3, 3, 601)
plot_pulls(r, losses, [negative_gradient(r, np.zeros(len(r)), loss) for loss in losses])

# %% [markdown]
# These are your pulls, each the slope of the matching curve in the last figure. Only the first keeps
# growing. Under the other three there is a limit to how hard a point can pull, however wrong it is.

# %% tags=["claims"]
given("0.9", "2.5", "3.5", "13", "0.5")
example = [negative_gradient(np.array([1, 2.5, 3, 3.5, 13]), np.full(5, 3.0), loss) for loss in losses]
assert np.allclose(
    example,
    [[-2, -0.5, 0, 0.5, 10], [-1, -1, 0, 1, 1], [-1, -0.5, 0, 0.5, 1], [-0.1, -0.1, 0, 0.9, 0.9]],
)
stated("0.1", -example[3][0])

# %% [markdown]
# ## Which way, and how far
#
# A tree fitted to the pulls gathers points that want to move the same way. But it does not know how
# *far* to move them. Suppose that three points share a leaf, with residuals 20, 30 and 100. Under
# absolute loss each pulls with +1, so `build_tree` gives the leaf the value 1. We can do far better.
#
# | leaf value | residuals left over | total absolute loss |
# |---|---|---|
# | 1, the mean pull | 19, 29, 99 | 147 |
# | 50, the mean residual | -30, -20, 50 | 100 |
# | 30, the **median** (middle) residual | -10, 0, 70 | **80** |
#
# So we keep the tree's cuts, and **replace each leaf's value** with the constant that leaves the least
# loss. That is where the pulls balance. For squared loss it is the mean residual. For absolute loss it
# is the median, with as many points pulling up as down. For $q = 0.9$, one point pulling up balances
# nine pulling down, so it is the value that 90 % of the residuals lie below: their **0.9 quantile**.
#
# Here are two helpers, ready written: `best_constant` finds that value, and `leaf_rows` finds the rows
# in each leaf. Read their docstrings and run the cell. You need not follow their code.

# %% tags=["setup"]
def best_constant(r: np.ndarray, loss: dict) -> float:
    """Return the number to take from all the residuals `r` so that the least loss is left."""
    if loss["name"] == "squared":
        return float(np.mean(r))
    if loss["name"] == "quantile":
        return float(np.quantile(r, loss["q"], method="inverted_cdf"))
    median = float(np.median(r))
    if loss["name"] == "absolute":
        return median
    # Huber's has no formula. One step downhill from the median comes close.
    return median + float(np.mean(negative_gradient(np.asarray(r), np.full(len(r), median), loss)))


def leaf_rows(tree: dict, X: np.ndarray) -> list[tuple[dict, np.ndarray]]:
    """Return a pair (leaf, rows) for each leaf: its dict, and the row numbers that reach it.

    The dict is the tree's own, so setting leaf["value"] changes the tree.
    """
    if "value" in tree:
        return [(tree, np.arange(len(X)))]
    is_low = X[:, tree["dim"]] <= tree["thresh"]
    return [
        (leaf, np.flatnonzero(side)[rows])
        for child, side in ((tree["left"], is_low), (tree["right"], ~is_low))
        for leaf, rows in leaf_rows(child, X[side])
    ]


# %%
X_ten, y_ten = data.ten_point_regression()
for leaf, rows in leaf_rows(build_tree(X_ten, y_ten, max_depth=1), X_ten):
    print(f"value {leaf['value']:.3f}, rows {rows}, their targets {y_ten[rows]}")

# %% tags=["claims"]
given("20", "30", "100", "90 %")
three = np.array([20.0, 30, 100])
stated("50", best_constant(three, squared))
stated("30", best_constant(three, absolute))
for text, left_over in zip(["19", "29", "99", "70"], [*(three - 1), three[2] - 30], strict=True):
    stated(text, left_over)
for text, value in [("147", 1), ("100", 50), ("80", 30)]:
    stated(text, np.abs(three - value).sum())
assert [len(rows) for _, rows in leaf_rows(build_tree(X_ten, y_ten, 1), X_ten)] == [6, 4]

# %% [markdown]
# That is lesson 4's first cut on the ten points: six rows reach one leaf, and four the other.
#
# Here, then, is gradient boosting for any loss. Start every prediction at `init`, the best constant
# for `y` itself. Then, `n_trees` times:
#
# 1. Fit a tree to the **pulls**, with `build_tree`.
# 2. Set each leaf's value to the best constant for the **residuals** of the rows in that leaf.
# 3. Add the tree's predictions, times the learning rate, to the predictions so far.

# %% [markdown]
# ### Exercise: boost any loss
#
# Write `gradient_boost_fit`, which follows those three steps. Return a model like lesson 6's, with
# its leaves stored unshrunk, so that `staged_predict` works on it.
#
# For example, take one feature `[0, 1, 2, 3]`, `y = [1, 2, 4, 9]` and absolute loss. Then `init` is 3,
# the residuals are `[-2, -1, 1, 6]` and the pulls `[-1, -1, 1, 1]`. The first stump cuts in the middle,
# and its leaves become -1.5 and 3.5.

# %%
def gradient_boost_fit(
    X: np.ndarray, y: np.ndarray, loss: dict, n_trees: int, learning_rate: float, max_depth: int
) -> dict:
    """Return {"init", "learning_rate", "trees"}: trees boosted to lower this loss."""
    ### BEGIN SOLUTION
    init = best_constant(y, loss)
    F = np.full(len(y), init)
    trees = []
    for _ in range(n_trees):
        tree = build_tree(X, negative_gradient(y, F, loss), max_depth)
        for leaf, rows in leaf_rows(tree, X):
            leaf["value"] = best_constant(y[rows] - F[rows], loss)
        F = F + learning_rate * predict_tree(tree, X)
        trees.append(tree)
    return {"init": init, "learning_rate": learning_rate, "trees": trees}
    ### END SOLUTION


# %% points=1
check(gradient_boost_fit, "squared loss")

# %% points=2
check(gradient_boost_fit, "other losses")

# %% [markdown]
# With squared loss the pulls are the residuals, and step 2 puts back the means that were already
# there. So your new function should give back lesson 6, tree for tree.

# %%
new = staged_predict(gradient_boost_fit(X_ten, y_ten, squared, 50, 0.1, 3), X_ten)
old = staged_predict(gbdt_fit(X_ten, y_ten, 50, 0.1, 3), X_ten)
print(f"Largest difference from lesson 6, after any tree: {np.abs(new - old).max():.10f}")
print(f"MSE after the last tree: {np.mean((new[-1] - y_ten) ** 2):.3e}")

# %% [markdown]
# It does, down to the MSE of 5.443e-05.
#
# ### Try it
#
# The demo trains your function three times on the same noisy wave, with 30 stumps for each loss. The
# slider lifts one training point, ringed, ever further from where it belongs.
#
# **Predict first:** the point has been lifted by 5, and you lift it to 10. Which of the three fits
# will change?

# %%
outlier_demo(gradient_boost_fit)

# %% [markdown]
# Only the squared-loss fit. It grows a spike under the outlier, and its held-out error keeps climbing.
# The other two have stopped moving: the point already pulls as hard as it can, and a median does not
# care how far away the furthest value is. Now go back to a lift of 0. Here absolute loss is a little
# *worse* than the others, since it ignores the sizes of honest residuals too. Huber loss aims for the
# best of both: squared loss for the small residuals, and a limited pull for the large ones.
#
# Then set the depth to 2, and watch Huber's protection fail. Two cuts can give the outlier a leaf to
# itself, and the best constant for one point is that point's residual, under any loss. Absolute loss
# escapes on this data, but nothing guarantees it. Libraries let you set a minimum number of points for
# a leaf, and this is one reason.

# %% tags=["claims"]
assert np.allclose(new, old, atol=1e-11)
stated("5.443e-05", np.mean((new[-1] - y_ten) ** 2))
tiny = gradient_boost_fit(np.arange(4.0)[:, None], np.array([1.0, 2, 4, 9]), absolute, 1, 0.1, 1)
assert tiny["init"] == 3
stated("1.5", -tiny["trees"][0]["left"]["value"])
stated("3.5", tiny["trees"][0]["right"]["value"])
scene = outlier_demo(gradient_boost_fit).train()
assert scene.lifts == list(range(11))
assert np.allclose(scene.fits[5, 1:], scene.fits[10, 1:])
assert np.all(np.diff(scene.rmse[:, 0]) > 0)
assert scene.rmse[0, 1] > scene.rmse[0, [0, 2]].max() + 0.02
deeper = outlier_demo(gradient_boost_fit).at(depth=2).train().rmse
assert deeper[10, 2] > 2 * deeper[0, 2] and deeper[10, 1] < 1.2 * deeper[0, 1]

# %% [markdown]
# ## Predicting a range
#
# A builder cares less about concrete's average strength than about how weak it might be. Quantile
# loss answers that. A model with $q = 0.1$ aims to lie above 10 % of the true values, and one with
# $q = 0.9$ above 90 %. So the range between them should hold 80 %.

# %%
mixes = data.train_test(data.concrete(), "strength_mpa")
ends = []
for q in (0.1, 0.9):
    loss = {"name": "quantile", "q": q}
    model = gradient_boost_fit(mixes.X_train, mixes.y_train, loss, 100, 0.1, 3)
    ends.append(staged_predict(model, mixes.X_test)[-1])
inside = (ends[0] <= mixes.y_test) & (mixes.y_test <= ends[1])
print(f"{inside.mean():.0%} of the test samples lie in their range")
plot_band(mixes.y_test, *ends)

# %% [markdown]
# Each pale bar is one test sample's range, and the crosses are the samples that fall outside
# theirs. The ranges hold 78 %, a little short of the 80 % that we aimed for, and this split is a
# kind one. Testing on each of the table's other three quarters gives 76 %, 75 % and 68 %. Ranges
# that were fitted to the training rows tend to be too narrow for new ones, so always measure what
# they hold on new data. Even that is an average over all the samples, and no promise about any one
# kind.

# %% tags=["claims"]
given("10 %", "80 %")
stated("78 %", inside.mean())
whole = data.concrete()
for quarter, text in [(1, "76 %"), (2, "75 %"), (3, "68 %")]:
    whole["split"] = np.where(whole.index % 4 == quarter, "test", "train")
    other = data.train_test(whole, "strength_mpa")
    low, high = (
        staged_predict(gradient_boost_fit(*other[:2], quantile | {"q": q}, 100, 0.1, 3), other.X_test)[-1]
        for q in (0.1, 0.9)
    )
    stated(text, np.mean((low <= other.y_test) & (other.y_test <= high)))

# %% [markdown]
# ## AdaBoost follows a gradient too
#
# You may read that AdaBoost is not gradient boosting: that it is built stagewise, and makes no use
# of gradients. The stagewise part is right, as lesson 7 showed. But look at the pull of AdaBoost's
# loss, for labels -1 and +1:
#
# $$L(y, F) = e^{-yF} \qquad\text{has the pull}\qquad \tilde r = y \, e^{-yF}$$
#
# (An exponential is as steep as it is high.) The pull's direction is the label. Here are its sizes
# on the five points after two rounds, as shares of their total, beside the weights for round 3 in
# lesson 3's printed trace.

# %%
X_five, y_five = data.five_points()
scores = adaboost_train(X_five, y_five)[1]["agg_class_est"]
sizes = np.exp(-y_five * scores)
printed_D = data.printed("five_points")["rounds"][2]["D"]
table = {"pull": y_five * sizes, "share of the pull": sizes / sizes.sum(), "printed D": printed_D}
pd.DataFrame(table).rename_axis("point").round(4)

# %% [markdown]
# **AdaBoost's weights are the sizes of the pulls.** A stump that gets a point right moves its score the
# way that it pulls. So the stump with the least weighted error goes along with the most pull, and
# $\alpha$ is the best distance to go. AdaBoost's inventors did
# not set out to follow a gradient, but their method does. Reweighting points and refitting residuals
# are two ways of telling the next learner which way is downhill.

# %% tags=["claims"]
assert np.allclose(sizes / sizes.sum(), printed_D)
nudged = (np.exp(-y_five * (scores + 1e-7)) - sizes) / 1e-7
assert np.allclose(-nudged, y_five * sizes, atol=1e-5)

# %% [markdown]
# ## Take a break
#
# You can now boost any loss for numbers. The second half does the same for classes. This is a good
# place to stop for the day: save your work first. When you come back, click this cell and choose
# **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run before**), so that Python knows
# your functions again.

# %% [markdown]
# ## Boosting a probability
#
# Often we want more than a label: *how likely* is this horse to survive? A sum of trees can be any
# number, so we keep it as a score $F$ and squeeze that between 0 and 1 with the **sigmoid**:
#
# $$p = \frac{1}{1 + e^{-F}} \qquad\text{and, going back,}\qquad F = \ln\frac{p}{1 - p}$$
#
# The score is called the **log-odds**. A probability of 0.75 is odds of 3 to 1, and a score of
# $\ln 3 = 1.099$. **For the rest of this lesson the labels are 0 and 1**, and $p$ is the probability of a 1.

# %% tags=["setup"]
def sigmoid(F: np.ndarray) -> np.ndarray:
    """Return the probability for each score."""
    return 1 / (1 + np.exp(-F))


# %%
some_scores = np.linspace(-6, 6, 121)
plot_sigmoid(some_scores, sigmoid(some_scores))

# %% [markdown]
# A score of 0 means "no idea", with $p = 0.5$. The curve is steepest there, and almost flat where the
# model is sure. Its slope is $p\,(1 - p)$, which we will need in a moment.
#
# The usual loss for probabilities is **log loss**: minus the logarithm of the probability that we gave
# to the *true* label. That is $-\ln p$ if $y = 1$, and $-\ln(1 - p)$ if $y = 0$. Let us find its pull by
# nudging the score of a point with $y = 1$.
#
# | score $F$ | $p$ | loss |
# |---|---|---|
# | 1.00 | 0.7311 | 0.31326 |
# | 1.01 | 0.7330 | 0.31058 |
#
# The loss falls by 0.00268 for a nudge of 0.01, so the pull is about 0.27. That is just how far $p$
# falls short of the label, 1. The same holds at every score, and for both labels:
#
# $$\tilde r = y - p$$
#
# ## Newton's step
#
# Now for the leaves. Four points share one, with labels 1, 1, 1 and 0, and every score is 0 so far. Each
# $p$ is 0.5, so the total pull is $0.5 + 0.5 + 0.5 - 0.5 = 1$. As we raise the leaf's value, each $p$
# rises and the total pull fades. The best value is the one at which none is left.

# %%
values = np.linspace(-0.5, 2, 251)
plot_leaf_pull(values, 3 - 4 * sigmoid(values))

# %% [markdown]
# The curve reaches 0 at 1.099, where $p = 0.75$. But once the points in a leaf have different scores,
# there is no formula for that place. **Newton's method** pretends that the pull goes on fading at its
# present rate, along the dashed straight line, and steps to where that line reaches 0.
#
# A point's pull $y - p$ fades as fast as $p$ rises: at the sigmoid's slope, $p\,(1 - p)$. This is the point's
# **curvature**, since it says how fast the loss's slope changes. Here it is 0.25 for each point, and 1 in
# all. A pull of 1 that fades at a rate of 1 is gone after a step of 1: close to 1.099, and much better
# than the mean pull of 0.25.
#
# $$\text{leaf value} = \frac{\text{total pull}}{\text{total curvature}} = \frac{\sum_i (y_i - p_i)}{\sum_i p_i\,(1 - p_i)}$$

# %% [markdown]
# ### Exercise: a Newton leaf
#
# Write `newton_leaf_value`, for the labels and probabilities of the points in one leaf. For example,
# `y = [1, 0]` and `p = [0.2, 0.5]` give about 0.732. You may assume that no `p` is exactly 0 or 1.

# %%
def newton_leaf_value(y: np.ndarray, p: np.ndarray) -> float:
    """Return Newton's step for a leaf with labels `y` (0 or 1) and probabilities `p`."""
    ### BEGIN SOLUTION
    curvature = np.sum(p * (1 - p))
    return float(np.sum(y - p) / max(curvature, 1e-12))  # a very long run can round p to 0 or 1
    ### END SOLUTION


# %% points=1
check(newton_leaf_value)

# %%
print("four undecided points:   ", newton_leaf_value(np.array([1.0, 1, 1, 0]), np.full(4, 0.5)))
print("two points, sure of a 0: ", newton_leaf_value(np.array([1.0, 0]), np.full(2, 0.01)))

# %% [markdown]
# The second line shows where Newton's method fails. One of those two points is a 1, so the best value
# would bring both to $p = 0.5$: a step of 4.6. Newton says 49.5, because the sigmoid is nearly flat
# out there and the straight line is a poor guide. A small learning rate softens such leaps, and
# lesson 12 adds a proper brake.

# %% tags=["claims"]
given("0.75", "1.00", "1.01", "0.01", "0.2")
stated("1.099", np.log(3))
stated("0.75", sigmoid(np.log(3)))
stated("0.7311", sigmoid(1.0))
stated("0.7330", sigmoid(1.01))
stated("0.31326", -np.log(sigmoid(1.0)))
stated("0.31058", -np.log(sigmoid(1.01)))
stated("0.00268", np.log(sigmoid(1.01) / sigmoid(1.0)))
stated("0.27", 1 - sigmoid(1.0))
stated("0.25", (sigmoid(1e-6) - sigmoid(0.0)) / 1e-6)
assert newton_leaf_value(np.array([1.0, 1, 1, 0]), np.full(4, 0.5)) == 1
stated("0.732", newton_leaf_value(np.array([1.0, 0]), np.array([0.2, 0.5])))
stated("4.6", np.log(0.99 / 0.01))
stated("49.5", newton_leaf_value(np.array([1.0, 0]), np.full(2, 0.01)))

# %% [markdown]
# Boosting with log loss is the loop of `gradient_boost_fit`, with three changes.
#
# - `init` is the log-odds of the share of labels that are 1.
# - Each round turns the scores so far into probabilities, and fits its tree to log loss's pulls.
# - Each leaf's value is Newton's step for the rows in that leaf.

# %% [markdown]
# ### Exercise: boost with log loss
#
# Write `log_loss_fit`, with those three changes. The trees add up to *scores*, and the model has
# the same form as before. For one feature `[0, 1, 2, 3]` and `y = [0, 1, 1, 1]`, `init` is 1.099,
# and the first stump's leaves are -4 and 1.333.

# %%
def log_loss_fit(
    X: np.ndarray, y: np.ndarray, n_trees: int, learning_rate: float, max_depth: int
) -> dict:
    """Return {"init", "learning_rate", "trees"}: a model of the log-odds that a label is 1.

    The labels are 0 and 1, and both occur. Leaves are stored unshrunk.
    """
    ### BEGIN SOLUTION
    share = y.mean()
    init = float(np.log(share / (1 - share)))
    F = np.full(len(y), init)
    trees = []
    for _ in range(n_trees):
        p = sigmoid(F)
        tree = build_tree(X, y - p, max_depth)
        for leaf, rows in leaf_rows(tree, X):
            leaf["value"] = newton_leaf_value(y[rows], p[rows])
        F = F + learning_rate * predict_tree(tree, X)
        trees.append(tree)
    return {"init": init, "learning_rate": learning_rate, "trees": trees}
    ### END SOLUTION


# %% points=1
check(log_loss_fit, "one tree")

# %% points=2
check(log_loss_fit, "many trees")

# %% [markdown]
# ## Against scikit-learn
#
# This is the algorithm inside scikit-learn's `GradientBoostingClassifier`. Let us train both on lesson
# 3's horses, with 50 trees, and compare the probabilities of survival that they give to the test horses.
# Lesson 11 explains the library. For now, `fit` trains a model, and `predict_proba` gives a column of
# probabilities for each label.

# %%
horses = data.train_test(data.horse_colic(), "survived")
survived = np.where(horses.y_train == 1, 1.0, 0.0)  # from -1 and +1 to 0 and 1
yours, theirs = {}, {}
for depth in (1, 3):
    name = f"depth {depth}"
    model = log_loss_fit(horses.X_train, survived, 50, 0.1, depth)
    yours[name] = sigmoid(staged_predict(model, horses.X_test)[-1])
    library = GradientBoostingClassifier(
        n_estimators=50, learning_rate=0.1, max_depth=depth, random_state=0
    )
    theirs[name] = library.fit(horses.X_train, survived).predict_proba(horses.X_test)[:, 1]
    print(f"{name}: largest difference {np.abs(yours[name] - theirs[name]).max():.10f}")
plot_agreement(yours, theirs)

# %% [markdown]
# With stumps, every horse lies on the diagonal: **your probabilities are scikit-learn's**, to ten decimal
# places.
#
# At depth 3 some horses stray, and neither program is wrong. Deep in a tree only a few horses are left,
# so splits on different features often tie. `build_tree` takes the first, and scikit-learn picks at
# random. Change its `random_state`, and it disagrees with itself.

# %% tags=["claims"]
tiny = log_loss_fit(np.arange(4.0)[:, None], np.array([0.0, 1, 1, 1]), 1, 0.1, 1)
stated("1.099", tiny["init"])
assert np.isclose(tiny["trees"][0]["left"]["value"], -4)
stated("1.333", tiny["trees"][0]["right"]["value"])
assert np.abs(yours["depth 1"] - theirs["depth 1"]).max() < 1e-12
assert np.abs(yours["depth 3"] - theirs["depth 3"]).max() > 0.01
reseeded = library.set_params(random_state=1).fit(horses.X_train, survived)
assert np.abs(reseeded.predict_proba(horses.X_test)[:, 1] - theirs["depth 3"]).max() > 0.001

# %% [markdown]
# ### Written question
#
# Answer each part in two or three sentences.
#
# 1. A friend predicts house prices in pounds with absolute loss, 100 trees and a learning rate of 0.1.
#    She leaves out the step that replaces the leaf values, "because lesson 6 did fine without it". How
#    far, at most, can her predictions get from `init`? Why did lesson 6 not need that step?
# 2. A horse that died has been recorded as a survivor, and a model gives it the score $F = -5$. Work out
#    its pull under log loss and under the exponential loss, and compare each with the pull of a survivor
#    whose score is 0. Which loss would you choose for data with such errors, and why?
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="what_the_pulls_tell" points=2
# **Model answer.** (1) Under absolute loss every pull lies between -1 and +1, and so does every leaf, being
# a mean of pulls. Her predictions can move by at most 100 × 0.1 × 1 = 10 pounds, so the model stays at
# the median price. Under squared loss the pulls are the residuals, and the mean that `build_tree` puts in
# a leaf already is the best constant. (2) Under log loss the pull is $1 - p = 0.993$, about twice the 0.5
# of the undecided horse, and it can never pass 1. Under the exponential loss it is $e^5$, or 148 times
# the undecided horse's 1. Log loss is the safer choice, because one wrong label cannot outpull all
# the other points and take over the next trees' splits.
#
# **Marking guide.**
#
# - **The missing step** (1 point): a limit of 10 pounds from pulls of size 1, *and* that the mean
#   residual is already the best leaf for squared loss.
# - **The mislabelled horse** (1 point): both pulls roughly right, and log loss chosen because its
#   pull is bounded. Saying that log loss ignores the horse is wrong: it still pulls harder than any
#   horse that is predicted well.

# %% tags=["claims"]
stated("0.993", 1 - sigmoid(-5.0))
stated("148", np.exp(5))

# %% [markdown]
# ## Recap
#
# - A point's **pull** is the negative gradient of its loss. Residuals are the pulls of squared loss, and
#   AdaBoost's weights are the sizes of the pulls of the exponential loss.
# - **Gradient boosting** fits each tree to the pulls, then gives each leaf the value that suits the loss.
# - **Absolute** and **Huber** loss limit an outlier's pull. **Quantile** loss gives the ends of a range.
# - For probabilities, the trees add up to **log-odds**. The pull of **log loss** is $y - p$, and a leaf
#   takes **Newton's step**: total pull over total curvature.
#
# **Next:** one score can say how likely a horse is to live or die. What if there are three answers to
# choose from, or ten? Lesson 9 gives each class a score of its own.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | the pull $\tilde r_i$ | the pseudo-residual, or negative gradient $-g_i$ |
# | curvature | the second derivative, or Hessian, $h_i$ |
# | small steps downhill, each with a tree | gradient descent in function space |
# | the best constant for a leaf | a line search, one for each leaf |
# | log loss | cross-entropy, or negative log-likelihood; twice it is the binomial deviance |
# | log-odds; sigmoid | logit; logistic function |
# | quantile loss | pinball loss |
#
# **Whose idea.** Jerome Friedman, *Greedy Function Approximation: A Gradient Boosting Machine*
# (2001), from which comes the name GBM. Mason, Baxter, Bartlett and Frean (1999) also saw boosting
# as gradient descent. The Huber loss is Peter Huber's (1964).
#
# **Read on.** Li Hang, *Statistical Learning Methods*, section 8.4.3. *The Elements of Statistical
# Learning* (ESL), section 10.6 on losses, and 10.10, whose algorithm 10.3 is your
# `gradient_boost_fit` before shrinkage.
#
# <details>
# <summary><b>Derivation:</b> why a tree fitted to the pulls goes downhill</summary>
#
# Treat the $n$ predictions $F(x_i)$ as $n$ free numbers. A small step $\eta\,h$ changes the total
# loss by about
#
# $$\sum_i L\big(y_i, F(x_i) + \eta\,h(x_i)\big) - \sum_i L\big(y_i, F(x_i)\big) \;\approx\; -\eta \sum_i \tilde r_i\, h(x_i)$$
#
# The steepest way down is $h(x_i) = \tilde r_i$, but that says nothing about a new $x$. So we take
# the tree that is nearest to it in squared error. Its leaf $j$ holds $n_j$ points and says their
# mean pull $v_j$. The sum on the right is then $\sum_j n_j v_j^2$, which is never negative, so the
# step is never uphill.
#
# </details>
#
# <details>
# <summary><b>Derivation:</b> the pull and curvature of log loss, and Newton's step</summary>
#
# With $p = 1 / (1 + e^{-F})$, both labels fit in one formula:
#
# $$L = -y \ln p - (1 - y) \ln(1 - p) = \ln(1 + e^{F}) - yF$$
#
# $$\frac{\partial L}{\partial F} = \frac{e^F}{1 + e^F} - y = p - y, \qquad \frac{\partial^2 L}{\partial F^2} = \frac{e^F}{(1 + e^F)^2} = p\,(1 - p)$$
#
# Adding $v$ to a leaf's scores leaves a total pull of about
# $\sum_i (y_i - p_i) - v \sum_i p_i (1 - p_i)$. Set that to 0, and $v$ is Newton's step.
#
# </details>
#
# <details>
# <summary><b>Derivation:</b> quantile loss is lowest at the quantile</summary>
#
# Let a share $s$ of a leaf's residuals lie below the value $v$. Those pull with $q - 1$, and the
# others with $q$, so the mean pull is
#
# $$s\,(q - 1) + (1 - s)\,q = q - s$$
#
# It is upwards while $s < q$ and downwards once $s > q$, so the loss is lowest at the $q$ quantile.
# Absolute loss is twice the quantile loss with $q = \tfrac12$, which gives the median.
#
# </details>
