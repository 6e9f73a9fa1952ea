with fits as (
    select * from {{ ref('fits') }}
    where status = 'ok' and task_id != 'diabetes_screening'
),

terms as (
    {{ unpack('fits', 'terms', 'database_id, task_id, design_id, predictor_kind') }}
),

-- A phenotype that a model left out is listed with 0.
left_out as (
    select
        models.database_id,
        models.task_id,
        models.design_id,
        listed.predictor_id,
        listed.predictor_name,
        models.zero_coefficient as coefficient,
        models.zero_gain as gain_share,
        false as is_used
    from (
        select
            database_id,
            task_id,
            design_id,
            min(abs(0 * coefficient)) as zero_coefficient,
            min(0 * gain_share) as zero_gain
        from terms
        where predictor_kind = 'phenotypes'
        group by all
    ) as models
    inner join {{ ref('predictor_catalogue') }} as listed
        on models.database_id = listed.database_id and listed.family = 'phenotype'
    semi join {{ ref('int_predictor_phenotypes') }} as phenotypes
        on listed.source_id = phenotypes.cohort_id and phenotypes.is_chosen
    anti join terms as held
        on {{ same_model('models', 'held') }} and listed.predictor_id = held.predictor_id
)

select
    *,
    split_part(predictor_id, ':', 1) as predictor_kind
from (
    select * from left_out
    union all
    select
        database_id,
        task_id,
        design_id,
        concat_ws(':', predictor_id, nullif(term, 'value')) as predictor_id,
        concat_ws(': ', predictor_name, nullif(term, 'value')) as predictor_name,
        coefficient / coalesce(sd, 1) as coefficient,
        gain_share,
        is_used
    from terms
) as listed
