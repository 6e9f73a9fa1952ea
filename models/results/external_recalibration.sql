{{ unpack(
    ref('int_other_assessments'), 'recalibrations',
    'development_database_id, database_id, task_id, design_id, is_synthetic'
) }}
