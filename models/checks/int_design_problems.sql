with designs as (
    select
        design_id,
        algorithm,
        lower(predictor_kind) in ('none', 'phenotypes', 'codes', 'standard') as has_kind,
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
    select algorithm from {{ source('omop', 'learners') }}
    where algorithm != 'points'
),

design_problems as (
    select
        concat_ws('', file_name, ', design ', design_id) as place,
        case
            when design_id is null then 'design_id is blank'
            when count(*) over (partition by file_name, design_id) > 1 then 'the id is repeated'
            when not {{ lacks(definitions('score_components'), score_id='designs.design_id') }}
                then 'the id is that of a score'
            when {{ lacks('learners', algorithm='lower(designs.algorithm)') }}
                then 'algorithm must be one of ' || (
                    select {{ joined_text('algorithm', 'algorithm') }} from learners
                )
            when has_kind is not true
                then 'predictor_kind must be none, phenotypes, codes or standard'
        end as fault
    from designs
),

list_problems as (
    {% for kind, seed in [('score', 'score_components'), ('design', 'designs')] %}
        {% set known = '(select lower(%s_id) as id from %s)' % (kind, definitions(seed)) %}
        select
            concat_ws('', 'tasks.csv, task ', task_id) as place,
            '{{ kind }}_ids must be ids of {{ seed }}.csv, separated by one space; "' || id || case
                when {{ lacks(known, 'listed.id') }} then '" is not one'
                when count(*) over (partition by task_id, ids, id) > 1 then '" is repeated'
            end as fault
        from (
            select
                *,
                {{ explode("split(ids, ' ')") }} as id
            from (
                select distinct
                    task_id,
                    lower({{ kind }}_ids) as ids
                from {{ definitions('tasks') }}
            ) as tasks
        ) as listed
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

{{ list_problems(['design_problems', 'list_problems']) }}
