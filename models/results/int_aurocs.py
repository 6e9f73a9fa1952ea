from phenorisk.training.evaluating import measure_aurocs
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return measure_aurocs(session, dbt.ref("fits"), tables, settings=dbt.ref("stg_settings"))
