from phenorisk.sharing.worksheet import write_worksheet


def model(dbt, session):
    return write_worksheet(session, dbt.ref("review_worksheet"))
