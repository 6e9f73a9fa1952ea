from phenorisk.screening.patients import ScreeningTables
from phenorisk.screening.validating import validate_screening


def model(dbt, session):
    tables = ScreeningTables(
        dbt.ref("screening_labels"),
        dbt.ref("int_screening_features"),
        dbt.ref("int_screening_values"),
    )
    return validate_screening(
        session, tables, stored=dbt.ref("int_screening_models"), settings=dbt.ref("stg_settings")
    )
