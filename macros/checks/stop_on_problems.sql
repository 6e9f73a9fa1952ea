{% macro stop_with(message) %}
    {% do exceptions.raise_compiler_error(message) if execute and message %}
{% endmacro %}

{# A post-hook for models that list mistakes. Unlike a test, it also stops `dbt run`, and it shows
   what the mistakes are. #}
{% macro stop_on_problems() %}
    {% if execute and model.resource_type == 'model' %}
        {% set problems = run_query('select problem from ' ~ this ~ ' order by problem limit 20') %}
        {% do stop_with(problems.columns[0].values() | join('\n')) %}
    {% endif %}
{% endmacro %}

{# The rows of each CTE that have a `fault`, as messages that begin with their `place`. #}
{% macro list_problems(checks) -%}
    {{ config(post_hook='{{ stop_on_problems() }}') -}}
    select distinct concat(place, ': ', fault) as problem
    from (select * from {{ checks | join(' union all select * from ') }}) as checked
    where fault is not null
{%- endmacro %}

{# A column such as `rules.cohort_id` is matched with its namesake, unless a keyword names another. #}
{% macro lacks(relation) -%}
    not exists (
        select 1 from {{ relation }} as known where true
        {%- for value in varargs %} and known.{{ value.split('.')[1] }} = {{ value }}{% endfor %}
        {%- for column, value in kwargs.items() %} and known.{{ column }} = {{ value }}{% endfor %}
    )
{%- endmacro %}
