{{ with_database(unpack(ref('int_screening_evaluations'), 'if_all_tested')) }}
