from phenorisk.evaluation.held_out import measure_aurocs


def model(dbt, session):
    return measure_aurocs(
        session, dbt.ref("predictions"), dbt.ref("int_examples"), settings=dbt.ref("stg_settings")
    )
