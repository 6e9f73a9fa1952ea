{{ config(post_hook='{{ stop_on_problems() }}') }}

with members as (
    select
        concat_ws(
            '', 'predictor_sets.csv, set ', sets.set_id, ', cohort ', sets.cohort_id
        ) as place,
        case
            when sets.set_id is null then 'set_id is blank'
            when cohorts.cohort_id is null then 'the cohort is not in the seeds'
        end as fault
    from {{ definitions('predictor_sets') }} as sets
    left join {{ ref('stg_cohort_definitions') }} as cohorts
        on sets.cohort_id = cohorts.cohort_id
),

chosen as (
    select
        'Setting predictor_set' as place,
        concat_ws('', 'predictor_sets.csv has no set named ', settings.predictor_set) as fault
    from {{ ref('stg_settings') }} as settings
    left join {{ definitions('predictor_sets') }} as sets
        on lower(settings.predictor_set) = lower(sets.set_id)
    where sets.set_id is null and lower(settings.predictor_set) != 'reviewed'
)

{{ list_problems(['members', 'chosen']) }}
