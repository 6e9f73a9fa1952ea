-- depends_on: {{ ref('int_design_problems') }}

with designs as (
    select
        'study' as part,
        design_id,
        lower(algorithm) as algorithm,
        lower(predictor_kind) as predictor_kind,
        coalesce(design_name, design_id) as design_name
    from {{ definitions('designs') }}
    union all
    select distinct
        'study' as part,
        score_id as design_id,
        'points' as algorithm,
        'score' as predictor_kind,
        concat('Existing score ', score_id) as design_name
    from {{ definitions('score_components') }}
    union all
    select
        'screening' as part,
        design_id,
        lower(algorithm) as algorithm,
        'features' as predictor_kind,
        coalesce(design_name, design_id) as design_name
    from {{ ref('screening_designs') }}
),

chosen as (
    select {{ joined_text("concat('phenotype:', cohort_id)", 'cohort_id') }} as predictor_ids
    from {{ ref('int_predictor_phenotypes') }}
    where is_chosen
)

select
    statuses.database_id,
    statuses.task_id,
    stages.stage,
    designs.*,
    statuses.status,
    {{ fit_settings() }},
    case when designs.part = 'screening' then settings.screening_sensitivity end as sensitivity,
    case when designs.part = 'screening' then settings.screening_risk_threshold end
        as risk_threshold,
    case when designs.predictor_kind = 'phenotypes' then coalesce(chosen.predictor_ids, '') end
        as predictor_ids
from {{ ref('int_task_statuses') }} as statuses
left join {{ ref('int_tasks') }} as tasks
    on statuses.database_id = tasks.database_id and statuses.task_id = tasks.task_id
inner join designs
    on statuses.part = designs.part
inner join (values ('train'), ('refit')) as stages (stage)
    on stages.stage = 'train' or statuses.has_unlabelled
cross join {{ ref('stg_settings') }} as settings
cross join chosen
where
    not settings.is_applying_saved_models
    and (designs.predictor_kind = 'standard') = statuses.is_flat
    and case
        when designs.predictor_kind = 'score'
            then {{ is_listed('designs.design_id', 'tasks.score_ids') }}
        else
            tasks.design_ids is null
            or {{ is_listed('lower(designs.design_id)', 'tasks.design_ids') }}
    end
