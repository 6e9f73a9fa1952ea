-- depends_on: {{ ref('int_score_problems') }}

with rules as (
    select
        model_id,
        item_id,
        points,
        way,
        lower(feature_id) as feature_id,
        min_value,
        above_value,
        below_value,
        levels,
        is_required,
        false as is_negated
    from {{ ref('screening_guideline_rules') }}
),

totals as (
    {{ sum_points('rules', ref('int_features')) }}
),

guidelines as (
    select
        guidelines.model_id,
        guidelines.cutoff,
        guidelines.ranks_by_points,
        count(case when rules.is_required then 1 end) as n_required
    from {{ ref('screening_guidelines') }} as guidelines
    inner join rules
        on guidelines.model_id = rules.model_id
    group by all
)

select
    people.database_id,
    people.task_id,
    people.person_id,
    people.person_source_value,
    people.snapshot_id,
    guidelines.model_id,
    people.has_outcome as has_diabetes,
    people.weight,
    case when people.has_outcome is not null then people.is_test end as is_test,
    coalesce(totals.points, 0) as points,
    coalesce(totals.points, 0) >= guidelines.cutoff as should_screen,
    coalesce(totals.n_required, 0) = guidelines.n_required as has_inputs,
    case
        when guidelines.ranks_by_points then coalesce(totals.points, 0)
        when totals.points >= guidelines.cutoff then 1
        else 0
    end as score
from {{ this_pass(ref('int_examples')) }} as people
cross join guidelines
left join totals
    on people.snapshot_id = totals.snapshot_id and guidelines.model_id = totals.model_id
where people.task_id = 'diabetes_screening'
