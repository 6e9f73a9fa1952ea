-- Days count from the entry's start. This many stand for no bound, whatever is added to them.
{% set unbounded = 'cast(1e12 as bigint)' %}

with rules as (
    select
        *,
        -- Such a record ends the day after it starts.
        case
            when domain in ('procedure', 'measurement', 'observation', 'death') then 1
            else {{ unbounded }}
        end as longest_days
    from {{ ref('int_cohort_rules') }}
    where domain not in ('person', 'group')
),

-- How late the records that rules judge can start and end, and the last day that is looked at.
level_0 as (
    {% for key in ['rules.rule_key', 'cohorts.anchor_key'] %}
        select
            cohorts.cohort_id,
            {{ key }} as anchor_key,
            0 as latest_start,
            rules.longest_days as latest_end,
            case
                when 'last' in (cohorts.entry_limit, cohorts.qualified_limit, cohorts.final_limit)
                    then {{ unbounded }}
                else cohorts.post_observation_days
            end as last_day
        from rules
        inner join {{ ref('int_cohort_definitions') }} as cohorts
            on rules.cohort_id = cohorts.cohort_id
        where rules.step = 'entry'
        {{ 'union' if not loop.last }}
    {% endfor %}
),

{% for level in range(1, max_nesting() + 2) %}
    windows_{{ level }} as (
        select
            rules.*,
            case
                when rules.start_counts_from = 'end' then anchors.latest_end
                else anchors.latest_start
            end as start_base,
            case
                when rules.end_counts_from = 'end' then anchors.latest_end
                else anchors.latest_start
            end as end_base
        from rules
        inner join level_{{ level - 1 }} as anchors
            on rules.anchor_key = anchors.anchor_key
    ),

    level_{{ level }} as (
        {% set start = 'least(start_base + start_to_day, end_base + end_to_day, %s)' % unbounded %}
        select
            cohort_id,
            rule_key as anchor_key,
            {{ start }} as latest_start,
            least({{ start }} + longest_days, end_base + end_to_day) as latest_end,
            greatest({{ start }}, end_base + coalesce(end_to_day, end_from_day)) as last_day
        from windows_{{ level }}
    ),
{% endfor %}

levels as (
    {% for level in range(max_nesting() + 2) %}
        select * from level_{{ level }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

reaches as (
    select
        cohort_id,
        case when max(last_day) < {{ unbounded }} / 2 then max(last_day) end as lookahead_days
    from levels
    group by cohort_id
)

select
    tasks.database_id,
    tasks.task_id,
    reaches.lookahead_days,
    concat(
        'Who is in the target depends on ',
        coalesce('days up to ' || reaches.lookahead_days, 'later days, with no limit'),
        ', while risk starts on day ', tasks.risk_start_day,
        '. That can favour people who survive and stay observed, so the risks may not hold for',
        ' a patient on day 0'
    ) as message
from {{ ref('int_tasks') }} as tasks
inner join {{ ref('int_task_cohort_sources') }} as sources
    on tasks.database_id = sources.database_id and tasks.task_id = sources.task_id
inner join reaches
    on sources.cohort_id = reaches.cohort_id
where
    sources.cohort_role = 'target' and sources.cohort_source = 'seeds'
    and coalesce(reaches.lookahead_days >= greatest(tasks.risk_start_day, 1), true)
