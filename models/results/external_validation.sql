{% set keys = 'development_database_id, database_id, task_id, design_id' %}

with assessments as (
    {{ external_assessments() }}
),

figures as (
    select
        {{ keys }},
        {% for metric in ['auroc', 'calibration_in_the_large', 'calibration_slope'] %}
            min(case when metric = '{{ metric }}' then value end) as {{ metric }},
            min(case when metric = '{{ metric }}' then lower end) as {{ metric }}_lower,
            min(case when metric = '{{ metric }}' then upper end) as {{ metric }}_upper,
        {% endfor %}
        {% for metric in ['auprc', 'brier', 'mean_risk', 'observed_risk'] %}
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
        missing_predictors
    from assessments
),

validation as (
    select *  -- noqa: RF02
    from sizes
    left join figures using ({{ keys }})
)

{{ with_database('validation') }}
