{# What a learner is told of the `settings`. A change in any of these fits its model again. #}
{% macro fit_settings() -%}
    settings.min_predictor_people,
    settings.min_cell_count,
    settings.screening_sparse_features,
    settings.screening_tuning_people
{%- endmacro %}
