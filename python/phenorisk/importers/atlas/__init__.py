"""Turning ATLAS cohort definitions into seed rows."""
