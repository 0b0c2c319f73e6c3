# %% [markdown] minutes=105 sittings=[45, 60] summary="Let trees learn where missing values go, and get XGBoost's own numbers" data=["horse_colic.csv", "xgboost_margins.json"]
# # Lesson 13: XGBoost
#
# In lesson 3 we told the model a lie. Wherever a vet had not measured something, we wrote 0, and so
# some of our horses have no pulse and are as cold as ice. Real tables are full of such holes. What
# should a tree do with a horse that cannot answer its question?
#
# XGBoost's answer is one of three things that part its trees from lesson 12's.
#
# By the end you will be able to
#
# - read the $g$ and $h$ of the books, and keep flimsy leaves out with `min_child_weight`,
# - let each cut **learn** which way the missing values go,
# - grow a tree first, and **prune** it afterwards,
# - get the real XGBoost's predictions from your own code, to five decimal places.
#
# You need not install XGBoost. Its results come with the lesson.

# %% tags=["setup"]
import numpy as np

from boostlab.answers.gradients import sigmoid
from boostlab.student import check, data, hint, libraries, start_lesson
from boostlab.student.demos.xgboost import pruning_demo
from boostlab.student.figures.xgboost import plot_match, plot_trees

start_lesson()

# %% [markdown]
# ## The books' letters
#
# From here on we write as XGBoost does. It calls the score $F$ the **margin**. (That is not lesson
# 7's margin: no label is multiplied in.) In place of the pull it uses the **gradient** $g$, which
# points uphill, the opposite way. The curvature becomes the **Hessian** $h$. For log loss, with
# labels 0 and 1 and $p$ the `sigmoid` of the margin:
#
# $$g = p - y, \qquad h = p\,(1 - p)$$
#
# Capitals are totals over a node, so a leaf's value is $-G / (H + \lambda)$. Here are six horses
# before the first tree, when every margin is 0 and every $p$ is 0.5. Nobody took the last two
# pulses.
#
# | pulse | 40 | 50 | 80 | 100 | ? | ? | total |
# |---|---|---|---|---|---|---|---|
# | survived, $y$ | 1 | 1 | 0 | 0 | 0 | 0 | |
# | $g$ | -0.5 | -0.5 | 0.5 | 0.5 | 0.5 | 0.5 | $G = 1$ |
# | $h$ | 0.25 | 0.25 | 0.25 | 0.25 | 0.25 | 0.25 | $H = 1.5$ |

# %% [markdown]
# The gain is lesson 12's, but XGBoost's code leaves out the half in front, and so will we:
#
# $$\text{gain} = \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{G^2}{H + \lambda}$$
#
# Put the two survivors on the left, and the other four on the right. With $\lambda = 1$ that gains
# $1/1.5 + 4/2 - 1/2.5 = 2.267$.
#
# ## First: no flimsy leaves
#
# Should we trust a leaf that rests on two horses? XGBoost forbids a cut unless *each* side has an
# $H$ of at least `min_child_weight`. A node's $H$ is called its **cover**. It is a count of horses
# in which the undecided count most: 0.25 each at $p = 0.5$, and next to nothing once the model is
# sure. Our left side has a cover of 0.5, so the default of 1 forbids this cut.

# %% [markdown]
# ### Exercise: XGBoost's gain
#
# Write `xgb_gain`. The four totals are *arrays*, with an entry for each of several cuts. Return the
# gain of each cut, or 0 if it is forbidden. A cover of exactly `min_child_weight` is allowed, and a
# negative gain stays negative. `lam` is above 0.
#
# For the cut above, the totals are `[-1]`, `[0.5]`, `[2]` and `[1]`, and `lam` is 1. The result is
# about `[2.267]` if `min_child_weight` is 0.5, and `[0]` if it is 1.


# %%
def xgb_gain(
    G_left: np.ndarray,
    H_left: np.ndarray,
    G_right: np.ndarray,
    H_right: np.ndarray,
    lam: float,
    min_child_weight: float,
) -> np.ndarray:
    """Return each cut's gain, or 0 where either side's cover is below `min_child_weight`."""
    ### BEGIN SOLUTION
    children = G_left**2 / (H_left + lam) + G_right**2 / (H_right + lam)
    parent = (G_left + G_right) ** 2 / (H_left + H_right + lam)
    allowed = (H_left >= min_child_weight) & (H_right >= min_child_weight)
    return np.where(allowed, children - parent, 0.0)
    ### END SOLUTION


# %% points=1
check(xgb_gain)

# %% [markdown]
# ## Second: let the holes choose a side
#
# How could a question about the pulse put those four horses together? In XGBoost a value goes left
# if it is **strictly below** the threshold. (Our earlier trees used `<=`.) Take the threshold 65:
# the two survivors go left, and the pulses 80 and 100 go right. For the two holes we do not guess a
# pulse. We *try both sides*, keeping the holes together.
#
# | the holes go | $G_L$, $H_L$ | $G_R$, $H_R$ | gain |
# |---|---|---|---|
# | left | 0, 1 | 1, 0.5 | 0/2 + 1/1.5 - 1/2.5 = 0.267 |
# | right | -1, 0.5 | 2, 1 | 1/1.5 + 4/2 - 1/2.5 = **2.267** |
#
# Right wins, and the node remembers that as its **default direction**. Lesson 3's zeros lay below
# every real pulse, so they always went left: the first row was all that we had.
#
# In NumPy a hole is `np.nan`, "not a number". It has odd manners, which you need to see once.

# %%
pulse = np.array([40, 50, 80, 100, np.nan, np.nan])
print("pulse < 65:      ", pulse < 65)
print("pulse >= 65:     ", pulse >= 65)
print("pulse == np.nan: ", pulse == np.nan)
print("np.isnan(pulse): ", np.isnan(pulse))

# %% [markdown]
# A hole is neither below 65 nor at or above it, and is not even equal to itself. Only `np.isnan`
# finds it.

# %% [markdown]
# ### Exercise: try both sides
#
# Write `gains_both_ways`, with your `xgb_gain`. It scores every one of the given `thresholds`
# twice: with the holes on the left, and with the holes on the right. For the six horses and the
# thresholds `[65]`, with a `lam` of 1 and no limit on the cover, it returns about
# `([0.267], [2.267])`.
#
# The rows come in no order. The thresholds rise, and may lie beyond all the values. A loop over the
# thresholds is fine. A loop over the rows inside it earns the marks too, but will keep you waiting
# further down.


# %%
def gains_both_ways(
    column: np.ndarray,
    g: np.ndarray,
    h: np.ndarray,
    thresholds: np.ndarray,
    lam: float,
    min_child_weight: float,
) -> tuple[np.ndarray, np.ndarray]:
    """Return (gains with the holes left, gains with the holes right), one for each threshold."""
    ### BEGIN SOLUTION
    order = np.argsort(column)  # NaN sorts last
    n_below = np.searchsorted(column[order], thresholds)
    G_below, H_below = (np.append(0.0, np.cumsum(v[order]))[n_below] for v in (g, h))
    holes = np.isnan(column)

    def gains(G_left: np.ndarray, H_left: np.ndarray) -> np.ndarray:
        return xgb_gain(G_left, H_left, g.sum() - G_left, h.sum() - H_left, lam, min_child_weight)

    return gains(G_below + g[holes].sum(), H_below + h[holes].sum()), gains(G_below, H_below)
    ### END SOLUTION


# %% points=1
check(gains_both_ways, "no holes")

# %% points=2
check(gains_both_ways, "holes")

# %% tags=["claims"]
given("40", "50", "80", "100", "65")
g_six, h_six = 0.5 - np.array([1, 1, 0, 0, 0, 0]), np.full(6, 0.25)
stated("0.5", sigmoid(0.0))
stated("0.25", sigmoid(0.0) * (1 - sigmoid(0.0)))
stated("1.5", h_six.sum())
stated("2.5", h_six.sum() + 1)
for text, gains in zip(
    ["0.267", "2.267"], gains_both_ways(pulse, g_six, h_six, np.array([65]), 1, 0.5), strict=True
):
    stated(text, gains[0])
assert g_six.sum() == 1 and gains_both_ways(pulse, g_six, h_six, np.array([65]), 1, 1)[1] == 0

# %% [markdown]
# The rest of growing a tree is the recursion that you know, so we give it to you. You need not
# follow every line: much of it only copies XGBoost's habits, such as which of two equal cuts it
# takes. Notice two things.
#
# - Besides the midpoints there is a threshold beyond each end. That cut asks only "was it
#   measured?"
# - *Every* node gets a `"value"` and a `"cover"`, even one that goes on to cut. A leaf has nothing
#   else, so a node is a cut if it has the key `"left"`.


# %% tags=["setup"]
def cuts_to_try(
    column: np.ndarray, g: np.ndarray, h: np.ndarray, both_ways: bool, lam: float, least: float
) -> list[tuple[float, float, bool]]:
    """Return (gain, thresh, missing_left) for one feature's cuts, in XGBoost's order."""
    values = np.unique(column[~np.isnan(column)])
    if len(values) == 0:
        return []
    low, high = values[:1] - (abs(values[:1]) + 1e-6), values[-1:] + (abs(values[-1:]) + 1e-6)
    middles = (values[:-1] + values[1:]) / 2
    thresholds = np.hstack([low, np.where(middles > values[:-1], middles, values[1:]), high])
    with np.errstate(all="ignore"):  # if lam is 0, an empty side gives 0 / 0
        gains = gains_both_ways(column.astype(float), g, h, thresholds.astype(float), lam, least)
    left, right = np.where(np.isfinite(gains), gains, 0).tolist()
    upwards = [(gain, t, False) for gain, t in zip(right, thresholds.tolist(), strict=True)][1:]
    downwards = [(gain, t, True) for gain, t in zip(left, thresholds.tolist(), strict=True)][-2::-1]
    return upwards + downwards if both_ways else downwards


def xgb_grow(
    X: np.ndarray, g: np.ndarray, h: np.ndarray, max_depth: int, lam: float, min_child_weight: float
) -> dict:
    """Return a tree, not yet pruned, for these gradients and Hessians."""
    X = np.asarray(X, np.float32)  # XGBoost keeps these three as 32-bit floats
    g, h = (np.asarray(v, np.float32).astype(float) for v in (g, h))
    both_ways = [np.isnan(column).any() and len(np.unique(column)) > 2 for column in X.T]

    def grow(X: np.ndarray, g: np.ndarray, h: np.ndarray, depth: int) -> dict:
        value = -g.sum() / (h.sum() + lam) if h.sum() >= min_child_weight else 0.0
        node = {"value": float(value), "cover": float(h.sum())}
        best: dict = {"gain": 1e-6}  # a cut has to gain something
        for dim in range(X.shape[1] if depth < max_depth else 0):
            cuts = cuts_to_try(X[:, dim], g, h, both_ways[dim], lam, min_child_weight)
            for gain, thresh, side in cuts:
                if gain > best["gain"] + 1e-9:
                    best = {"dim": dim, "thresh": thresh, "missing_left": side, "gain": gain}
        if "dim" not in best:
            return node
        filled = np.nan_to_num(X[:, best["dim"]], nan=-np.inf if best["missing_left"] else np.inf)
        low = filled < best["thresh"]
        left, right = (grow(X[rows], g[rows], h[rows], depth + 1) for rows in (low, ~low))
        return {**node, **best, "left": left, "right": right}

    return grow(X, g, h, 0)


# %% [markdown]
# Now we take back the lie. `horses_with_holes` gives lesson 3's horses with each 0 turned into
# `np.nan`, and with labels 0 and 1. Here is the top of their first tree.

# %%
horses = data.horses_with_holes()
names = list(data.horse_colic().columns)
print(f"{np.isnan(horses.X_train).mean():.0%} of the findings are missing.")
print("Training horses with none missing:", np.sum(~np.isnan(horses.X_train).any(axis=1)))

g_start, h_start = 0.5 - horses.y_train, np.full(len(horses.y_train), 0.25)
first_tree = xgb_grow(horses.X_train, g_start, h_start, 2, 1.0, 1.0)
plot_trees({"Yes goes left. A leaf above 0 favours survival": first_tree}, names)

# %% [markdown]
# Only 6 of the 299 horses have no hole, so dropping the incomplete rows was never an option. The
# root asks about the packed cell volume, a measure of how thick the blood is. It sends the horses
# whose blood was not tested *right*, with the thick-blooded ones, whose chances are poor. A 0 could
# never have gone that way. The two cuts below it send their holes left: each cut decides for
# itself.

# %% tags=["claims"]
stated("299", len(horses.y_train))
assert np.sum(~np.isnan(horses.X_train).any(axis=1)) == 6
assert names[first_tree["dim"]] == "packed_cell_volume" and first_tree["right"]["value"] < 0
assert [node["missing_left"] for node in (first_tree, first_tree["left"], first_tree["right"])] == [
    False,
    True,
    True,
]

# %% [markdown]
# ## Take a break
#
# Your trees now learn where the holes go. The second half prunes them, boosts them, and meets the
# real XGBoost. This is a good place to stop for the day: save your work first. When you come back,
# click this cell and choose **Run > Run All Above Selected Cell** (in Colab, **Runtime > Run
# before**), so that Python knows your functions again.

# %% [markdown]
# ## Third: grow first, prune afterwards
#
# Even a cut that only fits noise gains a little. So XGBoost charges a price for every cut, $\gamma$
# (**gamma**), and wants the gain to pay it. The obvious way is to stop growing at the first cut
# that cannot pay. But a poor cut can open the way to a rich one, as at the root of this made-up
# tree. Each cut shows its gain, and the value that it would have as a leaf.

# %%
small_tree = {
    "value": -0.2, "cover": 8.0, "dim": 0, "thresh": 0.5, "missing_left": True, "gain": 0.5,
    "left": {
        "value": 0.1, "cover": 4.0, "dim": 1, "thresh": 0.5, "missing_left": True, "gain": 6.0,
        "left": {"value": 1.1, "cover": 2.0},
        "right": {"value": -0.9, "cover": 2.0},
    },
    "right": {
        "value": -0.4, "cover": 4.0, "dim": 1, "thresh": 0.5, "missing_left": True, "gain": 1.0,
        "left": {"value": -0.7, "cover": 2.0},
        "right": {"value": 0.1, "cover": 2.0},
    },
}  # fmt: skip
plot_trees({"Three cuts and four leaves": small_tree})

# %% [markdown]
# With $\gamma = 2$, stopping early would refuse the root, and never see the gain of 6. So XGBoost
# grows the whole tree, and then **prunes** it from the bottom up, by one rule:
#
# > A cut is undone if its gain is below $\gamma$ **and both of its children are leaves**.
#
# - With $\gamma = 2$, the cut that gains 1 is undone. The root cannot pay either, but it stays,
#   because its left child is still a cut.
# - With $\gamma = 7$, both lower cuts are undone. *Now* the root's children are leaves, and it goes
#   too.

# %% [markdown]
# ### Exercise: prune a tree
#
# Write `prune_tree`. A cut that is undone becomes a leaf with its own `"value"` and `"cover"`, and
# no other keys. A cut that stays keeps all of its keys, and a gain of exactly `gamma` is enough to
# stay. Build new dicts, and leave the tree that you were given as it is.


# %%
def prune_tree(tree: dict, gamma: float) -> dict:
    """Return the tree that is left when no more cuts can be undone."""
    ### BEGIN SOLUTION
    if "left" not in tree:
        return tree
    left, right = prune_tree(tree["left"], gamma), prune_tree(tree["right"], gamma)
    if tree["gain"] < gamma and "left" not in left and "left" not in right:
        return {"value": tree["value"], "cover": tree["cover"]}
    return {**tree, "left": left, "right": right}
    ### END SOLUTION


# %% points=2
check(prune_tree)

# %%
plot_trees({f"gamma = {gamma}": prune_tree(small_tree, gamma) for gamma in (0, 2, 7)})

# %% tags=["claims"]
assert prune_tree(small_tree, 2) == {**small_tree, "right": {"value": -0.4, "cover": 4.0}}
assert prune_tree(small_tree, 7) == {"value": -0.2, "cover": 8.0}

# %% [markdown]
# ## Putting it together
#
# A model is `{"learning_rate", "trees"}`, with its leaves unshrunk as in lesson 6. It needs no
# `init`, since every margin starts from 0. At a cut, a row goes left if its value of feature
# `"dim"` is strictly below `"thresh"`. If that value is missing, it goes left when `"missing_left"`
# is true, and otherwise right.
#
# Take the row `[np.nan, 0.5]` through the made-up tree, whose root asks about feature 0, and whose
# other cuts ask about feature 1. All three have the threshold 0.5 and send holes left. The hole
# goes left. Then 0.5 is not below 0.5, so the row goes right, to the leaf -0.9. At a learning rate
# of 0.1 its margin is -0.09.

# %% [markdown]
# ### Exercise: the margin
#
# Write `xgb_margin`. Lesson 4's `predict_tree` is a good pattern but will not do as it is. It knows
# nothing of holes, it uses `<=`, and here a `"value"` no longer shows that a node is a leaf.


# %%
def xgb_margin(model: dict, X: np.ndarray) -> np.ndarray:
    """Return shape (n,): the learning rate times the sum of the leaves that each row reaches."""
    ### BEGIN SOLUTION
    X = np.asarray(X, np.float32)  # XGBoost rounds every feature like this

    def reached(node: dict) -> np.ndarray:
        if "left" not in node:
            return node["value"]
        column = X[:, node["dim"]]
        goes_left = np.where(np.isnan(column), node["missing_left"], column < node["thresh"])
        return np.where(goes_left, reached(node["left"]), reached(node["right"]))

    return model["learning_rate"] * sum(map(reached, model["trees"]), np.zeros(len(X)))
    ### END SOLUTION


# %% points=2
check(xgb_margin)

# %% [markdown]
# ### Exercise: XGBoost
#
# Write `xgb_fit`, for labels 0 and 1. Start every margin at 0. In each round, work out `g` and `h`
# from the margins, grow a tree with `xgb_grow`, prune it, and move the margins by the learning rate
# times the *pruned* tree's values. Your `xgb_margin` can do that last step, if you hand it a model
# of one tree.


# %%
def xgb_fit(
    X: np.ndarray,
    y: np.ndarray,
    n_trees: int,
    learning_rate: float,
    max_depth: int,
    lam: float,
    gamma: float,
    min_child_weight: float,
) -> dict:
    """Return {"learning_rate", "trees"}: pruned trees, with their values unshrunk."""
    ### BEGIN SOLUTION
    margins, trees = np.zeros(len(y)), []
    for _ in range(n_trees):
        p = sigmoid(margins)
        grown = xgb_grow(X, p - y, p * (1 - p), max_depth, lam, min_child_weight)
        trees.append(prune_tree(grown, gamma))
        margins = margins + xgb_margin({"learning_rate": learning_rate, "trees": trees[-1:]}, X)
    return {"learning_rate": learning_rate, "trees": trees}
    ### END SOLUTION


# %% points=2
check(xgb_fit)

# %% tags=["claims"]
given("0.1", "0.9")
stated(
    "-0.09", xgb_margin({"learning_rate": 0.1, "trees": [small_tree]}, np.array([[np.nan, 0.5]]))[0]
)

# %% [markdown]
# ### Try it
#
# The demo fits one tree with your `xgb_fit`, to a chessboard on which some labels are flipped.
# **Predict first:** read the gains in the tree. As gamma rises, which cut will go first? And how
# high must gamma be before the root goes?

# %%
pruning_demo(xgb_fit, xgb_margin)

# %% [markdown]
# The root has the smallest gain of all, 5.2, since either half of a chessboard is still an even
# mix. Yet the first cut to go is the one that gains 10.3, because it has only leaves below it. The
# root outlasts every gamma up to 30.6, the best gain anywhere beneath it, and then all that is left
# goes at once. Stopping early would have lost the whole tree by gamma 6.
#
# Pruning does not cure greed, though. The root cuts well off the middle of the board, because it
# was chosen for its own small gain, with no thought of what might come next.

# %% tags=["claims"]
scene = pruning_demo(xgb_fit, xgb_margin).train()
gains_at = [{round(p.node["gain"], 1) for p in tree if "left" in p.node} for tree in scene.trees]
root = scene.trees[0][0].node
stated("5.2", root["gain"])
stated("10.3", root["left"]["gain"])
stated("30.6", max(gains_at[0]))
assert min(gains_at[0]) == 5.2 and abs(root["thresh"]) > 0.4
assert gains_at[5] == gains_at[0] and gains_at[0] - gains_at[6] == {10.3}
assert len(gains_at[15]) == 3 and not gains_at[16]

# %% [markdown]
# ## Against the real thing
#
# We ran XGBoost on the training horses, and recorded its margins for the 67 test horses. This is
# the call, with the names that the library gives to your settings:
#
# ```python
# model = xgboost.XGBClassifier(
#     n_estimators=30, learning_rate=0.2, max_depth=3, reg_lambda=1, gamma=1, min_child_weight=1,
#     tree_method="exact",  # try every threshold; the default, "hist", uses lesson 12's bins
#     base_score=0.5,       # start from p = 0.5, a margin of 0; the default is estimated from y
# )
# model.fit(X_train, y_train).predict(X_test, output_margin=True)
# ```

# %%
theirs = libraries.recorded("xgboost_margins")
model = xgb_fit(horses.X_train, horses.y_train, *theirs["settings"].values())
yours = np.array(xgb_margin(model, horses.X_test))
print("horse       yours    XGBoost's")
for horse in range(5):
    print(f"{horse:5} {yours[horse]:11.5f} {theirs['margins'][horse]:12.5f}")
plot_match(yours, theirs["margins"], theirs["library"], "margin")

# %% [markdown]
# Thirty trees, each built on the ones before, and every horse lies on the line. **You have written
# XGBoost.** What is left over, on the right, is rounding: the library keeps its numbers as 32-bit
# floats, which hold about seven digits. That is also why `horses_with_holes` rounds the features to
# 32 bits. Otherwise a value on a threshold could fall left for you, and right for the library.
#
# If XGBoost is installed, the next cell runs it here and now. Change the settings, and try to break
# the match. Your best chance is deep trees with a `lam` of 0, where the library sometimes cuts for
# a gain that is only rounding error.

# %%
if libraries.is_installed("xgboost"):
    settings = {
        "n_trees": 10,
        "learning_rate": 0.5,
        "max_depth": 4,
        "lam": 3,
        "gamma": 0.5,
        "min_child_weight": 2,
    }
    live = libraries.run_xgboost(horses.X_train, horses.y_train, horses.X_test, **settings)
    again = xgb_margin(xgb_fit(horses.X_train, horses.y_train, *settings.values()), horses.X_test)
    print(f"Largest difference from {live['library']}: {np.abs(again - live['margins']).max():.7f}")

# %% tags=["claims"]
given("32")
stated("67", len(yours))
stated("30", theirs["settings"]["n_trees"])
stated("0.2", theirs["settings"]["learning_rate"])
assert np.abs(yours - theirs["margins"]).max() < 5e-6

# %% [markdown]
# ## Did the truth help?
#
# Less than you might hope. We held out each quarter of the training horses in turn, and compared
# the learnt direction with lesson 3's zeros, and with filling each hole with its feature's median.
# The mean log losses were 0.533, 0.539 and 0.519, where lower is better. But each of the three was
# best on some quarter, and the quarters differed far more than the methods did. So these horses
# show no winner. What the learnt direction buys is that you need not choose a filling, and that no
# false number enters the table.
#
# It has weak spots of its own. It learns what a hole meant *in the training rows*. And where a cut
# saw no holes in training, both sides tie, and its direction means nothing at all.

# %% tags=["claims"]
n_trees, learning_rate, max_depth = 15, 0.3, 2
losses = {"learnt direction": [], "filled with 0": [], "filled with the median": []}
for quarter in range(4):
    held = np.arange(len(horses.y_train)) % 4 == quarter
    fillings = [np.nan, 0, np.nanmedian(horses.X_train[~held], axis=0)]
    for name, filling in zip(losses, fillings, strict=True):
        X = np.where(np.isnan(horses.X_train), filling, horses.X_train)
        rival = xgb_fit(
            X[~held], horses.y_train[~held], n_trees, learning_rate, max_depth, 1.0, 1.0, 1.0
        )
        p = sigmoid(np.array(xgb_margin(rival, X[held])))
        losses[name].append(-np.log(np.where(horses.y_train[held] == 1, p, 1 - p)).mean())
for text, row in zip(["0.533", "0.539", "0.519"], losses.values(), strict=True):
    stated(text, np.mean(row))
table = np.array(list(losses.values()))
assert set(table.argmin(axis=0)) == {0, 1, 2}
assert np.ptp(table.mean(axis=0)) > 4 * np.ptp(table.mean(axis=1))

# %% [markdown]
# ### Written question
#
# Answer each part in two or three sentences.
#
# 1. At one clinic, the vets skip the pulse only when a horse is so ill that it is rushed to
#    surgery. You fit `xgb_fit` there. The model is then used at a second clinic, whose monitor
#    loses one reading in three at random. What will go wrong with its predictions, and why did the
#    first clinic's test rows give no warning?
# 2. With `min_child_weight = 1`, how few horses can a leaf hold in the first round? Roughly how few
#    in a late round, among horses that all have $p = 0.99$? Why is that a sensible thing for a
#    limit to do?
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="what_a_hole_means" points=2
# **Model answer.** (1) At the first clinic a missing pulse marks a very ill horse, so the cuts
# learn to send holes to the side with low survival. At the second, a third of all horses go that
# way, healthy or not, and get too low a chance of survival. The test rows came from the first
# clinic, where a hole meant the same as in training, so they could not show it. (2) At first each
# horse has $h = 0.25$, so four are enough. At $p = 0.99$ each has $h = 0.0099$, so it takes
# about 100. The limit stops the trees from carving small groups out of horses that the model is
# already sure of, where there is little left to learn and a small $H$ could make Newton's step
# wild.
#
# **Marking guide.**
#
# - **The predictions at the second clinic** (2 points): holes follow the direction learnt from very
#   ill horses, so those predictions are too gloomy. "It cannot handle missing values" earns
#   nothing.
# - **The test rows** (1 point): they share the first clinic's reason for a hole.
# - **The size of a leaf** (2 points): 4 horses, and about 100, from $h = p(1 - p)$.
# - **The point of the limit** (1 point): either that little is left to learn where the model is
#   sure, or that a small cover makes a leaf's value unsteady.

# %% tags=["claims"]
given("0.99")
stated("0.0099", 0.99 * 0.01)
stated("100", round(1 / 0.0099, -1))

# %% [markdown]
# ## Recap
#
# - XGBoost writes $g$ for minus the pull and $h$ for the curvature. A leaf's value is
#   $-G / (H + \lambda)$.
# - A node's **cover** is its $H$, and `min_child_weight` is the least that each side of a cut must
#   have.
# - Each cut tries the missing values on both sides, and keeps the better as its **default
#   direction**. That direction holds only as long as holes arise for the same reason.
# - A tree is grown in full and then **pruned** by `gamma`, so a poor cut can stay for the sake of a
#   rich one below.
#
# **Next:** every feature so far has been a number. What is a tree to ask about a column that says
# "farmer", "clerk" or "soldier"? Lesson 14 takes up LightGBM's answer, and CatBoost's.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | margin | raw score, log-odds, $\hat y_i$ |
# | a hole | a missing value; filling one in is *imputation* |
# | trying both sides | sparsity-aware split finding |
# | trying every threshold | the exact greedy algorithm |
# | gamma | the penalty on the number of leaves; `min_split_loss` |
#
# **Whose idea.** Tianqi Chen and Carlos Guestrin described XGBoost in 2016. Growing a tree and
# pruning it back is older: Breiman, Friedman, Olshen and Stone's CART did so in 1984.
#
# **Read on.** Chen and Guestrin, *XGBoost: A Scalable Tree Boosting System*, sections 2.2 and 3.4.
#
# <details>
# <summary><b>Derivation:</b> where gamma comes from, and why the paper's is half of the library's</summary>
#
# The paper scores a tree with $T$ leaves, of values $w_j$, by the loss to second order plus two
# penalties:
#
# $$\sum_{j=1}^{T} \Big[ G_j w_j + \tfrac12 (H_j + \lambda)\, w_j^2 \Big] + \gamma T$$
#
# Each bracket is a parabola, lowest at $w_j = -G_j / (H_j + \lambda)$, where it equals
# $-\tfrac12 G_j^2 / (H_j + \lambda)$. A cut swaps one leaf for two, so it lowers the total by
#
# $$\frac12 \left[ \frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda} - \frac{G^2}{H + \lambda} \right] - \gamma$$
#
# The library compares the square bracket itself with its `gamma`. So `gamma=2` in code is
# $\gamma = 1$ in the paper.
#
# </details>

# %% tags=["claims"]
given("2016", "1984", "2.2", "3.4", "13", "14")
