with fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening' and stage = 'train'
),

labels as (
    select * from {{ ref('int_examples') }}
    where task_id = 'diabetes_screening' and has_outcome is not null
),

totals as (
    select
        database_id,
        count(*) as n_people,
        count(case when has_outcome then 1 end) as n_cases
    from labels
    group by all
),

known as (
    select
        cells.database_id,
        cells.feature_id,
        count(case when labels.has_outcome then 1 end) as n_cases,
        count(case when not labels.has_outcome then 1 end) as n_others
    from {{ ref('int_features') }} as cells
    inner join labels
        on cells.snapshot_id = labels.snapshot_id
    group by all
),

left_out as (
    select distinct listed.* from ({{ unpack('fits', 'left_out') }}) as listed
),

features as (
    select
        database_id,
        predictor_id as feature_id,
        predictor_name as feature_name,
        null as reason,
        true as is_read
    from {{ ref('predictor_catalogue') }}
    where family = 'feature'
    union all
    select
        'screening' as database_id,
        listed.feature_id,
        listed.feature_id as feature_name,
        coalesce(listed.left_out_because, 'its name says that it defines the label') as reason,
        listed.left_out_because is null as is_read
    from {{ source('omop', 'flat_columns') }} as listed
    anti join {{ ref('predictor_catalogue') }} as usable
        on listed.feature_id = usable.predictor_id and usable.database_id = 'screening'
    where listed.database_id = 'screening'
),

counts as (
    select
        features.database_id,
        features.feature_id,
        features.feature_name,
        coalesce(features.reason, left_out.reason) as left_out_because,
        totals.n_people,
        totals.n_cases as n_outcomes,
        case when features.is_read then coalesce(known.n_cases, 0) end as n_cases_known,
        case when features.is_read then coalesce(known.n_others, 0) end as n_people_other_known
    from features
    inner join totals
        on features.database_id = totals.database_id
    left join known
        on features.database_id = known.database_id and features.feature_id = known.feature_id
    left join left_out
        on
            features.database_id = left_out.database_id
            and features.feature_id = left_out.feature_id
)

{{ with_database('counts') }}
