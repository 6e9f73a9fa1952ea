with designs as (
    select
        design_id,
        lower(algorithm) as algorithm,
        lower(predictor_kind) as predictor_kind,
        coalesce(design_name, design_id) as design_name
    from {{ definitions('designs') }}
    union all
    select distinct
        score_id as design_id,
        'points' as algorithm,
        'score' as predictor_kind,
        concat('Existing score ', score_id) as design_name
    from {{ definitions('score_components') }}
),

chosen as (
    select {{ sorted_list("concat('phenotype:', cohort_id)") }} as predictor_ids
    from {{ ref('int_predictor_phenotypes') }}
    where is_chosen
)

select
    tasks.database_id,
    tasks.task_id,
    designs.design_id,
    designs.design_name,
    designs.algorithm,
    designs.predictor_kind,
    statuses.status,
    settings.min_predictor_people,
    settings.min_cell_count,
    case when designs.predictor_kind = 'phenotypes' then chosen.predictor_ids end as predictor_ids
from {{ ref('int_tasks') }} as tasks
inner join {{ ref('int_task_statuses') }} as statuses
    on tasks.database_id = statuses.database_id and tasks.task_id = statuses.task_id
inner join designs
    on designs.algorithm != 'points' or {{ is_listed('designs.design_id', 'tasks.score_ids') }}
cross join {{ ref('stg_settings') }} as settings
cross join chosen
where not settings.is_applying_saved_models
