with annotations as (
    select * from {{ ref('stg_annotations') }}
),

-- Annotated codes stay on the sheet when they leave the top, so that saving it loses no answer.
codes as (
    select ranking.concept_id
    from {{ ref('code_ranking') }} as ranking
    cross join {{ ref('stg_settings') }} as settings
    where ranking.rank <= settings.review_top_codes
    union
    select concept_id from annotations
),

outcome_tallies as (
    select
        signals.concept_id,
        pairs.outcome_name,
        count(*) as n_significant,
        row_number() over (
            partition by signals.concept_id order by count(*) desc, pairs.outcome_id asc
        ) as place
    from {{ ref('int_sweep_signals') }} as signals
    inner join codes
        on signals.concept_id = codes.concept_id
    inner join {{ ref('sweep_pairs') }} as pairs
        on signals.pair_key = pairs.pair_key
    where signals.is_positive
    group by signals.concept_id, pairs.outcome_id, pairs.outcome_name
),

top_outcomes as (
    select
        concept_id,
        {{ joined_text("concat(outcome_name, ' x', n_significant)", 'place') }} as top_outcomes
    from outcome_tallies
    where place <= 5
    group by all
),

-- The predictor phenotypes that each code can start.
started as (
    select distinct
        concepts.concept_id,
        cohorts.cohort_id,
        cohorts.cohort_name
    from {{ ref('int_cohort_concepts') }} as concepts
    semi join codes
        on concepts.concept_id = codes.concept_id
    semi join {{ ref('int_predictor_phenotypes') }} as phenotypes
        on concepts.cohort_id = phenotypes.cohort_id
    inner join {{ ref('int_cohort_definitions') }} as cohorts
        on concepts.cohort_id = cohorts.cohort_id
    inner join {{ ref('int_cohort_rules') }} as rules
        on concepts.cohort_id = rules.cohort_id and concepts.concept_set_id = rules.concept_set_id
    semi join {{ source('omop', 'databases') }} as databases
        on concepts.database_id = databases.database_id and not databases.is_held_out
    where rules.step = 'entry' and rules.domain in ('condition', 'drug')
),

coverage as (
    select
        concept_id,
        {{ joined_text("concat(cohort_name, ' (', cohort_id, ')')", 'cohort_id') }} as covered_by
    from started
    group by all
)

select
    ranking.rank,
    codes.concept_id,
    ranking.concept_name,
    annotations.decision,
    annotations.phenotype,
    annotations.include_descendants,
    annotations.note,
    coverage.covered_by,
    ranking.n_smd_significant,
    ranking.n_smd_beyond_chance,
    ranking.n_smd_negative,
    top_outcomes.top_outcomes,
    ranking.is_synthetic
from codes
left join {{ ref('code_ranking') }} as ranking
    on codes.concept_id = ranking.concept_id
left join annotations
    on codes.concept_id = annotations.concept_id
left join coverage
    on codes.concept_id = coverage.concept_id
left join top_outcomes
    on codes.concept_id = top_outcomes.concept_id
