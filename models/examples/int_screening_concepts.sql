{{ expand_concept_sets(
    definitions('screening_concept_sets'), 'concept_set_id, level, as_family_history', 'true', descends='true'
) }}
