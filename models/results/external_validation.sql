{% set keys = 'development_database_id, database_id, task_id, design_id' %}
{% set ranged = ['auroc', 'calibration_in_the_large', 'calibration_slope'] %}
{% set plain = ['auprc', 'brier', 'mean_risk'] %}

with assessments as (
    select * from {{ ref('int_other_assessments') }}
    where sample = 'external'
),

figures as (
    select
        {{ keys }},
        {% for metric in ranged %}
            min(case when metric = '{{ metric }}' then value end) as {{ metric }},
            min(case when metric = '{{ metric }}' then lower end) as {{ metric }}_lower,
            min(case when metric = '{{ metric }}' then upper end) as {{ metric }}_upper,
        {% endfor %}
        {% for metric in plain %}
            min(case when metric = '{{ metric }}' then value end) as {{ metric }},
        {% endfor %}
        min(case when metric = 'e_avg' then value end) as e_avg
    from ({{ unpack('assessments', 'metrics', keys) }}) as listed
    group by all
),

sizes as (
    select
        {{ keys }},
        status,
        n_people,
        n_outcomes,
        n_outcomes_weighted,
        n_predictors,
        n_predictors_missing,
        missing_predictors,
        coarse_figures,
        is_synthetic
    from assessments
),

validation as (
    select
        sizes.*,
        {% for metric in ranged %}
            figures.{{ metric }},
            figures.{{ metric }}_lower,
            figures.{{ metric }}_upper,
        {% endfor %}
        figures.{{ plain | join(', figures.') }},
        figures.e_avg,
        case
            -- With fewer, it would give away their count.
            when
                sizes.status = 'ok'
                and least(sizes.n_outcomes, sizes.n_people - sizes.n_outcomes)
                >= settings.min_cell_count
                then {{ rounded_up(people_needed_to_judge(
                    'figures.auroc', '(sizes.n_outcomes_weighted / sizes.n_people)'
                ) ~ ' * sizes.n_outcomes_weighted / sizes.n_outcomes') }}
        end as people_needed
    from sizes
    cross join {{ ref('stg_settings') }} as settings
    left join figures
        on
            {{ same_model('sizes', 'figures') }}
            and sizes.development_database_id = figures.development_database_id
),

cautioned as (
    select
        validation.*,
        nullif(concat_ws(
            ' ',
            tasks.caution,
            case
                when validation.n_people < validation.people_needed
                    then concat(
                        'The database is too small to judge the model closely: it would take ',
                        validation.people_needed, ' people.'
                    )
                when validation.status = 'ok' and validation.people_needed is null
                    then 'The database is far too small to judge the model.'
            end
        ), '') as caution
    from validation
    left join {{ ref('int_task_cautions') }} as tasks
        on validation.database_id = tasks.database_id and validation.task_id = tasks.task_id
)

{{ with_rates('select * from cautioned') }}
