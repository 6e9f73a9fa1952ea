{% macro step_numbers(count) -%}
    (values {% for step in range(count) %}({{ step + 1 }}){{ ', ' if not loop.last }}{% endfor %}) as numbers (step)
{%- endmacro %}

{# Attrition: for each of `steps`, the candidates that no step so far has excluded. #}
{% macro people_left(steps, candidates, keys) -%}
    select
        {% for key in keys %}steps.{{ key }}, {% endfor %}
        steps.step,
        steps.description,
        cast(coalesce(sum(fates.n_people), 0) as bigint) as n_people,
        inputs.is_synthetic
    from {{ steps }} as steps
    inner join {{ source('omop', 'inputs') }} as inputs
        on steps.database_id = inputs.database_id
    left join (
        select {{ keys | join(', ') }}, excluded_at_step, count(*) as n_people
        from {{ candidates }}
        group by all
    ) as fates
        on
            {% for key in keys %}steps.{{ key }} = fates.{{ key }} and {% endfor %}
            coalesce(steps.step < fates.excluded_at_step, true)
    group by all
    order by 1, 2, 3
{%- endmacro %}
