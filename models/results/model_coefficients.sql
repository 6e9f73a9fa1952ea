{{ with_database(model_weights('coefficient')) }}
