from phenorisk.evaluation.other_people import assess_on_other_people
from phenorisk.learning.examples import Tables


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return assess_on_other_people(
        session,
        dbt.ref("int_task_statuses"),
        tables,
        models=dbt.ref("int_models"),
        settings=dbt.ref("stg_settings"),
    )
