{# Adds is_test and fold to `examples`, which has unit_id and has_outcome. A unit, such as a person, stays
   whole. Units with a case and the rest are each dealt out in the order of a seeded hash, so both
   splits are exactly stratified. `refit_fold` deals out the test set too, and `draw` is the place in
   that order, from 0 to 1. #}
{% macro split_people(examples, keys) -%}
    select
        *,
        position < n_test as is_test,
        case when position >= n_test then cast((position - n_test) % n_folds + 1 as integer) end as fold,
        cast((position + n_folds * n_test - n_test) % n_folds + 1 as integer) as refit_fold,
        (position + 0.5e0) / n_alike as draw
    from (
        select
            *,
            max(position) over (partition by {{ keys }}, has_case) + 1 as n_alike,
            floor((max(position) over (partition by {{ keys }}, has_case) + 1) * test_fraction + 0.5) as n_test
        from (
            select
                units.*,
                settings.n_folds,
                settings.test_fraction,
                dense_rank() over (
                    partition by {{ keys }}, has_case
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
