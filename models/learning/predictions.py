from phenorisk.learning.examples import Tables
from phenorisk.learning.predicting import predict


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return predict(session, tables, models=dbt.ref("int_models"))
