# %% [markdown] minutes=110 sittings=[60, 50] summary="Take a prediction apart with Shapley values, and learn what they cannot tell you" data=["horse_colic.csv", "xgboost_explanations.json"]
# # Lesson 15: Explaining a prediction
#
# Your model gives a horse one chance in twenty, and the vet asks why. "It is the sum of thirty
# trees" is true, and no help. Lesson 11's importances say what a model relies on in general. They
# say neither *which way* a feature pushes, nor what mattered for *this* horse.
#
# By the end you will be able to
#
# - draw how a model's margin depends on one feature, by **partial dependence**,
# - share one prediction out among its features, by **Shapley values**,
# - get the same numbers as scikit-learn and XGBoost,
# - say why neither tells you what would happen if you *changed* something.

# %% tags=["setup"]
import itertools
import math

import numpy as np

from boostlab.answers.gradients import sigmoid
from boostlab.answers.xgboost import xgb_fit, xgb_margin
from boostlab.student import check, data, hint, libraries, start_lesson
from boostlab.student.demos.explaining import shapley_demo
from boostlab.student.figures.explaining import plot_dependence, plot_waterfall
from boostlab.student.figures.xgboost import plot_match, plot_trees

start_lesson()

# %% [markdown]
# ## Turn one knob
#
# We will work everything out on one small tree first. Feature 0 is the pulse, and feature 1 is
# pain, from 1 to 5.

# %%
small_tree = {
    "value": 1.0, "cover": 8.0, "dim": 0, "thresh": 60.0, "missing_left": False,
    "left": {"value": 2.0, "cover": 6.0},
    "right": {
        "value": -2.0, "cover": 2.0, "dim": 1, "thresh": 3.0, "missing_left": True,
        "left": {"value": 0.0, "cover": 1.0},
        "right": {"value": -4.0, "cover": 1.0},
    },
}  # fmt: skip
small_model = {"learning_rate": 1.0, "trees": [small_tree]}
plot_trees({"Yes goes left": small_tree}, ["pulse", "pain"], detail="cover")

# %% [markdown]
# What does this model say about a pulse of 80? That depends on the horse's pain. So take some real
# horses, give *every one of them* a pulse of 80, leave all else as it is, and average the margins.
#
# | horse's own pulse, pain | 40, 1 | 50, 5 | 70, 2 | 90, 1 | mean |
# |---|---|---|---|---|---|
# | margin with the pulse set to 40 | 2 | 2 | 2 | 2 | **2** |
# | margin with the pulse set to 80 | 0 | -4 | 0 | 0 | **-1** |
#
# That mean, for one pulse after another, is the **partial dependence** on the pulse. It only ever
# asks the model for predictions, so it works for any model at all.

# %% [markdown]
# ### Exercise: partial dependence
#
# Write `partial_dependence`, with the course's `xgb_margin`. For the four horses, feature 0 and the
# values `[40, 80]`, it returns `[2, -1]`. `X` may have holes. A hole in feature `dim` is
# overwritten like any other value.


# %%
def partial_dependence(model: dict, X: np.ndarray, dim: int, values: np.ndarray) -> np.ndarray:
    """Return, for each of `values`, the mean margin when every row has it as feature `dim`."""
    ### BEGIN SOLUTION
    changed, means = X.copy(), []
    for value in values:
        changed[:, dim] = value
        means.append(np.mean(xgb_margin(model, changed)))
    return np.array(means)
    ### END SOLUTION


# %% points=2
check(partial_dependence)

# %% [markdown]
# Here is lesson 13's model of the horses, the one that matched XGBoost. The ticks along the foot
# show where the training horses lie.

# %%
horses = data.horses_with_holes()
names = list(data.horse_colic().columns)
theirs = libraries.recorded("xgboost_explanations")
model = xgb_fit(horses.X_train, horses.y_train, **theirs["settings"])

# %%
curves = {}
grids = {"pulse": np.arange(30, 186, 2.5), "rectal_temperature": np.arange(35, 41.1, 0.1)}
for name, values in grids.items():
    dim = names.index(name)
    curve = partial_dependence(model, horses.X_train, dim, values)
    curves[name] = values, curve, horses.X_train[:, dim]
plot_dependence(curves, marked=(theirs["pulses"], theirs["curve"]))

# %% [markdown]
# The dots are scikit-learn's partial dependence of the real XGBoost model, and your curve should
# run through them. The model likes a slow pulse, and a temperature a little above 38 degrees. It
# fears a cold horse more than a feverish one.
#
# Do not read every wiggle. We refitted the model four times, each without a quarter of the horses.
# The broad shapes stayed, but the jump at a pulse of 100 shrank each time, and once all but
# vanished. A pulse of 140 came out anywhere from much worse than 80 to a little better. Beyond the
# last cut, a curve is flat only because trees are. Remember, too, that we made up horses to get
# these curves, such as one with a racing pulse and no other sign of trouble.

# %% tags=["claims"]
given("40", "50", "70", "80", "90", "13")
four = np.array([[40.0, 1], [50, 5], [70, 2], [90, 1]])
assert partial_dependence(small_model, four, 0, np.array([40, 80])).tolist() == [2, -1]
assert np.allclose(
    partial_dependence(model, horses.X_train, names.index("pulse"), theirs["pulses"]),
    theirs["curve"],
    atol=1e-5,
)
given("38", "100", "140")
assert 38 < curves["rectal_temperature"][0][np.argmax(curves["rectal_temperature"][1])] < 38.6
kept = [np.arange(len(horses.y_train)) % 4 != quarter for quarter in range(4)]
refits = [
    xgb_fit(horses.X_train[rows], horses.y_train[rows], **theirs["settings"]) for rows in kept
]
jump, *again = (
    np.diff(partial_dependence(m, horses.X_train, 3, [95, 105]))[0] for m in [model, *refits]
)
assert jump > 0.5 and max(again) < 0.7 * jump and abs(min(again)) < 0.1
slow, fast, racing = np.transpose(
    [partial_dependence(m, horses.X_train, 3, [40, 80, 140]) for m in refits]
)
cold, well, hot = np.transpose(
    [partial_dependence(m, horses.X_train, 2, [36, 38.4, 40]) for m in [model, *refits]]
)
assert (slow > fast).all() and (cold < hot).all() and (hot <= well + 0.05).all()
assert min(racing - fast) < -0.8 and 0 < max(racing - fast) < 0.6

# %% [markdown]
# ## One horse
#
# A horse comes in with a pulse of 80 and pain 5, and the small tree says -4. How much of that is
# due to the pulse?
#
# Let us tell the tree the findings one at a time, and watch its guess change. When it meets a
# question that it cannot answer yet, it goes *both* ways, and averages them by their cover. So it
# assumes that this horse is like the training horses that came that way.
#
# | the tree knows | how it guesses | guess |
# |---|---|---|
# | nothing | 6/8 of 2, and 2/8 of the mean of 0 and -4 | 1 |
# | the pulse | right, then the mean of 0 and -4 | -2 |
# | the pain | 6/8 of 2, and 2/8 of -4 | 0.5 |
# | both | right, then right | -4 |
#
# The guess from nothing is the **base value**. Mind that *unknown* is not *missing*. If the tree is
# told that nobody took the pulse, it knows something, and follows its default direction as usual.

# %% [markdown]
# ### Exercise: guess from some of the features
#
# Write `tree_guess`. `known` is a list of feature numbers. At a cut on a known feature, a row goes
# its way by lesson 13's rules. At any other cut it takes both ways, each with its child's share of
# that cut's `"cover"`. For the horse above, `known = [1]` gives `[0.5]`, and `known = [0]` gives
# `[-2]`.


# %%
def tree_guess(tree: dict, X: np.ndarray, known: list[int]) -> np.ndarray:
    """Return shape (n,): the tree's guess for each row, from the `known` features alone."""
    ### BEGIN SOLUTION
    if "left" not in tree:
        return np.full(len(X), tree["value"])
    if tree["dim"] in known:
        x = X[:, tree["dim"]].astype(np.float32)  # XGBoost rounds every feature like this
        to_left = np.where(np.isnan(x), tree["missing_left"], x < tree["thresh"])
    else:
        to_left = tree["left"]["cover"] / tree["cover"]
    left, right = tree_guess(tree["left"], X, known), tree_guess(tree["right"], X, known)
    return to_left * left + (1 - to_left) * right
    ### END SOLUTION


# %% points=2
check(tree_guess)

# %% [markdown]
# ## Fair shares
#
# From the base value 1 to the margin -4 there is a fall of 5 to share out. The trouble is that a
# feature's effect depends on when it is told.
#
# | order | the guess goes | the pulse adds | the pain adds |
# |---|---|---|---|
# | pulse, then pain | 1, -2, -4 | -3 | -2 |
# | pain, then pulse | 1, 0.5, -4 | -4.5 | -0.5 |
# | **mean** | | **-3.75** | **-1.25** |
#
# Neither order is the right one, so we average over them all. A feature's mean is its **Shapley
# value**. In every order the steps add up to the whole fall, and therefore so do the means.
#
# The idea comes from games, where **players** form a **team** and must share its winnings. Here the
# players are features, and a team's **worth** is the tree's guess when it knows just those.

# %% [markdown]
# With $k$ players there are $k!$ orders, but all that matters to player $j$ is which team $S$ came
# before it. That team can line up in $|S|!$ ways, where $|S|$ is its size, and those who come after
# $j$ in $(k - |S| - 1)!$ ways. So the Shapley value of $j$ is
#
# $$\phi_j = \sum_{S \text{ without } j} \frac{|S|!\;(k - |S| - 1)!}{k!}\,\Big(\text{worth}(S \text{ with } j) - \text{worth}(S)\Big)$$
#
# With two players both weights are 1/2, as in the table. With three, the empty team has the weight
# 1/3, each team of one has 1/6, and the team of two has 1/3.


# %% tags=["setup"]
def all_teams(players: list[int]) -> list[list[int]]:
    """Return every team as a sorted list, from the empty one to that of all the players."""
    sizes = range(len(players) + 1)
    return [list(team) for size in sizes for team in itertools.combinations(sorted(players), size)]


# %%
print(all_teams([3, 7, 8]))
print("3! =", math.factorial(3))

# %% [markdown]
# ### Exercise: one player's share
#
# Write `shapley_share`. `teams` comes from `all_teams`. `worth` has a row for each team, in the
# same order, and a column for each horse: every horse is a game of its own. For our horse, `teams`
# is `[[], [0], [1], [0, 1]]` and `worth` is `[[1], [-2], [0.5], [-4]]`. Player 0 gets `[-3.75]`.


# %%
def shapley_share(player: int, teams: list[list[int]], worth: np.ndarray) -> np.ndarray:
    """Return the player's Shapley value in each column of `worth`."""
    ### BEGIN SOLUTION
    k = len(teams[-1])
    worth_of = dict(zip(map(frozenset, teams), worth, strict=False))
    share = np.zeros(len(worth[0]))
    for team in worth_of:
        if player not in team:
            orders = math.factorial(len(team)) * math.factorial(k - len(team) - 1)
            weight = orders / math.factorial(k)
            share += weight * (worth_of[team | {player}] - worth_of[team])
    return share
    ### END SOLUTION


# %% points=3
check(shapley_share)

# %% tags=["claims"]
horse, pairs = np.array([[80.0, 5]]), all_teams([0, 1])
guesses = np.array([tree_guess(small_tree, horse, team) for team in pairs])
assert guesses.tolist() == [[1], [-2], [0.5], [-4]]
stated("0.5", guesses[2, 0])
stated("-4.5", guesses[3, 0] - guesses[2, 0])
stated("-3.75", shapley_share(0, pairs, guesses)[0])
stated("-1.25", shapley_share(1, pairs, guesses)[0])
assert np.allclose(
    shapley_share(2, all_teams([0, 1, 2]), np.eye(8))[3:], [1 / 3, -1 / 3, 1 / 6, 1 / 6, 1 / 3]
)

# %% [markdown]
# ## Take a break
#
# You can share out one small game fairly. The second half does it for a whole model, and asks what
# the shares mean. This is a good place to stop for the day: save your work first. When you come
# back, click this cell and choose **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run
# before**), so that Python knows your functions again.

# %% [markdown]
# ## A whole model
#
# The horses have 21 features, which make two million teams. Two facts save us.
#
# - **Shares add up.** If a model is a sum of pieces, we can share out each piece, and add the
#   results.
# - **A feature that a piece never asks about gets nothing** from it, and can be left out of its
#   game.
#
# A model is a sum of trees, and a tree is itself a sum: of trees that keep one leaf each, and say 0
# everywhere else. Such a piece asks only the questions on the way to its leaf. At depth 3 that is
# three players at most, and eight teams. Here are the small tree's three pieces. (The second keeps
# the leaf whose value happens to be 0.)


# %% tags=["setup"]
def leaf_pieces(tree: dict) -> list[tuple[dict, list[int]]]:
    """Return (piece, the features that it asks about) for each leaf. They add up to the tree."""
    if "left" not in tree:
        return [(tree, [])]
    blank = {side: {"value": 0.0, "cover": tree[side]["cover"]} for side in ("left", "right")}
    return [
        ({**tree, **blank, side: piece}, sorted({tree["dim"], *players}))
        for side in ("left", "right")
        for piece, players in leaf_pieces(tree[side])
    ]


# %%
pieces = enumerate(leaf_pieces(small_tree), 1)
plot_trees(
    {f"Piece {i}, with players {players}": piece for i, (piece, players) in pieces},
    ["pulse", "pain"],
)

# %% [markdown]
# ### Exercise: Shapley values
#
# Write `shapley_values`. For each piece of each tree, find the worth of every team with
# `tree_guess`, and give each player its share. Column `dim` of the result totals the shares of
# feature `dim`. One more column, the last, totals the base values. Remember that the trees are
# stored unshrunk. For the small model and our horse the result is `[[-3.75, -1.25, 1]]`, and every
# row should add up to its margin. Do use the pieces: one game among all the features would pass
# the check's small inputs, and then run for hours on the horses.


# %%
def shapley_values(model: dict, X: np.ndarray) -> np.ndarray:
    """Return shape (n, d + 1): each feature's share of each row's margin, then the base value."""
    ### BEGIN SOLUTION
    shares = np.zeros((len(X), X.shape[1] + 1))
    for tree in model["trees"]:
        for piece, players in leaf_pieces(tree):
            teams = all_teams(players)
            worth = np.array([tree_guess(piece, X, team) for team in teams])
            shares[:, -1] += worth[0]
            for dim in players:
                shares[:, dim] += shapley_share(dim, teams, worth)
    return model["learning_rate"] * shares
    ### END SOLUTION


# %% points=2
check(shapley_values)

# %% [markdown]
# Now we can answer the vet. This is the test horse to which the model gives the poorest chance.

# %%
shares = np.array(shapley_values(model, horses.X_test))
margins = xgb_margin(model, horses.X_test)
worst = margins.argmin()
print(f"Its chance of survival: {sigmoid(margins[worst]):.0%}")
print("Every horse's shares add up to its margin:", np.allclose(shares.sum(axis=1), margins))
plot_waterfall(shares[worst], horses.X_test[worst], names)

# %% [markdown]
# Start at the dashed base value, and follow the bars down. The horse's thick blood, its packed cell
# volume, does by far the most harm. A string of smaller findings adds to it, and of the seven shown
# only its mild pain speaks for it. The bars are in log-odds, where they add up. In probabilities
# they would not.
#
# Its temperature of 39 counts against it, although the curve further up put 39 above the base
# value. The two do not disagree. A curve is an *average over horses*, and a bar belongs to *one*.
# The trees ask about the temperature after other questions, so the same 39 can speak for one horse
# and against another.
#
# As it happens, this horse lived. An explanation says why the model spoke as it did, and can be
# just as convincing when the model is wrong.
#
# XGBoost gives its own Shapley values with `predict(..., pred_contribs=True)`. Here are all of
# yours against all of its.

# %%
plot_match(shares, theirs["shapley_values"], theirs["library"], "Shapley value")
if libraries.is_installed("xgboost"):
    live = libraries.run_xgboost(
        horses.X_train, horses.y_train, horses.X_test, **theirs["settings"]
    )
    gap = np.abs(shares - live["shapley_values"]).max()
    print(f"Largest difference from {live['library']}, run just now: {gap:.7f}")

# %% [markdown]
# All 1,474 numbers agree to five decimal places. The library gets there by a cleverer route, called
# TreeSHAP, which never lists the teams.
#
# ### Try it
#
# The demo explains one horse with your `shapley_values`, in a smaller model of five findings. The
# slider changes its pulse, and nothing else. **Predict first:** will only the pulse's bar move?
# Will your answer be the same for trees of depth 1?

# %%
shapley_demo(shapley_values)

# %% [markdown]
# At depth 3 the other bars move too. At a pulse of 40, the horse's severe pain takes nearly all the
# blame. At 90 the margin is about the same, but the pain's bar has halved: now either finding would
# have been enough to alarm the model, so they share the blame. A Shapley value belongs to a feature
# *in the company of the others*.
#
# At depth 1 every tree asks about a single feature, no two can interact, and only the pulse's bar
# moves.

# %% tags=["claims"]
stated("21", horses.X_test.shape[1])
stated("1,474", shares.size)
assert round(2**21, -6) == 2e6 and np.abs(shares - theirs["shapley_values"]).max() < 5e-6
assert shapley_values(small_model, horse).tolist() == [[-3.75, -1.25, 1]]
assert horses.y_test[worst] == 1 and names[shares[worst].argmin()] == "packed_cell_volume"
assert (
    np.sort(shares[worst])[0] < 3 * np.sort(shares[worst])[1]
    and names[shares[worst, :-1].argmax()] == "pain"
)
stated("39", horses.X_test[worst, 2])
at_39 = shapley_values(model, horses.X_train[horses.X_train[:, 2] == 39])[:, 2]
assert (
    shares[worst, 2] < 0 < at_39.max()
    and partial_dependence(model, horses.X_train, 2, [39])[0] > shares[0, -1]
)
stumps, deep = (shapley_demo(shapley_values).at(depth=depth).train() for depth in (1, 3))
assert np.ptp(stumps.shares[:, :-1], axis=0).max() < 1e-9 < np.ptp(stumps.shares[:, -1])
assert (
    abs(deep.margins[5] - deep.margins[0]) < 0.15
    and 0.45 < deep.shares[5, 1] / deep.shares[0, 1] < 0.55
)

# %% [markdown]
# ## What neither can tell you
#
# It is tempting to read a bar as advice: change this, and the outcome will improve. Let us test
# that in a made-up clinic, where we know the truth. A drug **helps**: it adds exactly 1 to every
# horse's log-odds of survival. How ill a horse is matters even more, but that is written in no
# column. The table has only the drug and a pulse, which is a rough sign of illness.
#
# We run the clinic in two ways. In one the vets give the drug to the horses that look worst, and in
# the other they toss a coin.

# %%
rng = np.random.default_rng(0)
illness = rng.normal(size=2000)
pulses = np.round(70 + 10 * illness + rng.normal(0, 15, 2000), -1)
ways = {
    "the vets choose": illness + rng.normal(0, 0.5, 2000) > 0,
    "a coin chooses": rng.random(2000) < 0.5,
}
for way, drug in ways.items():
    survived = (rng.random(2000) < sigmoid(1.0 * drug - 2 * illness)).astype(float)
    X = np.column_stack([drug, pulses])
    clinic = xgb_fit(X, survived, 20, 0.3, 2, 1.0, 0.0, 1.0)
    without, with_drug = partial_dependence(clinic, X, 0, np.array([0.0, 1.0]))
    share = np.array(shapley_values(clinic, X[drug][:100]))[:, 0].mean()
    print(f"If {way}, the drug moves the partial dependence by {with_drug - without:+.2f}.")
    print(f"    Its mean Shapley value, among horses that got it, is {share:+.2f}.")

# %% [markdown]
# When the vets choose, both methods say that the drug *harms*. They have made no mistake, and nor
# has the model: a horse that got the drug really is more likely to die, because it was given the
# drug for being ill. A hidden cause of both a feature and the label is called a **confounder**. The
# coin cuts that link, and then the sign comes out right. A table alone can never show that there is
# no confounder.
#
# **These methods explain the model, not the world.** Nor does a share of 0 show that a feature is
# irrelevant. Give `xgb_fit` the same column twice, and it always cuts on the first copy. The second
# gets nothing, though it says just as much about the horse.

# %% tags=["claims"]
for seed in range(5):
    rng = np.random.default_rng(seed)
    ill = rng.normal(size=2000)
    signs = np.round(70 + 10 * ill + rng.normal(0, 15, 2000), -1)
    for sign, got in {-1: ill + rng.normal(0, 0.5, 2000) > 0, 1: rng.random(2000) < 0.5}.items():
        lived, T = (
            (rng.random(2000) < sigmoid(got - 2 * ill)) * 1.0,
            np.column_stack([got, signs, signs]),
        )
        fitted = xgb_fit(T, lived, 20, 0.3, 2, 1.0, 0.0, 1.0)
        own = shapley_values(fitted, T[got][:100])
        assert (
            sign * np.diff(partial_dependence(fitted, T, 0, [0, 1]))[0] > 0.3
            and sign * own[:, 0].mean() > 0.1
        )
        assert own[:, 1].any() and not own[:, 2].any()

# %% [markdown]
# ### Written question
#
# Answer each part in two or three sentences.
#
# 1. In a model of which customers will leave a phone company, "called the helpline" has large
#    Shapley values towards leaving. A manager proposes to close the helpline. What do those values
#    really show, what else could explain them, and how could the company find out what the helpline
#    does?
# 2. A bank's model is not given its applicants' gender, so gender has no Shapley value. The bank
#    concludes that its decisions cannot depend on gender. Is that sound? What would you look at
#    instead?
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="model_or_world" points=2
# **Model answer.** (1) They show that the model predicts leaving more strongly for customers who
# called, not that calling makes them leave. A fault or a wrong bill could cause both the call and
# the leaving, and the helpline might even be keeping some of those customers. To find out, the
# company should change the help that a randomly chosen group gets, and compare how many leave. (2)
# No. Other features, such as the job or the hours worked, can carry much of the same information,
# and the model's use of it is then credited to them. The bank should keep gender aside for
# checking, and compare the model's decisions and mistakes between the groups.
#
# **Marking guide.**
#
# - **What the values show** (1 point): the model's predictions, not the effect of a change, *and* a
#   plausible common cause of calling and leaving. "Correlation is not causation" alone earns
#   nothing.
# - **Finding out** (1 point): an experiment in which chance decides who gets what. More data of the
#   same kind, or another way of explaining the model, earns nothing.
# - **The bank's conclusion** (1 point): unsound, because other features can stand in for gender.
# - **A better check** (1 point): compare decisions or errors between the groups.

# %% [markdown]
# ## Recap
#
# - **Partial dependence** sets one feature to the same value in every row, and averages the
#   margins.
# - A **Shapley value** is what a feature adds to the model's guess, averaged over every order of
#   telling it the features. With the **base value**, a row's Shapley values add up to its margin.
# - Shares add up over trees and over leaves, which is what makes them quick to find.
# - Both describe **the model**. Neither shows what causes what.
#
# **Next:** you have written the whole machine, and can look inside it. One job is left: to take a
# raw table, as it comes, and end with a figure that you could defend. That is lesson 16.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | a team, its worth | a coalition, the value function |
# | what a feature adds | its marginal contribution |
# | Shapley values of a prediction | SHAP values |
# | going both ways by cover | path-dependent TreeSHAP |
# | the shares add up to the margin | efficiency, local accuracy |
#
# **Whose idea.** Lloyd Shapley defined his value in 1953, and Jerome Friedman proposed partial
# dependence in 2001. Scott Lundberg, Gabriel Erion and Su-In Lee gave the fast method for trees
# in 2018. There are other ways to guess from some of the features, and they give other Shapley
# values. Ours is XGBoost's.
#
# **Read on.** Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, section
# 10.13.2. Lundberg, Erion and Lee, *Consistent Individualized Feature Attribution for Tree
# Ensembles*. To get our curves from scikit-learn's `partial_dependence`, ask for `method="brute"`:
# for some tree models its default averages by cover instead.
#
# <details>
# <summary><b>Derivation:</b> the two facts that made it quick</summary>
#
# Write $v(S)$ for a team's worth, and $B_j$ for the team that comes before $j$ in an order drawn at
# random. Then
#
# $$\phi_j(v) = \mathbb{E}\big[\,v(B_j \cup \{j\}) - v(B_j)\,\big]$$
#
# This is linear in $v$, so $\phi_j(v_1 + v_2) = \phi_j(v_1) + \phi_j(v_2)$: shares add up. If a
# piece never asks about feature $i$, then adding $i$ to a team never changes its worth, and
# $\phi_i = 0$. Nor does it matter to the others where $i$ stands in the order. Striking $i$ out of
# a random order leaves a random order of the rest, so their values are those of the smaller game.
#
# </details>

# %% tags=["claims"]
given("15", "16", "1953", "2001", "2018", "10.13")
