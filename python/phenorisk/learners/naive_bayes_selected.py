"""Naive Bayes on the features that backward selection keeps."""

from phenorisk.learners import naive_bayes_all
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.numerics.naive_bayes import select_backward


class Estimator(naive_bayes_all.Estimator):
    def select(self, held_out: Floats, has_outcome: Booleans) -> list[int]:
        return select_backward(held_out, has_outcome)
