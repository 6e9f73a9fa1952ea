select distinct
    concepts.concept_id,
    cohorts.cohort_id,
    cohorts.cohort_name
from {{ ref('int_predictor_phenotypes') }} as phenotypes
inner join {{ ref('int_cohort_definitions') }} as cohorts
    on phenotypes.cohort_id = cohorts.cohort_id
inner join {{ ref('int_cohort_rules') }} as rules
    on phenotypes.cohort_id = rules.cohort_id
inner join {{ ref('int_cohort_concepts') }} as concepts
    on rules.cohort_id = concepts.cohort_id and rules.concept_set_id = concepts.concept_set_id
inner join {{ source('omop', 'databases') }} as databases
    on concepts.database_id = databases.database_id
where rules.step = 'entry' and rules.domain in ('condition', 'drug') and not databases.is_held_out
