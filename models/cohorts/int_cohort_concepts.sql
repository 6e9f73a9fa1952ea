-- A reviewed code was seen in the data, so it counts even if the vocabulary lacks it.
{{ expand_concept_sets(
    ref('stg_cohort_concept_sets'), 'cohort_id, concept_set_id', lenient='is_reviewed'
) }}
