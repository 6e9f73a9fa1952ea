with fits as (
    select * from {{ ref('fits') }}
    where status = 'ok' and stage = 'train' and task_id != 'diabetes_screening'
),

terms as (
    {{ unpack('fits', 'terms', 'database_id, task_id, design_id, predictor_kind') }}
),

-- Zero, or null where the model has no figure of that kind.
zeros as (
    select
        database_id,
        task_id,
        design_id,
        min(abs(0 * coefficient)) as coefficient,
        min(0 * gain_share) as gain_share
    from terms
    where predictor_kind = 'phenotypes'
    group by all
)

select
    database_id,
    task_id,
    design_id,
    concat_ws(':', predictor_id, nullif(term, 'value')) as predictor_id,
    concat_ws(': ', predictor_name, nullif(term, 'value')) as predictor_name,
    coefficient / coalesce(sd, 1) as coefficient,
    gain_share,
    is_used,
    split_part(terms.predictor_id, ':', 1) as predictor_kind
from terms
union all
-- A phenotype that a model left out is listed with 0.
select
    zeros.database_id,
    zeros.task_id,
    zeros.design_id,
    listed.predictor_id,
    listed.predictor_name,
    zeros.coefficient,
    zeros.gain_share,
    false as is_used,
    'phenotype' as predictor_kind
from zeros
inner join {{ ref('predictor_catalogue') }} as listed
    on zeros.database_id = listed.database_id and listed.family = 'phenotype'
semi join {{ ref('int_predictor_phenotypes') }} as phenotypes
    on listed.source_id = phenotypes.cohort_id and phenotypes.is_chosen
anti join terms as held
    on {{ same_model('zeros', 'held') }} and listed.predictor_id = held.predictor_id
