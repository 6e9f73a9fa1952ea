{# The engine has one pass for each level. `python/phenorisk/importers/atlas/rules.py` refuses deeper ones. #}
{% macro max_nesting() %}{{ return(2) }}{% endmacro %}

{% macro max_group_depth() %}{{ return(2) }}{% endmacro %}
