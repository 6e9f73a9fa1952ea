with rules as (
    select
        *,
        count(*) over (partition by model_id, item_id, way) as n_conditions
    from {{ ref('screening_guideline_rules') }}
),

known as (
    select
        cells.database_id,
        cells.person_id,
        rules.model_id,
        rules.item_id,
        rules.way,
        rules.points,
        rules.n_conditions,
        -- Sex coded as a number, or an age in words, is no use to a rule.
        rules.is_required and (rules.levels is null) = (cells.level is null) as is_required,
        case
            when rules.levels is not null
                then {{ is_listed("replace(cells.level, ' ', '_')", 'lower(rules.levels)') }}
            else
                cells.value >= coalesce(rules.min_value, cells.value)
                and coalesce(cells.value > rules.above_value, true)
                and coalesce(cells.value < rules.below_value, true)
        end as holds
    from {{ ref('int_screening_values') }} as cells
    inner join rules
        on cells.feature_id = lower(rules.feature_id)
),

ways as (
    select
        database_id,
        person_id,
        model_id,
        item_id,
        case when count_if(holds) = min(n_conditions) then max(points) else 0 end as points,
        count_if(is_required) as n_required
    from known
    where holds or is_required
    group by database_id, person_id, model_id, item_id, way
),

items as (
    select
        database_id,
        person_id,
        model_id,
        max(points) as points,
        sum(n_required) as n_required
    from ways
    group by database_id, person_id, model_id, item_id
),

totals as (
    select
        database_id,
        person_id,
        model_id,
        cast(sum(points) as integer) as points,
        sum(n_required) as n_required
    from items
    group by all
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
    labels.database_id,
    labels.person_id,
    guidelines.model_id,
    labels.has_diabetes,
    labels.is_test,
    coalesce(totals.points, 0) as points,
    coalesce(totals.points, 0) >= guidelines.cutoff as should_screen,
    coalesce(totals.n_required, 0) = guidelines.n_required as has_inputs,
    case
        when guidelines.ranks_by_points then coalesce(totals.points, 0)
        when totals.points >= guidelines.cutoff then 1
        else 0
    end as score
from {{ ref('screening_labels') }} as labels
cross join guidelines
left join totals
    on
        labels.database_id = totals.database_id
        and labels.person_id = totals.person_id
        and guidelines.model_id = totals.model_id
