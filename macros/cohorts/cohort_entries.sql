{# The records that start a cohort, after each of Circe's three limits in turn. #}
{% macro cohort_entries() -%}
    with candidates as {{ once() }} (
        {{ entry_records("has_rules and entry_limit = 'all'") }}
        union all
        select * from ({{ entry_records("has_rules and entry_limit != 'all'") }})
        {{ keep_one('entry_limit') }}
    ),

    judged as (
        {{ judge_records('candidates', 0) }}
    ),

    qualified as {{ once() }} (
        select candidates.*, judged.all_hold
        from candidates
        inner join judged
            on {{ same_anchor('candidates', 'judged') }}
        where judged.qualifies
    ),

    included as (
        select * from ({{ limit_entries('qualified', 'qualified_limit') }})
        where all_hold
    ),

    unruled as (
        {{ entry_records("not has_rules and entry_limit = 'all'") }}
        union all
        select * from ({{ entry_records("not has_rules and entry_limit != 'all' and exit_at = 'end_date'") }})
        {{ keep_one('entry_limit') }}
    )

    select snapshot_id, cohort_id, start_date, end_date, period_end
    from ({{ limit_entries('included', 'final_limit') }})
    union all
    select snapshot_id, cohort_id, start_date, end_date, period_end
    from unruled
    union all
    {# Where only the day matters, records that share it need no sorting. #}
    select
        snapshot_id,
        cohort_id,
        case when entry_limit = 'last' then max(start_date) else min(start_date) end as start_date,
        null as end_date,
        case when entry_limit = 'last' then max(period_end) else min(period_end) end as period_end
    from ({{ entry_records("not has_rules and entry_limit != 'all' and exit_at != 'end_date'") }})
    group by snapshot_id, cohort_id, entry_limit
{%- endmacro %}

{# Observed entry records of the cohorts that meet `condition`. Each kind of cohort reads them for
   itself, so that most are never sorted, stored or judged. #}
{% macro entry_records(condition) -%}
    select
        records.snapshot_id,
        wanted.cohort_id,
        records.record_id,
        records.visit_id,
        records.start_date,
        records.end_date,
        periods.period_end,
        wanted.anchor_key,
        wanted.entry_limit,
        wanted.qualified_limit,
        wanted.final_limit
    from {{ records_at(0) }} as records
    inner join (
        select cohorts.*, rules.match_key
        from rules
        inner join (select * from cohorts where {{ condition }}) as cohorts
            on rules.cohort_id = cohorts.cohort_id
        where rules.step = 'entry'
    ) as wanted
        on records.match_key = wanted.match_key
    inner join periods
        on records.snapshot_id = periods.snapshot_id
    where
        records.start_date between periods.period_start + wanted.prior_observation_days
        and periods.period_end - wanted.post_observation_days
{%- endmacro %}

{% macro keep_one(limit) -%}
    qualify row_number() over (
        partition by snapshot_id, cohort_id
        order by case when {{ limit }} = 'last' then start_date end desc, start_date, record_id nulls last, end_date nulls last
    ) = 1
{%- endmacro %}

{% macro limit_entries(entries, limit) -%}
    select * from {{ entries }}
    where {{ limit }} = 'all'
    union all
    select * from {{ entries }}
    where {{ limit }} != 'all'
    {{ keep_one(limit) }}
{%- endmacro %}
