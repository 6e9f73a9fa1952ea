{{ expand_concept_sets(ref('cohort_concept_sets'), 'cohort_id, concept_set_id') }}
