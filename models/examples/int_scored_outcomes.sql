{{ config(materialized='one_step_view') }}

select
    outcomes.*,
    coalesce(scores.score, 0) as score,
    coalesce(scores.is_deserted, false) as is_in_deserted_band
from {{ ref('int_outcomes') }} as outcomes
left join {{ ref('int_staying_scores') }} as scores
    on
        outcomes.database_id = scores.database_id
        and outcomes.task_id = scores.task_id
        and outcomes.person_id = scores.person_id
        and outcomes.index_date is not distinct from scores.index_date
