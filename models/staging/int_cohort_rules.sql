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
        cast(count(*) over () as integer) as n_rules
    from {{ ref('stg_cohort_rules') }}
),

-- Sets of records that are not one rule's own are numbered on from the last rule.
rules as (
    select
        *,
        n_rules + rule_key as accepted_key,
        2 * n_rules + cast(dense_rank() over (order by cohort_id) as integer) as entry_key
    from numbered
),

places as (
    select
        cohort_id,
        rule_id,
        rule_key,
        rule_domain,
        lower(role) as step,
        case when lower(role) in ('qualify', 'include') then entry_key end as anchor_key,
        cast(null as integer) as group_key,
        0 as nesting,
        0 as group_depth
    from rules
    where parent_id is null
    union all
    select
        rules.cohort_id,
        rules.rule_id,
        rules.rule_key,
        rules.rule_domain,
        case when parents.rule_domain = 'group' then parents.step else 'attached' end as step,
        case
            when parents.rule_domain = 'group' then parents.anchor_key else parents.rule_key
        end as anchor_key,
        case when parents.rule_domain = 'group' then parents.rule_key end as group_key,
        parents.nesting + case when parents.rule_domain = 'group' then 0 else 1 end as nesting,
        case
            when parents.rule_domain = 'group' then parents.group_depth + 1 else 0
        end as group_depth
    from rules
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
    from rules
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

selectors as (
    select
        rules.rule_key,
        min(rules.rule_key) over (
            partition by
                rules.rule_domain, sets.content, source_sets.content, rules.first_only is true,
                rules.{{ limits | join(', rules.') }}
        ) as selector_key
    from rules
    left join contents as sets
        on rules.cohort_id = sets.cohort_id and rules.concept_set_id = sets.concept_set_id
    left join contents as source_sets
        on
            rules.cohort_id = source_sets.cohort_id
            and rules.source_concept_set_id = source_sets.concept_set_id
    where rules.rule_domain not in ('person', 'group')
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
    {% for limit in limits %}
        rules.{{ limit }},
    {% endfor %}
    concat_ws('', rules.{{ limits | join(', rules.') }}) != '' as has_limits,
    rules.concept_set_id is not null and rules.source_concept_set_id is not null as has_two_sets,
    selectors.selector_key,
    case when families.n_children is null then selectors.selector_key else rules.accepted_key end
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
left join selectors
    on rules.rule_key = selectors.rule_key
