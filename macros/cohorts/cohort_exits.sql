{# Each entry ends at its planned exit or at a censoring record, whichever is first. #}
{% macro cohort_exits(entries) -%}
    with exposures as (
        select
            records.snapshot_id,
            rules.cohort_id,
            records.start_date,
            records.end_date + cohorts.exit_offset_days as end_date,
            cohorts.era_gap_days
        from {{ records_at(0) }} as records
        inner join rules
            on records.match_key = rules.match_key
        inner join cohorts
            on rules.cohort_id = cohorts.cohort_id
        where rules.step = 'era'
    ),

    eras as (
        {{ merge_spans('exposures', 'snapshot_id, cohort_id', 'era_gap_days') }}
    ),

    {# Each censoring record ends the entries since the one before it. #}
    censors as (
        select
            records.snapshot_id,
            rules.cohort_id,
            records.start_date as censor_date,
            lag(records.start_date, 1, date '0001-01-01') over (
                partition by records.snapshot_id, rules.cohort_id order by records.start_date
            ) as previous_date
        from {{ records_at(0) }} as records
        inner join rules
            on records.match_key = rules.match_key
        where rules.step = 'censor'
    ),

    planned as (
        select
            entries.snapshot_id,
            entries.cohort_id,
            entries.start_date,
            entries.period_end,
            cohorts.collapse_gap_days,
            cohorts.is_single,
            censors.censor_date,
            case cohorts.exit_at
                when 'start_date' then entries.start_date + cohorts.exit_offset_days
                when 'end_date' then entries.end_date + cohorts.exit_offset_days
                else coalesce(eras.end_date, entries.period_end)
            end as exit_date
        from {{ entries }} as entries
        inner join cohorts
            on entries.cohort_id = cohorts.cohort_id
        left join eras
            on
                entries.snapshot_id = eras.snapshot_id
                and entries.cohort_id = eras.cohort_id
                and entries.start_date between eras.start_date and eras.end_date
        left join censors
            on
                entries.snapshot_id = censors.snapshot_id
                and entries.cohort_id = censors.cohort_id
                and entries.start_date > censors.previous_date
                and censors.censor_date between entries.start_date and entries.period_end
    )

    {# An exit before its entry is void; with no censoring record either, Circe drops the entry. #}
    select
        snapshot_id,
        cohort_id,
        start_date,
        least(case when exit_date >= start_date then exit_date end, censor_date, period_end) as end_date,
        collapse_gap_days,
        is_single
    from planned
    where exit_date >= start_date or censor_date is not null
{%- endmacro %}
