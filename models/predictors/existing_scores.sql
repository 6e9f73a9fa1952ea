-- depends_on: {{ ref('int_score_problems') }}

with criteria as (
    select * from {{ definitions('score_criteria') }}
),

components as (
    select * from {{ definitions('score_components') }}
),

task_scores as (
    select distinct
        tasks.database_id,
        tasks.task_id,
        components.score_id
    from {{ ref('int_tasks') }} as tasks
    inner join components
        on {{ is_listed('components.score_id', 'tasks.score_ids') }}
),

scored as (
    select
        task_scores.*,
        snapshots.snapshot_id,
        snapshots.person_id,
        snapshots.index_date,
        snapshots.as_of_date,
        snapshots.age,
        snapshots.gender_concept_id
    from {{ this_pass(ref('labels')) }} as labels
    inner join task_scores
        on labels.database_id = task_scores.database_id and labels.task_id = task_scores.task_id
    inner join {{ this_pass(ref('snapshots')) }} as snapshots
        on {{ same_snapshot('labels', 'snapshots') }}
),

snapshots as (
    select distinct
        database_id,
        score_id,
        snapshot_id,
        person_id,
        index_date,
        as_of_date,
        age,
        gender_concept_id
    from scored
),

criterion_concepts as (
    select
        criteria.*,
        concepts.database_id,
        concepts.concept_id
    from criteria
    inner join {{ ref('int_score_concepts') }} as concepts
        on criteria.concept_set_id = concepts.concept_set_id
),

-- A history record does not date its disease, so it meets no criterion that needs the date.
matches as (
    {% for match in [
        'events.concept_id = criteria.concept_id and events.domain = lower(criteria.domain)',
        'events.value_as_concept_id = criteria.concept_id
            and events.concept_id in (' ~ history_concepts() ~ ') and criteria.counts_history
            and criteria.lookback_days is null and criteria.same_day_part is null'
    ] %}
        select
            criteria.*,
            events.person_id,
            events.start_date
        from {{ ref('stg_omop__events') }} as events
        inner join criterion_concepts as criteria
            on events.database_id = criteria.database_id and {{ match }}
        where
            (
                criteria.unit_concept_id is null
                or events.unit_concept_id = criteria.unit_concept_id
                or coalesce(events.unit_concept_id, 0) = 0
                and events.value_as_number between criteria.unitless_min and criteria.unitless_max
            )
            and (criteria.above_value is null or events.value_as_number > criteria.above_value)
            and (
                criteria.above_times_normal is null or events.value_as_number
                > criteria.above_times_normal * nullif(events.range_high, 0)
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

findings as (
    select
        snapshots.snapshot_id,
        matches.score_id,
        matches.component_id,
        matches.same_day_part,
        matches.start_date
    from matches
    inner join snapshots
        on
            matches.database_id = snapshots.database_id
            and matches.person_id = snapshots.person_id
            and matches.score_id = snapshots.score_id
    where
        matches.start_date <= snapshots.as_of_date
        and coalesce(matches.start_date >= snapshots.index_date - matches.lookback_days, true)
),

parts_needed as (
    select
        score_id,
        component_id,
        count(distinct same_day_part) as n_parts
    from criteria
    group by all
),

met as (
    select
        snapshot_id,
        score_id,
        component_id
    from findings
    where same_day_part is null
    union
    select
        findings.snapshot_id,
        findings.score_id,
        findings.component_id
    from findings
    inner join parts_needed
        on
            findings.score_id = parts_needed.score_id
            and findings.component_id = parts_needed.component_id
    where findings.same_day_part is not null
    group by findings.snapshot_id, findings.score_id, findings.component_id, findings.start_date
    having count(distinct findings.same_day_part) = min(parts_needed.n_parts)
    union
    select
        snapshots.snapshot_id,
        criteria.score_id,
        criteria.component_id
    from snapshots
    inner join criteria
        on snapshots.score_id = criteria.score_id
    where
        lower(criteria.domain) = 'person'
        and snapshots.age between coalesce(criteria.min_age, 0) and coalesce(criteria.max_age, 9999)
        and (
            criteria.gender_concept_id is null
            or snapshots.gender_concept_id = criteria.gender_concept_id
        )
),

cells as (
    select
        snapshot_id,
        concat(score_id, ':', component_id) as feature_id,
        1 as value,
        cast(null as string) as level
    from met
),

-- A component gives its points if it is met, and the one that supersedes it is not.
rules as (
    select
        components.score_id as model_id,
        components.component_id as item_id,
        components.points,
        1 as way,
        concat(
            components.score_id, ':',
            case
                when sides.is_negated then components.superseded_by else components.component_id
            end
        ) as feature_id,
        1 as min_value,
        cast(null as double) as above_value,
        cast(null as double) as below_value,
        cast(null as string) as levels,
        false as is_required,
        sides.is_negated
    from components
    inner join (values (false), (true)) as sides (is_negated)
        on not sides.is_negated or components.superseded_by is not null
),

totals as (
    {{ sum_points('rules', 'cells') }}
)

select
    scored.database_id,
    scored.task_id,
    scored.person_id,
    scored.score_id,
    coalesce(totals.points, 0) as points,
    scored.snapshot_id,
    scored.index_date
from scored
left join totals
    on scored.snapshot_id = totals.snapshot_id and scored.score_id = totals.model_id
