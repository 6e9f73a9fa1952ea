{# Adds is_test and fold to `examples`, which has unit_id and has_outcome. A unit, such as a person, stays
   whole. Units with a case and the rest are each dealt out in the order of a seeded hash, so both
   splits are exactly stratified. `refit_fold` deals out the test set too, and `draw` is the place in
   that order, from 0 to 1. Where `is_late` is not null, it says which side an example is on. #}
{% macro split_people(examples, keys) -%}
    {%- set fold = 'cast((position + n_folds * n_test - n_test) % n_folds + 1 as integer)' -%}
    select
        *,
        coalesce(is_late, position < n_test) as is_test,
        case when not coalesce(is_late, position < n_test) then {{ fold }} end as fold,
        {{ fold }} as refit_fold,
        case
            when is_late then test_fraction * (position + 0.5e0) / n_alike
            when not is_late then test_fraction + (1 - test_fraction) * (position + 0.5e0) / n_alike
            else (position + 0.5e0) / n_alike
        end as draw
    from (
        select
            *,
            max(position) over (partition by {{ keys }}, is_late, has_case) + 1 as n_alike,
            floor((max(position) over (partition by {{ keys }}, is_late, has_case) + 1) * test_fraction + 0.5) as n_test
        from (
            select
                units.*,
                settings.n_folds,
                settings.test_fraction,
                dense_rank() over (
                    partition by {{ keys }}, is_late, has_case
                    order by {{ seeded_hash('split', 'settings.random_seed', 'units.unit_id') }}
                ) - 1 as position
            from (
                select *, bool_or(has_outcome) over (partition by {{ keys }}, unit_id) as has_case
                from {{ examples }}
            ) as units
            cross join {{ ref('stg_settings') }} as settings
        ) as ranked
    ) as counted
{%- endmacro %}
