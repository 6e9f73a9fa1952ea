{{ config(materialized='one_step_table') }}

{% set limits = [
    'min_age', 'max_age', 'gender_concept_ids', 'first_date', 'last_date', 'min_value', 'max_value',
    'above_value', 'below_value', 'unit_concept_ids', 'value_concept_ids', 'min_range_low',
    'max_range_low', 'above_range_high', 'above_times_normal'
] %}

with recursive numbered as (
    select
        *,
        lower(domain) as rule_domain,
        cast(row_number() over (order by cohort_id, rule_id) as integer) as rule_key,
        cast(count(*) over () as integer) as n_rules,
        cast(dense_rank() over (order by cohort_id) as integer) as cohort_number
    from {{ ref('stg_cohort_rules') }}
),

-- Sets of records that are not one rule's own are numbered on from the last rule: first those that
-- each rule accepts, then each cohort's entries.
places as (
    select
        cohort_id,
        rule_id,
        rule_key,
        rule_domain,
        lower(role) as step,
        case when lower(role) in ('qualify', 'include') then 2 * n_rules + cohort_number end
            as anchor_key,
        cast(null as integer) as group_key,
        0 as nesting,
        0 as group_depth
    from numbered
    where parent_id is null
    union all
    select
        rules.cohort_id,
        rules.rule_id,
        rules.rule_key,
        rules.rule_domain,
        if(parents.rule_domain = 'group', parents.step, 'attached') as step,
        if(parents.rule_domain = 'group', parents.anchor_key, parents.rule_key) as anchor_key,
        if(parents.rule_domain = 'group', parents.rule_key, null) as group_key,
        if(parents.rule_domain = 'group', parents.nesting, parents.nesting + 1) as nesting,
        if(parents.rule_domain = 'group', parents.group_depth + 1, 0) as group_depth
    from numbered as rules
    inner join places as parents
        on rules.cohort_id = parents.cohort_id and rules.parent_id = parents.rule_id
    -- Parents come first, which also rules out a cycle.
    where rules.parent_id < rules.rule_id
),

families as (
    select
        cohort_id,
        parent_id,
        count(*) as n_children
    from numbered
    group by all
),

contents as (
    select
        cohort_id,
        concept_set_id,
        md5({{ joined_text('item', 'item') }}) as content
    from (
        select
            *,
            concat_ws(
                ' ', concept_id, include_descendants is true, is_excluded is true,
                is_reviewed is true
            ) as item
        from {{ ref('stg_cohort_concept_sets') }}
    ) as items
    group by all
),

rules as (
    select
        rules.*,
        case when rules.rule_domain not in ('person', 'group') then min(rules.rule_key) over (
            partition by
                rules.rule_domain, sets.content, source_sets.content, rules.first_only is true,
                rules.{{ limits | join(', rules.') }}
        ) end as selector_key
    from numbered as rules
    left join contents as sets
        on rules.cohort_id = sets.cohort_id and rules.concept_set_id = sets.concept_set_id
    left join contents as source_sets
        on
            rules.cohort_id = source_sets.cohort_id
            and rules.source_concept_set_id = source_sets.concept_set_id
)

select
    rules.cohort_id,
    rules.rule_id,
    rules.rule_key,
    places.step,
    places.anchor_key,
    places.group_key,
    places.nesting,
    places.group_depth,
    rules.rule_domain as domain,
    rules.concept_set_id,
    rules.source_concept_set_id,
    rules.start_from_day,
    rules.start_to_day,
    rules.end_from_day,
    rules.end_to_day,
    rules.{{ limits | join(', rules.') }},
    concat_ws('', rules.{{ limits | join(', rules.') }}) != '' as has_limits,
    rules.concept_set_id is not null and rules.source_concept_set_id is not null as has_two_sets,
    rules.selector_key,
    if(families.n_children is null, rules.selector_key, rules.n_rules + rules.rule_key)
        as match_key,
    families.n_children is not null as has_rules,
    coalesce(rules.first_only, false) as first_only,
    coalesce(rules.ignore_observation, false) as ignore_observation,
    coalesce(rules.same_visit, false) as same_visit,
    lower(rules.distinct_by) as distinct_by,
    lower(rules.start_counts_from) as start_counts_from,
    lower(rules.end_counts_from) as end_counts_from,
    case
        when rules.min_count is not null then rules.min_count
        when rules.max_count is not null then 0
        when rules.rule_domain = 'group' then families.n_children
        else 1
    end as min_count,
    coalesce(rules.max_count, 2147483647) as max_count,
    coalesce(rules.end_from_day, rules.end_to_day) is not null
    or (rules.end_counts_from is not null and rules.ignore_observation is not true)
        as has_end_window
from rules
left join places
    on rules.rule_key = places.rule_key
left join families
    on rules.cohort_id = families.cohort_id and rules.rule_id = families.parent_id
