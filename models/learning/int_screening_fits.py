from phenorisk.learning.reuse import last_fits
from phenorisk.screening.fitting import fit_screening
from phenorisk.screening.patients import ScreeningTables


def model(dbt, session):
    tables = ScreeningTables(
        dbt.ref("screening_labels"),
        dbt.ref("int_screening_features"),
        dbt.ref("int_screening_values"),
    )
    return fit_screening(session, dbt.ref("int_screening_jobs"), tables, last_fits(dbt, session))
