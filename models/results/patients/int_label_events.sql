with outcome_rules as (
    select distinct
        sources.database_id,
        sources.task_id,
        rules.domain,
        concepts.concept_id
    from {{ ref('int_task_cohort_sources') }} as sources
    inner join {{ ref('int_cohort_rules') }} as rules
        on sources.cohort_id = rules.cohort_id
    left join {{ ref('int_cohort_concepts') }} as concepts
        on
            sources.database_id = concepts.database_id
            and rules.cohort_id = concepts.cohort_id
            and rules.concept_set_id = concepts.concept_set_id
    where
        sources.cohort_role = 'outcome' and sources.cohort_source = 'seeds' and rules.step = 'entry'
        and (concepts.concept_id is not null or rules.concept_set_id is null)
),

dated as (
    select
        database_id,
        task_id,
        person_id,
        index_date,
        case when excluded_at_step = 5 then prior_outcome_date else outcome_date end as event_date
    from {{ this_pass(ref('task_candidates')) }}
    where excluded_at_step = 5 or (excluded_at_step is null and outcome_date is not null)
)

select
    dated.database_id,
    dated.task_id,
    dated.person_id,
    dated.index_date,
    {{ joined_text(
        "concat_ws(' ', events.domain, 'concept ' || events.concept_id, 'record ' || events.record_id)",
        'events.domain, events.concept_id, events.record_id'
    ) }} as outcome_records
from {{ ref('stg_omop__events') }} as events
inner join dated
    on
        events.person_id = dated.person_id
        and events.start_date = dated.event_date
        and events.database_id = dated.database_id
semi join outcome_rules
    on
        dated.database_id = outcome_rules.database_id
        and dated.task_id = outcome_rules.task_id
        and events.domain = outcome_rules.domain
        and (outcome_rules.concept_id is null or events.concept_id = outcome_rules.concept_id)
group by all
