with points as (
    select
        *,
        max(auroc) over (partition by database_id, task_id) as best_auroc
    from {{ ref('predictor_curve') }}
)

select
    points.database_id,
    points.task_id,
    points.status,
    -- Age and sex are always asked.
    case when points.status = 'ok' then points.n_predictors + 2 end as n_questions,
    points.auroc,
    points.best_auroc,
    points.is_synthetic
from points
cross join {{ ref('stg_settings') }} as settings
qualify
    row_number() over (
        partition by points.database_id, points.task_id
        order by
            points.status = 'ok' asc,
            points.auroc >= points.best_auroc - settings.curve_tolerance desc nulls last,
            points.set_size asc
    ) = 1
order by 1, 2
