-- depends_on: {{ ref('stg_saved_definitions') }}

{{ config(materialized='one_step_table') }}

with saved as (
    select
        count(*) as n_models,
        max(phenotype_lookback_days) as lookback_days
    from {{ source('omop', 'saved_models') }}
)

select
    {{ number_setting('prior_observation_days', minimum=0) }},
    {{ number_setting('prior_outcome_days', minimum=0, optional=true) }},
    {{ number_setting('min_days_at_risk', minimum=1) }},
    {{ choice_setting('lost_to_follow_up', ['weight', 'non_case']) }},
    {{ number_setting('death_grace_days', minimum=0, maximum=100000) }},
    {{ number_setting('sample_size', minimum=1, optional=true) }},
    {{ number_setting('random_seed', minimum=0) }},
    {{ number_setting('test_fraction', minimum=0.05, maximum=0.95, type='double') }},
    {{ number_setting('n_folds', minimum=2, maximum=20) }},
    {{ number_setting('min_outcomes', minimum=10) }},
    -- A model is shared as it is, so none of its indicators may be rarer than a shared count.
    greatest(
        (select {{ number_setting('min_predictor_people', minimum=1) }}),
        (select {{ number_setting('min_cell_count', minimum=1) }})
    ) as min_predictor_people,
    -- A saved model's predictors must mean here what they meant where it was fitted.
    case
        when saved.n_models > 0 then cast(saved.lookback_days as integer)
        else (select {{ number_setting('phenotype_lookback_days', minimum=0, optional=true) }})
    end as phenotype_lookback_days,
    saved.n_models > 0 as is_applying_saved_models,
    {{ date_setting('score_date') }},
    {{ number_setting('auroc_margin', minimum=0, maximum=1, type='double') }},
    {{ number_setting('learning_curve_steps', minimum=0, maximum=20) }},
    {{ number_setting('sweep_min_cases', minimum=1) }},
    {{ number_setting('sweep_smd_threshold', minimum=0, maximum=10, type='double') }},
    {{ number_setting('sweep_commonest_ingredients', minimum=1, optional=true) }},
    {{ number_setting('review_top_codes', minimum=1) }},
    {{ flag_setting('use_reviewed_phenotypes') }},
    {{ number_setting('acute_phenotype_days', minimum=0, maximum=100000) }},
    {{ number_setting('drug_phenotype_gap_days', minimum=0, maximum=100000) }},
    {{ number_setting('learn_top_codes', minimum=0, maximum=2000) }},
    {{ number_setting('curve_tolerance', minimum=0, maximum=1, type='double') }},
    {{ number_setting('screening_entry_cohort_id', minimum=0) }},
    {{ number_setting('screening_diagnosis_cohort_id', minimum=0) }},
    {{ number_setting('screening_min_age', minimum=0, maximum=120) }},
    {{ number_setting('screening_max_age', minimum=0, maximum=120) }},
    {{ number_setting('screening_horizon_days', minimum=1, maximum=100000) }},
    {{ number_setting('screening_min_follow_up_days', minimum=0, maximum=100000, optional=true) }},
    {{ number_setting('screening_max_visit_gap_days', minimum=1, optional=true) }},
    {{ number_setting('screening_sample_size', minimum=1, optional=true) }},
    {{ number_setting('screening_abnormal_results', minimum=1) }},
    {{ number_setting('screening_sensitivity', minimum=0.01, maximum=1, type='double') }},
    {{ number_setting('screening_risk_threshold', 0.0001, 0.9999, type='double', optional=true) }},
    {{ number_setting('screening_sparse_features', minimum=1) }},
    {{ number_setting('screening_tuning_people', minimum=1000) }},
    {{ number_setting('min_cell_count', minimum=1) }},
    {{ parts_setting() }},
    {{ text_literal(var('curve_sizes')) }} as curve_sizes,
    {{ text_literal(var('predictor_set')) }} as predictor_set
from saved
