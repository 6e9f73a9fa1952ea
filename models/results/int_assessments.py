from phenorisk.evaluation.held_out import assess_test_sets


def model(dbt, session):
    return assess_test_sets(
        session, dbt.ref("predictions"), dbt.ref("int_examples"), settings=dbt.ref("stg_settings")
    )
