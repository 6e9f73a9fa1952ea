"""Diabetes screening: between its tables and the numerics."""
