-- depends_on: {{ ref('build_inputs') }}

with patients as (
    select
        database_id,
        person_id,
        has_diagnosis or has_lab_result as has_outcome
    from {{ ref('screening_candidates') }}
    where excluded_at_step is null
    union all
    select
        'screening' as database_id,
        person_id,
        diabetes as has_outcome
    from {{ source('omop', 'screening_patients') }}
),

split as (
    {{ split_people('patients', 'database_id') }}
)

select
    database_id,
    person_id,
    has_outcome as has_diabetes,
    case when has_outcome is not null then is_test end as is_test,
    case when has_outcome is not null then refit_fold end as refit_fold,
    draw
from split
