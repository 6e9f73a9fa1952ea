from phenorisk.learning.examples import Tables
from phenorisk.learning.next_items import next_items


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return next_items(session, tables, models=dbt.ref("int_models"))
