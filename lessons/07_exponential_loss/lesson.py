# %% [markdown] minutes=90 sittings=[45, 45] summary="Derive AdaBoost from one loss, and see what that loss promises and costs" data=[]
# # Lesson 7: The exponential loss
#
# Where did AdaBoost's formulas come from? Lesson 2 made alpha and the weight update plausible, but
# never showed that they are the best at anything. Residual trees had a plain aim: to lower the squared
# error. This lesson finds the quantity that AdaBoost has been lowering all along, and gets both formulas back
# from it.
#
# By the end you will be able to
#
# - derive AdaBoost's weights and alpha from the **exponential loss**,
# - put a ceiling on the training error, knowing only each stump's error,
# - measure how sure a vote is by its **margins**,
# - explain why one wrong label can take over the weights.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from boostlab.answers.adaboost import ada_scores, adaboost_train
from boostlab.answers.stump import build_stump, stump_classify
from boostlab.answers.weights import compute_alpha
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.exponential_loss import margins_demo, mislabelled_demo
from boostlab.student.figures.exponential_loss import plot_alpha_search, plot_bound, plot_costs

start_lesson()

# %% [markdown]
# ## A price for every point
#
# A **loss** $L(y, F)$ says what it costs to give the score $F$ to a point whose label is $y$.
# Squared error, $(y - F)^2$, is a loss. So is counting mistakes: 1 if wrong, 0 if right. But a
# count is a poor guide, since it cannot tell a near miss from a disaster.
#
# Multiply the score by the label, and you have the point's **margin**, $yF$. It is positive when
# the vote is right and negative when it is wrong, and its size says by how much. Here are the five
# points after AdaBoost's first round. Let us charge each point $e^{-\text{margin}}$.
#
# | point | 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | label $y$ | +1 | +1 | -1 | -1 | +1 |
# | score $F$ (`agg_class_est`) | -0.693 | 0.693 | -0.693 | -0.693 | 0.693 |
# | margin $yF$ | **-0.693** | 0.693 | 0.693 | 0.693 | 0.693 |
# | cost $e^{-yF}$ | **2** | 0.5 | 0.5 | 0.5 | 0.5 |
#
# The costs add up to 4, so their mean is 0.8. Before that round every score was 0 and every cost
# was 1. The stump has lowered the mean cost from 1 to 0.8.

# %%
plot_costs()

# %% [markdown]
# The count is a step: flat, a jump, then flat again. The exponential slopes everywhere, so any gain
# in a margin shows up as a lower cost. Notice two more things, for later. The curve is never below
# the step. And on the wrong side it climbs faster and faster.
#
# The **exponential loss** of a set of scores is the mean cost of the $n$ points:
#
# $$\frac1n \sum_i e^{-y_i F(x_i)}$$

# %% [markdown]
# ### Exercise: the exponential loss
#
# Write `exponential_loss`. For the table above it gives 0.8.

# %%
def exponential_loss(y: np.ndarray, scores: np.ndarray) -> float:
    """Return the mean exponential loss of these scores, for labels -1 and +1."""
    ### BEGIN SOLUTION
    return float(np.mean(np.exp(-y * scores)))
    ### END SOLUTION


# %% points=1
check(exponential_loss)

# %%
X, y = data.five_points()
printed = data.printed("five_points")["rounds"]
printed_scores = [np.zeros(5)] + [np.array(step["agg_class_est"]) for step in printed]
pd.DataFrame(
    {
        "training error": [step["total_error"] for step in printed],
        "exponential loss": [exponential_loss(y, scores) for scores in printed_scores[1:]],
    },
    index=pd.Index([1, 2, 3], name="after round"),
).round(3)

# %% [markdown]
# These are lesson 3's three rounds, from the printed trace. By the count, round 2 achieved nothing:
# the training error stayed at 0.2. The loss knows better, and falls in every round, from 0.8 to
# 0.529 to 0.370.

# %% tags=["claims"]
stated("0.693", printed_scores[1][1])
assert np.allclose(printed_scores[1], np.log(2) * np.array([-1, 1, -1, -1, 1]))
assert np.allclose(np.exp(-y * printed_scores[1]), [2, 0.5, 0.5, 0.5, 0.5])
stated("0.5", np.exp(-printed_scores[1][1]))
for text, scores in zip(["0.8", "0.529", "0.370"], printed_scores[1:], strict=True):
    stated(text, exponential_loss(y, scores))
for scores in printed_scores[1:3]:
    stated("0.2", np.mean(np.sign(scores) != y))

# %% [markdown]
# ## One stump at a time
#
# Now forget AdaBoost, and just try to make this loss small with a sum of stumps. Choosing all the
# stumps and alphas at once is far too big a search. So do as the residual trees did: keep what you
# have, add the one term that helps most, and never go back.
#
# $$F_0(x) = 0, \qquad F_m(x) = F_{m-1}(x) + \alpha\, h(x)$$
#
# This plan is called **forward stagewise additive modelling**. Each round has to choose a stump $h$
# and a number $\alpha$. Since $e^{a+b} = e^a e^b$, a point's new cost splits in two:
#
# $$e^{-y_i F_m(x_i)} = \underbrace{e^{-y_i F_{m-1}(x_i)}}_{\text{its cost so far}} \times \underbrace{e^{-\alpha\, y_i h(x_i)}}_{\text{this round's doing}}$$
#
# The first factor is settled before the round begins, and it says how much point $i$ matters in the
# choice. In other words, it is a weight. Take the costs in our table, 2, 0.5, 0.5, 0.5 and 0.5, and
# divide by their total of 4. You get 0.5, 0.125, 0.125, 0.125 and 0.125. You have seen those before.
#
# So a point's weight is its share of the total cost:
#
# $$D_i = \frac{e^{-y_i F(x_i)}}{\sum_j e^{-y_j F(x_j)}}$$

# %% [markdown]
# ### Exercise: weights from scores
#
# Write `weights_from_scores`. Unlike `update_weights`, it needs no earlier `D` and no stump. If all
# the scores are 0, all the weights are equal. They add up to 1 even when every cost is tiny.

# %%
def weights_from_scores(y: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Return each point's share of the total exponential loss, shape (n,)."""
    ### BEGIN SOLUTION
    costs = np.exp(-y * scores)
    return costs / costs.sum()
    ### END SOLUTION


# %% points=2
check(weights_from_scores)

# %%
table = {}
for m, step in enumerate(printed):
    table[f"round {m + 1}", "yours"] = weights_from_scores(y, printed_scores[m])
    table[f"round {m + 1}", "printed"] = step["D"]
pd.DataFrame(table).rename_axis("point").round(4)

# %% [markdown]
# Every printed `D` comes back. And the second factor above, $e^{-\alpha y_i h(x_i)}$, is exactly
# what lesson 2 multiplied the weights by. **AdaBoost's weights are the points' shares of the loss.**
#
# ## Which stump, and how much say?
#
# The stump multiplies a right point's cost by $e^{-\alpha}$ and a wrong point's by $e^{\alpha}$. In
# round 1 the right points hold 0.8 of the loss and the wrong one 0.2. Try some alphas by hand.
#
# | $\alpha$ | $e^{\alpha}$ | right points: $0.8\,e^{-\alpha}$ | wrong point: $0.2\,e^{\alpha}$ | new loss |
# |---|---|---|---|---|
# | 0 | 1 | 0.8 | 0.2 | 1 |
# | 0.470 | 1.6 | 0.5 | 0.32 | 0.82 |
# | **0.693** | 2 | 0.4 | 0.4 | **0.8** |
# | 1.386 | 4 | 0.2 | 0.8 | 1 |
#
# Too little say wastes a good stump, and too much makes its mistake ruinous. The next cell runs the
# same search finely, with your loss, for each of the three printed stumps.

# %%
tried = np.linspace(0, 2, 2001)
losses = [
    [exponential_loss(y, printed_scores[m] + a * np.array(step["class_est"])) for a in tried]
    for m, step in enumerate(printed)
]
plot_alpha_search(tried, losses, [step["alpha"] for step in adaboost_train(X, y)])

# %% [markdown]
# Each curve starts at the height where the one before it bottomed out, and each is lowest right on
# the dotted line: at 0.693, 0.973 and 0.896, the alphas that lesson 2's formula gives.
#
# Here is why. The wrong points hold a share $\varepsilon$ of the loss, for that is what weighted
# error now means. So the round multiplies the loss by
#
# $$Z = (1 - \varepsilon)\, e^{-\alpha} + \varepsilon\, e^{\alpha}$$
#
# Nudge $\alpha$ up, and the first term falls and the second rises, each in proportion to its own
# size. So $Z$ is lowest where the two are equal, like 0.4 and 0.4 in the table. (With calculus: set
# the derivative to 0.) That gives
#
# $$e^{2\alpha} = \frac{1 - \varepsilon}{\varepsilon}, \qquad \text{so} \qquad \alpha = \tfrac12 \ln\frac{1 - \varepsilon}{\varepsilon} \qquad \text{and} \qquad Z = 2\sqrt{\varepsilon(1 - \varepsilon)}$$
#
# There is `compute_alpha`, half and all. This $Z$ is the very total that lesson 2 divided the
# weights by, and its two equal terms are that lesson's finding that the wrong points end up with
# half of the weight. And below $\varepsilon = 0.5$, a smaller $\varepsilon$ gives a smaller $Z$, so
# the best stump is the one with the lowest weighted error: `build_stump`.

# %% tags=["claims"]
for m, step in enumerate(printed):
    assert np.allclose(weights_from_scores(y, printed_scores[m]), step["D"], atol=1e-7)
stated("0.125", weights_from_scores(y, printed_scores[1])[1])
given("1.6")
stated("0.470", np.log(1.6))
stated("1.386", np.log(4))
stated("0.32", 0.2 * 1.6)
stated("0.4", 0.2 * 2)
for text, rise in [("1.00", 1), ("0.82", 1.6), ("0.80", 2), ("1.00", 4)]:
    stated(text, exponential_loss(y, np.log(rise) * np.array(printed[0]["class_est"])))
for text, curve, step in zip(
    ["0.693", "0.973", "0.896"], losses, adaboost_train(X, y), strict=True
):
    stated(text, tried[np.argmin(curve)])
    stated(text, step["alpha"])
assert np.allclose([curve[0] for curve in losses[1:]], [min(curve) for curve in losses[:2]])

# %% [markdown]
# We have derived a whole algorithm. Start with a score of 0 for every point. In each round,
#
# 1. get the weights from the scores,
# 2. find the best stump for those weights with `build_stump`, on its default grid,
# 3. get its alpha with `compute_alpha`,
# 4. add the stump's say to the scores: $F_m = F_{m-1} + \alpha h$.

# %% [markdown]
# ### Exercise: boosting without a weight update
#
# Write `stagewise_fit`, which follows those four steps. Return a list with a dict for each round,
# such as `{"dim": 0, "thresh": 1.3, "polarity": 1, "error": 0.2, "alpha": 0.693}`. Unlike
# `adaboost_train`, **run all `n_rounds` rounds**, even once every point is right: the loss can
# still fall. Remember that `build_stump(X, y, D)` returns `(stump, error, class_est)`.

# %%
def stagewise_fit(X: np.ndarray, y: np.ndarray, n_rounds: int) -> list[dict]:
    """Return n_rounds dicts, each with the keys "dim", "thresh", "polarity", "error", "alpha".

    "error" is the stump's weighted error in its own round.
    """
    ### BEGIN SOLUTION
    scores = np.zeros(len(y))
    rounds = []
    for _ in range(n_rounds):
        D = weights_from_scores(y, scores)
        stump, error, class_est = build_stump(X, y, D)
        alpha = compute_alpha(error)
        rounds.append({**stump, "error": error, "alpha": alpha})
        scores = scores + alpha * class_est
    return rounds
    ### END SOLUTION


# %% points=3
check(stagewise_fit)

# %%
X_ten, y_ten = data.ten_points()
rounds = stagewise_fit(X_ten, y_ten, 15)
table = pd.DataFrame(rounds[:3], index=pd.Index([1, 2, 3], name="round"))
table["printed alpha"] = data.printed("ten_points")["alpha"]
table[["thresh", "polarity", "error", "alpha", "printed alpha"]].round(4)

# %% [markdown]
# These are lesson 3's three rounds on the ten points, from code that never updates a weight. (As
# there, the printed 0.7514 differs from your 0.7520 only because its error was rounded to 0.182
# first.) **AdaBoost is forward stagewise modelling with the exponential loss.**

# %% [markdown]
# ## Take a break
#
# You have derived AdaBoost. The second half asks what its loss promises, and what it costs. This is
# a good place to stop for the day: save your work first. When you come back, click this cell and
# choose **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run before**), so that Python
# knows your functions again.

# %% [markdown]
# ## A ceiling on the training error
#
# The loss starts at 1, and each round multiplies it by that round's $Z$. On the five points:
#
# | round | $\varepsilon$ | $Z = 2\sqrt{\varepsilon(1-\varepsilon)}$ | product so far | training error |
# |---|---|---|---|---|
# | 1 | 0.2 | 0.8 | 0.8 | 0.2 |
# | 2 | 0.125 | 0.661 | 0.529 | 0.2 |
# | 3 | 0.143 | 0.700 | 0.370 | 0 |
#
# The products are the losses that you computed earlier. Now recall that the exponential curve is
# never below the step: each wrong point costs at least 1. So the share of wrong points can never
# exceed the loss, and we have a **bound**:
#
# $$\text{training error after } m \text{ rounds} \;\le\; Z_1 \times Z_2 \times \dots \times Z_m$$

# %% [markdown]
# ### Exercise: the bound
#
# Write `error_bounds`. It takes an array of the rounds' weighted errors, and returns the bound after
# each round. For `[0.2, 0.125]` that is about `[0.8, 0.529]`. The same formula serves for an error of
# 0, and for one above 0.5.

# %%
def error_bounds(errors: np.ndarray) -> np.ndarray:
    """Return the bound on the training error after each round: one entry for each error."""
    ### BEGIN SOLUTION
    Z = 2 * np.sqrt(errors * (1 - errors))
    return np.cumprod(Z)
    ### END SOLUTION


# %% points=2
check(error_bounds)

# %%
bounds = error_bounds(np.array([step["error"] for step in rounds]))
training = [np.mean(np.sign(ada_scores(X_ten, rounds[: m + 1])) != y_ten) for m in range(15)]
plot_bound(bounds, training)

# %% [markdown]
# On the ten points the training error keeps well under the bound, and reaches 0 in round 3. The
# bound is slower, but it is a proof. In round 11 it drops below 10 %, less than one point in ten,
# and from then on no point *can* be wrong.
#
# This answers the question that opened the course. Suppose that every stump manages an error of 0.4
# or less, only a little better than a coin. Then every $Z$ is at most 0.98, and 400 rounds bring the
# bound down to 0.0003. Weak learners, if they keep coming, can fit the training data as well as you
# like.

# %% tags=["claims"]
given("1.3", "0.7514", "400", "10 %")
stated("0.7520", rounds[2]["alpha"])
stated("0.182", rounds[2]["error"])
stated("0.7514", compute_alpha(0.182))
assert np.allclose(table["alpha"][:2], table["printed alpha"][:2], atol=5e-5)
errors = np.array([step["error"] for step in stagewise_fit(X, y, 3)])
for text, value in zip(["0.2", "0.125", "0.143"], errors, strict=True):
    stated(text, value)
for text, value in zip(["0.8", "0.661", "0.700"], errors, strict=True):
    stated(text, error_bounds(np.array([value]))[0])
assert np.allclose(error_bounds(errors), [exponential_loss(y, s) for s in printed_scores[1:]])
assert np.all(training < bounds) and training[1] > 0 and not any(training[2:])
assert bounds[9] > 0.1 > bounds[10]
stated("0.98", error_bounds(np.full(400, 0.4))[0])
stated("0.0003", error_bounds(np.full(400, 0.4))[-1])

# %% [markdown]
# ## What is left to learn at zero error?
#
# After round 3 all ten points are right, yet the loss goes on falling. Are the later rounds
# improving anything? Plain margins cannot tell us: double every alpha and they all double, though
# no prediction changes. So we measure a margin against all the say that there is.
#
# Take three stumps with alphas 1, 1 and 2, and a point with label -1. The first stump gets it wrong
# and the others right, so its score is $1 - 1 - 2 = -2$ and its margin is 2. The total say is 4, so
# its **normalised margin** is 0.5.
#
# $$\frac{y_i\, F_M(x_i)}{\alpha_1 + \dots + \alpha_M}$$
#
# This runs from -1 (every stump is wrong) through 0 (a dead heat) to +1 (every stump is right).

# %% [markdown]
# ### Exercise: normalised margins
#
# Write `normalised_margins`. `alphas` is an array of the alphas that went into the scores, all of
# them positive.

# %%
def normalised_margins(y: np.ndarray, scores: np.ndarray, alphas: np.ndarray) -> np.ndarray:
    """Return each point's margin as a share of the stumps' total say, shape (n,)."""
    ### BEGIN SOLUTION
    return y * scores / alphas.sum()
    ### END SOLUTION


# %% points=2
check(normalised_margins)

# %% [markdown]
# ### Try it
#
# In the middle panel, the line steps up at each point's normalised margin, so its height is the
# share of points with that margin or less. A dot marks the smallest. **Predict first:** once all
# ten points are right, will further rounds raise every point's normalised margin, or only some?

# %%
margins_demo(stagewise_fit, normalised_margins)

# %% [markdown]
# Only some. Between rounds 3 and 60 the smallest rises from 0.18 to 0.33, with dips on the way,
# while the largest falls from 0.54 to 0.34. AdaBoost gives up some of its lead on the easy points to
# win a safer vote on the hard points. A safer vote is less easily tipped by a small change in the
# data, which is one explanation of why test error sometimes goes on falling after training error
# has stopped. It is no guarantee: remember the horses.
#
# Now switch to the moons, and watch that line's steps move out of the grey side, where the wrong
# points are. Then try XOR. No sum of stumps can draw that pattern, and the margins just huddle
# around 0.

# %% tags=["claims"]
given("60")
stated("0.5", normalised_margins(np.array([-1.0]), np.array([-2.0]), np.array([1.0, 1, 2]))[0])
margins = margins_demo(stagewise_fit, normalised_margins).train().margins
stated("0.18", margins[2].min())
stated("0.33", margins[59].min())
stated("0.54", margins[2].max())
stated("0.34", margins[59].max())
assert np.diff(margins[2:].min(axis=1)).min() < 0
margins = margins_demo(stagewise_fit, normalised_margins).at(data="moons").train().margins
assert np.mean(margins[0] < 0) > 0.1 and np.mean(margins[-1] < 0) < 0.02
margins = margins_demo(stagewise_fit, normalised_margins).at(data="XOR").train().margins
assert np.median(np.abs(margins[-1])) < 0.2 and np.mean(margins[-1] < 0) > 0.3

# %% [markdown]
# ## Where it fails: one wrong label
#
# The steep side of the curve has a price. A point with margin -3 costs about 20, and one with margin
# +3 about 0.05, so the first weighs as much as 400 of the second. And which point has the worst
# margin of all? Often it is one whose label is simply a mistake.
#
# The demo takes the easiest of 120 points, deep in its own class, and flips its label.
# **Predict first:** it starts with 0.8 % of the weight. How much will it have by round 20?

# %%
mislabelled_demo(stagewise_fit, weights_from_scores)

# %% [markdown]
# About 21 %: a fifth of all the weight, on the one point that we would most like to ignore. It
# swings about that level from then on, while with its true label the point would have faded to
# almost nothing. The new stumps are drawn towards it, the blue around it grows pale, and honest
# points pay. After round 60 the vote has 3 of the other points wrong, where without the flip it has
# 1.
#
# How much weight it takes is partly luck. On eight fresh sets of moons, the flipped point held
# between 8 % and 21 % at round 20. But it was the heaviest point every time.
#
# AdaBoost cannot tell a hard point from a wrong one. You can turn that to use: on real data, look at
# the heaviest points after a run, and check their labels.

# %% tags=["claims"]
given("120")
stated("20", np.exp(3))
stated("0.05", np.exp(-3))
assert round(np.exp(6), -2) == 400
scene = mislabelled_demo(stagewise_fit, weights_from_scores).train()
assert len(scene.sample.y) == 120
stated("0.8 %", scene.D[0, scene.point])
stated("21 %", scene.D[19, scene.point])
assert np.all(np.abs(scene.D[19:, scene.point] - 0.2) < 0.06) and scene.with_true_label[19] < 0.001
assert np.delete(scene.vote.wrong[-1], scene.point).sum() == 3
from boostlab.student.demos.samples import _moons

shares = []
for seed in range(8):
    X_other, y_other = _moons(np.random.default_rng(seed), 120)
    easiest = np.argmax(y_other * ada_scores(X_other, stagewise_fit(X_other, y_other, 60)))
    y_other[easiest] *= -1
    D = weights_from_scores(y_other, ada_scores(X_other, stagewise_fit(X_other, y_other, 19)))
    assert D.argmax() == easiest
    shares.append(D.max())
stated("8 %", min(shares))
stated("21 %", max(shares))
assert (
    margins_demo(stagewise_fit, normalised_margins).at(data="moons").train().vote.wrong[-1].sum()
    == 1
)

# %% [markdown] jp-MarkdownHeadingCollapsed=true
# ### Optional: a test from the textbook

# %% [markdown]
# *The Elements of Statistical Learning* (ESL), by Hastie, Tibshirani and Friedman, shows boosting off
# on a made-up problem in its figure 10.2. Each point has ten random features. Its label is +1 if
# their squares add up to more than 9.34, which happens half of the time. So one class is a ball and
# the other surrounds it: a hopeless shape for one stump. We train on 2,000 points and test on 10,000.
# The 400 rounds may take a few seconds.

# %%
X_ball = np.random.RandomState(0).normal(size=(12_000, 10))
y_ball = np.where((X_ball**2).sum(axis=1) > 9.34, 1.0, -1.0)
rounds = stagewise_fit(X_ball[:2000], y_ball[:2000], 400)

# Row m holds every point's score after m + 1 rounds.
staged = np.cumsum([ada_scores(X_ball, [step]) for step in rounds], axis=0)
wrong = np.sign(staged) != y_ball
training, test = wrong[:, :2000].mean(axis=1), wrong[:, 2000:].mean(axis=1)
print(f"test error: {test[0]:.1%} with one stump, {test[-1]:.1%} with 400")

# %%
bounds = error_bounds(np.array([step["error"] for step in rounds]))
plot_bound(bounds, training, test)

# %% [markdown]
# One stump gets 45.7 % of the test points wrong, and 400 of them about 15 %. (Other random draws
# give 13 % to 16 %.) The training error stays under the bound all the way, but far under: the bound
# is still above 50 % at the end, because a typical stump here has an error of 0.48 and a $Z$ of nearly 1.
#
# The book reports 5.8 %. Is your code wrong? No: the stumps differ. We ran three other kinds on
# these very points, for 400 rounds each. Two come from scikit-learn, the library that you will meet
# in lesson 11. It likes a cut whose sides are **pure**: each as nearly all one class as can be.
#
# | stumps | test error |
# |---|---|
# | yours: lowest weighted error, on a ten-step grid | 15 % |
# | the same, free to cut between any two values | 14 % |
# | scikit-learn's, which cut wherever the two sides come out purest (by a measure called "Gini impurity") | 12 % |
# | scikit-learn's, with each side voting by how pure it is ("Real AdaBoost") | 6 % |
#
# A better choice of cut helps a little. The big step is the last. A point far out along one feature
# is almost surely +1, while the other side of that cut is nearly a toss-up. Your stump must vote
# $+\alpha$ on one side and $-\alpha$ on the other, equally loudly. A stump that can shout on one
# side and whisper on the other learns much faster.
#
# The book's text describes plain AdaBoost, yet of these four only the last comes near its figure.
# That suggests how the figure was made, and does not prove it.

# %% tags=["claims"]
from sklearn.ensemble import AdaBoostClassifier  # noqa: E402
from sklearn.tree import DecisionTreeClassifier  # noqa: E402

given("10.2", "9.34", "2,000", "10,000", "13 %", "16 %")
assert abs(np.mean(y_ball > 0) - 0.5) < 0.02
stated("45.7 %", test[0])
stated("15 %", test[-1])
given("50 %")
assert bounds[-1] > 0.5
for seed in (1, 2):
    X_other = np.random.RandomState(seed).normal(size=(12_000, 10))
    y_other = np.where((X_other**2).sum(axis=1) > 9.34, 1.0, -1.0)
    scores = ada_scores(X_other[2000:], stagewise_fit(X_other[:2000], y_other[:2000], 400))
    assert 0.13 < np.mean(np.sign(scores) != y_other[2000:]) < 0.16
stated("0.48", np.median([step["error"] for step in rounds]))
assert np.all(training < bounds - 0.3)

X_fit, y_fit, y_new = X_ball[:2000], y_ball[:2000], y_ball[2000:]
order = np.argsort(X_fit, axis=0)
ordered, scores = np.take_along_axis(X_fit, order, axis=0), np.zeros(12_000)
for _ in range(400):
    signed = weights_from_scores(y_fit, scores[:2000]) * y_fit
    edges = signed.sum() - 2 * np.vstack([np.zeros(10), np.cumsum(signed[order], axis=0)[:-1]])
    row, dim = np.unravel_index(np.abs(edges).argmax(), edges.shape)
    cut = ordered[row - 1 : row + 1, dim].mean() if row else -np.inf
    scores += np.arctanh(edges[row, dim]) * stump_classify(X_ball, dim, cut)
stated("14 %", np.mean(np.sign(scores[2000:]) != y_new))

is_old = AdaBoostClassifier().get_params().get("algorithm") == "SAMME.R"
discrete = {"algorithm": "SAMME"} if is_old else {}
library = AdaBoostClassifier(n_estimators=400, random_state=0, **discrete).fit(X_fit, y_fit)
stated("12 %", np.mean(library.predict(X_ball[2000:]) != y_new))

scores = np.zeros(12_000)
for _ in range(400):
    D = weights_from_scores(y_fit, scores[:2000])
    tree = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X_fit, y_fit, sample_weight=D)
    p = tree.predict_proba(X_ball)[:, 1].clip(1e-6, 1 - 1e-6)
    scores += 0.5 * np.log(p / (1 - p))
given("5.8 %")
stated("6 %", np.mean(np.sign(scores[2000:]) != y_new))

# %% [markdown]
# ### Written question
#
# A friend says: "Every $Z$ is below 1, so the bound goes to 0. Run AdaBoost for long enough, and it
# is proved to get everything right." Your training set has 100 points, and two of them have the same
# features and opposite labels. How low can the training error go, and what must therefore happen to
# the stumps' errors $\varepsilon$ as the rounds go on? Then give a second reason to doubt your
# friend, one that holds even for data on which the bound does reach 0. Four to six sentences are
# enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="what_the_bound_promises" points=2
# **Model answer.** The two points always get the same score, so one of them is always wrong, and
# the training error cannot fall below 1 in 100. The bound is a theorem, so the product of the $Z$
# values cannot fall below that either. A product can stay above 0 for ever only if its factors
# creep up towards 1, so $\varepsilon$ must approach 0.5. (Every stump gets exactly one of the pair
# wrong, and the pair's weight grows as the other points are learnt.) Second, the bound speaks only
# of the training points. Test error can stay high or even rise while the bound falls, as it did
# with the horses.
#
# **Marking guide.**
#
# - **What happens to the stumps' errors** (1 point): one of the pair is always wrong, so the
#   product cannot go to 0, so $Z$ approaches 1 and $\varepsilon$ approaches 0.5. An argument from
#   the pair's growing weight is as good. "The bound does not hold for such data" earns nothing: it
#   always holds.
# - **A second reason for doubt** (1 point): the bound is on training error, and promises nothing
#   about new points.

# %% tags=["claims"]
given("100")

# %% [markdown]
# ## Recap
#
# - A **loss** prices each score. The **exponential loss** charges $e^{-yF}$, where $yF$ is the **margin**.
# - **Forward stagewise modelling** adds one term at a time and never goes back. With this loss it is
#   AdaBoost: `D` is each point's share of the loss, and alpha is the step that lowers the loss most.
# - Each round multiplies the loss by $Z = 2\sqrt{\varepsilon(1-\varepsilon)}$, and the training error is
#   never above the loss.
# - Rounds after zero training error tend to raise the smallest normalised margins.
# - The loss is steep on the wrong side, so a wrong label draws a great deal of weight.
#
# **Next:** reweighting and refitting residuals have turned out to be one plan with two losses. What
# if we want a third, one that stays calm about a bad point? Lesson 8 finds a single recipe for all
# of them, in the gradient. Keep an eye on AdaBoost's weights: a point's cost $e^{-yF}$ is also how
# steeply the curve slopes at its margin.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | counting mistakes | the 0-1 loss; a smooth loss that stands in for it is a surrogate |
# | the mean cost of the training points | the empirical risk |
# | trying alphas along one stump | a line search |
# | how far a stump's error is below 0.5 | its edge, $\gamma$ |
#
# **Whose idea.** The bound is Freund and Schapire's (1997), and the margin explanation is from
# Schapire, Freund, Bartlett and Lee (1998). Breiman (1999) saw that AdaBoost lowers the exponential
# loss. Friedman, Hastie and Tibshirani (2000) read it as stagewise fitting of an additive model.
#
# **Read on.** Li Hang, *Statistical Learning Methods*, section 8.2 for the bound, and 8.3 for
# stagewise modelling. *The Elements of Statistical Learning* (ESL), sections 10.3 to 10.6.
#
# <details>
# <summary><b>Derivation:</b> alpha by calculus, and why the bound falls exponentially</summary>
#
# $Z(\alpha) = (1 - \varepsilon)\,e^{-\alpha} + \varepsilon\,e^{\alpha}$ curves upwards everywhere,
# so it is lowest where its derivative is 0:
#
# $$-(1 - \varepsilon)\,e^{-\alpha} + \varepsilon\,e^{\alpha} = 0 \quad\Longrightarrow\quad e^{2\alpha} = \frac{1 - \varepsilon}{\varepsilon}$$
#
# Each term of $Z$ is then $\sqrt{\varepsilon(1 - \varepsilon)}$. Write
# $\varepsilon_m = \tfrac12 - \gamma_m$, and use $1 - u \le e^{-u}$:
#
# $$Z_m = \sqrt{1 - 4\gamma_m^2} \;\le\; e^{-2\gamma_m^2}, \qquad\text{so}\qquad \text{training error} \;\le\; \exp\Big(-2 \sum_m \gamma_m^2\Big)$$
#
# If every edge is at least $\gamma$, then after more than $\ln n \,/\, (2\gamma^2)$ rounds the
# bound is below $1/n$, and no training point is wrong.
#
# </details>
#
# <details>
# <summary><b>Derivation:</b> the score estimates half of the log-odds</summary>
#
# Suppose that points at $x$ have the label +1 with probability $p$. The expected cost of the score
# $F$ there is $p\,e^{-F} + (1 - p)\,e^{F}$. That is $Z$ again, with $p$ for $1 - \varepsilon$, so
# it is lowest at
#
# $$F = \tfrac12 \ln\frac{p}{1 - p}, \qquad\text{that is,}\qquad p = \frac{1}{1 + e^{-2F}}$$
#
# This score is positive exactly where +1 is the likelier label, which is why taking its sign is the
# right thing to do.
#
# </details>
