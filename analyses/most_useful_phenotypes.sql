-- Which phenotypes matter across outcomes and databases?
select
    predictor_name,
    n_nonzero,
    n_models,
    is_synthetic,
    round(median_abs_coefficient, 3) as median_abs_coefficient,
    round(mean_abs_coefficient, 3) as mean_abs_coefficient
from {{ ref('predictor_importance') }}
where predictor_kind = 'phenotype'
order by median_abs_coefficient desc, mean_abs_coefficient desc, predictor_name asc
