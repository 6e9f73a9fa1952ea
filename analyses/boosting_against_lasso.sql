-- On the same phenotypes, does XGBoost add anything to logistic regression?
select
    task_id,
    count(*) as n_databases,
    count_if(constrained_gbm > constrained_lr) as n_databases_won,
    round(avg(constrained_gbm - constrained_lr), 3) as mean_gain,
    bool_or(is_synthetic) as is_synthetic
from {{ ref('design_comparison') }}
where constrained_gbm is not null and constrained_lr is not null
group by task_id
order by mean_gain desc
