{% macro full_history_cohorts(scope) -%}
    select
        people.database_id,
        merged.cohort_id,
        people.person_id,
        merged.start_date,
        merged.end_date
    from (
        with episodes as {{ once() }} (
            {{ cohort_episodes(scope, ref('int_people')) }}
        )

        select snapshot_id, cohort_id, start_date, end_date from episodes
        where is_single
        union all
        {{ merge_spans('(select * from episodes where not is_single)', 'snapshot_id, cohort_id', 'collapse_gap_days') }}
    ) as merged
    inner join {{ this_pass(ref('int_people')) }} as people
        on merged.snapshot_id = people.snapshot_id
{%- endmacro %}
