with sized as (
    select
        assessments.development_database_id,
        assessments.database_id,
        assessments.task_id,
        assessments.design_id,
        assessments.status,
        assessments.n_people,
        assessments.n_outcomes,
        assessments.n_outcomes_weighted,
        assessments.n_predictors,
        assessments.n_predictors_missing,
        assessments.missing_predictors,
        assessments.coarse_figures,
        assessments.is_synthetic,
        figures.*, -- noqa: RF01
        -- With fewer cases, it would give away their count.
        case
            when
                assessments.status = 'ok'
                and least(assessments.n_outcomes, assessments.n_people - assessments.n_outcomes)
                >= settings.min_cell_count
                then {{ rounded_up(
                    people_needed_to_judge('figures.auroc', '(n_outcomes_weighted / n_people)')
                    ~ ' * n_outcomes_weighted / n_outcomes'
                ) }}
        end as people_needed
    from {{ ref('int_other_assessments') }} as assessments
    cross join {{ ref('stg_settings') }} as settings
    where assessments.sample = 'external'
),

cautioned as (
    select
        sized.*,
        nullif(concat_ws(' ', tasks.caution, case
            when sized.n_people < sized.people_needed
                then concat(
                    'The database is too small to judge the model closely: it would take ',
                    sized.people_needed, ' people.'
                )
            when sized.status = 'ok' and sized.people_needed is null
                then 'The database is far too small to judge the model.'
        end), '') as caution
    from sized
    left join {{ ref('int_task_cautions') }} as tasks
        on sized.database_id = tasks.database_id and sized.task_id = tasks.task_id
)

{{ with_rates('select * from cautioned') }}
