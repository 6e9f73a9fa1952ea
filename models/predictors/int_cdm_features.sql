-- depends_on: {{ ref('int_predictor_problems') }}

with patients as (
    select * from {{ this_pass(ref('snapshots')) }}
    where needs_features and index_date is not null
),

features as (
    select
        feature_id,
        concept_set_id,
        counts_history,
        lower(domain) as domain,
        lower(statistic) as statistic
    from {{ definitions('screening_features') }}
),

recorded as (
    select
        records.database_id,
        records.person_id,
        features.feature_id,
        case features.statistic
            when 'mean'
                then {{ rounded(
                    'cast(sum(cast(records.quantity as decimal(18, 3))) as double)
                    / nullif(count(records.quantity), 0)', 6
                ) }}
            when 'sd' then {{ rounded('stddev_samp(records.quantity)', 6) }}
            when 'max' then max(records.quantity)
            when 'days' then count(distinct records.day_number)
            when 'any' then 1
        end as value
    from {{ this_pass(ref('int_screening_records')) }} as records
    inner join features
        on records.concept_set_id = features.concept_set_id
    semi join patients
        on records.database_id = patients.database_id and records.person_id = patients.person_id
    where
        records.day_number between -365 and 0
        and (
            records.domain = features.domain
            or features.domain = 'clinical' and records.domain not in ('drug', 'visit', 'history')
            or features.counts_history and records.domain = 'history'
            or features.domain = 'measurement' and records.domain = 'observation'
        )
    group by records.database_id, records.person_id, features.feature_id, features.statistic
    union all
    select
        events.database_id,
        events.person_id,
        features.feature_id,
        count(distinct nullif(events.concept_id, 0)) as value
    from {{ ref('stg_omop__events') }} as events
    inner join patients
        on
            events.database_id = patients.database_id
            and events.person_id = patients.person_id
            and events.start_date between patients.index_date - 365 and patients.index_date
    inner join features
        on events.domain = features.domain and features.statistic = 'concepts'
    group by all
),

-- Where these were not recorded as such, they follow from others.
parts as (
    select
        database_id,
        person_id,
        max(case when feature_id = 'weight' then value end) as weight,
        max(case when feature_id = 'height' then value end) as height,
        max(case when feature_id = 'total_cholesterol' then value end) as total_cholesterol,
        max(case when feature_id = 'hdl' then value end) as hdl
    from recorded
    group by all
),

coded as (
    select
        database_id,
        person_id,
        'person' as domain,
        race_concept_id as concept_id,
        date '0001-01-01' as start_date,
        cast(null as date) as end_date
    from {{ source('omop', 'person') }}
    union all
    -- Dated later than race, so that Hispanic ethnicity comes first, as in the guidelines.
    select
        database_id,
        person_id,
        'person' as domain,
        ethnicity_concept_id as concept_id,
        date '0001-01-02' as start_date,
        null as end_date
    from {{ source('omop', 'person') }}
    union all
    select
        database_id,
        person_id,
        'payer' as domain,
        payer_concept_id as concept_id,
        payer_plan_period_start_date as start_date,
        payer_plan_period_end_date as end_date
    from {{ source('omop', 'payer_plan_period') }}
),

levels as (
    select
        coded.database_id,
        coded.person_id,
        features.feature_id,
        lower(concepts.level) as level
    from coded
    inner join patients
        on coded.database_id = patients.database_id and coded.person_id = patients.person_id
    inner join {{ ref('int_screening_concepts') }} as concepts
        on coded.database_id = concepts.database_id and coded.concept_id = concepts.concept_id
    inner join features
        on concepts.concept_set_id = features.concept_set_id and coded.domain = features.domain
    where
        coded.start_date <= patients.index_date
        and coalesce(coded.end_date >= patients.index_date - 365, true)
    qualify
        row_number() over (
            partition by coded.database_id, coded.person_id, features.feature_id
            order by coded.start_date desc, concepts.level asc nulls last
        ) = 1
),

cells as (
    select
        patients.database_id,
        patients.snapshot_id,
        features.feature_id,
        coalesce(
            recorded.value,
            case
                when features.statistic in ('any', 'days', 'concepts') then 0
                when features.statistic = 'age' then patients.age
                when features.feature_id = 'bmi' then parts.weight / power(parts.height / 100, 2)
                when features.feature_id = 'cholesterol_hdl_ratio'
                    then parts.total_cholesterol / parts.hdl
                when features.feature_id = 'non_hdl_cholesterol'
                    then parts.total_cholesterol - parts.hdl
            end
        ) as value,
        case
            when features.statistic = 'sex' then nullif(patients.sex, 'unknown') else levels.level
        end as level
    from patients
    left join parts
        on patients.database_id = parts.database_id and patients.person_id = parts.person_id
    cross join features
    {% for part in ['recorded', 'levels'] %}
        left join {{ part }}
            on
                patients.database_id = {{ part }}.database_id
                and patients.person_id = {{ part }}.person_id
                and features.feature_id = {{ part }}.feature_id
    {% endfor %}
)

select * from cells
where value is not null or level is not null
