from phenorisk.evaluation.curves import learning_curves
from phenorisk.learning.examples import Tables
from phenorisk.learning.reuse import last_fits


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return learning_curves(
        session,
        dbt.ref("int_task_designs").filter("stage = 'train'"),
        tables,
        last_fits(dbt, session),
        settings=dbt.ref("stg_settings"),
    )
