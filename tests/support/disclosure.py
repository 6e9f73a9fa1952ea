"""Looking for counts from 1 to 4 in shared tables, as a curious reader would."""

from itertools import combinations

import numpy as np
import pandas as pd

PEOPLE = ("n_people", "n_outcomes", "n_cases", "n_rows")
MODEL = ["database_id", "task_id", "design_id"]
# Pairs of a group and a part of it, whose difference is the rest.
WHOLES = [
    ("n_people", "n_outcomes"),
    ("n_people", "n_cases"),
    ("n_people_train", "n_outcomes_train"),
    ("n_people", "n_people_screened"),
    ("n_outcomes", "n_cases_found"),
    ("n_people_screened", "n_cases_found"),
    ("n_cases", "n_cases_with"),
    ("n_people_other", "n_people_other_with"),
    ("n_people", "n_people_tested"),
    ("n_people_known", "n_cases_known"),
    ("n_people_missing", "n_cases_missing"),
    ("n_cases", "n_cases_diagnosed"),
]
RATES = [
    ("n_people", "share_censored"),
    ("n_people", "crude_risk"),
    ("n_people", "observed_risk"),
    ("n_people", "share_screened"),
    ("n_outcomes", "sensitivity"),
    ("n_cases", "share_of_cases"),
    ("n_people_other", "share_of_others"),
    ("n_people", "share_tested"),
]


def derivable(tables):
    """Yields a description and the counts that it gives."""
    for name, table in tables.items():
        yield from ((f"{name}.{each}", table[each]) for each in table if each.startswith(PEOPLE))
        for whole, part in WHOLES:
            if {whole, part} <= set(table):
                yield f"{name}: {whole} - {part}", table[whole] - table[part]
        for whole, rate in RATES:
            if {whole, rate} <= set(table):
                yield (
                    f"{name}: {whole} x {rate}",
                    pd.concat([table[whole] * table[rate], table[whole] * (1 - table[rate])]),
                )
    for name, keys in (("attrition", MODEL[:2]), ("screening_attrition", MODEL[:1])):
        for _, flow in tables[name].groupby(keys):
            yield (
                f"{name}: steps",
                [a - b for a, b in combinations(flow.sort_values("step").n_people, 2)],
            )
    for name, keys in (
        ("model_thresholds", [*MODEL, "subgroup"]),
        ("screening_roc", ["database_id", "model_id"]),
    ):
        steps = tables[name].sort_values("n_people_screened")
        if name == "screening_roc":
            steps = pd.concat(
                [steps, tables["screening_performance"].dropna(subset="n_cases_found")]
            ).sort_values("n_people_screened")
        gaps = steps.groupby(keys)[["n_people_screened", "n_cases_found"]].diff()
        yield (
            f"{name}: neighbours",
            pd.concat([gaps.n_cases_found, gaps.n_people_screened - gaps.n_cases_found]),
        )
    groups = tables["model_metrics"].query("sample == 'test' and metric == 'brier'")
    everyone = groups[groups.subgroup == "all"].set_index(MODEL)[["n_people", "n_outcomes"]]
    for family in ("sex:", "age:"):
        rest = (
            everyone
            - groups[groups.subgroup.str.startswith(family)]
            .groupby(MODEL)[["n_people", "n_outcomes"]]
            .sum()
        )
        yield (
            f"model_metrics: the rest of {family}",
            pd.concat([rest.n_outcomes, rest.n_people - rest.n_outcomes]),
        )
        listed = tables["baseline"][
            tables["baseline"].characteristic_id.str.startswith(family)
        ].groupby(MODEL[:2])
        yield f"baseline: the rest of {family}", listed.n_cases.max() - listed.n_cases_with.sum()


def small_counts(folder):
    tables = {path.stem: pd.read_parquet(path) for path in folder.glob("*.parquet")}
    return sorted(
        {
            name
            for name, counts in derivable(tables)
            if np.isin(np.round(np.asarray(counts, float)), [1, 2, 3, 4]).any()
        }
    )
