from phenorisk.training.people import StudyTables
from phenorisk.training.validating import assess_models


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return assess_models(session, dbt.ref("fits"), tables, settings=dbt.ref("stg_settings"))
