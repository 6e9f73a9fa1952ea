{{ config(post_hook='{{ drop_parts_that_are_off() }}') }}

{% set tables = [] %}
{% for part, names in shared_tables().items() if part == 'always' or runs(part) %}
    {% for name in names %}
        {% do tables.append(name) %}
        -- depends_on: {{ ref(name) }}
    {% endfor %}
{% endfor %}

select
    '{{ invocation_id }}' as run_id,
    -- dbt runs a model only after its selected ancestors succeed. If all are selected, every table
    -- therefore comes from this one invocation. `check_invocation` vouches for the seeds.
    {{ (not unselected_ancestors(['model.phenorisk.published'], 'model')) | lower }} as is_whole,
    {{ declarations_of(tables) }} as declarations
