from phenorisk.learning.reuse import last_fits
from phenorisk.training.evaluating import fit_on_shares
from phenorisk.training.people import StudyTables


def model(dbt, session):
    tables = StudyTables(
        dbt.ref("int_task_people"),
        dbt.ref("phenotype_features"),
        dbt.ref("code_features"),
        dbt.ref("existing_scores"),
    )
    return fit_on_shares(
        session,
        dbt.ref("int_task_designs"),
        tables,
        last_fits(dbt, session),
        settings=dbt.ref("stg_settings"),
    )
