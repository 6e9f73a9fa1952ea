with included as (
    select
        database_id,
        task_id,
        person_id,
        index_date,
        outcome_date is not null as has_outcome,
        {{ days_between('risk_start', 'coalesce(outcome_date, risk_end)') }} + 1 as days_at_risk
    from {{ this_pass(ref('task_candidates')) }}
    where excluded_at_step is null
    {% if runs('screening') %}
        union all
        select
            database_id,
            'diabetes_screening' as task_id,
            person_id,
            index_date,
            has_diagnosis or has_lab_result as has_outcome,
            days_at_risk
        from {{ this_pass(ref('screening_candidates')) }}
        where excluded_at_step is null
        union all
        select
            'screening' as database_id,
            'diabetes_screening' as task_id,
            person_id,
            null as index_date,
            diabetes as has_outcome,
            null as days_at_risk
        from {{ source('omop', 'screening_patients') }}
    {% endif %}
),

split as (
    {{ split_people('included', 'database_id, task_id') }}
)

select
    database_id,
    task_id,
    person_id,
    index_date,
    has_outcome,
    {% for column in ['is_test', 'fold', 'refit_fold'] %}
        case when has_outcome is not null then {{ column }} end as {{ column }},
    {% endfor %}
    draw,
    days_at_risk,
    cast(1 as double) as weight
from split
