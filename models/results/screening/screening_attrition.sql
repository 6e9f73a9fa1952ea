with steps as (
    select
        databases.database_id,
        numbers.step,
        case numbers.step
            when 1 then 'Had an outpatient visit'
            when 2 then 'Still observed 365 days later, at index'
            when 3
                then concat('Aged ', settings.screening_min_age, ' to ', settings.screening_max_age)
            when 4
                then concat(
                    'No diagnosis or history of diabetes, ',
                    'and no glucose-lowering drug but metformin'
                )
            when 5 then 'No screening test up to index'
            when 6
                then concat(
                    'Followed for ', coalesce(settings.screening_min_follow_up_days, 1),
                    ' or more days'
                )
            when 7
                then coalesce(
                    'A visit at least every ' || settings.screening_max_visit_gap_days || ' days',
                    'No rule on visits'
                )
            when 8 then 'In a random sample of up to ' || settings.screening_sample_size
        end as description
    from {{ source('omop', 'databases') }} as databases
    cross join {{ step_numbers(8) }}
    cross join {{ ref('stg_settings') }} as settings
    where numbers.step < 8 or settings.screening_sample_size is not null
)

{{ people_left('steps', ref('screening_candidates'), ['database_id']) }}
