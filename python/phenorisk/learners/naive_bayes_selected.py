"""Naive Bayes on the features that backward selection keeps."""

from phenorisk.learners import naive_bayes_all
from phenorisk.learning.predictors import Training
from phenorisk.numerics.arrays import Floats
from phenorisk.numerics.naive_bayes import select_backward


class Estimator(naive_bayes_all.Estimator):
    def select(self, held_out: Floats, sample: Training) -> list[int]:
        return select_backward(held_out, sample.has_outcome, sample.weights)
