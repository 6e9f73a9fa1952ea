with annotations as (
    select distinct
        concept_id,
        lower(decision) as decision,
        phenotype,
        include_descendants,
        note
    from {{ definitions('code_annotations') }}
    where coalesce(decision, phenotype, note) is not null
),

-- A name that several cohorts share points to none.
named as (
    select
        lower(cohort_name) as reference,
        case when count(*) = 1 then min(cohort_id) end as cohort_id
    from {{ definitions('cohort_definitions') }}
    where cohort_name is not null
    group by all
    union
    select
        cast(cohort_id as string) as reference,
        cohort_id
    from {{ definitions('cohort_definitions') }}
    union
    -- As the worksheet writes it.
    select
        lower(concat(cohort_name, ' (', cohort_id, ')')) as reference,
        cohort_id
    from {{ definitions('cohort_definitions') }}
)

select
    annotations.*,
    coalesce(annotations.decision in ('chronic', 'acute', 'drug'), false) as is_new_phenotype,
    named.reference is not null as names_a_cohort,
    case
        when annotations.decision = 'existing' then named.cohort_id
        -- From the name alone, so that the id survives any change to the other rows.
        when annotations.decision in ('chronic', 'acute', 'drug')
            then 10000000000 + {{ from_hex('substr(md5(lower(annotations.phenotype)), 1, 8)') }}
    end as cohort_id
from annotations
left join named
    on lower(annotations.phenotype) = named.reference
