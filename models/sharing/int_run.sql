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
    {{ is_selected_with_ancestors('model.phenorisk.published') }} as is_whole,
    {{ declarations_of(tables) }} as declarations
