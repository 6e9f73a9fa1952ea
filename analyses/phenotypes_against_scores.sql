-- Do the phenotypes beat the scores that clinicians use?
select
    task_id,
    score_id,
    count(*) as n_databases,
    count_if(constrained_minus_score > 0) as n_databases_won,
    round(avg(existing_score), 3) as score,
    round(avg(constrained_lr), 3) as phenotypes,
    bool_or(is_synthetic) as is_synthetic
from {{ ref('design_comparison') }}
where constrained_minus_score is not null
group by task_id, score_id
order by task_id
