with examples as (
    select
        database_id,
        task_id,
        person_id,
        index_date,
        as_of_date,
        has_outcome,
        case when is_test then 'test' when not is_test then 'train' else 'unlabelled' end as sample,
        refit_fold as fold,
        draw,
        weight,
        days_at_risk,
        is_left_out
    from {{ ref('labels') }}
    union all
    select
        database_id,
        task_id,
        person_id,
        index_date,
        as_of_date,
        null as has_outcome,
        'scoring' as sample,
        null as fold,
        null as draw,
        null as weight,
        null as days_at_risk,
        false as is_left_out
    from {{ ref('int_scoring_dates') }}
),

-- A flat table's subgroups come from its own columns. A rare level's name must not be shared.
flat_cells as (
    select
        examples.task_id,
        cells.*,
        count_if(examples.sample = 'train') over (
            partition by cells.database_id, examples.task_id, cells.feature_id, cells.level
        ) as n_people
    from {{ ref('int_flat_values') }} as cells
    inner join examples
        on cells.database_id = examples.database_id and cells.person_id = examples.person_id
    where cells.feature_id in ('age', 'sex')
),

flat_people as (
    select
        cells.database_id,
        cells.task_id,
        cells.person_id,
        min(case when cells.feature_id = 'age' then try_cast(floor(cells.value) as integer) end)
            as age,
        min(
            case
                when cells.feature_id = 'sex' and cells.n_people >= settings.min_predictor_people
                    then cells.level
            end
        ) as sex
    from flat_cells as cells
    cross join {{ ref('stg_settings') }} as settings
    group by all
)

select
    examples.*,
    examples.sample = 'test' as is_test,
    snapshots.snapshot_id,
    coalesce(flat_people.age, snapshots.age) as age,
    coalesce(flat_people.sex, snapshots.sex) as sex,
    flat_ids.person_source_value,
    inputs.is_synthetic
from examples
inner join {{ ref('snapshots') }} as snapshots
    on {{ same_snapshot('examples', 'snapshots') }}
inner join {{ source('omop', 'inputs') }} as inputs
    on examples.database_id = inputs.database_id
{% for name, relation in [
    ('flat_people', 'flat_people'), ('flat_ids', source('omop', 'flat_outcomes'))
] %}
    left join {{ relation }} as {{ name }}
        on
            examples.database_id = {{ name }}.database_id
            and examples.task_id = {{ name }}.task_id
            and examples.person_id = {{ name }}.person_id
{% endfor %}
