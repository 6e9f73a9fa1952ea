with databases as (
    select database_id from {{ source('omop', 'databases') }}
),

codes as (
    select distinct concept_id from {{ ref('code_features') }}
),

concepts as (
    select
        concepts.database_id,
        concepts.concept_id,
        min(concepts.concept_name) as concept_name
    from {{ source('omop', 'concept') }} as concepts
    semi join codes
        on concepts.concept_id = codes.concept_id
    group by all
),

indicators as (
    select
        databases.database_id,
        'phenotype' as family,
        cohorts.cohort_id as source_id,
        cohorts.cohort_name as predictor_name
    from {{ ref('int_cohort_definitions') }} as cohorts
    semi join {{ ref('int_predictor_phenotypes') }} as phenotypes
        on cohorts.cohort_id = phenotypes.cohort_id
    cross join databases
    union all
    select
        databases.database_id,
        'code' as family,
        codes.concept_id as source_id,
        coalesce(
            concepts.concept_name,
            min(concepts.concept_name) over (partition by codes.concept_id),
            concat('Concept ', codes.concept_id)
        ) as predictor_name
    from codes
    cross join databases
    left join concepts
        on databases.database_id = concepts.database_id and codes.concept_id = concepts.concept_id
),

measures as (
    select
        databases.database_id,
        listed.*
    from (
        values
        ('demographic', 'age', 'Age in years', 'number', cast(null as string)),
        ('demographic', 'sex', 'Sex', 'category', null)
    ) as listed (family, predictor_id, predictor_name, kind, concept_set_id)
    cross join databases
    union all
    select distinct
        databases.database_id,
        'points' as family,
        concat('points:', scores.score_id) as predictor_id,
        concat('Points of ', scores.score_id) as predictor_name,
        'number' as kind,
        null as concept_set_id
    from {{ definitions('score_components') }} as scores
    cross join databases
    union all
    select
        databases.database_id,
        'feature' as family,
        features.feature_id as predictor_id,
        coalesce(features.feature_name, features.feature_id) as predictor_name,
        case
            when lower(features.statistic) in ('level', 'sex') then 'category'
            when lower(features.statistic) = 'any' then 'flag'
            else 'number'
        end as kind,
        case when lower(features.statistic) in ('mean', 'max') then features.concept_set_id end
            as concept_set_id
    from {{ definitions('screening_features') }} as features
    cross join databases
    where {{ runs('screening') }}
    union all
    select
        listed.database_id,
        case when listed.database_id = 'screening' then 'feature' else 'column' end as family,
        listed.feature_id as predictor_id,
        listed.feature_id as predictor_name,
        listed.kind,
        null as concept_set_id
    from {{ source('omop', 'flat_columns') }} as listed
    anti join {{ ref('screening_label_columns') }} as label_columns
        on
            listed.database_id = 'screening'
            and {{ matches_pattern('listed.feature_id', 'label_columns.pattern') }}
    where listed.left_out_because is null
),

levels as (
    select
        database_id,
        'demographic' as family,
        'sex' as predictor_id,
        split('female male unknown', ' ') as levels
    from databases
    union all
    select
        database_id,
        'column' as family,
        feature_id as predictor_id,
        array_sort(array_agg(distinct level)) as levels
    from {{ ref('int_flat_values') }}
    where level is not null
    group by database_id, feature_id
    {% if runs('screening') %}
        union all
        select
            database_id,
            'feature' as family,
            feature_id as predictor_id,
            array_sort(array_agg(distinct level)) as levels
        from {{ ref('int_features') }}
        where level is not null
        group by database_id, feature_id
    {% endif %}
)

select
    measures.database_id,
    measures.family,
    row_number() over (
        partition by measures.database_id, measures.family order by measures.predictor_id
    ) as source_id,
    measures.predictor_id,
    measures.predictor_name,
    measures.kind,
    case
        when measures.predictor_id = 'age' then 'years'
        else nullif(regexp_extract(measures.predictor_name, '[(]([^)]+)[)]$', 1), '')
    end as unit,
    quantities.min_value,
    quantities.max_value,
    levels.levels,
    coalesce(costs.cost, 1) as cost,
    'unknown' as absence_means
from measures
left join levels
    on
        measures.database_id = levels.database_id
        and measures.family = levels.family
        and measures.predictor_id = levels.predictor_id
left join {{ definitions('screening_quantities') }} as quantities
    on measures.concept_set_id = quantities.concept_set_id
left join {{ ref('screening_costs') }} as costs
    on lower(measures.predictor_id) = lower(costs.feature_id)
union all
select
    database_id,
    family,
    source_id,
    concat(family, ':', source_id) as predictor_id,
    predictor_name,
    'flag' as kind,
    null as unit,
    0 as min_value,
    1 as max_value,
    null as levels,
    1 as cost,
    'no' as absence_means
from indicators
