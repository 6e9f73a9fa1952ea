with people as (
    select people.*
    from {{ ref('int_examples') }} as people
    inner join {{ ref('int_task_statuses') }} as statuses
        on people.database_id = statuses.database_id and people.task_id = statuses.task_id
    where statuses.status = 'ok' and statuses.part = 'study' and people.has_outcome is not null
    -- One person's many entries would pass for many people.
    qualify row_number() over (
        partition by people.database_id, people.task_id, people.person_id order by people.index_date
    ) = 1
),

characteristics as (
    {% for id, name, value in [('sex:', 'Sex: ', 'sex'), ('age:', 'Age ', age_group('age'))] %}
        select
            database_id,
            task_id,
            has_outcome,
            concat('{{ id }}', {{ value }}) as characteristic_id,
            concat('{{ name }}', {{ value }}) as characteristic
        from people
        where {{ id[:3] }} is not null
        union all
    {% endfor %}
    select
        people.database_id,
        people.task_id,
        people.has_outcome,
        concat('phenotype:', cohorts.cohort_id) as characteristic_id,
        cohorts.cohort_name as characteristic
    from {{ ref('phenotype_features') }} as features
    inner join people
        on features.snapshot_id = people.snapshot_id
    inner join {{ ref('int_cohort_definitions') }} as cohorts
        on features.cohort_id = cohorts.cohort_id
),

counts as (
    select
        database_id,
        task_id,
        characteristic_id,
        characteristic,
        count(case when has_outcome then 1 end) as n_cases_with,
        count(case when not has_outcome then 1 end) as n_people_other_with
    from characteristics
    group by all
),

-- Everyone is in exactly one row of sex.
compared as (
    select
        *,
        cast(sum(if(characteristic_id like 'sex:%', n_cases_with, 0)) over task as bigint)
            as n_cases,
        cast(sum(if(characteristic_id like 'sex:%', n_people_other_with, 0)) over task as bigint)
            as n_people_other
    from counts
    window task as (partition by database_id, task_id)
)

{{ with_database('compared') }}
