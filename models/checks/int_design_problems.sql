{{ config(post_hook='{{ stop_on_problems() }}') }}

with scores as (
    select distinct score_id as listed_id from {{ definitions('score_components') }}
),

designs as (
    select
        design_id,
        algorithm,
        lower(predictor_kind) in ('none', 'phenotypes', 'codes') as has_kind,
        'designs.csv' as file_name
    from {{ definitions('designs') }}
    union all
    select
        design_id,
        algorithm,
        true as has_kind,
        'screening_designs.csv' as file_name
    from {{ ref('screening_designs') }}
),

learners as (
    select {{ joined_text('algorithm', 'algorithm') }} as names
    from {{ source('omop', 'learners') }}
    where algorithm != 'points'
),

design_problems as (
    select
        concat_ws('', designs.file_name, ', design ', designs.design_id) as place,
        case
            when designs.design_id is null then 'design_id is blank'
            when count(*) over (partition by designs.file_name, designs.design_id) > 1
                then 'the id is repeated'
            when designs.design_id in (select scores.listed_id from scores)
                then 'the id is that of a score'
            when
                designs.algorithm is null
                or not {{ is_listed(
                    'lower(designs.algorithm)', "replace(learners.names, ';', '')"
                ) }}
                then concat('algorithm must be one of ', learners.names)
            when designs.has_kind is not true
                then 'predictor_kind must be none, phenotypes or codes'
        end as fault
    from designs
    cross join learners
),

study_designs as (
    select distinct lower(design_id) as listed_id from {{ definitions('designs') }}
),

list_problems as (
    {% for column, known, seed in [
        ('score_ids', 'scores', 'score_components'), ('design_ids', 'study_designs', 'designs')
    ] %}
        select
            concat_ws('', 'tasks.csv, task ', tasks.task_id) as place,
            '{{ column }} must be ids of {{ seed }}.csv, separated by one space' as fault
        from {{ definitions('tasks') }} as tasks
        left join {{ known }} as known
            on {{ is_listed('known.listed_id', 'lower(tasks.' ~ column ~ ')') }}
        group by tasks.task_id, tasks.{{ column }}
        having
            count(distinct known.listed_id) - 1
            != length(tasks.{{ column }}) - length(replace(tasks.{{ column }}, ' ', ''))
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

{{ list_problems(['design_problems', 'list_problems']) }}
