{# The cohorts in `scope`, from every person's whole record. #}
{% macro full_history_cohorts(scope) -%}
    select
        people.database_id,
        episodes.cohort_id,
        people.person_id,
        episodes.start_date,
        episodes.end_date
    from ({{ build_cohorts(scope, ref('int_people')) }}) as episodes
    inner join {{ ref('int_people') }} as people
        on episodes.subject_id = people.subject_id
{%- endmacro %}
