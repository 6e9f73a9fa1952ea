{# One row for each rule and each record that it matches. #}
{% macro matching_records(rules, subjects) -%}
    with rule_concepts as (
        select
            concepts.database_id,
            concepts.concept_id,
            rules.domain,
            rules.rule_key,
            rules.concept_set_id is null as is_source
        from {{ rules }} as rules
        inner join {{ ref('int_cohort_concepts') }} as concepts
            on
                rules.cohort_id = concepts.cohort_id
                and coalesce(rules.concept_set_id, rules.source_concept_set_id) = concepts.concept_set_id
    ),

    matches as (
        {% for column, is_source in [('concept_id', false), ('source_concept_id', true)] %}
            select events.*, rule_concepts.rule_key
            from {{ ref('stg_omop__events') }} as events
            inner join rule_concepts
                on
                    events.{{ column }} = rule_concepts.concept_id
                    and events.database_id = rule_concepts.database_id
                    and events.domain = rule_concepts.domain
            where rule_concepts.is_source = {{ is_source }}
            union all
        {% endfor %}
        select events.*, rules.rule_key
        from {{ ref('stg_omop__events') }} as events
        inner join {{ rules }} as rules
            on events.domain = rules.domain
        where rules.concept_set_id is null and rules.source_concept_set_id is null
    ),

    known as (
        select
            subjects.subject_id,
            rules.cohort_id,
            rules.rule_key,
            rules.step,
            rules.nesting,
            rules.has_rules,
            rules.first_only,
            matches.record_id,
            matches.start_date,
            case
                when matches.end_date > subjects.as_of_date then subjects.as_of_date
                else matches.end_date
            end as end_date,
            (
                {{ within_person_limits('matches', 'subjects') }}
                and (rules.min_value is null or matches.value_as_number >= rules.min_value)
                and (rules.max_value is null or matches.value_as_number <= rules.max_value)
                and (rules.above_value is null or matches.value_as_number > rules.above_value)
                and (rules.below_value is null or matches.value_as_number < rules.below_value)
                and (
                    rules.unit_concept_ids is null
                    or {{ is_listed('matches.unit_concept_id', 'rules.unit_concept_ids') }}
                )
                and (
                    rules.value_concept_ids is null
                    or {{ is_listed('matches.value_as_concept_id', 'rules.value_concept_ids') }}
                )
            ) as is_within_limits
        from matches
        inner join {{ subjects }} as subjects
            on
                matches.person_id = subjects.person_id
                and matches.database_id = subjects.database_id
        inner join {{ rules }} as rules
            on matches.rule_key = rules.rule_key
        {# A rule with both kinds of set was matched on the standard one above. #}
        left join {{ ref('int_cohort_concepts') }} as sources
            on
                rules.cohort_id = sources.cohort_id
                and rules.source_concept_set_id = sources.concept_set_id
                and matches.source_concept_id = sources.concept_id
                and matches.database_id = sources.database_id
        where
            matches.start_date <= subjects.as_of_date
            and (rules.source_concept_set_id is null or sources.concept_id is not null)
    ),

    firsts as (
        select * from known
        where first_only
        qualify row_number() over (
            partition by subject_id, rule_key
            order by start_date, record_id, end_date, is_within_limits
        ) = 1
    )

    select subject_id, cohort_id, rule_key, step, nesting, has_rules, record_id, start_date, end_date
    from (
        select * from known
        where not first_only
        union all
        select * from firsts
    )
    where is_within_limits
{%- endmacro %}

{% macro within_person_limits(record, person) -%}
    (rules.min_age is null or year({{ record }}.start_date) - {{ person }}.year_of_birth >= rules.min_age)
    and (rules.max_age is null or year({{ record }}.start_date) - {{ person }}.year_of_birth <= rules.max_age)
    and (rules.first_date is null or {{ record }}.start_date >= rules.first_date)
    and (rules.last_date is null or {{ record }}.start_date <= rules.last_date)
    and (
        rules.gender_concept_ids is null
        or {{ is_listed(person ~ '.gender_concept_id', 'rules.gender_concept_ids') }}
    )
{%- endmacro %}
