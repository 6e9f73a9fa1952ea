{{ config(materialized='view') }}

select
    predictions.database_id,
    predictions.task_id,
    predictions.design_id,
    predictions.person_id,
    labels.has_outcome,
    -- A score is judged on its points, even if the fitted line slopes the wrong way.
    coalesce(cast(scores.points as double), predictions.risk) as score
from {{ ref('predictions') }} as predictions
inner join {{ ref('labels') }} as labels
    on
        predictions.database_id = labels.database_id
        and predictions.task_id = labels.task_id
        and predictions.person_id = labels.person_id
left join {{ ref('existing_scores') }} as scores
    on
        predictions.database_id = scores.database_id
        and predictions.task_id = scores.task_id
        and predictions.person_id = scores.person_id
        and predictions.design_id = scores.score_id
where labels.is_test
