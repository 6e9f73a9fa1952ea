with annotation_problems as (
    select
        concat_ws('', 'code_annotations.csv, code ', concept_id) as place,
        case
            when concept_id is null then 'concept_id is blank'
            when decision is null and phenotype is not null then 'a phenotype needs a decision'
            when decision not in ('existing', 'chronic', 'acute', 'drug', 'unspecific')
                then 'decision must be existing, chronic, acute, drug or unspecific'
            when decision != 'unspecific' and phenotype is null then 'the phenotype is blank'
            when decision = 'existing' and cohort_id is null
                then concat(
                    'no single cohort has the name or id ', phenotype,
                    '; for a new phenotype, give each of its codes the same decision'
                )
            when is_new_phenotype and names_a_cohort
                then concat(phenotype, ' exists already; decide existing, or use another name')
            when
                is_new_phenotype and min(decision) over (partition by cohort_id)
                != max(decision) over (partition by cohort_id)
                then concat('the codes of ', phenotype, ' have different decisions')
        end as fault
    from {{ ref('stg_annotations') }}
)

{{ list_problems(['annotation_problems']) }}
