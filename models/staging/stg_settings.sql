{{ config(materialized='table') }}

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
    {{ number_setting('sweep_min_cases', minimum=1) }},
    {{ number_setting('sweep_smd_threshold', minimum=0, maximum=10, type='double') }},
    {{ number_setting('sweep_commonest_ingredients', minimum=1, optional=true) }},
    {{ number_setting('review_top_codes', minimum=1) }},
    {{ flag_setting('use_reviewed_phenotypes') }},
    {{ number_setting('acute_phenotype_days', minimum=0, maximum=100000) }},
    {{ number_setting('drug_phenotype_gap_days', minimum=0, maximum=100000) }},
    {{ number_setting('learn_top_codes', minimum=0, maximum=2000) }},
    {{ number_setting('curve_tolerance', minimum=0, maximum=1, type='double') }},
    {{ text_literal(var('curve_sizes')) }} as curve_sizes,
    {{ text_literal(var('predictor_set')) }} as predictor_set
