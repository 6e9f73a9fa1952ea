{# The predictors of the study's models that have a figure in `column`. #}
{% macro model_weights(column) -%}
    select database_id, task_id, design_id, predictor_id, predictor_name, predictor_kind, {{ column }}
    from {{ ref('int_model_predictors') }}
    where {{ column }} is not null
{%- endmacro %}
