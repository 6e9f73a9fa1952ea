from phenorisk.evaluation.curves import fit_and_judge
from phenorisk.learning.examples import Tables
from phenorisk.learning.reuse import last_fits


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("int_candidate_values")
    )
    return fit_and_judge(
        session,
        dbt.ref("int_curve_designs"),
        tables,
        last_fits(dbt, session),
        settings=dbt.ref("stg_settings"),
        shares=[1],
    )
