"""The files that a build writes beside its database."""
