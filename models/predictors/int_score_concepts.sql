{{ expand_concept_sets(definitions('score_concept_sets'), 'concept_set_id', lenient='true') }}
