{# The cohort engine: Circe's semantics for any number of cohorts at once.

   `scope` lists cohort ids. `subjects` lists people, each with an `as_of_date`; the engine sees
   nothing of a subject past that date. Returns subject_id, cohort_id, start_date and end_date. #}
{% macro build_cohorts(scope, subjects) -%}
    with rules as (
        select * from {{ ref('int_cohort_rules') }}
        where cohort_id in (select cohort_id from {{ scope }})
    ),

    periods as (
        select
            subjects.subject_id,
            subjects.year_of_birth,
            subjects.gender_concept_id,
            periods.start_date as period_start,
            least(periods.end_date, subjects.as_of_date) as period_end
        from {{ subjects }} as subjects
        inner join {{ ref('int_observation_periods') }} as periods
            on
                subjects.database_id = periods.database_id
                and subjects.person_id = periods.person_id
        where periods.start_date <= subjects.as_of_date
    ),

    records as (
        {{ matching_records('rules', subjects) }}
    ),

    {# A record with rules of its own counts only if they hold, so work from the innermost out. #}
    accepted_{{ max_nesting() }} as (
        select * from records
        where nesting = {{ max_nesting() }}
    ),

    {% for level in range(max_nesting() - 1, -1, -1) %}
        accepted_{{ level }} as (
            {{ accepted_records(level, 'accepted_' ~ (level + 1)) }}
        ),
    {% endfor %}

    entries as (
        {{ cohort_entries('accepted_0') }}
    ),

    episodes as (
        {{ cohort_exits('entries', 'accepted_0') }}
    )

    {{ merge_spans('episodes', 'subject_id, cohort_id', 'collapse_gap_days') }}
{%- endmacro %}
