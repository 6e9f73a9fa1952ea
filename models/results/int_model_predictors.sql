with fits as (
    select * from {{ ref('fits') }}
    where status = 'ok'
),

listed as (
    {{ unpack('fits', 'predictors', 'database_id, task_id, design_id, algorithm') }}
),

terms as (
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        predictor_id,
        coalesce(coefficient, gain_share) as weight
    from listed
    union all
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        'intercept' as predictor_id,
        intercept as weight
    from fits
    where intercept is not null
    union all
    -- A phenotype that a model left out is listed with 0.
    select
        fits.database_id,
        fits.task_id,
        fits.design_id,
        fits.algorithm,
        concat('phenotype:', phenotypes.cohort_id) as predictor_id,
        0 as weight
    from fits
    cross join {{ ref('int_predictor_phenotypes') }} as phenotypes
    where fits.predictor_kind = 'phenotypes' and phenotypes.is_chosen
),

weights as (
    select
        database_id,
        task_id,
        design_id,
        algorithm,
        predictor_id,
        sum(weight) as weight
    from terms
    group by all
)

select
    database_id,
    task_id,
    design_id,
    algorithm,
    predictor_id,
    predictor_kind,
    weight,
    predictor_name
from ({{ with_predictor_names('weights') }}) as named
