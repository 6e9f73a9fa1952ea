from phenorisk.learning.next_items import screening_risks
from phenorisk.screening.patients import ScreeningTables


def model(dbt, session):
    tables = ScreeningTables(
        dbt.ref("screening_labels"),
        dbt.ref("int_screening_features"),
        dbt.ref("int_screening_values"),
    )
    return screening_risks(session, dbt.ref("int_screening_scorers"), tables)
