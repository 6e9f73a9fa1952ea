with linear as (
    select * from {{ ref('int_models') }}
    where algorithm = 'lasso' and status = 'ok'
),

coefficients as (
    select
        database_id,
        task_id,
        design_id,
        is_saved,
        predictor_id,
        coefficient
    from (
        {{ unpack('linear', 'predictors', 'database_id, task_id, design_id, is_saved') }}
    ) as listed
    union all
    select
        database_id,
        task_id,
        design_id,
        is_saved,
        'intercept' as predictor_id,
        intercept as coefficient
    from linear
),

people as (
    select * from {{ ref('int_scoring_people') }}
),

predictors as (
    {% for predictor_id in [
        "'intercept'", "concat('sex:', sex)", "concat('age:', age - age % 5)"
    ] %}
        select
            people.*,
            {{ predictor_id }} as predictor_id
        from people
        union all
    {% endfor %}
    {% for kind, column in [('phenotype', 'cohort_id'), ('code', 'concept_id')] %}
        select
            people.*,
            concat('{{ kind }}:', features.{{ column }}) as predictor_id
        from {{ ref(kind ~ '_features') }} as features
        inner join people
            on features.snapshot_id = people.snapshot_id
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

contributions as (
    select
        coefficients.database_id as development_database_id,
        predictors.database_id,
        predictors.task_id,
        coefficients.design_id,
        predictors.predictor_id,
        predictors.person_id,
        coefficients.coefficient as contribution
    from predictors
    inner join coefficients
        on
            predictors.task_id = coefficients.task_id
            and predictors.predictor_id = coefficients.predictor_id
    where coefficients.is_saved or predictors.database_id = coefficients.database_id
    union all
    select * from {{ ref('int_gbm_contributions') }}
),

marked as (
    {{ with_both_databases('contributions') }}
)

select
    contributions.*,
    names.predictor_name
from marked as contributions
inner join {{ ref('int_predictor_names') }} as names
    on
        contributions.development_database_id = names.development_database_id
        and contributions.predictor_id = names.predictor_id
