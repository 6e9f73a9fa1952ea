{# The tables that are shared, by part. Each column of them must say in its YAML what it is. #}
{% macro shared_tables() -%}
    {{ return({
        'always': [
            'build_inputs', 'study_settings', 'design_differences', 'model_metrics', 'model_thresholds',
            'model_calibration', 'tuning_trace', 'external_validation', 'external_recalibration',
            'data_checks', 'sample_sizes',
        ],
        'study': [
            'task_summary', 'attrition', 'baseline', 'model_performance', 'design_comparison',
            'model_coefficients', 'gbm_importance', 'predictor_importance', 'learning_curves',
        ],
        'discovery': [
            'sweep_pairs', 'code_ranking', 'uncovered_codes', 'review_progress', 'learned_predictors',
            'predictor_curve', 'questions_needed',
        ],
        'screening': [
            'screening_summary', 'screening_attrition', 'screening_performance', 'screening_roc',
            'screening_at_guideline_volume', 'screening_by_knowledge', 'screening_hidden_values',
            'screening_reveal_curves', 'screening_lasso_path', 'screening_model_features',
            'screening_missingness', 'screening_value_checks', 'screening_if_all_tested',
        ],
    }) }}
{%- endmacro %}

{# What an earlier build left of a part that is now off would pass for this build's results. #}
{% macro drop_parts_that_are_off() -%}
    {%- set site_only = {
        'discovery': ['code_smds', 'review_worksheet'],
        'screening': [
            'screening_candidates', 'screening_guideline_points', 'screening_labels', 'screening_next_item',
            'screening_predictions',
        ],
    } -%}
    {%- for part, names in site_only.items() if execute and not runs(part) -%}
        {%- set place = graph.nodes['model.phenorisk.labels'] -%}
        {%- for name in names + shared_tables()[part] -%}
            {%- set old = adapter.get_relation(place.database, place.schema, name) -%}
            {%- do adapter.drop_relation(old) if old -%}
        {%- endfor -%}
    {%- endfor -%}
{%- endmacro %}
