with tasks as (
    select
        *,
        coalesce(horizon, 0) as horizon_or_none
    from {{ source('omop', 'flat_tasks') }}
),

cdm_tasks as (
    select task_id from {{ ref('int_task_cohort_sources') }}
    union
    select defined_id as task_id from {{ ref('stg_saved_definitions') }}
    where seed_name = 'tasks'
),

part_problems as (
    select
        'Setting parts' as place,
        case
            when database_id = 'screening' and not {{ runs('screening') }}
                then concat(
                    'it lacks screening, so the screening table would not be read; add that part, ',
                    'or take the table out of PHENORISK_SCREENING and databases.yml'
                )
            when database_id != 'screening' and not {{ runs('study') }}
                then 'it lacks study, so the flat tables would not be read; add that part'
        end as fault
    from tasks
),

-- Models are validated wherever there is a task of the same id, so it must be the same question.
task_problems as (
    select
        concat('Outcome ', tasks.task_id) as place,
        case
            when tasks.task_id = 'diabetes_screening' then 'that id is kept for screening'
            when cdm_tasks.task_id is not null
                then 'a task of a CDM has that id; rename the column or the task'
            when
                min(tasks.horizon_or_none) over (partition by tasks.task_id)
                != tasks.horizon_or_none
                then 'its tables differ in horizon; give them one horizon and one unit of time'
            when
                coalesce(cast(kept.fields['flat_tasks.horizon'] as double), 0)
                != tasks.horizon_or_none and kept.defined_id is not null
                then concat(
                    'the saved models have another horizon (',
                    coalesce(kept.fields['flat_tasks.horizon'], 'none'), ')'
                )
        end as fault
    from tasks
    left join cdm_tasks
        on tasks.task_id = cdm_tasks.task_id
    left join {{ ref('stg_saved_definitions') }} as kept
        on tasks.task_id = kept.defined_id and kept.seed_name = 'flat_tasks'
    where tasks.database_id != 'screening'
),

-- A site's name is a value from the data, and is shared.
site_problems as (
    select
        'A flat table' as place,
        concat(
            'a site has fewer than ', settings.min_predictor_people,
            ' rows, and the shared files would name it; merge it with another'
        ) as fault
    from {{ source('omop', 'flat_tasks') }} as sites
    cross join {{ ref('stg_settings') }} as settings
    where sites.site_rows < settings.min_predictor_people
),

range_problems as (
    select
        concat('Screening table, column ', feature_id) as place,
        concat(
            'most values are impossible for ', expected,
            '; convert them to that unit, or rename the column'
        ) as fault
    from {{ ref('int_flat_ranges') }}
    where is_enforced and 2 * n_impossible > n_known
),

age_problems as (
    select
        'Screening table, column age' as place,
        concat(
            'most values are under screening_min_age, as codes for bands would be; ',
            'give ages in years, rename the column, or lower that setting'
        ) as fault
    from {{ source('omop', 'flat_values') }} as cells
    cross join {{ ref('stg_settings') }} as settings
    where cells.database_id = 'screening' and cells.feature_id = 'age'
    group by cells.database_id
    having 2 * count(case when cells.value < settings.screening_min_age then 1 end) > count(*)
)

{{ list_problems([
    'part_problems', 'task_problems', 'site_problems', 'range_problems', 'age_problems'
]) }}
