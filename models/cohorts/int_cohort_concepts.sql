-- A reviewed code was seen in the data, so it counts even if the vocabulary lacks it.
{{ expand_concept_sets(
    ref('stg_cohort_concept_sets'), 'cohort_id, concept_set_id',
    lenient='cohort_id in (select cohort_id from ' ~ ref('stg_reviewed_phenotypes') ~ ')'
) }}
