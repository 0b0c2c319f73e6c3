"""Lesson 9, as students might write it."""

from . import samples_formulas, samples_model  # noqa: F401 (importing registers them)
