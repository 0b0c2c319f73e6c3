"""Checks for lesson 4."""

from .checks_splits import BEST_SPLIT
from .checks_sse import SPLIT_SSE
from .checks_trees import BUILD_TREE, PREDICT_TREE

EXERCISES = [SPLIT_SSE, BEST_SPLIT, BUILD_TREE, PREDICT_TREE]
