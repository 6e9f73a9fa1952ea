-- How does AUROC grow with the number of predictors, in databases that did not choose them?
{{ config(enabled=runs('discovery')) }}

select
    task_id,
    set_size,
    status,
    count(auroc) as n_databases,
    round(avg(auroc), 3) as mean_auroc,
    bool_or(is_synthetic) as is_synthetic
from {{ ref('predictor_curve') }}
group by task_id, set_size, status
order by task_id, set_size, status
