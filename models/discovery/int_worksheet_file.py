from phenorisk.outputs.folder import output_folder
from phenorisk.outputs.worksheet import write_worksheet


def model(dbt, session):
    return write_worksheet(dbt.ref("review_worksheet"), output_folder(session))
