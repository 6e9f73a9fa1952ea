from phenorisk.learning.fitting import fit_designs
from phenorisk.learning.reuse import last_fits
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return fit_designs(session, dbt.ref("int_task_designs"), tables, last_fits(dbt, session))
