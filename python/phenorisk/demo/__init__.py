"""Synthetic CDM databases whose risks come from a planted model."""
