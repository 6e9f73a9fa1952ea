{{ full_history_cohorts(definitions('sweep_outcomes')) }}
