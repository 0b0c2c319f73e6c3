"""Checks for lesson 11."""

from .checks_ensembles import ENSEMBLES
from .checks_tuning import TUNING

EXERCISES = [*ENSEMBLES, *TUNING]
