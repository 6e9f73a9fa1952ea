{{ with_database(
    unpack(ref('int_assessments'), 'calibration', 'database_id, task_id, design_id')
) }}
