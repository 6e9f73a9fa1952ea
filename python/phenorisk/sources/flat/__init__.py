"""Flat tables: one row for each person, with outcomes and predictors as columns."""
