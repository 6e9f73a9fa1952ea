with points as (
    select
        designs.database_id,
        designs.task_id,
        designs.set_size,
        designs.n_predictors,
        {{ figure_status('fits.status', 'fits.auroc') }} as status,
        fits.n_people,
        fits.n_outcomes,
        fits.auroc,
        fits.auroc_lower,
        fits.auroc_upper,
        fits.coarse_figures
    from {{ ref('int_curve_designs') }} as designs
    inner join {{ ref('int_curve_fits') }} as fits
        on {{ same_model('designs', 'fits') }}
),

sizes as (
    {{ listed_setting('curve_sizes', 'set_size') }}
)

{{ with_database('points') }}
union all
select distinct
    null as database_id,
    tasks.task_id,
    sizes.set_size,
    null as n_predictors,
    'no held-out database is configured, so there is no fair figure' as status,
    null as n_people,
    null as n_outcomes,
    null as auroc,
    null as auroc_lower,
    null as auroc_upper,
    null as coarse_figures,
    null as is_synthetic
from {{ ref('int_tasks') }} as tasks
cross join sizes
where not exists (select 1 from points)
order by 1, 2, 3
