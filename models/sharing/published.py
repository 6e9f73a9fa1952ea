from phenorisk.sharing.publishing import publish


def model(dbt, session):
    model_parts = {
        "origins": dbt.ref("int_model_origins"),
        "cohort_definitions": dbt.ref("stg_cohort_definitions"),
        "cohort_rules": dbt.ref("stg_cohort_rules"),
        "cohort_concept_sets": dbt.ref("stg_cohort_concept_sets"),
        "score_components": dbt.ref("score_components"),
        "score_criteria": dbt.ref("score_criteria"),
        "score_concept_sets": dbt.ref("score_concept_sets"),
        "screening_features": dbt.ref("screening_features"),
        "screening_concept_sets": dbt.ref("screening_concept_sets"),
        "screening_quantities": dbt.ref("screening_quantities"),
        "screening_units": dbt.ref("screening_units"),
    }
    return publish(session, dbt.ref("int_run"), dbt.ref("int_models"), model_parts)
