"""Fitting and predicting: what every learner is given, and the work of the Python models."""
