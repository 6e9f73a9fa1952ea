-- A swept code may come from either table, whatever the reviewer calls it.
with reviewed as (
    select
        phenotypes.cohort_id,
        listed.*,
        'entry' as role,
        1 as concept_set_id
    from {{ ref('stg_reviewed_phenotypes') }} as phenotypes
    cross join (values (1, 'condition'), (2, 'drug')) as listed (rule_id, domain)
)

{{ append_rows(
    'cohort_rules', 'reviewed', ['cohort_id', 'rule_id', 'role', 'domain', 'concept_set_id']
) }}
