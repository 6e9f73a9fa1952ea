macros:
  - name: cohort_episodes
    description: The cohort engine. Each entry of some cohorts, from what was known on a given date.
  - name: full_history_cohorts
    description: The cohorts in `scope`, from every person's whole record.
  - {name: merge_spans, description: Merges spans that overlap or lie within a gap of each other.}
  - {name: max_nesting, description: How deep rules of records may be nested.}
  - {name: max_group_depth, description: How deep groups of rules may be nested.}
