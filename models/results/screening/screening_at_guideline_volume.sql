{{ with_database(unpack(ref('int_screening_evaluations'), 'at_volume')) }}
