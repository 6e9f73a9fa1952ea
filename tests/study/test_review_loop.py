"""From worksheet to seed to coefficients, and what a held-out database may not touch."""

import csv
import shutil

import pytest
from phenorisk.demo.databases import write_database
from phenorisk.demo.vocabulary import first_variant
from phenorisk.demo.world import SITES, TRAITS
from support.cdm import rewrite
from support.project import Project

pytestmark = pytest.mark.slow

FRAILTY = TRAITS["frailty"].concept_id
TABLES = (
    "int_worksheet_file",
    "review_progress",
    "uncovered_codes",
    "learned_predictors",
    "model_coefficients",
)


def read_sheet(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {int(row["concept_id"]): row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("loop")
    write_database(folder / "plain", SITES[2], 6000)
    renamed = f"select * replace (if(concept_id = {FRAILTY}, '=1+1', concept_name) as concept_name) from original"
    rewrite(
        folder / "plain",
        folder / "site",
        lambda table: renamed if table == "concept" else "from original",
    )
    write_database(folder / "held", SITES[0], 1500)
    write_database(folder / "other", SITES[1], 2000, seed=1)
    for name in ("held", "other"):
        (folder / f"{name}.yml").write_text(
            f"databases: {{site: site, a_test: {{path: {name}, held_out: true}}}}"
        )
    project = Project(folder / "project", cdm=folder / "held.yml")
    project.keep_tasks("outpatient_death", "af_stroke")
    project.write_seed(
        "study/designs.csv", "design_id,algorithm,predictor_kind\nconstrained_lr,lasso,phenotypes\n"
    )
    project.build(*TABLES)
    return project


@pytest.fixture
def again(first, tmp_path):
    project = Project(tmp_path, **first.settings)
    shutil.copytree(
        first.folder, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("target")
    )
    return project


def test_the_worksheet_says_what_covers_a_code_and_keeps_names_as_text(first):
    sheet = read_sheet(first.output / "review_worksheet.csv")
    assert sheet[TRAITS["heart_failure"].concept_id]["covered_by"] == "Heart failure (1154)"
    assert (sheet[FRAILTY]["covered_by"], sheet[FRAILTY]["concept_name"]) == ("", "'=1+1")
    assert sheet[FRAILTY]["top_outcomes"].count(";") == 4
    assert first.rows("select concept_id from uncovered_codes order by rank limit 1") == [
        (FRAILTY,)
    ]


def test_an_annotated_code_comes_back_as_a_phenotype_among_the_coefficients(again):
    path = again.output / "review_worksheet.csv"
    sheet = read_sheet(path)
    nsaid, fracture, vague = (
        TRAITS["nsaid"].concept_id,
        TRAITS["fracture"].concept_id,
        first_variant("thyroid"),
    )
    sheet[FRAILTY] |= {"decision": "Chronic", "phenotype": "Frailty; Zoë's view"}
    sheet[nsaid] |= {"decision": "drug", "phenotype": "NSAIDs"}
    sheet[fracture] |= {
        "decision": "acute",
        "phenotype": "Any break",
        "include_descendants": "FALSE",
    }
    sheet[TRAITS["dementia"].concept_id] |= {"decision": "existing", "phenotype": "dementia"}
    sheet[vague] |= {"decision": "unspecific", "note": "two\nlines"}
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(sheet[FRAILTY]), delimiter=";")
        writer.writeheader()
        writer.writerows(sheet.values())
    answers = path.read_bytes()
    (again.folder / "seeds/study/code_annotations.csv").write_bytes(answers)

    again.build(*TABLES, "cohorts", options=["--full-refresh", "--vars", "{review_top_codes: 5}"])

    found = dict(
        again.rows(
            "select predictor_name, coefficient from model_coefficients "
            "where (database_id, task_id) = ('site', 'outpatient_death')"
        )
    )
    assert found["Frailty; Zoë's view"] > 0.8
    assert "Dementia" in found
    assert again.rows(
        "select distinct predictor_name from predictor_catalogue "
        "where source_id in (select cohort_id from stg_reviewed_phenotypes) order by all"
    ) == [
        ("Any break (last 30 days)",),
        ("Frailty; Zoë's view",),
        ("NSAIDs (taken in the last 30 days)",),
    ]
    lengths = dict(
        again.rows(
            "select cohort_name, mode(end_date - start_date) from cohorts "
            "join stg_reviewed_phenotypes using (cohort_id) group by all"
        )
    )
    assert lengths["Any break"] == 30
    assert lengths["NSAIDs"] <= 90
    assert again.rows("select n_codes, n_codes_reviewed, n_codes_new from review_progress") == [
        (5, 1, 1)
    ]
    assert (FRAILTY,) not in again.rows("select concept_id from uncovered_codes")
    assert read_sheet(path)[vague]["note"] == "two\nlines"
    assert [each.read_bytes() for each in again.output.glob("review_worksheet_edited_*.csv")] == [
        answers
    ]


def test_mistakes_in_annotations_are_named(again):
    again.write_seed(
        "study/code_annotations.csv",
        "concept_id,decision,phenotype\n1,chronik,A\n2,,B\n3,acute,\n4,existing,C\n5,acute,Asthma\n6,acute,D\n7,drug,d\n",
    )
    log = again.build("int_annotation_problems", fails=True)
    for code, fault in enumerate(
        [
            "decision must be",
            "a phenotype needs",
            "the phenotype is blank",
            "no single cohort",
            "Asthma exists",
            "the codes of D",
        ],
        1,
    ):
        assert f"code {code}: {fault}" in log


def test_another_held_out_database_changes_neither_ranking_nor_learned_set(first, again):
    again.settings["cdm"] = first.settings["cdm"].with_name("other.yml")
    again.build("learned_predictors", "review_worksheet")
    assert len(first.table("learned_predictors")) == 64
    for table in ("code_ranking", "learned_predictors", "review_worksheet"):
        assert again.table(table) == first.table(table)
    assert again.table("labels") != first.table("labels")
