with reviewed as (
    select
        cohort_id,
        1 as concept_set_id,
        concept_id,
        coalesce(include_descendants, true) as include_descendants
    from {{ ref('stg_annotations') }}
    where is_new_phenotype
)

{{ append_rows(
    ref('cohort_concept_sets'), 'reviewed',
    ['cohort_id', 'concept_set_id', 'concept_id', 'include_descendants']
) }}
