with seen as (
    select distinct
        snapshots.database_id,
        features.cohort_id
    from {{ ref('phenotype_features') }} as features
    inner join {{ ref('snapshots') }} as snapshots
        on features.snapshot_id = snapshots.snapshot_id
),

studied as (
    select distinct database_id from {{ ref('snapshots') }}
    where needs_history and index_date is not null
),

people as (
    select
        *,
        count_if(has_outcome) over (partition by database_id, task_id) as n_cases,
        count(*) over (partition by database_id, task_id) as n_people
    from {{ ref('int_examples') }}
    where sample = 'train' and task_id != 'diabetes_screening'
),

-- Only the models' own predictors are looked at, since one so strong would not be left out.
used as (
    select distinct
        database_id,
        task_id,
        predictor_kind,
        try_cast(split_part(predictor_id, ':', 2) as bigint) as source_id,
        predictor_name
    from {{ ref('int_model_predictors') }}
    where coefficient > 2 and predictor_kind in ('phenotype', 'code')
),

giveaways as (
    {% for kind, column in [('phenotype', 'cohort_id'), ('code', 'concept_id')] %}
        select
            people.database_id,
            people.task_id,
            used.predictor_name
        from {{ ref(kind ~ '_features') }} as features
        inner join used
            on features.{{ column }} = used.source_id and used.predictor_kind = '{{ kind }}'
        inner join people
            on
                features.snapshot_id = people.snapshot_id
                and used.database_id = people.database_id
                and used.task_id = people.task_id
        group by people.database_id, people.task_id, used.source_id, used.predictor_name
        having
            count_if(people.has_outcome) / min(people.n_cases)
            - count_if(not people.has_outcome) / min(people.n_people - people.n_cases) > 0.8
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    studied.database_id,
    'empty_phenotypes' as check_id,
    'warning' as severity,
    0 as n_rows,
    concat(
        'No one in any task has: ', {{ joined_text('cohorts.cohort_name', 'cohorts.cohort_name') }}
    ) as message
from {{ ref('int_predictor_phenotypes') }} as phenotypes
inner join {{ ref('int_cohort_definitions') }} as cohorts
    on phenotypes.cohort_id = cohorts.cohort_id
cross join studied
anti join seen
    on studied.database_id = seen.database_id and phenotypes.cohort_id = seen.cohort_id
where phenotypes.is_chosen
group by studied.database_id
union all
select distinct
    database_id,
    'predictor_equals_outcome' as check_id,
    'warning' as severity,
    null as n_rows,
    concat(
        predictor_name, ' nearly equals the outcome of ', task_id,
        ', which may be recorded before it is dated'
    ) as message
from giveaways
