{{ with_database(unpack(ref('int_assessments'), 'thresholds', 'database_id, task_id, design_id')) }}
