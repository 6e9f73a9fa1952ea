with reviewed as (
    select
        phenotypes.cohort_id,
        phenotypes.cohort_name || case phenotypes.decision
            when 'acute' then concat(' (last ', settings.acute_phenotype_days, ' days)')
            when 'drug'
                then concat(' (taken in the last ', settings.drug_phenotype_gap_days, ' days)')
            else ''
        end as cohort_name,
        case phenotypes.decision
            when 'acute' then 'start_date'
            when 'drug' then 'end_date'
        end as exit_at,
        case when phenotypes.decision = 'acute' then settings.acute_phenotype_days end
            as exit_offset_days,
        case when phenotypes.decision = 'drug' then settings.drug_phenotype_gap_days end
            as collapse_gap_days,
        -- On the index date, an era whose gap has not run out may yet go on.
        case phenotypes.decision
            when 'acute' then 0
            when 'drug' then settings.drug_phenotype_gap_days
        end as predictor_lookback_days
    from {{ ref('stg_reviewed_phenotypes') }} as phenotypes
    cross join {{ ref('stg_settings') }} as settings
)

{{ append_rows('cohort_definitions', 'reviewed', [
    'cohort_id', 'cohort_name', 'exit_at', 'exit_offset_days', 'collapse_gap_days',
    'predictor_lookback_days'
]) }}
