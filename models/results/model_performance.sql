with counts as (
    select
        database_id,
        task_id,
        count_if(is_test) as n_people,
        count_if(is_test and has_outcome) as n_outcomes,
        count_if(not is_test) as n_people_train,
        count_if(not is_test and has_outcome) as n_outcomes_train
    from {{ ref('labels') }}
    group by all
),

sizes as (
    select
        database_id,
        task_id,
        design_id,
        count(distinct case when is_used then predictor_id end) as n_predictors
    from {{ ref('int_model_predictors') }}
    group by all
)

select
    fits.database_id,
    fits.task_id,
    fits.design_id,
    designs.design_name,
    {{ figure_status('fits.status', 'aurocs.auroc') }} as status,
    cast(coalesce(counts.n_people, 0) as bigint) as n_people,
    cast(coalesce(counts.n_outcomes, 0) as bigint) as n_outcomes,
    aurocs.auroc,
    aurocs.auroc_lower,
    aurocs.auroc_upper,
    case when fits.status = 'ok' then coalesce(sizes.n_predictors, 0) end as n_predictors,
    cast(coalesce(counts.n_people_train, 0) as bigint) as n_people_train,
    cast(coalesce(counts.n_outcomes_train, 0) as bigint) as n_outcomes_train,
    nullif(concat_ws(' ', tasks.caution, needs.caution, case
        when fits.lost_predictors
            then 'Predictors are left out if hardly anyone with them is observed to the end.'
    end), '') as caution,
    aurocs.coarse_figures,
    databases.is_held_out,
    databases.is_synthetic
from {{ ref('fits') }} as fits
inner join {{ ref('int_task_designs') }} as designs
    on
        {{ same_model('fits', 'designs') }}
        and designs.part = 'study' and designs.stage = 'train' and fits.stage = 'train'
inner join {{ source('omop', 'inputs') }} as databases
    on fits.database_id = databases.database_id
left join counts
    on fits.database_id = counts.database_id and fits.task_id = counts.task_id
left join sizes
    on {{ same_model('fits', 'sizes') }}
left join {{ ref('int_aurocs') }} as aurocs
    on {{ same_model('fits', 'aurocs') }}
left join {{ ref('sample_sizes') }} as needs
    on {{ same_model('fits', 'needs') }}
left join {{ ref('int_task_cautions') }} as tasks
    on fits.database_id = tasks.database_id and fits.task_id = tasks.task_id
order by fits.database_id, fits.task_id, fits.design_id
