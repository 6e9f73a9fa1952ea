from phenorisk.training.explaining import boosted_contributions
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_scoring_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return boosted_contributions(session, tables, models=dbt.ref("int_models"))
