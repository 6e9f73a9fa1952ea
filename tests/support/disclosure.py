"""Looking for small counts and patients' values in `results/`, as a curious recipient would.

Nothing here reads the project's declarations: columns are known by their names alone.
"""

import json
from itertools import combinations, product

import numpy as np
import pandas as pd

PEOPLE = ("n_people", "n_outcomes", "n_cases", "n_rows", "n_records", "n_false_alarms")
MODEL = ["database_id", "task_id", "design_id"]
OTHERS = "n_people - n_outcomes"
# A rate, and what it is a share of.
RATES = [
    ("share_censored", "n_people"),
    ("crude_risk", "n_people"),
    ("observed_risk", "n_people"),
    ("share_screened", "n_people"),
    ("sensitivity", "n_outcomes"),
    ("guideline_sensitivity", "n_outcomes"),
    ("specificity", OTHERS),
    ("false_alarms_at_80", OTHERS),
    ("ppv", "n_people_screened"),
    ("npv", "n_people - n_people_screened"),
    ("availability", "n_people_in_test_set"),
    ("sensitivity_all_labelled", "n_cases_labelled"),
    ("share_of_cases", "n_cases"),
    ("share_of_others", "n_people_other"),
    ("share_tested", "n_people"),
    ("share_missing", "n_people"),
    ("risk_if_missing", "n_people_missing"),
]


def read_results(folder):
    return {path.stem: pd.read_parquet(path) for path in folder.glob("*.parquet")}


def report_data(path):
    return json.loads(path.read_text().split("const DATA = ")[1].split("</script>")[0])


def report_tables(path):
    return {
        name: pd.DataFrame(each["rows"], columns=each["columns"])
        for name, each in report_data(path)["tables"].items()
    }


def _within_tables(tables):
    for name, table in tables.items():
        counts = table[[each for each in table if each.startswith(PEOPLE)]].astype(float)
        yield from ((f"{name}.{each}", counts[each]) for each in counts)
        for first, second in combinations(counts, 2):
            yield f"{name}: {first} - {second}", (counts[first] - counts[second]).abs()
        for rate, whole in RATES:
            if "n_outcomes_weighted" in counts:
                whole = whole.replace("n_outcomes", "n_outcomes_weighted")
            if rate in table and set(whole.split(" - ")) <= set(counts):
                share, size = table[rate].astype(float), counts.eval(whole)
                yield f"{name}: {rate}", pd.concat([share * size, (1 - share) * size])


def _between_rows(tables):
    """Any two counts of one database might be a group and a part of it."""
    seen = {}
    for table in tables.values():
        columns = [each for each in table if each.startswith(PEOPLE)]
        if "database_id" in table and columns:
            for database_id, rows in table.groupby("database_id"):
                seen.setdefault(database_id, []).append(rows[columns].to_numpy(float).ravel())
    for counts in seen.values():
        yield "two rows or tables", np.diff(np.unique(np.concatenate(counts)))


def _from_a_guidelines_auroc(tables):
    """A yes-or-no rule's AUROC is the mean of its sensitivity and specificity."""
    rules = tables["screening_performance"]
    rules = rules[rules.model_id.str.match("uspstf|ada_2")]
    rules = rules.dropna(subset=["auroc", "specificity"])
    n_cases = rules.n_outcomes_weighted
    yield "a guideline's AUROC", (2 - 2 * rules.auroc + rules.specificity - 1) * n_cases


def small_counts(tables, min_cell=5):
    """The routes by which a count from 1 to under `min_cell` can be had."""
    routes = (_within_tables, _between_rows, _from_a_guidelines_auroc)
    return sorted(
        {
            name
            for route in routes
            for name, counts in route(tables)
            if np.isin(np.round(np.asarray(counts, float)), range(1, min_cell)).any()
        }
    )


def cases_by_calibration(metrics):
    """Each group's cases, from figures that are not counts: predicted odds times the shift in them."""
    wide = metrics.query("sample == 'test'").pivot(
        index=[*MODEL, "subgroup", "n_people"], columns="metric", values="value"
    )
    odds = wide.mean_risk / (1 - wide.mean_risk) * np.exp(wide.calibration_in_the_large)
    return (odds / (1 + odds) * wide.index.get_level_values("n_people")).droplevel("n_people")


def groups_had_by_subtraction(metrics):
    """Families in which only one group's figures are withheld, so that the rest would give them."""
    cases = cases_by_calibration(metrics).rename("cases").reset_index()
    notes = metrics.query("sample == 'test' and metric == 'brier'")[[*MODEL, "subgroup", "value"]]
    cases = cases.merge(notes)
    for family, (key, rows) in product(("sex:", "age:"), cases.groupby(MODEL)):
        members, everyone = rows[rows.subgroup.str.startswith(family)], rows[rows.subgroup == "all"]
        if members.value.isna().sum() == 1 and everyone.value.notna().any():
            yield (*key, family)


def unround_thresholds(tables):
    """Those with more than three significant digits, or for a risk two."""
    found = set()
    for name in ("model_thresholds", "screening_roc", "screening_performance"):
        table = tables[name].dropna(subset="threshold")
        is_factor = table.get("model_id", table.get("design_id")).str.startswith("factor:")
        for digits, rows in ((3, table[is_factor]), (2, table[~is_factor])):
            found |= {
                each for each in rows.threshold.unique() if float(f"{each:.{digits}g}") != each
            }
    return found
