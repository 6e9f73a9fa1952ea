{# One CDM event table in the shape that all share. A record with no end date ends the next day. #}
{% macro omop_events(domain, table, start_date, end_date=none, prefix=domain, id=table ~ '_id') -%}
    {%- set has_values = domain in ('measurement', 'observation') -%}
    select
        database_id,
        person_id,
        '{{ domain }}' as domain,
        {{ id }} as record_id,
        {{ prefix }}_concept_id as concept_id,
        {{ prefix }}_source_concept_id as source_concept_id,
        {{ start_date }} as start_date,
        {{ end_date or start_date ~ ' + 1' }} as end_date,
        {{ 'value_as_number' if has_values else 'cast(null as double)' }} as value_as_number,
        {{ 'value_as_concept_id' if has_values else 'cast(null as bigint)' }} as value_as_concept_id,
        {{ 'unit_concept_id' if has_values else 'cast(null as bigint)' }} as unit_concept_id,
        {{ 'range_high' if domain == 'measurement' else 'cast(null as double)' }} as range_high,
        {{ 'range_low' if domain == 'measurement' else 'cast(null as double)' }} as range_low,
        {{ 'cast(null as bigint)' if domain == 'death' else 'visit_occurrence_id' }} as visit_id
    from {{ source('omop', table) }}
{%- endmacro %}

{% macro event_domains() -%}
    'condition', 'drug', 'procedure', 'device', 'measurement', 'observation', 'visit', 'death'
{%- endmacro %}

{# "History of", and its form in older vocabularies. The disease is the record's value, and its
   date says only that the disease came no later. #}
{% macro history_concepts() -%}
    1340204, 4214956
{%- endmacro %}
