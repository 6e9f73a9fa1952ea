{# Merges spans that overlap, or whose next start is at most `gap` days after the last end. #}
{% macro merge_spans(spans, keys, gap) -%}
    select
        {{ keys }},
        start_date,
        coalesce(lead(reach) over (partition by {{ keys }} order by start_date, reach nulls first), last_end) as end_date
    from (
        select
            {{ keys }},
            start_date,
            {{ gap }} as gap_days,
            max(end_date) over (
                partition by {{ keys }} order by start_date, end_date desc
                rows between unbounded preceding and 1 preceding
            ) as reach,
            max(end_date) over (
                partition by {{ keys }} order by start_date, end_date desc
                rows between unbounded preceding and unbounded following
            ) as last_end
        from {{ spans }}
    )
    where reach is null or start_date > reach + gap_days
{%- endmacro %}
