with coefficients as (
    select * from {{ ref('model_coefficients') }}
    where design_id = 'constrained_lr'
),

fitted as (
    select * from coefficients
    where predictor_id = 'intercept'
),

predictors as (
    select distinct
        predictor_id,
        predictor_name,
        predictor_kind
    from coefficients
    where predictor_id != 'intercept'
),

sizes as (
    select
        predictors.*,
        fitted.is_synthetic,
        abs(coalesce(coefficients.coefficient, 0)) as magnitude
    from predictors
    cross join fitted
    left join coefficients
        on
            {{ same_model('fitted', 'coefficients') }}
            and predictors.predictor_id = coefficients.predictor_id
)

select
    predictor_id,
    predictor_name,
    predictor_kind,
    median(magnitude) as median_abs_coefficient,
    {{ exact_sum('magnitude') }} / count(*) as mean_abs_coefficient,
    cast(count_if(magnitude > 0) as bigint) as n_nonzero,
    count(*) as n_models,
    bool_or(is_synthetic) as is_synthetic
from sizes
group by all
order by median_abs_coefficient desc, mean_abs_coefficient desc, predictor_id asc
