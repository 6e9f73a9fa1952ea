{{ config(post_hook='{{ stop_on_problems() }}') }}

with set_ids as (
    select distinct concept_set_id from {{ definitions('screening_concept_sets') }}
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
            when set_ids.concept_set_id is null then 'screening_concept_sets.csv lacks its set'
            when quantities.diagnostic_value is not null then 'it defines the label'
            when lower(features.statistic) in ('mean', 'sd', 'max') and quantities.min_value is null
                then 'screening_quantities.csv lacks its range'
        end as fault
    from {{ definitions('screening_features') }} as features
    left join set_ids
        on features.concept_set_id = set_ids.concept_set_id
    left join {{ definitions('screening_quantities') }} as quantities
        on features.concept_set_id = quantities.concept_set_id
),

unit_problems as (
    select
        concat_ws('', 'screening_units.csv, ', concept_set_id, ' unit ', unit_concept_id) as place,
        case
            when
                coalesce(concept_set_id, '') not in (
                    select coalesce(known.concept_set_id, '?')
                    from {{ definitions('screening_quantities') }} as known
                )
                then 'screening_quantities.csv lacks the quantity'
            when count(*) > 1 then 'the unit is repeated'
            when coalesce(min(factor), 0) <= 0 then 'the factor must be above 0'
        end as fault
    from {{ definitions('screening_units') }}
    group by concept_set_id, unit_concept_id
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

rule_problems as (
    select
        concat_ws(
            '', 'screening_guideline_rules.csv, ', rules.model_id, ' ', rules.item_id
        ) as place,
        case
            when guidelines.cutoff is null then 'screening_guidelines.csv lacks its cutoff'
            when count(*) over (partition by rules.model_id) > 62
                then 'a guideline can have at most 62 rows'
            when rules.points is null or rules.feature_id is null
                then 'points and feature_id are required'
        end as fault
    from {{ ref('screening_guideline_rules') }} as rules
    left join {{ ref('screening_guidelines') }} as guidelines
        on rules.model_id = guidelines.model_id
),

saved_problems as (
    select
        concat('Saved screening models of ', saved.database_id) as place,
        concat(
            'their label differs from this build; use the vars {', saved.screening_settings, '}'
        ) as fault
    from {{ source('omop', 'saved_models') }} as saved
    cross join {{ ref('stg_settings') }} as settings
    where
        saved.database_id != 'screening'
        and exists (select 1 from {{ source('omop', 'databases') }})
        and saved.screening_settings != {{ screening_label_settings() }}
),

cohort_problems as (
    select
        'Screening settings' as place,
        concat('cohort ', wanted.cohort_id, ' is not in the seeds') as fault
    from ({{ screening_cohort_ids() }}) as wanted
    anti join {{ ref('stg_cohort_definitions') }} as cohorts
        on wanted.cohort_id = cohorts.cohort_id
)

{{ list_problems([
    'feature_problems', 'unit_problems', 'cost_problems', 'rule_problems', 'cohort_problems',
    'saved_problems'
]) }}
