from phenorisk.learning.predicting import predict_test_sets
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return predict_test_sets(session, dbt.ref("fits"), tables)
