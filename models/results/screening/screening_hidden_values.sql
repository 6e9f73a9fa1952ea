{{ with_database(unpack(ref('int_screening_evaluations'), 'hidden')) }}
