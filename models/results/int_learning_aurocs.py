from phenorisk.training.evaluating import learning_curves
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return learning_curves(
        session, dbt.ref("int_learning_fits"), tables, settings=dbt.ref("stg_settings")
    )
