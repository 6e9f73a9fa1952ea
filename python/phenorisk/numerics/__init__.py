"""Functions on arrays, which know nothing of dbt or the CDM."""
