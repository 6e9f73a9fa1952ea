with unit_problems as (
    select
        concat_ws('', 'screening_units.csv, ', concept_set_id, ' unit ', unit_concept_id) as place,
        case
            when {{ lacks(definitions('screening_quantities'), 'own.concept_set_id') }}
                then 'screening_quantities.csv lacks the quantity'
            when count(*) over (partition by concept_set_id, unit_concept_id) > 1
                then 'the unit is repeated'
            when coalesce(factor, 0) <= 0 then 'the factor must be above 0'
        end as fault
    from {{ definitions('screening_units') }} as own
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

{{ list_problems(['unit_problems', 'cohort_problems', 'saved_problems']) }}
