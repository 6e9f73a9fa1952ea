-- A person's met conditions are the bits of one number. Few such numbers occur, so the rules are
-- worked out for each of those and not for each person.
with rules as (
    select
        *,
        cast(dense_rank() over (order by model_id) as integer) as model_key,
        cast(
            power(
                2, row_number() over (partition by model_id order by item_id, way, feature_id) - 1
            ) as bigint
        ) as bit_value
    from {{ ref('screening_guideline_rules') }}
),

people as (
    select
        cells.database_id,
        cells.person_id,
        rules.model_key,
        bit_or(
            case
                when {{ is_listed("replace(cells.level, ' ', '_')", 'lower(rules.levels)') }}
                    then rules.bit_value
                when rules.levels is not null then null
                when
                    cells.value >= coalesce(rules.min_value, cells.value)
                    and coalesce(cells.value > rules.above_value, true)
                    and coalesce(cells.value < rules.below_value, true)
                    then rules.bit_value
            end
        ) as met,
        -- Sex coded as a number, or an age in words, is no use to a rule.
        count_if(rules.is_required and (rules.levels is null) = (cells.level is null)) as n_required
    from {{ this_pass(ref('int_screening_values')) }} as cells
    inner join rules
        on cells.feature_id = lower(rules.feature_id)
    group by all
),

patterns as (
    select distinct
        model_key,
        met
    from people
),

ways as (
    select
        model_key,
        item_id,
        max(points) as points,
        bit_or(bit_value) as needed
    from rules
    group by model_key, item_id, way
),

items as (
    select
        patterns.model_key,
        patterns.met,
        max(ways.points) as points
    from patterns
    inner join ways
        on patterns.model_key = ways.model_key and (patterns.met & ways.needed) = ways.needed
    group by patterns.model_key, patterns.met, ways.item_id
),

totals as (
    select
        model_key,
        met,
        cast(sum(points) as integer) as points
    from items
    group by all
),

guidelines as (
    select
        guidelines.model_id,
        rules.model_key,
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
    coalesce(people.n_required, 0) = guidelines.n_required as has_inputs,
    case
        when guidelines.ranks_by_points then coalesce(totals.points, 0)
        when totals.points >= guidelines.cutoff then 1
        else 0
    end as score
from {{ this_pass(ref('screening_labels')) }} as labels
cross join guidelines
left join people
    on
        labels.database_id = people.database_id
        and labels.person_id = people.person_id
        and guidelines.model_key = people.model_key
left join totals
    on people.model_key = totals.model_key and people.met = totals.met
