"""A reviewed phenotype counts for as long as the reviewer's decision says. Index is day 0."""

import pytest
from support.cdm import Cdm
from support.project import Project

pytestmark = pytest.mark.slow

CHRONIC, ACUTE, DRUG = range(2_000_000_011, 2_000_000_014)
NAMES = {
    CHRONIC: "Frail",
    ACUTE: "Faint (last 30 days)",
    DRUG: "Sedative (taken in the last 20 days)",
}
# A concept, the first and last day of each record, and whether it counts.
PATIENTS = [
    (CHRONIC, [(-2000, None)], True),
    (ACUTE, [(-31, 5)], False),
    (ACUTE, [(-30, None)], True),
    (ACUTE, [(-900, None), (0, None)], True),
    (ACUTE, [(-900, None), (1, None)], False),
    (DRUG, [(-900, 50)], True),
    (DRUG, [(-900, -800), (-50, -20)], True),
    (DRUG, [(-50, -21)], False),
    (DRUG, [(-50, -21), (1, 30)], False),
    (DRUG, [(-900, -950)], False),
]


@pytest.mark.parametrize("lookback", ["null", 2500])
def test_acute_and_drug_phenotypes_count_only_while_recent(lookback, tmp_path):
    cdm = Cdm()
    for person_id, (concept_id, spans, _) in enumerate(PATIENTS):
        cdm.person(person_id)
        cdm.own_cohort(900, person_id, 0)
        for span in spans:
            cdm.record("drug" if concept_id == DRUG else "condition", person_id, concept_id, *span)
    project = Project(tmp_path / "project", cdm=cdm.write(tmp_path / "cdm"))
    project.set_vars(drug_phenotype_gap_days=20, phenotype_lookback_days=lookback)
    project.write_seed(
        "study/tasks.csv",
        "task_id,target_id,outcome_id,risk_start_day,risk_end_day\nt,900,25,1,30\n",
    )
    project.write_seed(
        "study/code_annotations.csv",
        "concept_id,decision,phenotype\n"
        f"{CHRONIC},chronic,Frail\n{ACUTE},acute,Faint\n{DRUG},drug,Sedative\n",
    )
    project.build("phenotype_features")

    assert project.rows(
        "select person_id, cohort_name from phenotype_features join snapshots using (snapshot_id) "
        "join int_cohort_definitions using (cohort_id) order by all"
    ) == [(at, NAMES[concept_id]) for at, (concept_id, _, counts) in enumerate(PATIENTS) if counts]
