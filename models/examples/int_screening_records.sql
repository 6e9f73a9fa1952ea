-- 4167217 is "family history of", which newer vocabularies pair with the disease as its value.
{% set matches = [
    'events.concept_id = concepts.concept_id and concepts.as_family_history is not true',
    'events.source_concept_id = concepts.concept_id and concepts.as_family_history is not true
        and events.source_concept_id is distinct from events.concept_id',
    'events.value_as_concept_id = concepts.concept_id
        and events.concept_id in (4167217, ' ~ history_concepts() ~ ')
        and (concepts.as_family_history is true) = (events.concept_id = 4167217)'
] %}

with matches as (
    {% for match in matches %}
        select
            events.*,
            concepts.concept_set_id,
            concepts.level,
            {{ loop.first }} as is_standard,
            {{ loop.last }} and events.concept_id != 4167217 as is_history
        from {{ ref('stg_omop__events') }} as events
        inner join {{ ref('int_screening_concepts') }} as concepts
            on events.database_id = concepts.database_id and {{ match }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

records as {{ once() }} (
    select
        matches.database_id,
        matches.person_id,
        matches.concept_set_id,
        lower(matches.level) as level,
        case when matches.is_history then 'history' else matches.domain end as domain,
        {{ days_between('people.index_date', 'matches.start_date') }} as day_number,
        matches.value_as_number,
        coalesce(matches.unit_concept_id, 0) as unit_concept_id
    from matches
    inner join {{ this_pass(ref('int_screening_index')) }} as people
        on matches.database_id = people.database_id and matches.person_id = people.person_id
    left join {{ definitions('screening_quantities') }} as quantities
        on matches.concept_set_id = quantities.concept_set_id
    left join {{ ref('int_screening_concepts') }} as standard
        on
            matches.database_id = standard.database_id
            and matches.concept_set_id = standard.concept_set_id
            and matches.concept_id = standard.concept_id
            and matches.level is not distinct from standard.level
            and not matches.is_standard
            and standard.as_family_history is not true
    cross join {{ ref('stg_settings') }} as settings
    where
        -- A record counts once, even if its source concept is in the set too.
        standard.concept_id is null
        and (quantities.concept_set_id is null or not matches.is_history)
        -- Features need only their year; who is eligible, and the label, need more.
        and (
            matches.start_date between people.index_date - 365 and people.index_date
            or matches.concept_set_id = 'known_diabetes'
            or matches.start_date <= people.index_date + settings.screening_horizon_days and (
                quantities.diagnostic_value is not null
                or matches.concept_set_id
                in ('glucose_lowering_drugs', 'other_diabetes_tests', 'outpatient')
            )
        )
),

-- Each value that has no unit, read in each unit of its quantity.
readings as (
    select distinct
        unitless.concept_set_id,
        unitless.value_as_number,
        {{ in_common_unit('unitless.value_as_number') }} as quantity
    from (
        select distinct
            concept_set_id,
            value_as_number
        from records
        where unit_concept_id = 0 and value_as_number is not null
    ) as unitless
    inner join {{ definitions('screening_units') }} as units
        on unitless.concept_set_id = units.concept_set_id
),

inferred as (
    select
        readings.concept_set_id,
        readings.value_as_number,
        count_if(readings.quantity between ranges.min_value and ranges.max_value) as n_possible,
        coalesce(
            {% for low, high in [('min_value', 'max_value'), ('likely_min', 'likely_max')] %}
                {% set fits = 'readings.quantity between ranges.%s and ranges.%s' % (low, high) %}
                case
                    when count_if({{ fits }}) = 1
                        then min(case when {{ fits }} then readings.quantity end)
                end{{ ',' if loop.first }}
            {% endfor %}
        ) as quantity
    from readings
    inner join {{ definitions('screening_quantities') }} as ranges
        on readings.concept_set_id = ranges.concept_set_id
    where ranges.likely_min <= ranges.likely_max
    group by readings.concept_set_id, readings.value_as_number
),

converted as (
    select
        records.*,
        inferred.n_possible,
        coalesce({{ in_common_unit('records.value_as_number') }}, inferred.quantity) as quantity
    from records
    left join {{ definitions('screening_units') }} as units
        on
            records.concept_set_id = units.concept_set_id
            and records.unit_concept_id = units.unit_concept_id
    left join inferred
        on
            records.concept_set_id = inferred.concept_set_id
            and records.value_as_number = inferred.value_as_number
            and records.unit_concept_id = 0
            and units.factor is null
)

select
    converted.database_id,
    converted.person_id,
    converted.concept_set_id,
    converted.level,
    converted.domain,
    converted.day_number,
    ranges.diagnostic_value,
    case
        when converted.quantity between ranges.min_value and ranges.max_value
            then converted.quantity
    end as quantity,
    case
        when ranges.concept_set_id is null then null
        when converted.value_as_number is null then 'no value'
        when converted.n_possible = 0 then 'impossible value'
        when converted.quantity is null and converted.n_possible > 1 then 'ambiguous unit'
        when converted.quantity is null then 'unknown unit'
        when converted.quantity not between ranges.min_value and ranges.max_value
            then 'impossible value'
        when converted.n_possible > 0 then 'unit inferred'
        else 'used'
    end as fate
from converted
left join {{ definitions('screening_quantities') }} as ranges
    on converted.concept_set_id = ranges.concept_set_id
