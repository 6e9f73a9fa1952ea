{{ after_host_models() }}

with events as (
    {{ omop_events(
        'condition', 'condition_occurrence', 'condition_start_date',
        'coalesce(condition_end_date, condition_start_date + 1)'
    ) }}
    union all
    {{ omop_events(
        'drug', 'drug_exposure', 'drug_exposure_start_date',
        'coalesce(
            drug_exposure_end_date,
            drug_exposure_start_date + least(greatest(coalesce(days_supply, 1), -100000), 100000)
        )'
    ) }}
    union all
    {{ omop_events('procedure', 'procedure_occurrence', 'procedure_date') }}
    union all
    {{ omop_events(
        'device', 'device_exposure', 'device_exposure_start_date',
        'coalesce(device_exposure_end_date, device_exposure_start_date + 1)'
    ) }}
    union all
    {{ omop_events('measurement', 'measurement', 'measurement_date') }}
    union all
    {{ omop_events('observation', 'observation', 'observation_date') }}
    union all
    -- Circe fills in no end date for a visit.
    {{ omop_events('visit', 'visit_occurrence', 'visit_start_date', 'visit_end_date') }}
    union all
    {{ omop_events('death', 'death', 'death_date', prefix='cause', id='person_id') }}
)

select * from {{ this_pass('events') }}
