from phenorisk.learning.examples import Tables
from phenorisk.learning.fitting import fit_designs
from phenorisk.learning.reuse import last_fits


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return fit_designs(session, dbt.ref("int_task_designs"), tables, last_fits(dbt, session))
