from phenorisk.learning.examples import Tables
from phenorisk.learning.selection import learn_predictors


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("int_candidate_values")
    )
    tasks = dbt.ref("int_task_statuses").filter(
        "status = 'ok' and part = 'study' and not is_held_out and not is_flat"
    )
    return learn_predictors(session, tasks, tables, dbt.ref("stg_settings"))
