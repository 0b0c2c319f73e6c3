"""The bound and the margins, as students might write them."""

import itertools
import math
import operator

import numpy as np
import pandas as pd

from boostlab.answers.weights import compute_alpha
from boostlab.authoring.samples import right, wrong


def factors(errors):
    return [math.sqrt(4 * e * (1 - e)) for e in errors]


@right("error_bounds")
def running_product(errors):
    bounds, product = [], 1
    for Z in factors(errors):
        product *= Z
        bounds.append(product)
    return bounds


@right("error_bounds")
def accumulated(errors):
    return tuple(itertools.accumulate(factors(errors), operator.mul))


@right("error_bounds")
def from_the_edges(errors):
    return np.exp(np.cumsum(np.log(1 - 4 * (0.5 - errors) ** 2)) / 2)


@right("error_bounds")
def from_the_alphas(errors):
    alphas = np.array([compute_alpha(error) for error in errors])
    return pd.Series((1 - errors) * np.exp(-alphas) + errors * np.exp(alphas)).cumprod()


@wrong("error_bounds", "factors_added")
def running_total(errors):
    return list(itertools.accumulate(factors(errors)))


@wrong("error_bounds", "factors_not_accumulated")
def each_factor(errors):
    return factors(errors)


@wrong("error_bounds", "final_bound_only")
def last_bound(errors):
    return math.prod(factors(errors))


@wrong("error_bounds", "factor_two_once")
def doubled_at_the_end(errors):
    return 2 * halved_factors(errors)


@wrong("error_bounds", "factor_two_missing")
def halved_factors(errors):
    return np.cumprod(errors - errors**2) ** 0.5


@wrong("error_bounds", "root_misplaced")
def no_root(errors):
    return np.cumprod(2 * errors - 2 * errors**2)


@wrong("error_bounds", "looser_bound")
def looser_bound(errors):
    return np.exp(-2 * np.cumsum((0.5 - errors) ** 2))


@wrong("error_bounds", "bound_before_round")
def from_one(errors):
    return np.cumprod(np.append(1, np.sqrt(4 * errors * (1 - errors))))


@right("normalised_margins")
def looped_margins(y, scores, alphas):
    return [y[i] * scores[i] / math.fsum(alphas) for i in range(len(y))]


@right("normalised_margins")
def by_the_norm(y, scores, alphas):
    return np.where(y > 0, scores, -scores) / np.linalg.norm(alphas, 1)


@right("normalised_margins")
def on_a_copy(y, scores, alphas):
    margins = scores.copy()
    margins[y == -1] *= -1
    margins /= sum(alphas) + 1e-12
    return margins


@right("normalised_margins")
def margins_in_pandas(y, scores, alphas):
    return pd.Series(scores).div(np.abs(alphas).sum()) * y


@wrong("normalised_margins", "margins_not_normalised")
def plain_margins(y, scores, alphas):
    return np.multiply(scores, y)


@wrong("normalised_margins", "margins_without_labels")
def confidence(y, scores, alphas):
    return abs(scores / sum(alphas))


@wrong("normalised_margins", "divided_by_rounds")
def per_stump(y, scores, alphas):
    return scores / alphas.size * y


@wrong("normalised_margins", "divided_by_largest_score")
def scaled_to_fit(y, scores, alphas):
    return y * scores / max(abs(scores))


@wrong("normalised_margins", "wrong_total")
def by_length(y, scores, alphas):
    return y * scores / np.linalg.norm(alphas)


@wrong("normalised_margins", "margin_not_a_product")
def of_the_signs(y, scores, alphas):
    return np.where(y * scores > 0, 1, -1) / sum(alphas)


@wrong("error_bounds", "edge_form_wrong")
def four_forgotten(errors):
    return np.cumprod([(1 - (e - 0.5) ** 2) ** 0.5 for e in errors])


@wrong("error_bounds", "error_for_edge")
def errors_as_edges(errors):
    return np.sqrt(1 - (2 * errors) ** 2).cumprod()


@wrong("error_bounds", "latest_factor_raised")
def power_of_the_latest(errors):
    return [(4 * e * (1 - e)) ** (m / 2) for m, e in enumerate(errors, 1)]


@wrong("error_bounds", "wrong_product")
def root_of_the_odds(errors):
    return np.cumprod([2 * ((1 - e) / e) ** 0.5 for e in errors])


@wrong("error_bounds", "odd_errors_set_aside")
def useful_rounds_only(errors):
    return running_product([error for error in errors if 0 < error <= 0.5])


@wrong("error_bounds", "only_two_factors")
def times_the_z_before(errors):
    return [a * b for a, b in itertools.pairwise([1, *factors(errors)])]


@wrong("error_bounds", "factors_rounded")
def as_by_hand(errors):
    return np.cumprod([round(Z, 3) for Z in factors(errors)])


@wrong("normalised_margins", "negative_margins_lost")
def from_zero_to_one(y, scores, alphas):
    return np.clip(y * scores / sum(alphas), 0, 1)


@wrong("normalised_margins", "margins_rescaled")
def standardised(y, scores, alphas):
    margins = y * scores
    return (margins - margins.mean()) / margins.std()
