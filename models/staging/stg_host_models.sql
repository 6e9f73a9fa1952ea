{{ config(enabled=host_model_names() | length > 0, post_hook='{{ mount_host_models() }}') }}

{% for name in host_model_names() %}
    -- depends_on: {{ ref(name) }}
    select {{ text_literal(name) }} as table_name
    {{ 'union all' if not loop.last }}
{% endfor %}
