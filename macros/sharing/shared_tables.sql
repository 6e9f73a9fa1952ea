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

{# What an earlier build left of a part that is now off would pass for this build's results, and may
   hold patient rows. `graph` leaves disabled models out, so they come from dbt's manifest. #}
{% macro drop_parts_that_are_off() -%}
    {%- for id, nodes in (builtins.ref.manifest.disabled if execute else {}).items() if id.startswith('model.phenorisk.') -%}
        {%- set old = adapter.get_relation(nodes[0].database, nodes[0].schema, nodes[0].alias) -%}
        {%- set successors = graph.nodes.values() | selectattr('alias', 'eq', nodes[0].alias) | list -%}
        {%- do adapter.drop_relation(old) if old and not successors -%}
    {%- endfor -%}
{%- endmacro %}
