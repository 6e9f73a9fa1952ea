models:
  - name: int_flat_problems
    description: One row per fault of a flat table that the seeds or settings show. Any row stops the build.
    columns:
      - {name: problem, description: Where the fault is and what it is.}
