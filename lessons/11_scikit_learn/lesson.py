# %% [markdown] minutes=85 sittings=[45, 40] summary="Use the library with understanding, and tune a spam filter honestly" data=["concrete.csv", "spambase.csv"]
# # Lesson 11: Boosting with scikit-learn
#
# You have now written AdaBoost and gradient boosting, for classes and for numbers. At work you
# would call a library, and the questions would change. Which settings? Is boosting even the right
# tool? And how do you know that the error you report is true?
#
# By the end you will be able to
#
# - use scikit-learn's four classic boosters, and match their numbers to your own,
# - say how boosting differs from **bagging** and the **random forest**,
# - deal with a rare class, and ask a model which features it relies on,
# - tune a spam filter without touching its test set.

# %% tags=["setup"]
from typing import Any

import numpy as np
import pandas as pd
from sklearn.datasets import make_moons
from sklearn.ensemble import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
)
from sklearn.inspection import permutation_importance
from sklearn.linear_model import RidgeClassifier
from sklearn.model_selection import ParameterGrid
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from boostlab.answers.adaboost import adaboost_train
from boostlab.answers.gradients import log_loss_fit, sigmoid
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import gbdt_fit, staged_predict
from boostlab.answers.stump import weighted_error
from boostlab.answers.weights import compute_alpha, update_weights
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.scikit_learn import forest_demo
from boostlab.student.figures.scikit_learn import (
    grid_over,
    plot_ensembles,
    plot_importances,
    plot_regions,
)

start_lesson(needs={"scikit-learn": "1.6"})  # before that, its AdaBoost was another algorithm

# %% [markdown]
# ## Four estimators
#
# Every scikit-learn model, or **estimator**, is used in the same three steps. You make it, with its
# settings. You `fit` it to data, which changes it in place and returns it. Then you `predict`, or
# read what it has learnt from attributes whose names end in an underscore. The setting
# `random_state` is a **seed**: it fixes every random choice, so that a result can be repeated.
#
# The library has four classic boosters, and we will call each of them once. Call 1 is AdaBoost on
# the ten points.

# %%
X, y = data.ten_points()
model = AdaBoostClassifier(n_estimators=3, random_state=0).fit(X, y)
print("share of points right:", model.score(X, y))
print("its estimator_weights_:", model.estimator_weights_.round(4))
print("lesson 3's alphas:     ", np.round([step["alpha"] for step in adaboost_train(X, y)], 4))

# %% [markdown]
# Divide 0.8473 by 0.4236, and do the same for the other two rounds. scikit-learn's weights are
# *twice* our alphas, because it uses lesson 9's SAMME, which has no factor of one half. Doubling
# every stump's say changes no vote.
#
# Code that you find online does not always run. Calls 2 and 3 are as one tutorial has them. Read
# what goes wrong.

# %%
X_reg, y_reg = data.ten_point_regression()
tree = DecisionTreeRegressor(max_depth=3)
try:
    AdaBoostRegressor(n_estimators=5, base_estimator=tree, learning_rate=0.01)
except TypeError as error:
    print("Call 2:", error)
try:
    GradientBoostingClassifier(n_estimators=3).fit(X_reg, y_reg)
except ValueError as error:
    print("Call 3:", error)

# %% [markdown]
# Call 2 has aged: the weak learner is now passed as `estimator`. Call 3 hands a *classifier*
# targets such as 5.56, which are not classes. Here they are repaired, along with call 4.

# %%
call_2 = AdaBoostRegressor(n_estimators=5, estimator=tree, learning_rate=0.01, random_state=0)
call_2.fit(X_reg, y_reg)
call_3 = GradientBoostingClassifier(n_estimators=3, random_state=0).fit(X, y)
call_4 = GradientBoostingRegressor(n_estimators=50, random_state=0).fit(X_reg, y_reg)

lesson_8 = sigmoid(staged_predict(log_loss_fit(X, (y + 1) / 2, 3, 0.1, 3), X)[-1])
lesson_6 = staged_predict(gbdt_fit(X_reg, y_reg, 50, 0.1, 3), X_reg)[-1]
print(f"call 2: MSE {np.mean((call_2.predict(X_reg) - y_reg) ** 2):.3f}")
p_of_plus = call_3.predict_proba(X)[:, 1]  # it gives a column of probabilities for each class
print("call 3 gives lesson 8's probabilities:", np.allclose(p_of_plus, lesson_8))
print("call 4 gives lesson 6's predictions:  ", np.allclose(call_4.predict(X_reg), lesson_6))

# %% [markdown]
# To match calls 3 and 4 we used their defaults: a learning rate of 0.1 and trees of depth 3. Call 2
# is lesson 10's AdaBoost.R2. It draws its own resamples, but given its trees, your functions
# reproduce it exactly, as you saw there.
#
# Call 2 also has a `learning_rate`, which our AdaBoost never had. It is lesson 6's shrinkage again:
# each learner's say is multiplied by it, both in the vote and in the update of the weights. The
# default of 1 is plain AdaBoost. At 0.01 the weights barely move in five rounds, so call 2 is
# hardly boosting at all.

# %% [markdown]
# ### Exercise: ask the library for its alphas
#
# Write `library_alphas`. It fits an `AdaBoostClassifier` for `num_it` rounds, with a
# `DecisionTreeClassifier` of depth `max_depth` as the weak learner, and returns the alphas *on our
# scale*. On the ten points, three rounds of depth 1 give about `[0.4236, 0.6496, 0.7520]`.
#
# Leave the other settings at their defaults. The check's data has no tied cuts, so any seed will do,
# or none. Nor does any tree fit it perfectly, which would make the library stop early.


# %%
def library_alphas(X: np.ndarray, y: np.ndarray, num_it: int, max_depth: int) -> np.ndarray:
    """Return the alpha of each round of scikit-learn's AdaBoost, as lesson 2 defines alpha."""
    ### BEGIN SOLUTION
    weak = DecisionTreeClassifier(max_depth=max_depth)
    booster = AdaBoostClassifier(estimator=weak, n_estimators=num_it, random_state=0)
    return booster.fit(X, y).estimator_weights_ / 2
    ### END SOLUTION


# %% points=2
check(library_alphas)

# %% tags=["claims"]
given("5.56", "0.1")
stated("0.8473", model.estimator_weights_[0])
assert np.allclose(model.estimator_weights_, [2 * step["alpha"] for step in adaboost_train(X, y)])
for text, alpha in zip(["0.4236", "0.6496", "0.7520"], library_alphas(X, y, 3, 1), strict=True):
    stated(text, alpha)
assert np.allclose(p_of_plus, lesson_8) and np.allclose(call_4.predict(X_reg), lesson_6)
stated("5.443e-05", np.mean((call_4.predict(X_reg) - y_reg) ** 2))

from boostlab.answers.adaboost_r2 import r2_losses

given("0.01")
assert AdaBoostRegressor().learning_rate == AdaBoostClassifier().learning_rate == 1
D = np.full(10, 0.1)
for learner, say in zip(call_2.estimators_, call_2.estimator_weights_, strict=True):
    losses = r2_losses(y_reg, learner.predict(X_reg))
    assert np.isclose(say, 0.01 * np.log((1 - D @ losses) / (D @ losses)))
    D = D * np.exp(-say * (1 - losses))
    D /= D.sum()
assert np.abs(D - 0.1).max() < 0.01

# %% [markdown]
# ## AdaBoost over any learner
#
# How can the library accept any weak learner? Because AdaBoost asks just two things of one: *fit
# yourself to these weights*, and *predict*. In scikit-learn the weights go in as `sample_weight`.
# Here are three kinds of learner. The "line" cuts once, like a stump, but at any angle.

# %% tags=["setup"]
def new_learner(kind: str) -> Any:
    """Return an unfitted "stump", "tree" or "line"."""
    if kind == "line":
        return RidgeClassifier(alpha=1e-6)  # this setting has nothing to do with our alpha
    return DecisionTreeClassifier(max_depth={"stump": 1, "tree": 3}[kind], random_state=0)


# %%
for heavy in ([0, 1, 2], [6, 7, 8]):
    weights = np.where(np.isin(np.arange(10), heavy), 0.17, 0.07)
    says = new_learner("stump").fit(X, y, sample_weight=weights).predict(X)
    print(f"points {heavy} heavy: the stump says", says.astype(int))

# %% [markdown]
# As in lesson 1, the weights steer the stump: each time, it gets the heavy points right. Put that
# call where `build_stump` stood in lesson 3's loop, and you can boost anything.

# %% [markdown]
# ### Exercise: boost anything
#
# Write `adaboost_over`. Start from equal weights that add up to 1, and run all `num_it` rounds,
# with no early stop. In each, fit a `new_learner(kind)` with `D` as its weights. Return the vote's
# scores for the points `X_new`. You can call `weighted_error`, `compute_alpha` and
# `update_weights`, and may assume that no learner is perfect. With three stumps on the ten points,
# the score at 0 is about 0.321.


# %%
def adaboost_over(
    kind: str, X: np.ndarray, y: np.ndarray, num_it: int, X_new: np.ndarray
) -> np.ndarray:
    """Boost `num_it` learners of this kind on X and y. Return the score of each row of X_new."""
    ### BEGIN SOLUTION
    D, new_scores = np.full(len(y), 1 / len(y)), np.zeros(len(X_new))
    for _ in range(num_it):
        learner = new_learner(kind).fit(X, y, sample_weight=D)
        class_est = learner.predict(X)
        alpha = compute_alpha(weighted_error(y, class_est, D))
        new_scores += alpha * learner.predict(X_new)
        D = update_weights(D, alpha, y, class_est)
    return new_scores
    ### END SOLUTION


# %% points=2
check(adaboost_over)

# %%
X_moons, y_moons = make_moons(200, noise=0.2, random_state=0)
y_moons = 2.0 * y_moons - 1
grid = grid_over(X_moons)
kinds = ("stump", "tree", "line")
regions = {kind: adaboost_over(kind, X_moons, y_moons, 40, grid) for kind in kinds}
plot_regions(X_moons, y_moons, grid, regions)

# %% [markdown]
# After 40 rounds, stumps and trees both follow the two moons, in steps. The trees also cut thin
# slivers to catch single points. But 40 lines still look like one line, so "any learner" has a catch.
# This one places its line by least squares, not by counting weighted mistakes. Within a few rounds its
# weighted error creeps up to one half, where alpha is 0 and the weights stop moving. AdaBoost needs
# a learner that goes on beating a coin, *whatever* the weights.

# %% tags=["claims"]
given("40")
assert np.mean(np.sign(regions["line"]) == new_learner("line").fit(X_moons, y_moons).predict(grid)) > 0.97
early, late = (adaboost_over("line", X_moons, y_moons, rounds, X_moons) for rounds in (10, 40))
assert np.abs(late - early).max() < 0.05
stated("0.321", adaboost_over("stump", X, y, 3, X[:1])[0])
for heavy in ([0, 1, 2], [6, 7, 8]):
    weights = np.where(np.isin(np.arange(10), heavy), 0.17, 0.07)
    assert (new_learner("stump").fit(X, y, sample_weight=weights).predict(X) == y)[heavy].all()

# %% [markdown]
# ## The other way to combine trees
#
# Boosting grows trees in a chain, each mending the last. **Bagging** grows them side by side. Each
# tree gets its own **bootstrap sample**, $n$ rows drawn at random with repeats allowed, and none
# knows of the others. The prediction is their *average*.
#
# Take three points with $x$ = 0, 1, 2 and $y$ = 0, 3, 9, and trees of depth 1. What is predicted at $x = 2$?
#
# | tree | rows drawn | its cut | it predicts | average so far |
# |---|---|---|---|---|
# | 1 | 0, 2, 2 | 1 | 9 | 9 |
# | 2 | 0, 0, 1 | 0.5 | 3 | 6 |
# | 3 | 1, 2, 1 | 1.5 | 9 | 7 |
#
# $$F_m(x) = \frac{1}{m} \big( h_1(x) + \dots + h_m(x) \big)$$

# %% [markdown]
# ### Exercise: bagging
#
# Write `staged_bagging`, with lesson 4's `build_tree` and `predict_tree`. The drawing is done for
# you: each row of `draws` lists the rows of `X` for one tree. For the table, `draws` is
# `[[0, 2, 2], [0, 0, 1], [1, 2, 1]]`, `X_new` is `[[2]]`, and the result is `[[9], [6], [7]]`.

# %%
def staged_bagging(
    X: np.ndarray, y: np.ndarray, draws: np.ndarray, max_depth: int, X_new: np.ndarray
) -> np.ndarray:
    """Return shape (len(draws), len(X_new)): row m is the average of the first m + 1 trees."""
    ### BEGIN SOLUTION
    each = [predict_tree(build_tree(X[rows], y[rows], max_depth), X_new) for rows in draws]
    so_far = np.arange(1, len(draws) + 1)
    return np.cumsum(each, axis=0) / so_far[:, None]
    ### END SOLUTION


# %% points=2
check(staged_bagging)

# %% [markdown]
# A **random forest** is bagging with one more twist: each cut may choose from only a few features,
# drawn at random, which makes the trees less alike. With one feature the two are the same.
#
# ### Try it
#
# The demo sets your forest beside lesson 6's boosting, on the same noisy wave. **Predict first:** both
# begin with stumps. Which of them can draw the wave, given enough? And which will suffer when
# the trees are deep?

# %%
forest_demo(staged_bagging, gbdt_fit, staged_predict)

# %% [markdown]
# Play it through at depth 1. The forest's stumps all answer the same question in nearly the same
# way, so their average is a blurred stump. In boosting each stump takes on what is left, and the wave appears.
#
# Now choose depth 6. One deep tree chases the noise, but each of the forest's chases it differently,
# and the average calms down: its held-out error falls and then levels off. Boosting passes its
# best early and goes on to fit every noisy point. In lesson 6's words, **bagging lowers variance, so
# it wants deep trees; boosting lowers bias, so it wants shallow ones.**

# %% tags=["claims"]
three, draws = np.array([[0.0], [1], [2]]), np.array([[0, 2, 2], [0, 0, 1], [1, 2, 1]])
assert staged_bagging(three, np.array([0.0, 3, 9]), draws, 1, three[2:]).tolist() == [[9], [6], [7]]
for text, rows in zip(["1", "0.5", "1.5"], draws, strict=True):
    stated(text, build_tree(three[rows], np.array([0.0, 3, 9])[rows], 1)["thresh"])
shallow, deep = (forest_demo(staged_bagging, gbdt_fit, staged_predict).at(depth=d).train().mse for d in (1, 6))
assert shallow["boosting"][-1] < 0.6 * shallow["forest"][-1]
assert deep["forest"][-1] < 0.9 * min(deep["forest"][0], deep["boosting"][-1])
assert deep["boosting"].argmin() < 15 and np.ptp(deep["forest"][30:]) < 0.02

# %% [markdown]
# ## Take a break
#
# You have matched the library, and met boosting's chief rival. The second half builds a spam
# filter. This is a good place to stop for the day: save your work first. When you come back, click
# this cell and choose **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run before**),
# so that Python knows your functions again.

# %% [markdown]
# ## Real data: spam
#
# Here are 4,601 emails, each with 57 features, such as how often "free" or "!" occurs in it. The
# label is 1 for spam and 0 for the rest. The textbook *The Elements of Statistical Learning* (ESL)
# sets 1,536 of them aside for testing, and so do we.
#
# We are about to make many choices, and every choice made by looking at some rows fits those rows a
# little. So we turn every third training row into a validation row, and **leave the test rows alone
# until the very end**.

# %%
emails = data.spambase()
training_rows = emails.index[emails["split"] == "train"]
emails.loc[training_rows[::3], "split"] = "validation"

X_all = emails.drop(columns=["spam", "split"]).to_numpy()
y_all, split = emails["spam"].to_numpy(), emails["split"].to_numpy(str)
X_fit, y_fit = X_all[split == "train"], y_all[split == "train"]
X_val, y_val = X_all[split == "validation"], y_all[split == "validation"]
emails["split"].value_counts()

# %% [markdown]
# First the three ensembles, as they come. `max_features` is the number of features that a cut may
# choose from: all of them, or the square root of their number. `warm_start` keeps the trees already
# grown when we ask for more. This takes a few seconds.

# %%
sizes = [1, 2, 5, 10, 20, 50, 100]
ensembles = {
    "bagging": RandomForestClassifier(max_features=None, warm_start=True, random_state=0),
    "gradient boosting": GradientBoostingClassifier(warm_start=True, random_state=0),
    "random forest": RandomForestClassifier(max_features="sqrt", warm_start=True, random_state=0),
}
errors = {name: [] for name in ensembles}
for name, estimator in ensembles.items():
    for size in sizes:
        estimator.set_params(n_estimators=size).fit(X_fit, y_fit)
        errors[name].append(1 - estimator.score(X_val, y_val))  # score is the share that is right
plot_ensembles(sizes, errors)

# %% [markdown]
# Boosting starts far behind, since one shrunken tree barely moves it from "nothing is spam". By 100
# trees all three lie within two percentage points. With 1,022 validation emails, such an error is
# uncertain by about 0.7 of a point, so this picture crowns no winner. It does show why a forest is a
# fine first try: it is good with no tuning at all.

# %% tags=["claims"]
given("100")
stated("4,601", len(emails))
stated("57", X_all.shape[1])
stated("1,536", np.sum(split == "test"))
stated("1,022", len(y_val))
ends = [curve[-1] for curve in errors.values()]
assert np.ptp(ends) < 0.02 and np.isclose(errors["gradient boosting"][0], y_val.mean())
stated("0.7", 100 * np.sqrt(np.mean(ends) * (1 - np.mean(ends)) / len(y_val)))

# %% [markdown]
# ## When one class is rare
#
# Suppose that only 3 % of our training emails were spam. A filter that never flags anything would
# get 97 % of them right, and a learner is drawn towards it. You already know how to make a learner
# care about particular points. With the labels `[0, 0, 0, 0, 1]`, give each *class* half of the weight.
# The four 0s share theirs, and the lone 1 keeps all of its own: `[0.125, 0.125, 0.125, 0.125, 0.5]`.

# %% [markdown]
# ### Exercise: balance the classes
#
# Write `balanced_weights`, for any number of classes, labelled by any numbers.

# %%
def balanced_weights(y: np.ndarray) -> np.ndarray:
    """Return a weight for each point. They add up to 1, and every class in y has the same total.

    Points of the same class have the same weight.
    """
    ### BEGIN SOLUTION
    classes, position, counts = np.unique(y, return_inverse=True, return_counts=True)
    return 1 / (len(classes) * counts[position])
    ### END SOLUTION


# %% points=1
check(balanced_weights)

# %%
kept = (y_fit == 0) | (np.cumsum(y_fit) % 20 == 0)  # every twentieth spam
X_rare, y_rare = X_fit[kept], y_fit[kept]
outcomes = {}
for name, weights in {"equal weights": None, "balanced weights": balanced_weights(y_rare)}.items():
    booster = GradientBoostingClassifier(n_estimators=50, max_depth=1, random_state=0)
    p_of_spam = booster.fit(X_rare, y_rare, sample_weight=weights).predict_proba(X_val)[:, 1]
    of_spam, of_good = p_of_spam[y_val == 1], p_of_spam[y_val == 0]
    bars = {"flag above 0.5": 0.5, "allow 5 % false alarms": np.quantile(of_good, 0.95)}
    for rule, bar in bars.items():
        outcomes[rule, name] = {
            "spam caught": np.mean(of_spam > bar),
            "good email flagged": np.mean(of_good > bar),
        }
pd.DataFrame(outcomes).T.sort_index(ascending=False).map("{:.1%}".format)

# %% [markdown]
# The first two rows flag an email when its probability of spam is above 0.5, as `predict` does.
# With equal weights the filter catches under a third of the spam. Balanced, it catches over 80 %,
# but it also raises more **false alarms**: it flags more than one good email in twenty. So with a
# rare class, always report both rates.
#
# Is the balanced filter cleverer, or only quicker to flag? Any filter catches more if we lower its
# bar. So the last two rows set each bar to allow the same 5 % of false alarms. Most of the gap
# closes, but not all: 71 % against 83 %. Here the weights also taught the trees more about spam.
#
# The size of that second gain is partly luck. With either of the other two thirds as validation
# rows, it is under 3 points, although over all possible bars (the AUC of lesson 16) the balanced
# filter stays a little ahead. Moving the bar always works, and where to put it depends on what each
# mistake costs.

# %% tags=["claims"]
given("80 %")
stated("3 %", y_rare.mean())
stated("97 %", 1 - y_rare.mean())
for text, weight in zip(["0.125", "0.5"], balanced_weights(np.array([0, 0, 0, 0, 1]))[3:], strict=True):
    stated(text, weight)
from sklearn.metrics import roc_auc_score

given("5 %", "16")
equal, balanced = (outcomes["flag above 0.5", name] for name in ("equal weights", "balanced weights"))
assert equal["spam caught"] < 1 / 3 and balanced["spam caught"] > 0.8
assert balanced["good email flagged"] > 0.05 > equal["good email flagged"]
stated("71 %", outcomes["allow 5 % false alarms", "equal weights"]["spam caught"])
stated("83 %", outcomes["allow 5 % false alarms", "balanced weights"]["spam caught"])
X_both, y_both = X_all[split != "test"], y_all[split != "test"]
other_thirds = [np.arange(len(y_both)) % 3 == third for third in (1, 2)]
for held in other_thirds:
    kept = ~held & ((y_both == 0) | (np.cumsum(y_both * ~held) % 20 == 0))
    caught, areas = [], []
    for weights in (None, balanced_weights(y_both[kept])):
        p = booster.fit(X_both[kept], y_both[kept], weights).predict_proba(X_both[held])[:, 1]
        caught.append(np.mean(p[y_both[held] == 1] > np.quantile(p[y_both[held] == 0], 0.95)))
        areas.append(roc_auc_score(y_both[held], p))
    assert caught[1] - caught[0] < 0.03 and 0 < areas[1] - areas[0] < 0.03

# %% [markdown]
# ## Tuning
#
# Boosting can borrow both of the forest's tricks. With `subsample=0.5` each tree sees a random half
# of the rows, which is called **stochastic gradient boosting**, and `max_features` works as before.
# Both save time, and often lower the variance too.
#
# To **tune** is to try several settings and keep the best on the validation rows. We compare them by
# log loss, which notices smaller changes than a count of mistakes does. The number of trees needs no
# search of its own: as in lesson 6, one long run holds all the shorter ones.

# %% tags=["setup"]
def mean_log_loss(y: np.ndarray, probabilities: np.ndarray) -> float:
    """Return the mean log loss of labels 0 and 1, given a column of probabilities for each."""
    of_true_label = np.where(y == 1, probabilities[:, 1], probabilities[:, 0])
    return float(-np.log(np.maximum(of_true_label, 1e-15)).mean())  # a long run can round it to 0


# %%
settings = {"n_estimators": 3, "max_depth": 2}
small = GradientBoostingClassifier(**settings)  # ** turns a dict into named arguments
small.fit(X_fit, y_fit)
for probabilities in small.staged_predict_proba(X_val):  # after 1 tree, after 2, after 3
    print(probabilities.shape, round(mean_log_loss(y_val, probabilities), 3))

# %% [markdown]
# ### Exercise: tune without peeking
#
# Write `tune_boosting`. `split` says of each row whether it is `"train"`, `"validation"` or `"test"`,
# and `candidates` is a list of dicts of settings. For each candidate, fit a
# `GradientBoostingClassifier` on the training rows, and find the number of trees with the lowest
# `mean_log_loss` on the validation rows. A setting that a candidate leaves out keeps the library's
# default. If three trees gave the losses 0.6, 0.4 and 0.5, that candidate's result would be
# `{"n_trees": 2, "loss": 0.4}`.
#
# Give every model the same whole number as its `random_state`, or a rerun could pick another winner.
# Any number passes, and the text below uses 0.


# %%
def tune_boosting(
    X: np.ndarray, y: np.ndarray, split: np.ndarray, candidates: list[dict]
) -> list[dict]:
    """Return {"n_trees", "loss"} for each candidate in turn, at its best validation round."""
    ### BEGIN SOLUTION
    fitting, judging = split == "train", split == "validation"
    found = []
    for candidate in candidates:
        booster = GradientBoostingClassifier(**candidate, random_state=0)
        stages = booster.fit(X[fitting], y[fitting]).staged_predict_proba(X[judging])
        losses = [mean_log_loss(y[judging], stage) for stage in stages]
        found.append({"n_trees": int(np.argmin(losses)) + 1, "loss": min(losses)})
    return found
    ### END SOLUTION


# %% points=2
check(tune_boosting, "the best round")

# %% points=1
check(tune_boosting, "repeatable")

# %% [markdown]
# `ParameterGrid` lists every combination of some choices. These eight take several seconds.

# %%
choices = {"max_depth": [1, 5], "learning_rate": [0.1, 0.3], "subsample": [0.5, 1.0]}
candidates = list(ParameterGrid({**choices, "n_estimators": [200], "max_features": ["sqrt"]}))
tuned = tune_boosting(X_all, y_all, split, candidates)
results = pd.DataFrame(candidates)[list(choices)].join(pd.DataFrame(tuned)[["n_trees", "loss"]])
results.sort_values("loss").round(3)

# %% [markdown]
# Read the table for patterns, not for its third decimal: other validation rows would shuffle its
# order. One pattern that lasts is that deep trees with a low learning rate beat stumps. A sum of
# stumps treats each word on its own, while a deeper tree can let one word change what another
# means. The lower learning rate is paid for in trees, and where `n_trees` is close to our limit of
# 200, more might have helped. Subsampling brings no clear gain here.
#
# The choosing is over. We refit the winner on the training and validation rows together, and open
# the test rows, once.

# %%
best = results["loss"].idxmin()
winner = {**candidates[best], "n_estimators": int(results["n_trees"][best])}
is_test = split == "test"
spam_filter = GradientBoostingClassifier(**winner, random_state=0)
spam_filter.fit(X_all[~is_test], y_all[~is_test])
test_error = 1 - spam_filter.score(X_all[is_test], y_all[is_test])
print(f"test error: {test_error:.1%}")

# %% [markdown]
# About 4 % or 5 % of the test emails go in the wrong folder, and ESL reports 4.5 % for its boosted
# trees on the same ones. With a test set of this size, the figure is uncertain by about half a point,
# so call it a draw. If you now go back and try other settings until it falls, it stops being a test.
#
# Even this figure is a little kind. About one test email in ten has an exact twin among the training
# rows, and all of them date from the 1990s. A test set speaks only for data like itself.

# %% tags=["claims"]
given("0.6", "0.4", "200", "4.5 %")
given("4 %", "5 %", "1990")
assert 0.035 < test_error < 0.055
assert 0.4 < 100 * np.sqrt(test_error * (1 - test_error) / is_test.sum()) < 0.6
seen = {row.tobytes() for row in X_all[~is_test]}
stated("0.1", np.mean([row.tobytes() in seen for row in X_all[is_test]]))
deep_and_slow = results.query("max_depth == 5 and learning_rate == 0.1")
assert deep_and_slow["loss"].max() < results.query("max_depth == 1")["loss"].min()
by_rate = results[results["max_depth"] > 1].groupby("learning_rate")["n_trees"].mean()
by_share = results.groupby("subsample")["loss"].mean()
assert by_rate[0.1] > by_rate[0.3] and by_share[0.5] > by_share[1.0] - 0.005
pair = [
    {"max_depth": 5, "learning_rate": 0.1, "n_estimators": 130, "max_features": "sqrt"},
    {"max_depth": 1, "learning_rate": 0.3, "n_estimators": 200, "max_features": "sqrt"},
]
for held in other_thirds:
    deep, stumps = tune_boosting(X_both, y_both, np.where(held, "validation", "train"), pair)
    assert deep["loss"] < stumps["loss"]

# %% [markdown] jp-MarkdownHeadingCollapsed=true
# ### Optional: what does the model rely on?

# %% [markdown]
# There are two common measures of **feature importance**. `feature_importances_` adds up how much
# each feature's cuts lowered the squared error of the trees, on the *training* rows. **Permutation
# importance** shuffles one feature among *held-out* rows, and sees how much worse the model gets. To
# test them, we slip a column of pure noise into the concrete data.

# %%
mixes = data.concrete()
mixes.insert(0, "pure noise", np.random.default_rng(0).random(len(mixes)))
concrete = data.train_test(mixes, "strength_mpa")
strength = GradientBoostingRegressor(max_depth=6, random_state=0)
strength.fit(concrete.X_train, concrete.y_train)
shuffled = permutation_importance(
    strength, concrete.X_test, concrete.y_test, scoring="neg_mean_squared_error", random_state=0
)
importances = pd.DataFrame(
    {
        "Share of the training improvement": strength.feature_importances_,
        "Rise in held-out MSE when shuffled": shuffled.importances_mean,
    },
    index=mixes.columns.drop(["strength_mpa", "split"]),
)
plot_importances(importances)

# %% [markdown]
# Both measures put age and cement first. But on the left the noise earns about 1 %, nearly as much
# as a real ingredient, because deep trees used it to fit the training rows. On the right it is
# exposed: shuffling it does no harm. (Other noise lands a little above or below 0, so a small rise
# proves nothing either.) Neither measure shows cause, or how the world works. If two features carry
# the same information, a model may lean on one and make the other look useless.

# %% tags=["claims"]
share, rise = (importances[name].sort_values() for name in importances)
assert set(share.index[-2:]) == set(rise.index[-2:]) == {"age_days", "cement"}
stated("1 %", share["pure noise"])
assert share["pure noise"] > 0.6 * share.drop("pure noise").min() and rise["pure noise"] < 0
mixes["pure noise"] = np.random.default_rng(2).random(len(mixes))
other = data.train_test(mixes, "strength_mpa")
again = permutation_importance(
    strength.fit(*other[:2]), *other[2:], scoring="neg_mean_squared_error", random_state=0
)
assert 0 < again.importances_mean[0] < 3

# %% [markdown]
# ### Written question
#
# Answer each part in two or three sentences.
#
# 1. A colleague fits 200 settings to the spam data, scores each on the test rows, and reports the
#    lowest error. "No model was ever *trained* on a test row," he says, "so the figure is honest." What
#    is wrong, and in which direction? Would it be any better if his 200 models differed only in their seed?
# 2. He also says: "More trees never hurt my random forest, so I always give boosting 10,000 too."
#    Use how each method makes and combines its trees to explain why that does not follow.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="two_bad_habits" points=2
# **Model answer.** (1) Each test error is the model's true error plus some luck, and taking the lowest
# of 200 picks out good luck, so the figure is too low. Choosing is a kind of fitting: his test rows
# have become validation rows. With only the seed changed it is no better, since the models are
# then about equally good and nearly all of the winner's lead is luck. (2) A forest's trees are grown
# independently and averaged, so more of them only make the same average steadier. Boosting fits
# each tree to what is still wrong on the training rows and adds it on, so the model keeps changing
# and in the end fits noise. Its number of trees has to be chosen on validation rows.
#
# **Marking guide.**
#
# - **The reported error** (1 point): choosing by the test rows makes the figure too *low*, through
#   luck, *and* choosing among seeds has the same fault. "Data leakage" with no explanation earns
#   nothing.
# - **The number of trees** (1 point): independent trees whose average settles, against a growing
#   sum of trees fitted to the remaining training errors.

# %% tags=["claims"]
given("200", "10,000")

# %% [markdown]
# ## Recap
#
# - scikit-learn's boosters are the algorithms that you wrote. Its AdaBoost weights are twice our
#   alphas.
# - AdaBoost can wrap any learner that takes `sample_weight`. Weights can also balance a rare class.
# - **Bagging** and **random forests** average deep, independent trees. Boosting adds up shallow
#   ones, each fitted to what is left, and can have too many.
# - **Tune** on validation rows, with a fixed seed. Use the test rows once.
# - Compare two filters at the same rate of false alarms.
#
# **Next:** eight fits on two thousand emails kept you waiting. What about a thousand fits on a
# million? In lesson 12 you make boosting fast, and race scikit-learn with your own NumPy.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | weak learner | base learner, or base estimator |
# | share of spam caught | recall, sensitivity, or true positive rate |
# | share of good email flagged | false positive rate |
# | the two rates, for every bar | the ROC curve; the area under it is the AUC (lesson 16) |
# | trying every combination of settings | grid search, usually with cross-validation (`GridSearchCV`) |
#
# **Whose idea.** Bagging, short for bootstrap aggregating, is Leo Breiman's (1996), and so are
# random forests and permutation importance (2001). Stochastic gradient boosting is Friedman's
# (2002).
#
# **Read on.** *The Elements of Statistical Learning* (ESL), section 8.7 on bagging, 15.2 on random
# forests, 10.12.2 on subsampling, and 10.13.1 and 15.3.2 on importance.
#
# <details>
# <summary><b>Derivation:</b> why a forest wants its trees to be unalike</summary>
#
# At one $x$, let each of $M$ trees have the variance $\sigma^2$, and let any two of them have the
# correlation $\rho$. The variance of their sum has $M$ terms of $\sigma^2$, and $M(M - 1)$ terms of
# $\rho\,\sigma^2$. Dividing by $M^2$ gives the variance of their average:
#
# $$\rho\,\sigma^2 + \frac{1 - \rho}{M}\,\sigma^2$$
#
# Averaging removes only the second term. Offering each cut a few random features lowers $\rho$, and
# so goes after the first. The average has the same bias as one tree, which is why the trees should
# be deep.
#
# </details>
