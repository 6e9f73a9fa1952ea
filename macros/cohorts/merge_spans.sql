{# Merges spans that overlap, or whose next start is at most `gap` days after the last end. Only
   the last span of each run is kept; the run before it says where this one starts. #}
{% macro merge_spans(spans, keys, gap) -%}
    {%- set in_order = 'partition by ' ~ keys ~ ' order by start_date' -%}
    select
        {{ keys }},
        coalesce(lag(next_start) over ({{ in_order }}), first_start) as start_date,
        reach as end_date
    from (
        select
            {{ keys }},
            start_date,
            {{ gap }} as gap_days,
            max(end_date) over ({{ in_order }} rows unbounded preceding) as reach,
            first_value(start_date) over ({{ in_order }} rows unbounded preceding) as first_start,
            lead(start_date) over ({{ in_order }}) as next_start
        from {{ spans }}
    )
    where next_start is null or (next_start > reach + gap_days and next_start > start_date)
{%- endmacro %}
