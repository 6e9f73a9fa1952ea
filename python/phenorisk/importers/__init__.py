"""Turning other tools' definitions into seed rows."""
