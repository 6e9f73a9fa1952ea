with counts as (
    select
        inputs.database_id,
        count(case when labels.has_diabetes then 1 end) as n_cases,
        count(case when not labels.has_diabetes then 1 end) as n_others,
        count(labels.person_id) - count(labels.has_diabetes) as n_unlabelled
    from {{ source('omop', 'inputs') }} as inputs
    left join {{ ref('screening_labels') }} as labels
        on inputs.database_id = labels.database_id
    group by all
)

select
    counts.database_id,
    stages.stage,
    case
        when counts.n_cases + counts.n_others = 0 then 'no one has a label'
        else {{ size_status('counts.n_cases', 'counts.n_others') }}
    end as status,
    settings.min_predictor_people,
    settings.min_cell_count,
    settings.screening_sensitivity,
    settings.screening_risk_threshold,
    settings.screening_sparse_features,
    settings.screening_tuning_people
from counts
inner join (values ('train'), ('refit')) as stages (stage)
    on stages.stage = 'train' or counts.n_unlabelled > 0
cross join {{ ref('stg_settings') }} as settings
where not settings.is_applying_saved_models
