with labels as (
    select * from {{ ref('screening_labels') }}
    where has_diabetes is not null
),

totals as (
    select
        database_id,
        count(*) as n_people,
        count_if(has_diabetes) as n_cases
    from labels
    group by all
),

known as (
    select
        cells.database_id,
        cells.feature_id,
        count(*) as n_people,
        count_if(labels.has_diabetes) as n_cases
    from {{ ref('int_screening_values') }} as cells
    inner join labels
        on cells.database_id = labels.database_id and cells.person_id = labels.person_id
    group by all
),

left_out as (
    {{ unpack(ref('int_screening_fits'), 'left_out', 'database_id, stage') }}
),

features as (
    select
        database_id,
        feature_id,
        feature_name,
        null as reason,
        true as is_read
    from {{ ref('int_screening_features') }}
    union all
    select
        'screening' as database_id,
        listed.feature_id,
        listed.feature_id as feature_name,
        coalesce(listed.left_out_because, 'its name says that it defines the label') as reason,
        listed.left_out_because is null as is_read
    from {{ source('omop', 'screening_columns') }} as listed
    anti join {{ ref('int_screening_features') }} as usable
        on listed.feature_id = usable.feature_id and usable.database_id = 'screening'
),

counts as (
    select
        features.database_id,
        features.feature_id,
        features.feature_name,
        coalesce(features.reason, left_out.reason) as left_out_because,
        totals.n_people,
        cast(totals.n_cases as bigint) as n_outcomes,
        case when features.is_read then cast(coalesce(known.n_cases, 0) as bigint) end
            as n_cases_known,
        case
            when features.is_read then cast(coalesce(known.n_people - known.n_cases, 0) as bigint)
        end as n_people_other_known
    from features
    inner join totals
        on features.database_id = totals.database_id
    left join known
        on features.database_id = known.database_id and features.feature_id = known.feature_id
    left join left_out
        on
            features.database_id = left_out.database_id
            and features.feature_id = left_out.feature_id
            and left_out.stage = 'train'
)

{{ with_database('counts') }}
