{{ config(materialized='one_step_view') }}

with cells as (
    select
        outcomes.task_id,
        cells.*,
        case when not outcomes.is_test then cells.value end as training_value
    from {{ this_pass(ref('int_flat_values')) }} as cells
    inner join {{ ref('int_outcomes') }} as outcomes
        on cells.database_id = outcomes.database_id and cells.person_id = outcomes.person_id
    where outcomes.index_date is null and outcomes.days_at_risk is not null
),

-- The test set has no say in the bands.
placed as (
    select
        *,
        floor(
            10 * count(training_value) over (
                partition by database_id, task_id, feature_id order by value
            ) / (count(training_value) over (partition by database_id, task_id, feature_id) + 1)
        ) as tenth
    from cells
)

select
    database_id,
    task_id,
    person_id,
    concat(feature_id, ':', coalesce(level, cast(tenth as string))) as trait
from placed
