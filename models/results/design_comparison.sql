with best_scores as (
    select * from {{ ref('model_performance') }}
    where design_id in (select scores.score_id from {{ definitions('score_components') }} as scores)
    qualify
        row_number() over (
            partition by database_id, task_id order by auroc desc nulls last, design_id asc
        ) = 1
),

side_by_side as (
    select
        performance.database_id,
        performance.task_id,
        coalesce(min(nullif(performance.status, 'ok')), 'ok') as status,
        min(performance.n_people) as n_people,
        min(performance.n_outcomes) as n_outcomes,
        {% for design_id in ['age_sex_lr', 'constrained_lr', 'constrained_gbm', 'all_codes_lr'] %}
            min(
                case when performance.design_id = '{{ design_id }}' then performance.auroc end
            ) as {{ design_id }},
        {% endfor %}
        {{ joined_text(
            'case when performance.n_predictors = 0 then performance.design_id end',
            'performance.design_id'
        ) }} as empty_designs,
        min(best_scores.design_id) as score_id,
        min(best_scores.auroc) as existing_score
    from {{ ref('model_performance') }} as performance
    left join best_scores
        on
            performance.database_id = best_scores.database_id
            and performance.task_id = best_scores.task_id
    semi join {{ source('omop', 'databases') }} as databases
        on performance.database_id = databases.database_id
    group by all
)

{{ with_database('side_by_side') }}
order by 1, 2
