with people as (
    select people.*
    from {{ ref('int_examples') }} as people
    inner join {{ ref('int_task_statuses') }} as statuses
        on people.database_id = statuses.database_id and people.task_id = statuses.task_id
    where statuses.status = 'ok' and statuses.part = 'study' and people.sample != 'scoring'
),

characteristics as (
    select
        database_id,
        task_id,
        has_outcome,
        concat('sex:', sex) as characteristic_id,
        concat('Sex: ', sex) as characteristic
    from people
    union all
    select
        database_id,
        task_id,
        has_outcome,
        concat('age:', {{ age_group('age') }}) as characteristic_id,
        concat('Age ', {{ age_group('age') }}) as characteristic
    from people
    union all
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

totals as (
    select
        database_id,
        task_id,
        count(case when has_outcome then 1 end) as n_cases,
        count(case when not has_outcome then 1 end) as n_people_other
    from people
    group by all
),

compared as (
    select
        counts.*,
        totals.n_cases,
        totals.n_people_other
    from counts
    inner join totals
        on counts.database_id = totals.database_id and counts.task_id = totals.task_id
)

{{ with_database('compared') }}
