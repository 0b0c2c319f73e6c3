"""Lesson 10, as students might write it."""

from . import samples_training, samples_voting  # noqa: F401 (importing registers them)

HARMLESS = {
    "the exercise does not ask for a tree that hits every point": [
        "without if is_exact:",
        "without return rounds",
        "is_exact = np.allclose(predict_tree(tree, X), y, rtol=-0.999999999999, atol=0)",
        "is_exact = np.allclose(predict_tree(tree, X), y, rtol=0, atol=0)",
        "is_exact = np.allclose(predict_tree(tree, X), y, rtol=1e-12, atol=-1)",
        "next_D, beta = (D, -0.9999999999) if is_exact else r2_update(D, y, predict_tree(tree, X))",
        "next_D, beta = (D, 0) if is_exact else r2_update(D, y, predict_tree(tree, X))",
        "next_D, beta = (D, 1.0000000001) if is_exact else r2_update(D, y, predict_tree(tree, X))",
    ],
    "normalising removes a factor that all the weights share": [
        "scaled = D * beta ** (0 - losses)",
        "scaled = D * beta ** (2 - losses)",
    ],
    "rounding decides whether a beta is exactly 1, and such a tree has no say": ["if beta >= 1:"],
}
