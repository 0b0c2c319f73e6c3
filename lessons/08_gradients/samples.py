"""Lesson 8, as students might write it."""

from . import samples_classification, samples_regression  # noqa: F401 (importing registers them)

HARMLESS = {
    "the exercise rules out a curvature of 0, so it needs no guard": [
        "return float(np.sum(y - p) / max(curvature, 0))",
        "return float(np.sum(y - p) / max(curvature, -0.999999999999))",
    ],
}
