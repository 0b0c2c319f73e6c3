"""Lesson 11, as students might write it."""

from . import samples_ensembles, samples_tuning  # noqa: F401 (importing registers them)

HARMLESS = {
    "any fixed seed is right": [
        "booster = AdaBoostClassifier(estimator=weak, n_estimators=num_it, random_state=1)",
        "booster = GradientBoostingClassifier(**candidate, random_state=1)",
    ],
    "votes are -1 or +1, so dividing by one is multiplying by it": [
        "new_scores += alpha / learner.predict(X_new)",
    ],
}
