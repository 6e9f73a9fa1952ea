"""Between the tables of the project and the numerics."""
