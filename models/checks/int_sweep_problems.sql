with outcome_problems as (
    select
        concat_ws('', 'sweep_outcomes.csv, cohort ', outcomes.cohort_id) as place,
        case when cohorts.cohort_id is null then 'the cohort is not in the seeds' end as fault
    from {{ definitions('sweep_outcomes') }} as outcomes
    left join {{ ref('stg_cohort_definitions') }} as cohorts
        on outcomes.cohort_id = cohorts.cohort_id
),

drug_problems as (
    select
        concat_ws('', 'sweep_drugs.csv, drug ', drug_name) as place,
        case when concept_id is null then 'concept_id is blank' end as fault
    from {{ definitions('sweep_drugs') }}
),

vocabulary_problems as (
    select
        concat('Database ', databases.database_id) as place,
        'sweep_commonest_ingredients needs concepts whose concept_class_id is Ingredient' as fault
    from {{ source('omop', 'databases') }} as databases
    cross join {{ ref('stg_settings') }} as settings
    where
        settings.sweep_commonest_ingredients is not null
        and not databases.is_held_out
        and databases.database_id not in (
            select concepts.database_id from {{ source('omop', 'concept') }} as concepts
            where lower(concepts.concept_class_id) = 'ingredient'
        )
)

{{ list_problems(['outcome_problems', 'drug_problems', 'vocabulary_problems']) }}
