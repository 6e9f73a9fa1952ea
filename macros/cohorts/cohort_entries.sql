{# The records that start a cohort, after each of Circe's three limits in turn. #}
{% macro cohort_entries(records) -%}
    with observed as (
        select
            records.subject_id,
            records.cohort_id,
            records.record_id,
            records.start_date,
            records.end_date,
            periods.period_end,
            cohorts.anchor_key,
            cohorts.has_rules,
            cohorts.entry_limit,
            cohorts.qualified_limit,
            cohorts.final_limit
        from {{ records }} as records
        inner join {{ ref('int_cohort_definitions') }} as cohorts
            on records.cohort_id = cohorts.cohort_id
        inner join periods
            on records.subject_id = periods.subject_id
        where
            records.step = 'entry'
            and records.start_date between periods.period_start + cohorts.prior_observation_days
            and periods.period_end - cohorts.post_observation_days
    ),

    candidates as (
        {{ limit_entries('observed', 'entry_limit') }}
    ),

    judged as (
        {{ judge_records('candidates', records) }}
    ),

    qualified as (
        select candidates.*, judged.all_hold
        from candidates
        inner join judged
            on {{ same_anchor('candidates', 'judged') }}
        where candidates.has_rules and judged.qualifies
        union all
        select *, true as all_hold from candidates
        where not has_rules
    ),

    included as (
        select * from ({{ limit_entries('qualified', 'qualified_limit') }})
        where all_hold
    )

    {{ limit_entries('included', 'final_limit') }}
{%- endmacro %}

{# Two branches, so that cohorts which keep every entry are never sorted. #}
{% macro limit_entries(entries, limit) -%}
    select * from {{ entries }}
    where {{ limit }} = 'all'
    union all
    select * from {{ entries }}
    where {{ limit }} != 'all'
    qualify row_number() over (
        partition by subject_id, cohort_id
        order by case when {{ limit }} = 'last' then start_date end desc, start_date, record_id, end_date
    ) = 1
{%- endmacro %}
