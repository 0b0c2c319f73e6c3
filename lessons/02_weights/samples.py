"""Lesson 2, as students might write it."""

import math

import numpy as np
import pandas as pd

from boostlab.authoring.samples import right, wrong

HARMLESS = {
    "labels are -1 or +1, so dividing by one is multiplying by it": [
        "scaled = D * np.exp(-alpha * y / class_est)",
        "scaled = D * np.exp(-alpha / y * class_est)",
    ],
}


@right("compute_alpha")
def large_constant(error):
    return 1000 if error == 0 else math.log((1 - error) / error) / 2


@right("compute_alpha")
def epsilon_on_both_sides(error):
    return 0.5 * np.log((1 - error + 1e-6) / (error + 1e-6))


@right("compute_alpha")
def largest_likely_epsilon(error):
    return 0.5 * np.log((1 - error) / (error + 1e-5))


@right("compute_alpha")
def by_arctanh(error):
    return np.arctanh(1 - 2 * np.clip(error, 1e-10, 1 - 1e-10))


@right("compute_alpha")
def warns_on_the_way(error):
    return min(20.0, (np.log(1 - error) - np.log(error)) / 2)


@wrong("compute_alpha", "no_half")
def whole_log_and_no_guard(error):
    return math.log(1 / error - 1)


@wrong("compute_alpha", "wrong_log_base")
def in_bits(error):
    return math.log2((1 - error) / (error + 1e-9)) / 2


@wrong("compute_alpha", "odds_upside_down")
def negated(error):
    return 0.5 * np.log((error + 1e-12) / (1 - error))


@wrong("compute_alpha", "guard_takes_smaller")
def smaller_of_the_two(error):
    return math.log((1 - error) / min(1e-9, error)) / 2


@wrong("compute_alpha", "plus_in_odds")
def arctanh_of_the_error(error):
    return np.arctanh(error)


@wrong("compute_alpha", "no_guard")
def infinite(error):
    return (np.log(1 - error) - np.log(error)) / 2


@wrong("compute_alpha", "no_guard")
def silences_perfect_stumps(error):
    return 0 if error == 0 else math.log((1 - error) / error) / 2


@wrong("compute_alpha", "guard_too_big")
def clipped_at_a_hundredth(error):
    return np.arctanh(1 - 2 * max(error, 0.01))


@wrong("compute_alpha", "guard_too_big")
def thousandth_added(error):
    return math.log((1 - error) / (error + 0.001)) / 2


@wrong("compute_alpha", "never_negative")
def never_negative(error):
    return abs(by_arctanh(error))


@wrong("compute_alpha", "no_logarithm")
def half_the_odds(error):
    return (1 - error) / (error + 1e-12) / 2


@wrong("compute_alpha", "alpha_brackets")
def half_inside(error):
    return np.log((1 - error) / (2 * error + 1e-12))


@wrong("compute_alpha", "odds_without_the_right")
def one_over_error(error):
    return -np.log(error + 1e-12) / 2


@wrong("compute_alpha", "guard_waits_for_an_error")
def catches_the_error(error):
    try:
        return np.log((1 - error) / error) / 2
    except ZeroDivisionError:
        return 15


@right("update_weights")
def as_freund_and_schapire(D, alpha, y, class_est):
    new = D.copy()
    new[y == class_est] *= math.exp(-2 * alpha)
    new /= new.sum()
    return new


@right("update_weights")
def wrong_points_raised(D, alpha, y, class_est):
    new = [
        w * math.exp(2 * alpha) if a != b else w for w, a, b in zip(D, y, class_est, strict=True)
    ]
    return [w / sum(new) for w in new]


@right("update_weights")
def in_log_space(D, alpha, y, class_est):
    logs = np.log(D) - alpha * y * class_est
    return np.exp(logs - np.logaddexp.reduce(logs))


@right("update_weights")
def with_pandas(D, alpha, y, class_est):
    new = pd.Series(D) * pd.Series(y == class_est).map({True: np.e**-alpha, False: np.e**alpha})
    return new / new.sum()


@wrong("update_weights", "exponent_sign")
def favours_right_points(D, alpha, y, class_est):
    return in_log_space(D, -alpha, y, class_est)


@wrong("update_weights", "not_normalised")
def divided_by_the_old_sum(D, alpha, y, class_est):
    return D * np.exp(-alpha * y * class_est) / D.sum()


@wrong("update_weights", "not_normalised")
def total_from_the_table(D, alpha, y, class_est):
    return D * np.exp(-alpha * y * class_est) / 0.8


@wrong("update_weights", "normaliser_in_exponent")
def bracket_misplaced(D, alpha, y, class_est):
    z = D @ np.exp(-alpha * y * class_est)
    return D * np.exp(-alpha * y * class_est / z)


@wrong("update_weights", "right_points_unscaled")
def half_the_step(D, alpha, y, class_est):
    return wrong_points_raised(D, alpha / 2, y, class_est)


@wrong("update_weights", "old_weights_dropped")
def forgetful(D, alpha, y, class_est):
    return in_log_space(np.ones(len(D)), alpha, y, class_est)


@wrong("update_weights", "alpha_ignored")
def by_halves(D, alpha, y, class_est):
    error = D[y != class_est].sum()
    return np.where(y != class_est, D / (2 * error), D / (2 * (1 - error)))


@wrong("update_weights", "changed_argument")
def in_place(D, alpha, y, class_est):
    D *= np.exp(-alpha * y * class_est)
    return D / D.sum()


@wrong("update_weights", "np_mat")
def as_the_tutorial(D, alpha, y, class_est):
    return np.multiply(D, np.exp(-alpha * np.mat(y).T))


@wrong("update_weights", "agreement_not_used")
def by_label(D, alpha, y, class_est):
    new = D / np.exp(alpha * y)
    return new / sum(new)


@wrong("update_weights", "no_exponential")
def added_on(D, alpha, y, class_est):
    new = D + np.exp(alpha) ** (-y * class_est)
    return new / sum(new)


@wrong("update_weights", "fixed_factor")
def doubles_and_halves(D, alpha, y, class_est):
    new = np.where(y == class_est, D / 2, D * 2)
    return new / sum(new)


@wrong("update_weights", "old_weights_returned")
def old_over_total(D, alpha, y, class_est):
    return D / (D @ np.exp(-alpha * y * class_est))


@wrong("update_weights", "normaliser_from_formula")
def closed_form_total(D, alpha, y, class_est):
    e = D[y != class_est].sum()
    return D * np.exp(-alpha * y * class_est) / np.sqrt(4 * e * (1 - e))


@wrong("compute_alpha", "guard_too_big")
def smoothed_too_much(error):
    return np.log(np.sqrt((1 - error + 2e-5) / (error + 2e-5)))


@wrong("compute_alpha", "small_errors_spoilt")
def nearly_perfect_will_do(error):
    return 7.0 if error < 0.01 else by_arctanh(error)


@wrong("compute_alpha", "large_errors_spoilt")
def held_above_minus_two(error):
    return max(-2, by_arctanh(error))


@wrong("compute_alpha", "alpha_rounded")
def as_printed(error):
    return round(by_arctanh(error), 4)


@wrong("compute_alpha", "weak_stumps_silenced")
def close_to_a_coin(error):
    return 0.0 if math.isclose(error, 0.5, abs_tol=1e-3) else by_arctanh(error)


@wrong("update_weights", "normalised_on_the_way")
def over_the_total_so_far(D, alpha, y, class_est):
    new = D * np.exp(-alpha * y * class_est)
    return [weight / sum(new[: i + 1]) for i, weight in enumerate(new)]


@wrong("update_weights", "tiny_weights_spoilt")
def alpha_held_down(D, alpha, y, class_est):
    return in_log_space(D, min(alpha, 12), y, class_est)


@wrong("update_weights", "bad_stumps_skipped")
def gives_up(D, alpha, y, class_est):
    return in_log_space(D, alpha * (D[y != class_est].sum() < 0.5), y, class_est)


@wrong("update_weights", "weights_reset")
def afresh_when_perfect(D, alpha, y, class_est):
    return in_log_space(D if any(y != class_est) else np.ones(len(D)), alpha, y, class_est)
