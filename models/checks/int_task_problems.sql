with task_problems as (
    select
        concat_ws('', 'tasks.csv, task ', coalesce(task_id, 'with no id')) as place,
        case
            when task_id is null then 'task_id is blank'
            when task_id = 'diabetes_screening' then 'that id is kept for screening'
            when count(*) over (partition by task_id) > 1 then 'the id is repeated'
            when risk_start_day is null or risk_end_day is null
                then 'risk_start_day and risk_end_day are required'
            when risk_start_day < 0 then 'risk_start_day must be 0 or more'
            when lower(index_at) not in ('start', 'end') and {{ fixed_date('index_at') }} is null
                then 'index_at must be start, end or a date such as 2020-01-31'
            when lower(index_at) = 'end' and risk_start_day = 0
                then concat(
                    'with index_at end, risk_start_day must be 1 or more, ',
                    'or an entry of one day could count as its own outcome'
                )
            when lower(entries) not in ('first', 'all') then 'entries must be first or all'
            when first_index_date > last_index_date then 'last_index_date is before the first'
            when test_from_date <= first_index_date or test_from_date > last_index_date
                then 'test_from_date must lie after first_index_date, and by last_index_date'
            when risk_end_day < risk_start_day then 'the risk window ends before it starts'
            when greatest(risk_end_day, prior_observation_days) > 100000
                then 'a number of days is over 100000'
            when least(prior_observation_days, prior_outcome_days) < 0
                then 'a look-back cannot be negative'
            when least(min_days_at_risk, sample_size) < 1
                then 'min_days_at_risk and sample_size must be 1 or more'
            when min_days_at_risk > risk_end_day - risk_start_day + 1
                then 'min_days_at_risk is longer than the risk window'
        end as fault
    from {{ definitions('tasks') }}
),

cohort_problems as (
    select
        concat_ws('', 'tasks.csv, task ', task_id) as place,
        case
            when cohort_id is null then concat(cohort_role, '_id is blank')
            when named_source not in ('seeds', 'database')
                then concat(cohort_role, '_source must be seeds, database or blank')
            when named_source = 'seeds' and not is_in_seeds
                then concat(cohort_role, ' cohort ', cohort_id, ' is not in the seeds')
            when named_source is null and is_in_seeds and is_in_database
                then concat(
                    cohort_role, ' cohort ', cohort_id, ' is both in the seeds and in database ',
                    database_id, '; set ', cohort_role, '_source'
                )
            when
                named_source is null
                and not bool_or(is_in_seeds or is_in_database) over (partition by cohort_id)
                then concat(
                    cohort_role, ' cohort ', cohort_id,
                    ' is neither in the seeds nor in the cohort table of any database'
                )
        end as fault
    from {{ ref('int_task_cohort_sources') }}
)

{{ list_problems(['task_problems', 'cohort_problems']) }}
