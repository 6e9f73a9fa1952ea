"""Saved models: writing them, checking them and reading them."""
