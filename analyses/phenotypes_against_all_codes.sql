-- Do the phenotypes predict as well as every code? Means are over the databases that fitted both.
select
    task_id,
    count(*) as n_databases,
    round(avg(age_sex_lr), 3) as age_sex,
    round(avg(constrained_lr), 3) as phenotypes,
    round(avg(all_codes_lr), 3) as all_codes,
    round(min(constrained_minus_all_codes), 3) as worst_difference,
    count(case when contains(empty_designs, 'all_codes_lr') then 1 end) as n_with_no_code_kept,
    bool_or(is_synthetic) as is_synthetic
from {{ ref('design_comparison') }}
where constrained_minus_all_codes is not null
group by task_id
order by task_id
