with reviewed as (
    select
        phenotypes.cohort_id,
        phenotypes.cohort_name,
        case phenotypes.decision
            when 'acute' then 'start_date'
            when 'drug' then 'era_end'
        end as exit_at,
        case when phenotypes.decision = 'acute' then settings.acute_phenotype_days end
            as exit_offset_days,
        settings.drug_phenotype_gap_days as era_gap_days
    from {{ ref('stg_reviewed_phenotypes') }} as phenotypes
    cross join {{ ref('stg_settings') }} as settings
)

{{ append_rows(
    'cohort_definitions', 'reviewed',
    ['cohort_id', 'cohort_name', 'exit_at', 'exit_offset_days', 'era_gap_days']
) }}
