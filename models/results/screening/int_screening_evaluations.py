from phenorisk.evaluation.screening import evaluate_screening
from phenorisk.learning.examples import Tables


def model(dbt, session):
    tables = Tables.of(
        dbt.ref("int_examples"), dbt.ref("predictor_catalogue"), dbt.ref("predictor_values")
    )
    return evaluate_screening(
        session,
        dbt.ref("fits").filter("task_id = 'diabetes_screening' and stage = 'train'"),
        tables,
        dbt.ref("predictions"),
        dbt.ref("screening_guideline_points"),
        dbt.ref("screening_candidates"),
        settings=dbt.ref("stg_settings"),
    )
