{% set task = 'database_id, task_id' %}

-- A thousand cases and a thousand others show a column's strength well enough.
with people as (
    select
        {{ task }},
        person_id,
        has_outcome
    from {{ ref('labels') }}
    where index_date is null and not is_test and weight > 0
    qualify
        row_number() over (partition by {{ task }}, has_outcome order by draw, person_id) <= 1000
),

totals as (
    select
        {{ task }},
        count_if(has_outcome) as n_all_cases,
        count_if(not has_outcome) as n_all_others
    from people
    group by all
),

counts as (
    select
        people.database_id,
        people.task_id,
        cells.feature_id,
        cells.value,
        cells.level,
        count_if(people.has_outcome) as n_cases,
        count_if(not people.has_outcome) as n_others
    from {{ ref('int_flat_values') }} as cells
    inner join people
        on cells.database_id = people.database_id and cells.person_id = people.person_id
    semi join {{ ref('predictor_catalogue') }} as listed
        on cells.database_id = listed.database_id and cells.feature_id = listed.predictor_id
    group by all
),

-- Levels are ranked by their share of cases.
ranked as (
    select
        *,
        sum(n_others) over (
            partition by {{ task }}, feature_id
            order by coalesce(value, n_cases / (n_cases + n_others)), level
        ) as n_others_so_far
    from counts
),

strengths as (
    select
        {{ task }},
        feature_id,
        sum(n_cases) as n_cases,
        sum(n_others) as n_others,
        sum(n_cases * (2 * n_others_so_far - n_others))
        / nullif(2 * sum(n_cases) * sum(n_others), 0) as auroc
    from ranked
    group by all
)

-- An AUROC of 0.9 either way, by the values or by whether there is one.
select
    strengths.database_id,
    strengths.task_id,
    concat(
        'These columns each predict ', strengths.task_id, ' suspiciously well alone: ',
        {{ joined_text('strengths.feature_id', 'strengths.feature_id') }},
        '. Leave out any that defines the outcome or is known only after it'
    ) as message
from strengths
inner join totals
    on strengths.database_id = totals.database_id and strengths.task_id = totals.task_id
where
    (least(strengths.n_cases, strengths.n_others) >= 10 and abs(strengths.auroc - 0.5) >= 0.4)
    or (
        least(totals.n_all_cases, totals.n_all_others) >= 10
        and abs(
            strengths.n_cases / nullif(totals.n_all_cases, 0)
            - strengths.n_others / nullif(totals.n_all_others, 0)
        ) >= 0.8
    )
group by strengths.database_id, strengths.task_id
