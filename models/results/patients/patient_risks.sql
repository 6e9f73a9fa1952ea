select
    contributions.development_database_id,
    people.database_id,
    people.task_id,
    contributions.design_id,
    people.person_id,
    people.index_date as score_date,
    people.has_prior_outcome,
    1 / (1 + exp(-{{ exact_sum('contributions.contribution') }})) as risk,
    contributions.is_outside_fitted_ages,
    contributions.is_synthetic
from {{ ref('patient_contributions') }} as contributions
inner join {{ ref('int_scoring_dates') }} as people
    on
        contributions.database_id = people.database_id
        and contributions.task_id = people.task_id
        and contributions.person_id = people.person_id
group by all
