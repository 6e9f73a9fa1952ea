{{ full_history_cohorts(ref('sweep_outcomes')) }}
