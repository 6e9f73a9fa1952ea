"""Reading the files that users bring: CDM tables and seeds."""
