with saved as (
    select * from {{ source('omop', 'saved_models') }}
),

needed as (
    select distinct
        statuses.database_id,
        statuses.is_flat,
        listed.feature_id
    from ({{ unpack('saved', 'features', 'task_id') }}) as listed
    inner join {{ ref('int_task_statuses') }} as statuses
        on listed.task_id = statuses.task_id
),

offered as (
    select
        database_id,
        predictor_id
    from {{ ref('predictor_catalogue') }}
    where family = 'feature' or (family = 'column' and kind != 'category')
    union all
    select
        database_id,
        concat(predictor_id, ':', level) as predictor_id
    from (
        select
            database_id,
            predictor_id,
            {{ explode('levels') }} as level
        from {{ ref('predictor_catalogue') }}
        where family = 'column'
    ) as categories
),

populations as (
    select
        labels.database_id,
        labels.task_id,
        {{ labels_fingerprint() }} as data_fingerprint
    from {{ ref('labels') }} as labels
    semi join saved
        on labels.task_id = saved.task_id
    group by all
),

findings as (
    select
        needed.database_id,
        'saved_features_absent' as check_id,
        concat(
            case
                when needed.is_flat then 'Saved models use columns or levels'
                else 'Saved screening models use columns'
            end,
            ' that are not here, and take them as unknown: ',
            {{ joined_text('needed.feature_id', 'needed.feature_id') }}
        ) as message
    from needed
    anti join offered
        on needed.database_id = offered.database_id and needed.feature_id = offered.predictor_id
    group by needed.database_id, needed.is_flat
    union
    select
        populations.database_id,
        'saved_models_fitted_here' as check_id,
        concat(
            'Saved models of ', saved.task_id, ' were fitted on these very people, so their ',
            'figures here flatter them'
        ) as message
    from populations
    inner join saved
        on populations.data_fingerprint = saved.data_fingerprint
    {% for check_id, condition, message in [
        (
            'several_saved_screening_models',
            "count(distinct case when saved.task_id = 'diabetes_screening' then saved.database_id end) > 1",
            'No one is scored for diabetes; point PHENORISK_MODELS at one screening file'
        ),
        (
            'synthetic_models', 'bool_or(saved.is_synthetic)',
            'Saved models were fitted on synthetic data, so their risks say nothing of patients'
        ),
        (
            'saved_models_unweighted',
            "bool_or(saved.lost_to_follow_up = 'non_case' and saved.database_id != 'screening')",
            'Saved models were fitted with people who left early counted as healthy, so their risks are too low'
        ),
        (
            'saved_models_less_rounded', 'bool_or(saved.min_cell_count < stg_settings.min_cell_count)',
            'Saved models, which the calculators hold, were fitted with a lower min_cell_count'
        ),
    ] %}
        union
        select
            inputs.database_id,
            '{{ check_id }}' as check_id,
            '{{ message }}' as message
        from {{ source('omop', 'inputs') }} as inputs
        cross join saved
        cross join {{ ref('stg_settings') }}
        group by inputs.database_id
        having {{ condition }}
    {% endfor %}
)

select
    database_id,
    check_id,
    'warning' as severity,
    cast(null as bigint) as n_rows,
    message
from findings
