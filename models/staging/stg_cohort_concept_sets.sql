select
    *,
    -- Reviewed phenotypes come back among the seeds when saved models bring them.
    cohort_id >= 10000000000 as is_reviewed
from {{ definitions('cohort_concept_sets') }}
union all
select
    cohort_id,
    1 as concept_set_id,
    concept_id,
    coalesce(include_descendants, true) as include_descendants,
    false as is_excluded,
    null as vocabulary_id,
    null as concept_code,
    null as ingredient_name,
    true as is_reviewed
from {{ ref('stg_annotations') }}
where is_new_phenotype
