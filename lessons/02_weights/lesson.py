# %% [markdown] minutes=45 summary="Give each stump a say, and turn the next one towards its mistakes" data=[]
# # Lesson 2: Weights and alpha
#
# Lesson 1 ended on a discovery: change the weights, and `build_stump` finds a different stump. So
# we can have a whole team of stumps, each one covering for the last. But which weights should we
# choose? And when the team votes, should a poor stump count for as much as a good one?
#
# By the end you will be able to
#
# - work out the next round's weights by hand,
# - compute **alpha**, the say that a stump gets in the vote,
# - explain why the new weights make the last stump exactly as good as a tossed coin.

# %% [markdown] tags=["alone"]
# The first code cell imports the course's own versions of lesson 1's functions, so nothing here
# depends on your answers there.

# %% tags=["setup"]
import numpy as np
import pandas as pd

from boostlab.answers.stump import build_stump, stump_classify, weighted_error
from boostlab.student import check, data, hint, start_lesson
from boostlab.student.demos.weights import weights_demo
from boostlab.student.figures.weights import plot_alpha, plot_before_and_after

start_lesson()

# %% [markdown]
# ## One round by hand
#
# Go back to lesson 1's five points, with a weight of 0.2 each. The best stump cuts feature 0 at
# 1.3, and gets only point 0 wrong.

# %%
X, y = data.five_points()
D = np.full(5, 0.2)
stump, error, class_est = build_stump(X, y, D)
print(stump)
print("error:", error, "  wrong points:", np.flatnonzero(class_est != y))

# %% [markdown]
# If we left the weights alone, the next search would find this very stump again, and we would
# learn nothing. We want weights under which it is *useless*, so that the search has to find
# something new. Useless means an error of 0.5. So:
#
# > **Give the wrong points half of all the weight, and the right points the other half.**
#
# Point 0 is the only wrong one, so it takes a whole half. The four right points share the other.
#
# | | point 0 | 1 | 2 | 3 | 4 |
# |---|---|---|---|---|---|
# | the stump was | **wrong** | right | right | right | right |
# | old weight | 0.2 | 0.2 | 0.2 | 0.2 | 0.2 |
# | new weight | 0.5 | 0.125 | 0.125 | 0.125 | 0.125 |
#
# These are the weights that lesson 1 picked out of the air.

# %%
D_by_hand = np.array([0.5, 0.125, 0.125, 0.125, 0.125])
plot_before_and_after(X, y, stump, class_est, D, D_by_hand)

# %% [markdown]
# The stump is the same in both pictures, but its one mistake has swollen until it weighs as much
# as the other four points together. The next stump cannot afford to miss it.
#
# **Your turn, on paper.** The ten points start at 0.1 each. One of their two best stumps says +1 up
# to 2.7 and -1 after that, so it gets points 6, 7 and 8 wrong. What does a wrong point weigh next?
# And a right one? Work both out before you run the next cell.

# %%
X_ten, y_ten = data.ten_points()
D_ten = np.full(10, 0.1)
stump_ten, error_ten, class_est_ten = build_stump(X_ten, y_ten, D_ten)
D_ten_by_hand = np.where(class_est_ten != y_ten, 0.5 / 3, 0.5 / 7)
plot_before_and_after(X_ten, y_ten, stump_ten, class_est_ten, D_ten, D_ten_by_hand)

# %% [markdown]
# Three wrong points share one half, which is 0.1667 each. Seven right points share the other, which
# is 0.0714 each. The change is gentler than on the five points. This stump was worse, with an error
# of 0.3, so its mistakes did not have as far to go to reach one half.

# %% tags=["claims"]
given("0.1", "0.5")
stated("1.3", stump["thresh"])
stated("0.2", error)
assert list(np.flatnonzero(class_est != y)) == [0]
stated("0.125", 0.5 / 4)
stated("2.7", stump_ten["thresh"])
assert stump_ten["polarity"] == -1 and list(np.flatnonzero(class_est_ten != y_ten)) == [6, 7, 8]
stated("0.1667", D_ten_by_hand[6])
stated("0.0714", D_ten_by_hand[0])
stated("0.3", error_ten)

# %% [markdown]
# ## How much say does a stump get?
#
# In the end all our stumps will vote, and a better stump deserves a louder voice. A natural measure
# of a stump is its **odds** of being right: the weight that it gets right, divided by the weight
# that it gets wrong.
#
# | error $\varepsilon$ | odds | the say that it deserves |
# |---|---|---|
# | 0.2 | 0.8 / 0.2 = 4 | a fair amount |
# | 0.5 | 0.5 / 0.5 = 1 | none: it is a tossed coin |
# | 0.8 | 0.2 / 0.8 = 1/4 | as much as the first, but believe the opposite |
#
# We need something that turns 1 into 0, and 4 and 1/4 into equal and opposite numbers. That is just
# what a logarithm does. AdaBoost uses half of the natural logarithm, and calls the result alpha:
#
# $$\alpha = \tfrac12 \ln \frac{1 - \varepsilon}{\varepsilon}$$
#
# For an error of 0.2, that is $\tfrac12 \ln 4 = \ln 2 \approx 0.693$. You will see shortly what the
# half is for.

# %% [markdown]
# ### Exercise: alpha
#
# Write `compute_alpha`. In NumPy the natural logarithm is `np.log`.
#
# There is a trap. A *perfect* stump has error 0, and the formula divides by it. Guard against it in
# any way you like, as long as an error of 0 gives a finite alpha above 5, and errors as small as
# 0.001 still get what the formula says, to within 0.005. The first check tests the formula and the
# second your guard. You need not handle an error of 1.

# %%
def compute_alpha(error: float) -> float:
    """Return the say in the vote of a stump with this weighted error.

    Positive below 0.5 and negative above it. Finite, and above 5, at error 0.
    """
    ### BEGIN SOLUTION
    odds = (1 - error) / max(error, 1e-16)  # the floor keeps a perfect stump's odds finite
    return float(0.5 * np.log(odds))
    ### END SOLUTION


# %% points=2
# The printed alphas. The last is for an error rounded to 0.182, as it was printed.
check(compute_alpha, "formula", printed={
    "round 1 of the five points": 0.69314718,
    "round 2 of the five points": 0.97295507,
    "round 3 of the five points": 0.89587973,
    "round 1 of the ten points": 0.4236,
    "round 2 of the ten points": 0.6496,
    "round 3 of the ten points": 0.7514,
})

# %% points=2
check(compute_alpha, "guard")

# %%
errors = np.linspace(0.01, 0.99, 99)
marked = {"five points": (0.2, compute_alpha(0.2)), "ten points": (0.3, compute_alpha(0.3))}
plot_alpha(errors, [compute_alpha(e) for e in errors], marked)

# %% [markdown]
# The curve crosses zero at the tossed coin, and climbs ever more steeply as the error nears 0: a
# stump that is almost never wrong can outvote many mediocre ones. The first stump on the ten points
# gets 0.4236, just as in Li Hang's textbook. You will not meet the right half of the curve in
# training, because `build_stump` would have flipped such a stump already.
#
# ## The update, as a formula
#
# Here is the surprise: alpha also produces our weights. Take the five points, where
# $e^{\alpha} = 2$. *Multiply* the wrong point's weight by 2, and *divide* each right one's by 2.
#
# | | point 0 | 1 | 2 | 3 | 4 | total |
# |---|---|---|---|---|---|---|
# | old weight | 0.2 | 0.2 | 0.2 | 0.2 | 0.2 | 1 |
# | times 2 if wrong, 1/2 if right | 0.4 | 0.1 | 0.1 | 0.1 | 0.1 | 0.8 |
# | divided by that total | 0.5 | 0.125 | 0.125 | 0.125 | 0.125 | 1 |
#
# The last row is what we found by hand. Dividing by the total is called **normalising**: it makes
# the weights add up to 1 again without changing their proportions.

# %% [markdown]
# Labels of -1 and +1 let us say "if wrong" without an `if`. The product $y_i \, h(x_i)$ of a point's
# label and the stump's answer is +1 when the two agree, and -1 when they do not. So one formula
# covers both kinds of point:
#
# $$D_i^{\text{next}} = \frac{D_i \; e^{-\alpha \, y_i \, h(x_i)}}{Z}$$
#
# The top of the fraction is the table's middle row. $Z$ is its total over all the points, which
# came to 0.8 in that round.

# %% [markdown]
# ### Exercise: the next weights
#
# Write `update_weights`, where `class_est` holds $h(x_i)$ and `np.exp` gives powers of $e$. Use the
# `alpha` that is passed in, whatever it is. Return a new array and leave `D` as it was, because
# lesson 3 keeps every round's weights.

# %%
def update_weights(D: np.ndarray, alpha: float, y: np.ndarray, class_est: np.ndarray) -> np.ndarray:
    """Return the next round's weights, shape (n,), which sum to 1."""
    ### BEGIN SOLUTION
    scaled = D * np.exp(-alpha * y * class_est)
    return scaled / scaled.sum()
    ### END SOLUTION


# %% points=4
# The next D, as printed after each of these rounds.
check(update_weights, printed={
    "round 1 of the five points": [0.5, 0.125, 0.125, 0.125, 0.125],
    "round 2 of the five points": [0.28571429, 0.07142857, 0.07142857, 0.07142857, 0.5],
    "round 1 of the ten points": [0.0715, 0.0715, 0.0715, 0.0715, 0.0715, 0.0715, 0.1666, 0.1666, 0.1666, 0.0715],
})

# %% tags=["claims"]
given("0.001", "0.005")
stated("0.693", compute_alpha(0.2))
assert np.isclose(np.exp(compute_alpha(0.2)), 2)
stated("0.4236", compute_alpha(error_ten))
stated("0.4", 0.2 * np.exp(compute_alpha(0.2)))
stated("0.8", np.sum(D * np.exp(-compute_alpha(0.2) * y * class_est)))
assert np.allclose(update_weights(D, compute_alpha(error), y, class_est), D_by_hand)

# %% [markdown]
# ## Against the printed numbers
#
# An online tutorial prints `D` for three rounds on the five points. Let us take two steps with your
# functions working together. Each round's weights are built on the ones before.

# %%
D2 = np.asarray(update_weights(D, compute_alpha(error), y, class_est))
stump2, error2, class_est2 = build_stump(X, y, D2)
D3 = np.asarray(update_weights(D2, compute_alpha(error2), y, class_est2))

printed = [step["D"] for step in data.printed("five_points")["rounds"]]
rows = ["round 2, yours", "round 2, printed", "round 3, yours", "round 3, printed"]
pd.DataFrame([D2, printed[1], D3, printed[2]], index=rows).rename_axis(columns="point")

# %% [markdown]
# The second stump gets point 4 wrong, so now it is point 4 that holds half of the weight. But look
# at point 0. It was right this time, and still weighs 0.286, four times as much as points 1 to 3.
# All the right points shrink by the *same factor*, so **the weights remember earlier mistakes**.
#
# Now the ten points, beside the figures printed for them.

# %%
D2_ten = np.asarray(update_weights(D_ten, compute_alpha(error_ten), y_ten, class_est_ten))
rows = ["round 2, yours", "round 2, printed"]
printed_ten = data.printed("ten_points")["D2"]
pd.DataFrame([D2_ten, printed_ten], index=rows).rename_axis(columns="point").round(4)

# %% [markdown]
# The last digits differ: the printed row has 0.0715 and 0.1666. Yours are the exact ones, 1/14 and
# 1/6, as you found on paper. The printed ones carry a little rounding error, and add up to 1.0003.
#
# ### Try it
#
# The demo keeps the ten points and their first stump, and lets you choose how much weight its three
# mistakes had to begin with. **Predict first:** as that error falls from 0.3 towards 0, what
# happens to alpha? And what do the wrong points weigh together *after* the update?

# %%
weights_demo(compute_alpha, update_weights)

# %% [markdown]
# Alpha climbs as the error falls, but the wrong points always end up with exactly half. At an error
# of 0.5, alpha is 0 and nothing moves. Past it, alpha is negative and the wrong points *lose* weight,
# down to one half again.
#
# ## Why exactly one half
#
# Before the update, the wrong points weigh $\varepsilon$ together and the right ones
# $1 - \varepsilon$. Thanks to the half in alpha's formula, $e^{\alpha}$ is the *square root* of the
# odds. So after the scaling,
#
# $$\text{the wrong points weigh} \quad \varepsilon \cdot \sqrt{\frac{1-\varepsilon}{\varepsilon}} = \sqrt{\varepsilon (1 - \varepsilon)}$$
#
# $$\text{the right points weigh} \quad (1 - \varepsilon) \cdot \sqrt{\frac{\varepsilon}{1-\varepsilon}} = \sqrt{\varepsilon (1 - \varepsilon)}$$
#
# The two are equal, so normalising makes each of them one half. One side goes up by the square root
# and the other down by it, and they meet in the middle. Your code should agree.

# %%
print("Each stump's error under the weights that come after it")
print("five points, stump 1:", round(weighted_error(y, class_est, D2), 3))
print("five points, stump 2:", round(weighted_error(y, class_est2, D3), 3))
print("ten points, stump 1: ", round(weighted_error(y_ten, class_est_ten, D2_ten), 3))

# %% [markdown]
# The same rule has a dark side. It does not ask *why* a point was wrong. If someone typed a label
# wrongly, good stumps will keep missing that point, and it will end up with far more than its share
# of the weight. You will watch that happen in lesson 3.

# %% tags=["claims"]
assert np.allclose([D2, D3], printed[1:], atol=5e-9, rtol=0)
assert list(np.flatnonzero(class_est2 != y)) == [4] and np.isclose(D3[0], 4 * D3[1])
stated("0.286", D3[0])
assert np.allclose(D2_ten[[0, 6]], [1 / 14, 1 / 6])
given("14")
stated("0.0715", data.printed("ten_points")["D2"][0])
stated("0.1666", data.printed("ten_points")["D2"][6])
stated("1.0003", sum(data.printed("ten_points")["D2"]))
stated("0.5", weighted_error(y, class_est2, D3))
doubled = update_weights(D, 2 * compute_alpha(error), y, class_est)
stated("0.05", doubled[1])
stated("0.8", weighted_error(y, class_est, doubled))
assert np.isclose(np.sum(D * np.exp(-2 * compute_alpha(error) * y * class_est)), 1)
their_D, their_scores, their_rounds = D, np.zeros(5), []
for _ in range(6):
    _, their_error, says = build_stump(X, y, their_D)
    their_alpha = 2 * compute_alpha(their_error)
    their_scores = their_scores + their_alpha * says
    their_D = update_weights(their_D, their_alpha, y, says)
    their_rounds.append((their_error, abs(says @ class_est), np.mean(np.sign(their_scores) != y)))
    assert np.isclose(np.mean(np.exp(-y * their_scores)), 1)
stated("0.05", their_rounds[1][0])
assert their_rounds[1][1] < 5  # neither the first stump nor its mirror image
assert [wrong for _, _, wrong in their_rounds] == [0.2, 0.2, 0.4] * 2
stump3, error3, class_est3 = build_stump(X, y, D3)
ours = [(error, class_est), (error2, class_est2), (error3, class_est3)]
assert all(np.sign(sum(compute_alpha(e) * says for e, says in ours)) == y)

# %% [markdown]
# ### Written question
#
# A classmate leaves the $\tfrac12$ out of alpha, "to push harder on the mistakes", and keeps
# `update_weights` as it is. Work out their weights for the five points after round 1, and the first
# stump's error under those weights. Then give one reason why an error of exactly 0.5 is a better
# target than theirs. You may argue on paper (remember that `build_stump` tries both polarities), or
# run a few rounds of their rule in a new cell and say what goes wrong.
#
# *To answer, click the next cell once and press Enter. When a cursor blinks in it, replace its text.*

# %% [markdown] question="why_one_half" points=2
# **Model answer.** Without the half, $e^{\alpha} = 4$. Point 0 goes to 0.8 and each of the others
# to 0.05. These already add up to 1, so the first stump now has error 0.8. That is not a useless
# stump: with its polarity flipped it has error 0.2, as good as it was to begin with. Only at 0.5
# are a stump and its mirror image both worthless, so only then is the next stump sure to say
# something new.
#
# Running their rule shows a second fault. Here the search does find a new stump, with error 0.05,
# but every update overshoots: nearly all of the weight lands on the latest mistakes, and each new
# stump outvotes the earlier ones. The share of points that the vote gets wrong goes 0.2, 0.2, 0.4
# and round again, where with the half it is 0 after three rounds. (In lesson 7's terms, $Z = 1$ in
# every round, so the loss never falls.) Either reason is a full answer.
#
# **Marking guide.**
#
# - **The weights and the error** (1 point): 0.8 and four of 0.05, and an error of 0.8.
# - **Why one half is the better target** (1 point): any one of these. An error above 0.5 makes the
#   flipped stump a good one, so only 0.5 is sure to force something new. Or, from a run: the
#   weights swing from one point to another, and the vote never gets all five right. Or: $Z = 1$, so
#   no progress is made. A student who reports that the next stump is a new one is right. "It
#   overreacts" or "it overfits", with no argument or evidence, is not enough.

# %% [markdown]
# ## Recap
#
# - A stump's say in the vote is $\alpha = \tfrac12 \ln \frac{1-\varepsilon}{\varepsilon}$: large for a
#   good stump, and 0 for a tossed coin.
# - Wrong points are multiplied by $e^{\alpha}$ and right ones by $e^{-\alpha}$, and then the weights
#   are normalised.
# - That hands the last stump's mistakes exactly half of the weight, so the next stump has to differ.
# - Each update builds on the last, so the weights remember.
#
# **Next:** you now have every piece of one round. Lesson 3 puts them in a loop, and finds out whether
# a team of weak stumps can do what none of them can do alone.

# %% [markdown]
# ## In the books
#
# | We said | The books say |
# |---|---|
# | a stump's say, $\alpha$ | the coefficient, or weight, of the base classifier |
# | the logarithm of the odds | the log-odds, or logit |
# | $Z$ | the normalisation factor |
#
# **Whose idea.** The update is Freund and Schapire's (1997). The form with $\tfrac12$ and $Z$ is
# from Schapire and Singer (1999).
#
# **Read on.** Li Hang, *Statistical Learning Methods*, section 8.1.2, has our formulas, with
# $w_{mi}$ for $D_i$, $e_m$ for $\varepsilon$ and $G_m$ for $h$. Algorithm 10.1 of *The Elements of
# Statistical Learning* (ESL) looks different: its alpha has no half, and it scales only the wrong
# points.
#
# <details>
# <summary><b>Derivation:</b> the two books' updates give the same weights</summary>
#
# The product $y_i h(x_i)$ is +1 for a right point and -1 for a wrong one. So our factor is
#
# $$e^{-\alpha\, y_i h(x_i)} = e^{-\alpha} \times \begin{cases} 1 & \text{if right} \\ e^{2\alpha} & \text{if wrong} \end{cases}$$
#
# Every point shares the $e^{-\alpha}$, and normalising removes it. What remains is ESL's rule:
# leave the right points alone, and multiply the wrong ones by
# $e^{2\alpha} = (1 - \varepsilon) / \varepsilon$. ESL's alpha is twice ours, which doubles every
# vote and changes no winner.
#
# </details>
