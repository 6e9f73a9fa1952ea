from phenorisk.evaluation.screening import evaluate_screening
from phenorisk.screening.patients import ScreeningTables


def model(dbt, session):
    tables = ScreeningTables(
        dbt.ref("screening_labels"),
        dbt.ref("int_screening_features"),
        dbt.ref("int_screening_values"),
    )
    return evaluate_screening(
        session,
        dbt.ref("int_screening_fits"),
        dbt.ref("screening_guideline_points"),
        tables,
        settings=dbt.ref("stg_settings"),
    )
