select
    {{ number_setting('prior_observation_days', minimum=0) }},
    {{ number_setting('prior_outcome_days', minimum=0, optional=true) }},
    {{ number_setting('min_days_at_risk', minimum=1) }},
    {{ number_setting('sample_size', minimum=1, optional=true) }},
    {{ number_setting('random_seed', minimum=0) }},
    {{ number_setting('test_fraction', minimum=0.05, maximum=0.95, type='double') }},
    {{ number_setting('n_folds', minimum=2, maximum=20) }},
    {{ number_setting('min_outcomes', minimum=10) }},
    {{ number_setting('min_predictor_people', minimum=1) }},
    {{ number_setting('phenotype_lookback_days', minimum=0, optional=true) }},
    {{ text_literal(var('predictor_set')) }} as predictor_set
