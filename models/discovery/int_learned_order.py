from phenorisk.learning.examples import Tables
from phenorisk.learning.selection import learn_predictors


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("int_candidate_values")
    )
    return learn_predictors(session, dbt.ref("int_discovery_tasks"), tables)
