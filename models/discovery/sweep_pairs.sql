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

outcomes as (
    select
        cohort_id as outcome_id,
        cohort_name as outcome_name
    from {{ ref('int_cohort_definitions') }}
    where cohort_id in (select listed.cohort_id from {{ definitions('sweep_outcomes') }} as listed)
),

pairs as (
    select
        targets.database_id,
        targets.target_id,
        targets.target_name,
        outcomes.outcome_id,
        outcomes.outcome_name,
        coalesce(target_sizes.n_people, 0) as n_people,
        coalesce(case_counts.n_cases, 0) as n_cases,
        case
            when coalesce(case_counts.n_cases, 0) < settings.sweep_min_cases
                then concat('skipped: under ', settings.sweep_min_cases, ' cases')
            when case_counts.n_cases = target_sizes.n_people then 'skipped: everyone is a case'
            else 'ok'
        end as status,
        targets.target_key,
        cast(row_number() over (order by targets.target_key, outcomes.outcome_id) as integer)
            as pair_key
    from {{ ref('int_sweep_targets') }} as targets
    cross join outcomes
    cross join {{ ref('stg_settings') }} as settings
    left join target_sizes
        on targets.target_key = target_sizes.target_key
    left join case_counts
        on
            targets.target_key = case_counts.target_key
            and outcomes.outcome_id = case_counts.outcome_id
)

{{ with_database('pairs') }}
