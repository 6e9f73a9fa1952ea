{{ config(materialized='one_step_table') }}

with uses as (
    {% for role in ['target', 'outcome'] %}
        select
            task_id,
            '{{ role }}' as cohort_role,
            {{ role }}_id as cohort_id,
            lower({{ role }}_source) as named_source
        from {{ definitions('tasks') }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

own_cohorts as (
    select distinct
        database_id,
        cohort_definition_id as cohort_id
    from {{ source('omop', 'cohort') }}
)

select
    databases.database_id,
    uses.task_id,
    uses.cohort_role,
    uses.cohort_id,
    uses.named_source,
    seeded.cohort_id is not null as is_in_seeds,
    own_cohorts.cohort_id is not null as is_in_database,
    coalesce(
        uses.named_source, case when seeded.cohort_id is null then 'database' else 'seeds' end
    ) as cohort_source
from uses
cross join {{ source('omop', 'databases') }} as databases
left join {{ ref('stg_cohort_definitions') }} as seeded
    on uses.cohort_id = seeded.cohort_id
left join own_cohorts
    on databases.database_id = own_cohorts.database_id and uses.cohort_id = own_cohorts.cohort_id
where {{ runs('study') }}
