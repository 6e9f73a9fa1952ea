with saved as (
    select * from {{ source('omop', 'saved_models') }}
    where task_id = 'diabetes_screening'
),

needed as (
    select distinct feature_id as predictor_id from ({{ unpack('saved', 'features') }}) as listed
)

select
    inputs.database_id,
    'saved_features_absent' as check_id,
    'warning' as severity,
    null as n_rows,
    concat(
        'Saved screening models use columns that are not here, and take them as unknown: ',
        {{ joined_text('needed.predictor_id', 'needed.predictor_id') }}
    ) as message
from needed
cross join {{ source('omop', 'inputs') }} as inputs
anti join {{ ref('predictor_catalogue') }} as features
    on
        inputs.database_id = features.database_id
        and needed.predictor_id = features.predictor_id
        and features.family = 'feature'
group by inputs.database_id
union all
select
    database_id,
    'several_saved_screening_models' as check_id,
    'warning' as severity,
    null as n_rows,
    'No one is scored for diabetes; point PHENORISK_MODELS at one screening file' as message
from {{ source('omop', 'inputs') }}
where (select count(distinct saved.database_id) from saved) > 1
union all
select
    database_id,
    'synthetic_models' as check_id,
    'warning' as severity,
    null as n_rows,
    'Saved models were fitted on synthetic data, so their risks say nothing of patients' as message
from {{ source('omop', 'inputs') }}
where exists (
    select 1 from {{ source('omop', 'saved_models') }} as brought
    where brought.is_synthetic
)
