select distinct
    entries.database_id,
    entries.target_key,
    entries.person_id,
    outcomes.cohort_id as outcome_id
from {{ this_pass(ref('int_sweep_cohorts')) }} as outcomes
inner join {{ this_pass(ref('int_sweep_entries')) }} as entries
    on
        outcomes.database_id = entries.database_id
        and outcomes.person_id = entries.person_id
        and outcomes.start_date between entries.index_date + 1 and entries.risk_end
