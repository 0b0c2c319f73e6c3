# %% [markdown] minutes=70 summary="Give each class a score, and turn the scores into probabilities" data=["penguins.csv"]
# # Lesson 9: More than two classes
#
# One score can choose between two answers: high for one, low for the other. But a penguin may belong to
# any of three species, and a handwritten digit to any of ten classes. This lesson gives **each class a
# score of its own**, and boosts them all together.
#
# By the end you will be able to
#
# - turn scores into probabilities with **softmax**, without overflow,
# - boost a tree for each class in every round, and get scikit-learn's probabilities,
# - say how AdaBoost has to change when there are more than two classes.

# %% tags=["setup"]
import numpy as np
import pandas as pd
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier

from boostlab.answers.gradients import leaf_rows, log_loss_fit, newton_leaf_value, sigmoid
from boostlab.answers.regression_trees import build_tree, predict_tree
from boostlab.answers.shrinkage import staged_predict
from boostlab.answers.weights import compute_alpha
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.softmax import classes_demo
from boostlab.student.figures.softmax import plot_alphas, plot_probabilities, plot_species

start_lesson(needs={"scikit-learn": "1.6"})  # before that, its AdaBoost was another algorithm

# %% [markdown]
# ## Three kinds of penguin
#
# Researchers at Palmer Station in Antarctica measured the bills, flippers and body mass of 342
# penguins. Here are two of the four measurements.

# %%
birds = data.penguins()
plot_species(birds, "bill_length_mm", "bill_depth_mm")

# %% [markdown]
# Adelie penguins have short bills, Gentoos have long and shallow ones, and Chinstraps long and deep ones.
# The three clouds touch, so near the borders an honest answer is a set of probabilities. We write $K$ for
# the number of classes, and count them by $k$ from 0. Here $K = 3$.
#
# ## From scores to probabilities
#
# Suppose that a penguin has the scores 2, 1 and -1. Probabilities have to be positive and add up to 1.
# Raising $e$ to each score makes it positive, and dividing by the total does the rest.
#
# | | Adelie | Chinstrap | Gentoo | total |
# |---|---|---|---|---|
# | score $F_k$ | 2 | 1 | -1 | |
# | $e^{F_k}$ | 7.389 | 2.718 | 0.368 | 10.475 |
# | probability $p_k$ | 0.705 | 0.259 | 0.035 | 1 |
#
# This is **softmax**. The highest score gets the highest probability, but *softly*: the others keep a share.
#
# $$p_k = \frac{e^{F_k}}{\sum_{j=0}^{K-1} e^{F_j}}$$
#
# Mind the two indices: the top has *this* class's score, and the sum runs over *every* class's. You
# may meet it misprinted without them, as $e^z \big/ \sum e^z$. Read as it stands, that divides a
# number by $K$ copies of itself, and every class gets $1/K$ whatever its score.

# %% [markdown]
# ### Only differences matter
#
# Add 10 to all three scores. Each $e^{F_k}$ is multiplied by $e^{10}$, and so is their total, so the
# probabilities stay as they were. That gets us out of a difficulty, because a computer's numbers have limits.

# %%
with np.errstate(over="ignore"):
    print(np.exp([700.0, 1000.0, -1000.0]))

# %% [markdown]
# $e^{1000}$ **overflows** to infinity, and $e^{-1000}$ is rounded to 0. Infinity over infinity, like 0 over
# 0, gives `nan`: not a number. Yet the scores 1002, 1001 and 999 have perfectly good probabilities, the
# very ones in the table. The cure is to shift each point's scores first, so that its highest becomes 0.

# %% [markdown]
# ### Exercise: softmax
#
# Write `softmax`. It takes a table with a row for each point and a column for each class, and each row of
# the result adds up to 1. For example, `[[2, 1, -1], [0, 0, 0]]` gives about
# `[[0.705, 0.259, 0.035], [0.333, 0.333, 0.333]]`. The second check uses scores as far out as 1000 and -1000.
#
# A NumPy tip: a table's `sum` and `max` work along each row if you pass `axis=1`. With `keepdims=True` as
# well, the result has shape `(n, 1)`, which lines up with the table's rows in arithmetic. (`axis=0` works down
# each column.)

# %%
def softmax(scores: np.ndarray) -> np.ndarray:
    """Return the probabilities, shape (n, K), for scores of shape (n, K), however extreme."""
    ### BEGIN SOLUTION
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
    ### END SOLUTION


# %% points=1
check(softmax, "ordinary scores")

# %% points=1
check(softmax, "extreme scores")

# %%
print("three classes:", softmax(np.array([[1002.0, 1001, 999]])))
print("two classes:  ", softmax(np.array([[0.5, 2.0]])))
print("the sigmoid of their difference:", sigmoid(2.0 - 0.5))

# %% [markdown]
# With two classes, softmax is lesson 8's sigmoid, applied to the *difference* between the two scores.

# %% tags=["claims"]
given("1000", "1001", "1002", "999")
stated("342", len(birds))
row = np.array([2.0, 1, -1])
for text, value in zip(["7.389", "2.718", "0.368", "10.475"], [*np.exp(row), np.exp(row).sum()], strict=True):
    stated(text, value)
for text, value in zip(["0.705", "0.259", "0.035"], softmax(row[None] + 1000)[0], strict=True):
    stated(text, value)
stated("0.333", softmax(np.zeros((1, 3)))[0, 0])
assert np.isclose(softmax(np.array([[0.5, 2.0]]))[0, 1], sigmoid(1.5))

# %% [markdown]
# ## A column for each class
#
# The loss is still log loss: minus the logarithm of the probability that we gave to the true class. To find
# the pulls, we turn the labels into a table of the same shape as the probabilities, with a 1 under the true
# class and 0 elsewhere. This is called **one-hot** coding. Here are four made-up penguins with one feature.
#
# | feature | label | Adelie | Chinstrap | Gentoo |
# |---|---|---|---|---|
# | 0 | Adelie | 1 | 0 | 0 |
# | 1 | Adelie | 1 | 0 | 0 |
# | 2 | Chinstrap | 0 | 1 | 0 |
# | 3 | Gentoo | 0 | 0 | 1 |

# %% [markdown]
# ### Exercise: one-hot labels
#
# Write `one_hot`. The labels may be words or numbers, and `classes` says which label each column stands for.
# For example, `y = [7, 2, 7]` with `classes = [7, 5, 2]` gives `[[1, 0, 0], [0, 0, 1], [1, 0, 0]]`. Return a
# NumPy array, since you will soon need its columns.

# %%
def one_hot(y: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Return a table of shape (n, K), with 1 where y[i] is classes[k] and 0 elsewhere."""
    ### BEGIN SOLUTION
    return (y[:, None] == classes).astype(float)
    ### END SOLUTION


# %% points=1
check(one_hot)

# %% [markdown]
# ## One round by hand
#
# Before any tree, the best guess for every penguin is each class's share of the labels: 0.5, 0.25 and 0.25.
# Softmax gives exactly those if each score starts at the **logarithm of its class's share**.
#
# Each point now has $K$ scores, so it has $K$ pulls. Nudge each score in turn, as in lesson 8, and the same
# rule comes out. With $Y$ for the one-hot table,
#
# $$\tilde r_{ik} = Y_{ik} - p_{ik}$$

# %%
X_four = np.array([[0.0], [1], [2], [3]])
y_four = np.array(["Adelie", "Adelie", "Chinstrap", "Gentoo"])
species = np.unique(y_four)
pulls = np.asarray(one_hot(y_four, species)) - np.array([0.5, 0.25, 0.25])
pd.DataFrame(pulls, index=y_four, columns=species).rename_axis(index="label", columns="pull on")

# %% [markdown]
# Read along a row: each penguin pulls its own class's score up, and the other two down. Now read down a
# column: it is a lesson 8 problem, this class against the rest. So **each round fits $K$ trees, one to each
# column**, and gives them Newton leaves.
#
# Take the Adelie column. Its stump cuts at 1.5. The left leaf has a total pull of $0.5 + 0.5 = 1$ and a total
# curvature of $0.25 + 0.25 = 0.5$, so Newton's step is 2.
#
# There is one catch. That step supposes that the other scores stay where they are, and they do not: in the
# same round, the other trees push them *down* for these penguins. Since only differences matter, we would
# overshoot. With two classes the two trees are mirror images, and the difference would move twice as far as
# it should, so each has to take half of its step. For $K$ classes, the usual rule is
#
# $$\text{leaf value} = \frac{K - 1}{K} \times \text{Newton's step}$$
#
# For two classes the factor is that half. For more, it is a rule of thumb. Here it
# turns our 2 into 1.333. The whole round comes out like this.
#
# | tree for | cut | left leaf | right leaf |
# |---|---|---|---|
# | Adelie | 1.5 | 1.333 | -1.333 |
# | Chinstrap | 1.5 | -0.889 | 0.889 |
# | Gentoo | 2.5 | -0.889 | 2.667 |

# %% [markdown]
# The whole method keeps a table of scores, with a row for each point and a column for each class.
# Every row starts at `init`, the logarithms of the classes' shares. In each round:
#
# 1. Turn the scores into probabilities, **once**. All the trees of the round use these.
# 2. For each class, fit a tree to its column of pulls, and set the leaves by the rule above.
# 3. Add each tree's predictions, times the learning rate, to its class's column of scores.

# %% [markdown]
# ### Exercise: a tree for each class
#
# Write `softmax_boost_fit`, which follows those three steps and returns the model as a dict. You
# can call lesson 8's `leaf_rows(tree, X)` and `newton_leaf_value(y, p)`, and `np.tile(row, (n, 1))`
# makes a table of `n` copies of a row.
#
# | key of the model | holds |
# |---|---|
# | `"classes"` | the different labels in sorted order, as `np.unique` gives them |
# | `"init"` | the $K$ starting scores: for the four penguins, `[-0.693, -1.386, -1.386]` |
# | `"learning_rate"` | the learning rate |
# | `"rounds"` | a list with one item for each round: a list of its $K$ trees, with leaves not shrunk by the learning rate |

# %%
def softmax_boost_fit(
    X: np.ndarray, y: np.ndarray, n_rounds: int, learning_rate: float, max_depth: int
) -> dict:
    """Return {"classes", "init", "learning_rate", "rounds"} for labels of two or more classes.

    In each round's list, tree k belongs to classes[k].
    """
    ### BEGIN SOLUTION
    classes = np.unique(y)
    K = len(classes)
    Y = one_hot(y, classes)
    init = np.log(Y.mean(axis=0))
    F = np.tile(init, (len(y), 1))
    rounds = []
    for _ in range(n_rounds):
        p = softmax(F)
        trees = []
        for k in range(K):
            tree = build_tree(X, Y[:, k] - p[:, k], max_depth)
            for leaf, rows in leaf_rows(tree, X):
                leaf["value"] = (K - 1) / K * newton_leaf_value(Y[rows, k], p[rows, k])
            F[:, k] += learning_rate * predict_tree(tree, X)
            trees.append(tree)
        rounds.append(trees)
    return {"classes": classes, "init": init, "learning_rate": learning_rate, "rounds": rounds}
    ### END SOLUTION


# %% points=2
check(softmax_boost_fit, "one round")

# %% points=2
check(softmax_boost_fit, "many rounds")

# %% [markdown]
# To predict, we add up each class's score again, and choose the class with the highest probability. Take the
# model above, with its one round and a learning rate of 1, and a new penguin whose feature is 2.
#
# | | Adelie | Chinstrap | Gentoo |
# |---|---|---|---|
# | `init` | -0.693 | -1.386 | -1.386 |
# | its leaf in each tree | -1.333 | 0.889 | -0.889 |
# | score | -2.026 | -0.497 | -2.275 |
# | probability | 0.156 | **0.722** | 0.122 |

# %% [markdown]
# ### Exercise: name the class
#
# Write `softmax_boost_predict`. It returns two things: a label for each row of `X`, and the table of
# probabilities. For the penguin above, the label is `"Chinstrap"`. If classes tie, any of them will do.
#
# A NumPy tip: where `max` gives the highest value, `argmax` gives its position. It takes `axis` too.

# %%
def softmax_boost_predict(model: dict, X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (labels, probabilities), of shapes (n,) and (n, K), after all the model's rounds."""
    ### BEGIN SOLUTION
    F = np.tile(model["init"], (len(X), 1))
    for trees in model["rounds"]:
        F = F + model["learning_rate"] * np.column_stack([predict_tree(tree, X) for tree in trees])
    probabilities = softmax(F)
    return np.asarray(model["classes"])[probabilities.argmax(axis=1)], probabilities
    ### END SOLUTION


# %% points=2
check(softmax_boost_predict)

# %% tags=["claims"]
given("0.5", "0.25")
by_hand = softmax_boost_fit(X_four, y_four, 1, 1.0, 1)
assert np.allclose(softmax(by_hand["init"][None]), [0.5, 0.25, 0.25])
start = np.tile(by_hand["init"], (4, 1))
for k in range(3):
    true_chances = [(softmax(start + nudge * np.eye(3)[k]) * one_hot(y_four, species)).sum(1) for nudge in (0, 1e-7)]
    assert np.allclose(np.log(true_chances[1] / true_chances[0]) / 1e-7, pulls[:, k], atol=1e-5)
table = [("1.5", "1.333", "-1.333"), ("1.5", "-0.889", "0.889"), ("2.5", "-0.889", "2.667")]
for (cut, left, right), tree in zip(table, by_hand["rounds"][0], strict=True):
    stated(cut, tree["thresh"])
    stated(left, tree["left"]["value"])
    stated(right, tree["right"]["value"])
scores = by_hand["init"] + [predict_tree(tree, X_four)[2] for tree in by_hand["rounds"][0]]
named, chances = softmax_boost_predict(by_hand, X_four)
texts = ["-0.693", "-1.386", "-1.386", "-2.026", "-0.497", "-2.275", "0.156", "0.722", "0.122"]
for text, value in zip(texts, [*by_hand["init"], *scores, *chances[2]], strict=True):
    stated(text, value)
assert named[2] == "Chinstrap"

# %% [markdown]
# If the factor $(K - 1)/K$ does its job, two classes should give back lesson 8. Let us ask only "Chinstrap
# or not?", in both ways.

# %%
X_train, y_train, X_test, y_test = data.train_test(birds, "species")
is_chinstrap = np.where(y_train == "Chinstrap", 1.0, 0.0)
one_score = sigmoid(staged_predict(log_loss_fit(X_train, is_chinstrap, 20, 0.3, 1), X_train)[-1])
model = softmax_boost_fit(X_train, is_chinstrap, 20, 0.3, 1)
model |= {key: np.asarray(model[key]) for key in ("classes", "init")}  # in case yours are lists
_, two_scores = softmax_boost_predict(model, X_train)
print(f"Largest difference: {np.abs(np.asarray(two_scores)[:, 1] - one_score).max():.10f}")

# %% [markdown]
# The probabilities are the same. So for two classes, libraries keep one score and save half of the trees.
#
# ### Try it
#
# The demo trains your functions on the two bill measurements, and holds a quarter of the penguins out. It
# colours each place by its likeliest class, and rings the training penguins that it gets wrong.
#
# **Predict first:** only one penguin in five is a Chinstrap, so that class starts with the lowest score. How
# much of the picture will it win after one round, with a learning rate of 0.3?

# %%
classes_demo(softmax_boost_fit, softmax_boost_predict)

# %% [markdown]
# Step to round 1. It wins none: one small step does not make up for the others' head start, so
# every Chinstrap is ringed. Step on, and their region soon appears. After about ten rounds the
# borders move only a little, while the colours keep deepening: the model is growing *surer*.
#
# That can go too far. Set the learning rate to 1 and the depth to 3. The training loss falls to almost 0,
# while the held-out loss turns and climbs, though the number of held-out mistakes hardly changes. The model
# has become certain of its wrong answers too, and log loss punishes that. If you need the probabilities,
# choose the number of rounds by held-out log loss, not by counting mistakes.

# %% tags=["claims"]
assert np.abs(two_scores[:, 1] - one_score).max() < 1e-12
scene = classes_demo(softmax_boost_fit, softmax_boost_predict).train()
assert set(scene.winners[0]) == {0, 2} and set(scene.winners[2]) == {0, 1, 2}
assert round(1 / np.mean(birds["species"] == "Chinstrap")) == 5
assert np.mean(scene.winners[9] != scene.winners[-1]) < 0.2
assert scene.sureness[0].mean() < scene.sureness[9].mean() < scene.sureness[-1].mean()
bold = classes_demo(softmax_boost_fit, softmax_boost_predict).at(learning_rate=1.0, depth=3).train()
held_out = bold.losses["held out"][0]
assert bold.losses["training"][0][-1] < 0.01 and held_out[-1] > 1.5 * held_out.min()
assert np.ptp(bold.held_wrong.sum(axis=1)[held_out.argmin() :]) <= 3

# %% [markdown]
# ## The penguins, classified
#
# Now for all four measurements, with 30 rounds of stumps. We test on the 86 penguins that the model has
# not seen.

# %%
model = softmax_boost_fit(X_train, y_train, 30, 0.3, 1)
model |= {key: np.asarray(model[key]) for key in ("classes", "init")}
labels, probabilities = softmax_boost_predict(model, X_test)
print(f"{np.sum(np.asarray(labels) != y_test)} of {len(y_test)} test penguins are wrong")
plot_probabilities(y_test, model["classes"], probabilities)

# %% [markdown]
# Each bar shares one penguin's probability among the species, and most bars are almost all one colour. The 3
# mistakes stand at the right of the middle panel: Chinstraps that the model takes for Adelies. With so few
# test penguins, one mistake more or less would tell us nothing about which of two models is better.
#
# Are these scikit-learn's probabilities? The library rounds the features to about seven digits (`float32`) before it
# starts, and that can tip a new point that lies exactly on a threshold to the other side. For a fair
# comparison, we give both programs the rounded features.

# %%
rounded_train = X_train.astype(np.float32).astype(float)
rounded_test = X_test.astype(np.float32).astype(float)
model = softmax_boost_fit(rounded_train, y_train, 30, 0.3, 1)
model |= {key: np.asarray(model[key]) for key in ("classes", "init")}
_, yours = softmax_boost_predict(model, rounded_test)
library = GradientBoostingClassifier(
    n_estimators=30, learning_rate=0.3, max_depth=1, random_state=0
)
theirs = library.fit(rounded_train, y_train).predict_proba(rounded_test)
largest = np.abs(np.asarray(yours) - theirs).max()
print(f"Largest difference among {theirs.size} probabilities: {largest:.10f}")
print("scikit-learn's trees, as (rounds, classes):", library.estimators_.shape)

# %% [markdown]
# They are, for every penguin and every species. The last line shows the price of the method: 30 rounds took
# 90 trees. With a thousand classes, every round would take a thousand.

# %% tags=["claims"]
given("30", "0.3")
stated("86", len(y_test))
stated("90", library.estimators_.size)
missed = labels != y_test
assert list(y_test[missed]) == ["Chinstrap"] * 3 and set(labels[missed]) == {"Adelie"}
assert np.mean(probabilities.max(axis=1) > 0.95) > 0.7
assert np.abs(yours - theirs).max() < 1e-12

# %% [markdown]
# ## AdaBoost's own way
#
# AdaBoost can manage with one learner a round. Let each side of a stump name a class, give that class
# $\alpha$ votes, and let the class with the most votes win. The trouble is lesson 2's $\alpha$, which is
# positive only for an error below 0.5. With five equally common classes, a stump can name only two of them, so
# the first one's error is at least 0.6. We would throw it out, although guessing at random has an error of 0.8.
#
# The bar should be *better than guessing*, which means an error below $(K - 1)/K$. The method called **SAMME**
# moves the bar with one extra term:
#
# $$\alpha = \ln\frac{1 - \varepsilon}{\varepsilon} + \ln(K - 1)$$
#
# Lesson 2's half has gone as well, but that is only bookkeeping. Lesson 2 scaled the wrong points' weights up
# *and* the right ones' down. SAMME multiplies only the wrong ones by $e^{\alpha}$ before it rescales, so it needs
# twice the alpha to open the same gap.

# %% [markdown]
# ### Exercise: SAMME's alpha
#
# Write `samme_alpha`. An error of 0.6 with five classes gives about 0.981, and a learner that is worse than
# guessing gets a negative alpha. You may assume that the error is neither 0 nor 1.

# %%
def samme_alpha(error: float, K: int) -> float:
    """Return the vote of a learner with this weighted error, when there are K classes."""
    ### BEGIN SOLUTION
    return float(np.log((1 - error) / error) + np.log(K - 1))
    ### END SOLUTION


# %% points=1
check(samme_alpha)

# %%
errors = np.linspace(0.02, 0.98, 97)
plot_alphas(errors, {K: [samme_alpha(error, K) for error in errors] for K in (2, 5, 10)})

# %% [markdown]
# More classes lift the whole curve, so that it crosses 0 at the error of guessing: 0.5, 0.8 and 0.9. For two
# classes it is twice lesson 2's alpha, and doubling every vote changes no winner.
#
# SAMME is what scikit-learn's `AdaBoostClassifier` runs. Here it is on ten points in a row, two of each of five
# classes, with your alpha for each of its stumps' errors.

# %%
X_row, y_row = np.arange(10.0)[:, None], np.repeat(list("ABCDE"), 2)
samme = AdaBoostClassifier(n_estimators=20, random_state=0).fit(X_row, y_row)
print("The vote of all the stumps says:", *samme.predict(X_row))
steps = pd.DataFrame({"error": samme.estimator_errors_, "its alpha": samme.estimator_weights_})
steps["your alpha"] = [samme_alpha(error, 5) for error in steps["error"]]
steps.set_axis(steps.index + 1).rename_axis("round").head().round(4)

# %% [markdown]
# The very first stump is wrong more often than right, and lesson 2's rule would have given it a negative vote.
# Under SAMME it counts, and together the stumps get all ten points right.

# %% tags=["claims"]
stated("0.6", steps["error"][0])
stated("0.981", samme_alpha(0.6, 5))
for text, K in [("0.5", 2), ("0.8", 5), ("0.9", 10)]:
    stated(text, (K - 1) / K)
    assert abs(samme_alpha(float(text), K)) < 1e-12
assert np.isclose(samme_alpha(0.3, 2), 2 * compute_alpha(0.3)) and compute_alpha(0.6) < 0
assert np.allclose(steps["its alpha"], steps["your alpha"])
assert list(samme.predict(X_row)) == list(y_row)

# %% [markdown]
# ### Written question
#
# A friend finds three trees a round wasteful. He numbers the species (Adelie 0, Chinstrap 1, Gentoo 2), fits
# lesson 6's `gbdt_fit` to those numbers, and rounds each prediction to the nearest one.
#
# 1. Suppose that five Adelies, five Gentoos and no Chinstraps in the training data have exactly the same
#    measurements. After many rounds, what will his model say for those birds, and why? What will yours say?
# 2. He then offers to save one tree in three in another way: keep Gentoo's score at 0 for ever, and learn only
#    the other two. Can two scores still express any three probabilities that your three scores can? Explain,
#    using the scores 2, 1 and -1.
#
# Four to six sentences are enough.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="why_a_score_for_each_class" points=2
# **Model answer.** (1) Squared loss predicts the mean, and the mean of equally many 0s and 2s is 1, so his model
# says Chinstrap: the one species that the bird cannot be. The numbers claim that Chinstrap lies between the other
# two, though the order is only alphabetical. With a score for each class there is no "between", and the
# probabilities approach 0.5, 0 and 0.5. (2) Yes. Softmax depends only on the differences between scores, so we can
# subtract Gentoo's score from all three: 2, 1 and -1 become 3, 2 and 0, with the same probabilities. Lesson 8 did
# just this for two classes.
#
# **Marking guide.**
#
# - **Numbering the species** (1 point): his model says Chinstrap *because* squared loss averages
#   the numbers, while softmax shares the probability between Adelie and Gentoo.
# - **Saving one tree in three** (1 point): yes, since a common shift changes nothing, with the
#   scores 3, 2 and 0. "The probabilities add up to 1, so the third follows" earns this only if it
#   is tied to the scores. Noting that the training would take a different path is right, but not
#   required.

# %% tags=["claims"]
assert np.allclose(softmax(np.array([[3.0, 2, 0]])), softmax(row[None]))

# %% [markdown]
# ## Recap
#
# - With $K$ classes, each point has $K$ scores. **Softmax** turns them into probabilities, and the highest wins.
# - Only differences between scores matter, so a shift avoids overflow.
# - The pulls are the **one-hot** labels minus the probabilities. Each round fits $K$ trees to them, with Newton
#   leaves times $(K - 1)/K$.
# - **SAMME** is AdaBoost for $K$ classes. Adding $\ln(K - 1)$ to alpha gives a say to any learner that beats guessing.
#
# **Next:** following the gradient has given us numbers, two classes and many classes. Reweighting the points has
# given us only classes, where every answer is plainly right or wrong. Can reweighting do regression too? Lesson 10
# finds out.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | scores | logits, or raw margins |
# | softmax | the multiple logistic transformation |
# | log loss for $K$ classes | categorical cross-entropy, or multinomial deviance |
# | one-hot coding | indicator, or 1-of-$K$, coding |
#
# **Whose idea.** A tree for each class, with the factor $(K - 1)/K$, is from Friedman (2001), after
# the LogitBoost of Friedman, Hastie and Tibshirani (2000). SAMME is from Zhu, Zou, Rosset and
# Hastie, *Multi-class AdaBoost* (2009).
#
# **Read on.** *The Elements of Statistical Learning* (ESL), section 10.6 for the loss, and 10.10.2
# for the $K$ trees.
#
# <details>
# <summary><b>Derivation:</b> the pulls, and where the factor in the leaves comes from</summary>
#
# One point's loss is $L = -\sum_k Y_k \ln p_k = \ln \sum_j e^{F_j} - \sum_k Y_k F_k$. Differentiate
# it once, and then again:
#
# $$-\frac{\partial L}{\partial F_k} = Y_k - p_k, \qquad \frac{\partial^2 L}{\partial F_k^2} = p_k (1 - p_k), \qquad \frac{\partial^2 L}{\partial F_k\, \partial F_j} = -p_k\, p_j \quad (j \ne k)$$
#
# A tree on its own ignores the last kind of term. To see what that costs, let every $p_k$ be $1/K$,
# and move all the scores at once, by steps $v_k$ that add up to 0. Pull $k$ then fades by
#
# $$\frac1K \Big(1 - \frac1K\Big) v_k - \frac{1}{K^2} \sum_{j \ne k} v_j = \frac{v_k}{K}$$
#
# The lone tree reckons with the first term only, which is $(K - 1)/K$ of the truth. So its step is
# too long, and our factor corrects it exactly. When the probabilities differ, or the trees have
# different leaves, it is an approximation.
#
# </details>
#
# <details>
# <summary><b>Derivation:</b> SAMME's alpha</summary>
#
# Follow lesson 2, and ask for weights under which the last learner is no better than guessing. Its
# mistakes must then hold $(K - 1)/K$ of the weight, which is $K - 1$ times as much as the rest.
# Only the mistakes are scaled, so
#
# $$\varepsilon\, e^{\alpha} = (K - 1)(1 - \varepsilon)$$
#
# Take logarithms, and you have SAMME's $\alpha$.
#
# </details>
