{# Adds is_test and fold to `people`, which has person_id and has_outcome. Cases and non-cases are
   each dealt out in the order of a seeded hash, so both splits are exactly stratified. `refit_fold`
   deals out the test people too, and `draw` is the place in that order, from 0 to 1. #}
{% macro split_people(people, keys) -%}
    select
        *,
        position < n_test as is_test,
        case when position >= n_test then cast((position - n_test) % n_folds + 1 as integer) end as fold,
        cast((position + n_folds * n_test - n_test) % n_folds + 1 as integer) as refit_fold,
        (position + 0.5e0) / n_alike as draw
    from (
        select
            people.*,
            settings.n_folds,
            row_number() over (
                partition by {{ keys }}, has_outcome
                order by {{ seeded_hash('split', 'settings.random_seed', 'people.person_id') }}
            ) - 1 as position,
            count(*) over (partition by {{ keys }}, has_outcome) as n_alike,
            floor(
                count(*) over (partition by {{ keys }}, has_outcome) * settings.test_fraction + 0.5
            ) as n_test
        from {{ people }} as people
        cross join {{ ref('stg_settings') }} as settings
    ) as ranked
{%- endmacro %}
