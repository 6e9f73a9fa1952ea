with measured as (
    {{ unpack(ref('int_screening_evaluations'), 'performance') }}
),

fits as (
    select * from {{ ref('fits') }}
    where task_id = 'diabetes_screening' and stage = 'train'
),

models as (
    select
        fits.database_id,
        fits.design_id as model_id,
        coalesce(designs.design_name, designs.design_id) as model_name,
        'model' as model_kind,
        fits.status
    from fits
    inner join {{ ref('screening_designs') }} as designs
        on fits.design_id = designs.design_id
    union all
    select
        statuses.database_id,
        guidelines.model_id,
        coalesce(guidelines.model_name, guidelines.model_id) as model_name,
        'guideline' as model_kind,
        statuses.status
    from {{ ref('int_task_statuses') }} as statuses
    semi join fits
        on statuses.database_id = fits.database_id and statuses.task_id = fits.task_id
    cross join {{ ref('screening_guidelines') }} as guidelines
    union all
    select
        features.database_id,
        measured.model_id,
        features.predictor_name as model_name,
        'factor' as model_kind,
        'ok' as status
    from {{ ref('predictor_catalogue') }} as features
    inner join measured
        on
            features.database_id = measured.database_id
            and features.family = 'feature'
            and concat('factor:', features.predictor_id) = measured.model_id
),

sizes as (
    select
        database_id,
        design_id as model_id,
        count(distinct predictor_id) as n_features
    from ({{ unpack('fits', 'terms', 'database_id, design_id') }}) as used
    where is_used
    group by all
),

-- Nothing is fitted for a guideline, so every labelled person can judge it too.
overall as (
    select
        database_id,
        model_id,
        cast(round({{ exact_sum('weight') }}) as bigint) as n_people,
        {% for name, condition in [
            ('n_cases', 'has_diabetes'),
            ('n_cases_found', 'has_diabetes and should_screen'),
            ('n_false_alarms', 'not has_diabetes and should_screen'),
        ] %}
            {{ exact_sum('case when ' ~ condition ~ ' then weight else 0 end') }} as {{ name }},
        {% endfor %}
        bool_or(has_inputs) as has_inputs
    from {{ ref('screening_guideline_points') }}
    where has_diabetes is not null
    group by all
),

performance as (
    select
        models.database_id,
        models.model_id,
        models.model_name,
        models.model_kind,
        case
            when measured.auroc is not null then 'ok'
            when not overall.has_inputs then 'no one has the features that it needs'
            else {{ figure_status('models.status', 'measured.auroc') }}
        end as status,
        measured.n_people,
        measured.n_outcomes,
        measured.n_outcomes_weighted,
        measured.case_weight,
        measured.non_case_weight,
        measured.auroc,
        measured.auroc_lower,
        measured.auroc_upper,
        measured.n_people_in_test_set,
        measured.n_people_available,
        measured.threshold,
        measured.direction,
        measured.n_cases_found,
        measured.n_false_alarms,
        measured.n_false_alarms_at_80,
        sizes.n_features,
        {% for count in ['n_people', 'n_cases', 'n_cases_found', 'n_false_alarms'] %}
            case when overall.has_inputs then overall.{{ count }} end as {{ count }}_labelled,
        {% endfor %}
        measured.coarse_figures
    from models
    {% for part in ['measured', 'sizes', 'overall'] %}
        left join {{ part }}
            on models.database_id = {{ part }}.database_id and models.model_id = {{ part }}.model_id
    {% endfor %}
)

{{ with_database('performance') }}
order by 1, 4, 2
