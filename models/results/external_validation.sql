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
        figures.e_avg
    from sizes
    left join figures
        on
            {{ same_model('sizes', 'figures') }}
            and sizes.development_database_id = figures.development_database_id
)

{{ with_rates('select * from validation') }}
