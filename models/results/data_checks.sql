with by_concept as (
    select * from {{ ref('int_record_counts') }}
),

known_concepts as (
    select distinct
        database_id,
        concept_id
    from {{ source('omop', 'concept') }}
    where
        concept_id in (
            select by_concept.concept_id from by_concept
            union
            select listed.concept_id from {{ ref('stg_cohort_concept_sets') }} as listed
        )
),

by_domain as (
    select
        by_concept.database_id,
        by_concept.domain,
        sum(by_concept.n_rows) as n_rows,
        sum(by_concept.n_incomplete) as n_incomplete,
        sum(by_concept.n_unobserved) as n_unobserved,
        sum(by_concept.n_reversed) as n_reversed,
        sum(case when coalesce(by_concept.concept_id, 0) = 0 then by_concept.n_rows end)
            as n_unmapped,
        sum(
            case
                when by_concept.concept_id != 0 and known_concepts.concept_id is null
                    then by_concept.n_rows
            end
        ) as n_unknown
    from by_concept
    left join known_concepts
        on
            by_concept.database_id = known_concepts.database_id
            and by_concept.concept_id = known_concepts.concept_id
    group by all
),

checks as (
    {% for check_id, column, fault, domains in [
        ('incomplete_records', 'n_incomplete', 'have no person or no date, and are not used', "'none'"),
        ('records_outside_observation', 'n_unobserved', 'lie outside every observation period, so they start no cohort', "'none'"),
        ('records_ending_before_start', 'n_reversed', 'end before they start', "'none'"),
        ('unmapped_codes', 'n_unmapped', 'have no standard concept', "'death'"),
        ('codes_not_in_vocabulary', 'n_unknown', 'have a concept that the vocabulary lacks, so no phenotype sees them', "'death'"),
    ] %}
        select
            database_id,
            '{{ check_id }}' as check_id,
            case when {{ column }} > 0.05 * n_rows then 'warning' else 'note' end as severity,
            {{ column }} as n_rows,
            concat('Some ', domain, ' records {{ fault }}') as message
        from by_domain
        where {{ column }} > 0 and domain != {{ domains }}
        union all
    {% endfor %}
    select
        databases.database_id,
        case when domains.domain = 'death' then 'no_deaths' else 'empty_domain' end as check_id,
        case
            when domains.domain in ('procedure', 'observation') then 'note' else 'warning'
        end as severity,
        0 as n_rows,
        concat('There are no ', domains.domain, ' records') as message
    from {{ source('omop', 'databases') }} as databases
    cross join (
        values
        ('condition'), ('drug'), ('procedure'), ('measurement'), ('observation'), ('visit'),
        ('death')
    ) as domains (domain)
    anti join by_domain
        on databases.database_id = by_domain.database_id and domains.domain = by_domain.domain
    union all
    select
        database_id,
        'repeated_record_ids' as check_id,
        'note' as severity,
        n_rows,
        concat('Some ', domain, ' records share an id; each still counts') as message
    from {{ ref('int_repeated_ids') }}
    union all
    select * from {{ ref('int_person_checks') }}
    union all
    select
        databases.database_id,
        'concepts_not_in_vocabulary' as check_id,
        'warning' as severity,
        count(distinct listed.concept_id) as n_rows,
        'The vocabulary lacks concepts that predictors, targets or outcomes list'
            as message
    from {{ ref('stg_cohort_concept_sets') }} as listed
    cross join {{ source('omop', 'databases') }} as databases
    anti join known_concepts
        on
            databases.database_id = known_concepts.database_id
            and listed.concept_id = known_concepts.concept_id
    where
        not coalesce(listed.is_excluded, false)
        and listed.cohort_id in (
            select chosen.cohort_id from {{ ref('int_predictor_phenotypes') }} as chosen
            union
            select used.cohort_id from {{ ref('int_task_cohort_sources') }} as used
        )
    group by all
    union all
    select
        database_id,
        'target_looks_ahead' as check_id,
        'warning' as severity,
        null as n_rows,
        concat({{ joined_text('looks.task_id', 'looks.task_id') }}, ': ', looks.message) as message
    from {{ ref('int_task_lookaheads') }} as looks
    group by looks.database_id, looks.message
    union all
    select * from {{ ref('int_predictor_checks') }}
    union all
    select * from {{ ref('int_flat_checks') }}
    union all
    select * from {{ ref('int_saved_model_checks') }}
),

typed as (
    select
        database_id,
        check_id,
        severity,
        cast(n_rows as bigint) as n_rows,
        message
    from checks
)

{{ with_database('typed') }}
