select
    cohort_id,
    min(phenotype) as cohort_name,
    min(decision) as decision
from {{ ref('stg_annotations') }}
where is_new_phenotype
group by all
