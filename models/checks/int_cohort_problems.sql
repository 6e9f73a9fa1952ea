-- depends_on: {{ ref('int_annotation_problems') }}

with definitions as (
    select * from {{ ref('stg_cohort_definitions') }}
),

rules as (
    select * from {{ ref('int_cohort_rules') }}
),

items as (
    select * from {{ ref('stg_cohort_concept_sets') }}
),

definition_problems as (
    select
        concat_ws('', 'cohort_definitions.csv, cohort ', cohort_id) as place,
        case
            when cohort_id is null then 'cohort_id is blank'
            when count(*) over (partition by cohort_id) > 1 then 'the id is repeated'
            when {{ lacks('rules', 'definitions.cohort_id', step="'entry'") }}
                then 'cohort_rules.csv has no entry rule for it'
            when
                lower(entry_limit) not in ('first', 'last', 'all')
                or lower(qualified_limit) not in ('first', 'last', 'all')
                or lower(final_limit) not in ('first', 'last', 'all')
                then 'a limit must be first, last or all'
            when lower(exit_at) not in ('observation_end', 'start_date', 'end_date', 'era_end')
                then 'exit_at must be observation_end, start_date, end_date or era_end'
            when
                ({{ lacks('rules', 'definitions.cohort_id', step="'era'") }})
                = coalesce(lower(exit_at) = 'era_end', false)
                then 'exit_at = era_end and a rule with role era need each other'
            when least(prior_observation_days, post_observation_days) < 0
                then 'days of observation cannot be negative'
            when least(era_gap_days, collapse_gap_days) < 0
                then 'a gap cannot be negative'
        end as fault
    from definitions
),

rule_problems as (
    select
        concat_ws('', 'cohort_rules.csv, cohort ', cohort_id, ' rule ', rule_id) as place,
        case
            when {{ lacks('definitions', 'rules.cohort_id') }}
                then 'cohort_definitions.csv lacks the cohort'
            when rule_id is null then 'rule_id is blank'
            when count(*) over (partition by cohort_id, rule_id) > 1 then 'the id is repeated'
            when nesting is null then 'parent_id must be a lower rule_id of the cohort'
            when
                coalesce(step, '')
                not in ('entry', 'qualify', 'include', 'censor', 'era', 'attached')
                then 'role must be entry, qualify, include, censor or era'
            when coalesce(domain, '') not in ('person', 'group', {{ event_domains() }})
                then 'the domain is not known'
            when domain in ('person', 'group') and anchor_key is null
                then 'this role needs a domain of records'
            when domain = 'group' and not has_rules then 'the group has no members'
            when domain = 'person' and has_rules then 'a person rule has no members'
            when nesting > {{ max_nesting() }} or group_depth > {{ max_group_depth() }}
                then 'it is nested deeper than the engine goes'
            when
                concept_set_id is not null
                and {{ lacks('items', 'rules.cohort_id', 'rules.concept_set_id') }}
                then 'cohort_concept_sets.csv lacks its concept set'
            when
                source_concept_set_id is not null
                and {{ lacks(
                    'items', 'rules.cohort_id', concept_set_id='rules.source_concept_set_id'
                ) }}
                then 'cohort_concept_sets.csv lacks its source concept set'
            when
                start_counts_from not in ('start', 'end') or end_counts_from not in ('start', 'end')
                then 'days count from start or end'
            when distinct_by not in ('concept', 'start_date', 'visit')
                then 'distinct_by must be concept, start_date or visit'
            when start_from_day > start_to_day or end_from_day > end_to_day
                then 'a window ends before it starts'
            when {{ matches_pattern(
                "concat_ws('', gender_concept_ids, unit_concept_ids, value_concept_ids)", "'[^0-9 ]'"
            ) }}
                then 'separate concept ids with spaces'
        end as fault
    from rules
),

item_problems as (
    select
        concat_ws('', 'cohort_concept_sets.csv, cohort ', cohort_id) as place,
        'a row lacks its cohort_id, concept_set_id or concept_id' as fault
    from items
    where
        cohort_id is null or concept_set_id is null
        or (concept_id is null and coalesce(concept_code, ingredient_name) is null)
),

sex_problems as (
    select
        concat_ws('', 'sex_concepts.csv, concept ', concept_id) as place,
        case
            when concept_id is null then 'concept_id is blank'
            when count(*) over (partition by concept_id) > 1 then 'the id is repeated'
            when coalesce(gender_concept_id, 0) not in (8507, 8532)
                then 'gender_concept_id must be 8532 for female or 8507 for male'
        end as fault
    from {{ ref('sex_concepts') }}
)

{{ list_problems(['sex_problems', 'definition_problems', 'rule_problems', 'item_problems']) }}
