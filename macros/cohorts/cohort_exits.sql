{# Each entry ends at its planned exit or at a censoring record, whichever is first. #}
{% macro cohort_exits(entries, records) -%}
    with exposures as (
        select
            records.subject_id,
            records.cohort_id,
            records.start_date,
            records.end_date + cohorts.exit_offset_days as end_date,
            cohorts.era_gap_days
        from {{ records }} as records
        inner join {{ ref('int_cohort_definitions') }} as cohorts
            on records.cohort_id = cohorts.cohort_id
        where records.step = 'era'
    ),

    eras as (
        {{ merge_spans('exposures', 'subject_id, cohort_id', 'era_gap_days') }}
    ),

    censored as (
        select
            entries.subject_id,
            entries.cohort_id,
            entries.start_date,
            min(records.start_date) as end_date
        from {{ entries }} as entries
        inner join {{ records }} as records
            on
                entries.subject_id = records.subject_id
                and entries.cohort_id = records.cohort_id
                and records.start_date between entries.start_date and entries.period_end
        where records.step = 'censor'
        group by all
    ),

    planned as (
        select
            entries.subject_id,
            entries.cohort_id,
            entries.start_date,
            entries.period_end,
            cohorts.collapse_gap_days,
            censored.end_date as censor_date,
            case cohorts.exit_at
                when 'start_date' then entries.start_date + cohorts.exit_offset_days
                when 'end_date' then entries.end_date + cohorts.exit_offset_days
                else coalesce(eras.end_date, entries.period_end)
            end as exit_date
        from {{ entries }} as entries
        inner join {{ ref('int_cohort_definitions') }} as cohorts
            on entries.cohort_id = cohorts.cohort_id
        left join eras
            on
                entries.subject_id = eras.subject_id
                and entries.cohort_id = eras.cohort_id
                and entries.start_date between eras.start_date and eras.end_date
        left join censored
            on
                entries.subject_id = censored.subject_id
                and entries.cohort_id = censored.cohort_id
                and entries.start_date = censored.start_date
    )

    {# An exit before its entry is void; with no censoring record either, Circe drops the entry. #}
    select
        subject_id,
        cohort_id,
        start_date,
        least(case when exit_date >= start_date then exit_date end, censor_date, period_end) as end_date,
        collapse_gap_days
    from planned
    where exit_date >= start_date or censor_date is not null
{%- endmacro %}
