from phenorisk.training.people import StudyTables
from phenorisk.training.validating import validate_externally


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return validate_externally(
        session,
        dbt.ref("int_task_statuses"),
        tables,
        models=dbt.ref("int_models"),
        settings=dbt.ref("stg_settings"),
    )
