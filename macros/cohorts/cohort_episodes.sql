{# The cohort engine: Circe's semantics for any number of cohorts at once.

   `scope` lists cohort ids. `snapshots` lists people, each with an `as_of_date`; the engine sees
   nothing of a snapshot past that date. Returns one row for each entry, which may overlap another.
   End dates are to be used only for the `cohorts` that meet the SQL condition `needs_ends`. #}
{% macro cohort_episodes(scope, snapshots, needs_ends='true') -%}
    {%- set snapshots = this_pass(snapshots) -%}
    with cohorts as {{ once() }} (
        select * from {{ ref('int_cohort_definitions') }}
        where cohort_id in (select cohort_id from {{ scope }})
    ),

    rules as {{ once() }} (
        select listed.* from {{ ref('int_cohort_rules') }} as listed
        inner join cohorts
            on listed.cohort_id = cohorts.cohort_id
        where listed.step != 'era' or {{ needs_ends }}
    ),

    periods as {{ once() }} (
        select
            snapshots.snapshot_id,
            snapshots.year_of_birth,
            snapshots.gender_concept_id,
            periods.start_date as period_start,
            least(periods.end_date, snapshots.as_of_date) as period_end
        from {{ snapshots }} as snapshots
        inner join {{ this_pass(ref('int_observation_periods')) }} as periods
            on
                snapshots.database_id = periods.database_id
                and snapshots.person_id = periods.person_id
        where periods.start_date <= snapshots.as_of_date
    ),

    records as {{ once() }} (
        {{ matching_records(snapshots) }}
    ),

    {# A record with rules of its own counts only if they hold, so work from the innermost out. #}
    {% for level in range(max_nesting() - 1, -1, -1) %}
        accepted_{{ level }} as {{ once() }} (
            {{ accepted_records(level) }}
        ),
    {% endfor %}

    entries as (
        {{ cohort_entries() }}
    )

    select * from ({{ cohort_exits('entries') }})
{%- endmacro %}

{# What the rules at one level of nesting can match, by `match_key`. #}
{% macro records_at(level) -%}
    {%- if level < max_nesting() -%}
        (select * from records union all select * from accepted_{{ level }})
    {%- else -%}
        records
    {%- endif -%}
{%- endmacro %}
