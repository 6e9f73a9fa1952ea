{# The points engine of scores and guidelines: each snapshot's points by each set of `rules`.

   A rule is a condition on one of the `cells`. An item gives its points once if, in any one of its
   ways, every condition holds, or fails where it `is_negated`. A missing value meets no condition.
   The conditions that a snapshot meets are the bits of one number. Few such numbers occur, so the
   points are worked out for each of those and not for each snapshot. #}
{% macro sum_points(rules, cells) -%}
    with numbered as {{ once() }} (
        select
            *,
            cast(dense_rank() over (order by model_id) as integer) as model_key,
            {{ bit_at('row_number() over (partition by model_id order by item_id, way, feature_id) - 1') }} as bit_value
        from {{ rules }}
    ),

    judged as {{ once() }} (
        select
            cells.snapshot_id,
            rules.model_key,
            bit_or(
                case
                    when {{ is_listed("replace(cells.level, ' ', '_')", 'lower(rules.levels)') }} then rules.bit_value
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
        from {{ cells }} as cells
        inner join numbered as rules
            on cells.feature_id = rules.feature_id
        group by all
    ),

    ways as (
        select
            model_key,
            item_id,
            max(points) as points,
            bit_or(bit_value) as tested,
            bit_or(case when not is_negated then bit_value end) as needed
        from numbered
        group by model_key, item_id, way
    ),

    items as (
        select patterns.model_key, patterns.met, max(ways.points) as points
        from (select distinct model_key, met from judged) as patterns
        inner join ways
            on patterns.model_key = ways.model_key and (patterns.met & ways.tested) = ways.needed
        group by patterns.model_key, patterns.met, ways.item_id
    )

    select judged.snapshot_id, models.model_id, totals.points, judged.n_required
    from judged
    inner join (select distinct model_key, model_id from numbered) as models
        on judged.model_key = models.model_key
    left join (select model_key, met, cast(sum(points) as integer) as points from items group by all) as totals
        on judged.model_key = totals.model_key and judged.met = totals.met
{%- endmacro %}
