"""Mounting any number of CDM databases as one set of read-only views."""
