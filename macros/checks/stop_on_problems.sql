{% macro stop_with(messages) %}
    {% if messages %}
        {% do exceptions.raise_compiler_error(messages | join('\n')) %}
    {% endif %}
{% endmacro %}

{# A post-hook for models that list mistakes. Unlike a test, it also stops `dbt run`, and it shows
   what the mistakes are. #}
{% macro stop_on_problems() %}
    {% if execute and model.resource_type == 'model' %}
        {% set problems = run_query('select problem from ' ~ this ~ ' order by problem limit 20') %}
        {% do stop_with(problems.columns[0].values() | list) %}
    {% endif %}
{% endmacro %}

{# The rows of each CTE that have a `fault`, as messages that begin with their `place`. #}
{% macro list_problems(checks) -%}
    select distinct concat(place, ': ', fault) as problem
    from (select * from {{ checks | join(' union all select * from ') }}) as checked
    where fault is not null
{%- endmacro %}
