-- 4167217 is "family history of", which newer vocabularies pair with the disease as its value.
{% set matches = [
    'events.concept_id = concepts.concept_id and concepts.as_family_history is not true',
    'events.source_concept_id = concepts.concept_id and concepts.as_family_history is not true
        and events.source_concept_id is distinct from events.concept_id',
    'events.value_as_concept_id = concepts.concept_id and concepts.as_family_history
        and events.concept_id = 4167217'
] %}

with matches as (
    {% for match in matches %}
        select
            events.*,
            concepts.concept_set_id,
            {{ loop.first }} as is_standard
        from {{ ref('stg_omop__events') }} as events
        inner join {{ ref('int_screening_concepts') }} as concepts
            on events.database_id = concepts.database_id and {{ match }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

converted as (
    select
        matches.database_id,
        matches.person_id,
        matches.concept_set_id,
        matches.domain,
        {{ days_between('people.index_date', 'matches.start_date') }} as day_number,
        quantities.concept_set_id is not null as is_quantity,
        quantities.min_value,
        quantities.max_value,
        quantities.diagnostic_value,
        matches.value_as_number,
        -- Rounded, so that 7.0 mmol/L and 126 mg/dL fall on the same side of a threshold.
        {{ rounded('matches.value_as_number * units.factor + coalesce(units.shift, 0)', 3) }}
            as quantity
    from matches
    inner join {{ this_pass(ref('int_screening_index')) }} as people
        on matches.database_id = people.database_id and matches.person_id = people.person_id
    left join {{ definitions('screening_quantities') }} as quantities
        on matches.concept_set_id = quantities.concept_set_id
    left join {{ definitions('screening_units') }} as units
        on
            matches.concept_set_id = units.concept_set_id
            and coalesce(matches.unit_concept_id, 0) = units.unit_concept_id
    left join {{ ref('int_screening_concepts') }} as standard
        on
            matches.database_id = standard.database_id
            and matches.concept_set_id = standard.concept_set_id
            and matches.concept_id = standard.concept_id
            and not matches.is_standard
            and standard.as_family_history is not true
    cross join {{ ref('stg_settings') }} as settings
    where
        matches.start_date <= people.index_date + settings.screening_horizon_days
        -- A record counts once, even if its source concept is in the set too.
        and standard.concept_id is null
        -- Features need only their year; who is eligible, and the label, need more.
        and (
            matches.start_date between people.index_date - 365 and people.index_date
            or quantities.diagnostic_value is not null
            or matches.concept_set_id in ('known_diabetes', 'glucose_lowering_drugs', 'outpatient')
        )
)

select
    database_id,
    person_id,
    concept_set_id,
    domain,
    day_number,
    diagnostic_value,
    case when quantity between min_value and max_value then quantity end as quantity,
    case
        when not is_quantity then null
        when value_as_number is null then 'no value'
        when quantity is null then 'unknown unit'
        when quantity not between min_value and max_value then 'impossible value'
        else 'used'
    end as fate
from converted
