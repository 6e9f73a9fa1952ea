with target_sizes as (
    select
        target_key,
        count(*) as n_people
    from {{ ref('int_sweep_entries') }}
    group by all
),

case_counts as (
    select
        target_key,
        outcome_id,
        count(*) as n_cases
    from {{ ref('int_sweep_cases') }}
    group by all
),

pairs as (
    select
        targets.database_id,
        targets.target_id,
        targets.target_name,
        outcomes.cohort_id as outcome_id,
        outcomes.cohort_name as outcome_name,
        coalesce(target_sizes.n_people, 0) as n_people,
        coalesce(case_counts.n_cases, 0) as n_cases,
        case
            when coalesce(case_counts.n_cases, 0) < settings.sweep_min_cases
                then concat('skipped: under ', settings.sweep_min_cases, ' cases')
            when case_counts.n_cases = target_sizes.n_people then 'skipped: everyone is a case'
            else 'ok'
        end as status,
        targets.target_key,
        cast(row_number() over (order by targets.target_key, outcomes.cohort_id) as integer)
            as pair_key
    from {{ ref('int_sweep_targets') }} as targets
    cross join {{ ref('int_cohort_definitions') }} as outcomes
    semi join {{ definitions('sweep_outcomes') }} as listed
        on outcomes.cohort_id = listed.cohort_id
    cross join {{ ref('stg_settings') }} as settings
    left join target_sizes
        on targets.target_key = target_sizes.target_key
    left join case_counts
        on
            targets.target_key = case_counts.target_key
            and outcomes.cohort_id = case_counts.outcome_id
)

{{ with_database('pairs') }}
