-- depends_on: {{ ref('int_predictor_problems') }}

with members as (
    select
        lower(set_id) as set_id,
        cohort_id
    from {{ definitions('predictor_sets') }}
    union all
    select
        'reviewed' as set_id,
        cohort_id
    from {{ ref('stg_annotations') }}
    where cohort_id is not null
)

select
    members.cohort_id,
    bool_or(
        members.set_id = lower(settings.predictor_set)
        or (members.set_id = 'reviewed' and settings.use_reviewed_phenotypes)
    ) as is_chosen
from members
cross join {{ ref('stg_settings') }} as settings
group by all
