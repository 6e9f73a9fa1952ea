from phenorisk.learning.selection import learn_predictors
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"), dbt.ref("phenotype_features"), dbt.ref("int_top_code_features")
    )
    return learn_predictors(session, dbt.ref("int_discovery_tasks"), tables)
