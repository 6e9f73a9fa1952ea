with members as (
    select
        concat_ws('', 'predictor_sets.csv, set ', set_id, ', cohort ', cohort_id) as place,
        case
            when set_id is null then 'set_id is blank'
            when {{ lacks(ref('stg_cohort_definitions'), 'sets.cohort_id') }}
                then 'the cohort is not in the seeds'
        end as fault
    from {{ definitions('predictor_sets') }} as sets
),

feature_problems as (
    select
        concat_ws('', 'screening_features.csv, ', features.feature_id) as place,
        case
            when features.feature_id is null then 'feature_id is blank'
            when count(*) over (partition by features.feature_id) > 1 then 'the id is repeated'
            when
                coalesce(lower(features.statistic), '')
                not in ('mean', 'sd', 'max', 'any', 'days', 'concepts', 'level', 'age', 'sex')
                then 'the statistic is not known'
            when
                coalesce(lower(features.domain), '')
                not in ('person', 'payer', 'clinical', {{ event_domains() }})
                then 'the domain is not known'
            when lower(features.statistic) in ('concepts', 'age', 'sex') then null
            when {{ lacks(definitions('screening_concept_sets'), 'features.concept_set_id') }}
                then 'screening_concept_sets.csv lacks its set'
            when quantities.diagnostic_value is not null then 'it defines the label'
            when lower(features.statistic) in ('mean', 'sd', 'max') and quantities.min_value is null
                then 'screening_quantities.csv lacks its range'
        end as fault
    from {{ definitions('screening_features') }} as features
    left join {{ definitions('screening_quantities') }} as quantities
        on features.concept_set_id = quantities.concept_set_id
),

cost_problems as (
    select
        concat_ws('', 'screening_costs.csv, ', feature_id) as place,
        case
            when count(*) > 1 then 'the id is repeated'
            when coalesce(min(cost), 0) <= 0 then 'the cost must be above 0'
        end as fault
    from {{ ref('screening_costs') }}
    group by feature_id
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

{{ list_problems(['members', 'chosen', 'feature_problems', 'cost_problems']) }}
