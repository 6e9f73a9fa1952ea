{{ expand_concept_sets(ref('score_concept_sets'), 'concept_set_id', lenient='true') }}
