{{ with_database(model_weights('gain_share')) }}
