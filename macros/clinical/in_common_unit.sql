{# By a row of `units`. Rounded, so that 7.0 mmol/L and 126 mg/dL fall on the same side of a threshold. #}
{% macro in_common_unit(value) -%}
    {{ rounded(value ~ ' * units.factor + coalesce(units.shift, 0)', 3) }}
{%- endmacro %}
