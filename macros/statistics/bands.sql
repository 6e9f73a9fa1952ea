{# Adds `name` to `cells`: bands along `order`, each of about `width` of their `size`. One with under
   `least` joins the one below. #}
{% macro bands(cells, name, keys, order, size, width, least) -%}
    select
        *,
        cast(
            max(case when {{ name }}_size >= {{ least }} then {{ name }}_place else 0 end)
                over (partition by {{ keys }} order by {{ order }}) as integer
        ) as {{ name }}
    from (
        select *, sum({{ size }}) over (partition by {{ keys }}, {{ name }}_place) as {{ name }}_size
        from (
            select
                *,
                floor((
                    sum({{ size }}) over (partition by {{ keys }} order by {{ order }})
                    - sum({{ size }}) over (partition by {{ keys }}, {{ order }}) / 2
                ) / ({{ width }})) as {{ name }}_place
            from {{ cells }}
        ) as placed
    ) as sized
{%- endmacro %}

{# In hundredths, so that they sum exactly: a cell's people who would stay to the end, at the rate of
   those who share its `keys`. #}
{% macro expected_to_stay(keys) -%}
    floor(
        100 * n_event_free * sum(n_event_free - n_censored) over (partition by {{ keys }})
        / greatest(sum(n_event_free) over (partition by {{ keys }}), 1)
    )
{%- endmacro %}
