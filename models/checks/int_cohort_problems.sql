{{ config(post_hook='{{ stop_on_problems() }}') }}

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

defined as (
    select distinct cohort_id from definitions
),

sets as (
    select distinct
        cohort_id,
        concept_set_id
    from items
),

steps as (
    select
        cohort_id,
        bool_or(step = 'entry') as has_entry,
        bool_or(step = 'era') as has_era
    from rules
    group by all
),

definition_problems as (
    select
        concat_ws('', 'cohort_definitions.csv, cohort ', definitions.cohort_id) as place,
        case
            when definitions.cohort_id is null then 'cohort_id is blank'
            when count(*) over (partition by definitions.cohort_id) > 1 then 'the id is repeated'
            when steps.has_entry is not true then 'cohort_rules.csv has no entry rule for it'
            when
                lower(definitions.entry_limit) not in ('first', 'last', 'all')
                or lower(definitions.qualified_limit) not in ('first', 'last', 'all')
                or lower(definitions.final_limit) not in ('first', 'last', 'all')
                then 'a limit must be first, last or all'
            when
                lower(definitions.exit_at)
                not in ('observation_end', 'start_date', 'end_date', 'era_end')
                then 'exit_at must be observation_end, start_date, end_date or era_end'
            when steps.has_era != coalesce(lower(definitions.exit_at) = 'era_end', false)
                then 'exit_at = era_end and a rule with role era need each other'
            when least(definitions.prior_observation_days, definitions.post_observation_days) < 0
                then 'days of observation cannot be negative'
            when least(definitions.era_gap_days, definitions.collapse_gap_days) < 0
                then 'a gap cannot be negative'
        end as fault
    from definitions
    left join steps
        on definitions.cohort_id = steps.cohort_id
),

rule_problems as (
    select
        concat_ws(
            '', 'cohort_rules.csv, cohort ', rules.cohort_id, ' rule ', rules.rule_id
        ) as place,
        case
            when defined.cohort_id is null then 'cohort_definitions.csv lacks the cohort'
            when rules.rule_id is null then 'rule_id is blank'
            when count(*) over (partition by rules.cohort_id, rules.rule_id) > 1
                then 'the id is repeated'
            when rules.nesting is null then 'parent_id must be a lower rule_id of the cohort'
            when
                coalesce(rules.step, '')
                not in ('entry', 'qualify', 'include', 'censor', 'era', 'attached')
                then 'role must be entry, qualify, include, censor or era'
            when coalesce(rules.domain, '') not in ('person', 'group', {{ event_domains() }})
                then 'the domain is not known'
            when rules.domain in ('person', 'group') and rules.anchor_key is null
                then 'this role needs a domain of records'
            when rules.domain = 'group' and not rules.has_rules then 'the group has no members'
            when rules.domain = 'person' and rules.has_rules then 'a person rule has no members'
            when rules.nesting > {{ max_nesting() }} or rules.group_depth > {{ max_group_depth() }}
                then 'it is nested deeper than the engine goes'
            when rules.concept_set_id is not null and sets.cohort_id is null
                then 'cohort_concept_sets.csv lacks its concept set'
            when rules.source_concept_set_id is not null and source_sets.cohort_id is null
                then 'cohort_concept_sets.csv lacks its source concept set'
            when
                rules.start_counts_from not in ('start', 'end')
                or rules.end_counts_from not in ('start', 'end')
                then 'days count from start or end'
            when rules.distinct_by not in ('concept', 'start_date', 'visit')
                then 'distinct_by must be concept, start_date or visit'
            when
                rules.start_from_day > rules.start_to_day or rules.end_from_day > rules.end_to_day
                then 'a window ends before it starts'
            when
                translate(
                    concat_ws(
                        '', rules.gender_concept_ids, rules.unit_concept_ids,
                        rules.value_concept_ids
                    ), '0123456789 ', ''
                ) != ''
                then 'separate concept ids with spaces'
        end as fault
    from rules
    left join defined
        on rules.cohort_id = defined.cohort_id
    left join sets
        on rules.cohort_id = sets.cohort_id and rules.concept_set_id = sets.concept_set_id
    left join sets as source_sets
        on
            rules.cohort_id = source_sets.cohort_id
            and rules.source_concept_set_id = source_sets.concept_set_id
),

item_problems as (
    select
        concat_ws('', 'cohort_concept_sets.csv, cohort ', cohort_id) as place,
        'a row lacks its cohort_id, concept_set_id or concept_id' as fault
    from items
    where
        cohort_id is null or concept_set_id is null
        or (concept_id is null and coalesce(concept_code, ingredient_name) is null)
)

{{ list_problems(['definition_problems', 'rule_problems', 'item_problems']) }}
