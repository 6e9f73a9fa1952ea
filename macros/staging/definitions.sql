{# A seed's first column is the id of what its rows define. #}
{% macro definitions(seed) -%}
    {%- set types = types_of_seed(seed) -%}
    {%- if execute and not types -%}
        {{ return(ref(seed)) }}{# A unit test gives the seed's rows alone. #}
    {%- endif -%}
    {%- set id, saved = types | first, ref('stg_saved_definitions') -%}
    (
        select own.* from {{ ref(seed) }} as own
        anti join {{ saved }} as saved on
        {%- if seed in ('tasks', 'designs', 'sweep_drugs', 'sweep_outcomes', 'code_annotations') %}
            true {# With saved models, nothing is trained or swept. #}
        {%- elif seed == 'predictor_sets' %}
            false
        {%- else %}
            {# A cohort with no concept set must still displace the site's sets. #}
            saved.seed_name = '{{ 'cohort_definitions' if id == 'cohort_id' else seed }}'
            and saved.defined_id = cast(own.{{ id }} as string)
        {%- endif %}
        union all
        select
        {%- for name, type in types.items() %}
            cast(fields['{{ seed }}.{{ name }}'] as {{ type | replace('varchar', 'string') }}){{ ',' if not loop.last }}
        {%- endfor %}
        from {{ saved }} where seed_name = '{{ seed }}'
    )
{%- endmacro %}

{# Empty while dbt parses, and in a unit test. #}
{% macro types_of_seed(seed) %}
    {% set node = graph.get('nodes', {}).get('seed.phenorisk.' ~ seed) %}
    {{ return(seed_types(node) if node and model.resource_type != 'unit_test' else {}) }}
{% endmacro %}
