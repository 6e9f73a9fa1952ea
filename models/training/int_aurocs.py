from phenorisk.training.evaluating import measure_aurocs


def model(dbt, session):
    return measure_aurocs(dbt.ref("int_test_scores"))
