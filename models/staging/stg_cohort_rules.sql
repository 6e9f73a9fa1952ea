-- A swept code may come from either table, whatever the reviewer calls it.
with template as (
    select listed.* from (
        values
        (1, 'entry', 'condition'), (2, 'entry', 'drug'), (3, 'era', 'condition'), (4, 'era', 'drug')
    ) as listed (rule_id, role, domain)
),

reviewed as (
    select
        phenotypes.cohort_id,
        template.*,
        1 as concept_set_id
    from {{ ref('stg_reviewed_phenotypes') }} as phenotypes
    inner join template
        on phenotypes.decision = 'drug' or template.role = 'entry'
)

{{ append_rows(
    'cohort_rules', 'reviewed', ['cohort_id', 'rule_id', 'role', 'domain', 'concept_set_id']
) }}
