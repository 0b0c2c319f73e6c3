"""Lesson 12, as students might write it."""

from . import samples_boosting, samples_histograms, samples_presorting  # noqa: F401 (importing registers them)

HARMLESS = {
    "the exercise promises arrays": ["without X, y = (np.asarray(X, float), np.asarray(y, float))"],
    "labels are -1 or +1": [
        "changes, start = (D / y, D @ (y < 0))",
        "changes, start = (D * y, D @ (y <= 0))",
        "changes, start = (D * y, D @ (y < 1))",
    ],
    "any of several tied stumps is right, as is either polarity at an error of one half": [
        "if distance[k] >= best_distance + 1e-12:",
        "if distance[k] > best_distance - 1e-12:",
        "if distance[k] > best_distance + 0:",
        "best_distance, polarity = (distance[k], 1 if errors[k] <= 0.5 else -1)",
    ],
}
