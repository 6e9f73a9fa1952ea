{# Adds is_test and fold to `people`, which has person_id and has_outcome. Cases and non-cases are
   each dealt out in the order of a seeded hash, so both splits are exactly stratified. #}
{% macro split_people(people, keys) -%}
    select
        *,
        position < n_test as is_test,
        case when position >= n_test then cast((position - n_test) % n_folds + 1 as integer) end as fold
    from (
        select
            people.*,
            settings.n_folds,
            row_number() over (
                partition by {{ keys }}, has_outcome
                order by {{ seeded_hash('split', 'settings.random_seed', 'people.person_id') }}
            ) - 1 as position,
            floor(
                count(*) over (partition by {{ keys }}, has_outcome) * settings.test_fraction + 0.5
            ) as n_test
        from {{ people }} as people
        cross join {{ ref('stg_settings') }} as settings
    ) as ranked
{%- endmacro %}
