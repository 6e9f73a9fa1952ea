"""Which tables are shared, and what is blanked in each so that no small count can be had.

A count is small from 1 up to under the minimum. So is the rest of its group: 2 non-cases are as
telling as 2 cases. Threshold steps and calibration bins are made wide enough where they are computed.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

Row = dict[str, Any]
Tables = dict[str, list[Row]]

_MODEL = ("development_database_id", "database_id", "task_id", "design_id")
_AUROC = ("auroc", "auroc_lower", "auroc_upper")
# What a subgroup keeps when its counts are hidden only to protect another subgroup.
_COUNT_FREE_METRICS = ("auroc", "calibration_slope")
SUPPRESSED = "suppressed: too few people"


def _blank(row: Row, columns: Iterable[str]) -> None:
    row.update(dict.fromkeys(set(columns) & set(row)))


def _blank_figures(row: Row, *kept: str) -> None:
    """Every number in the row but those named."""
    _blank(
        row,
        [name for name, value in row.items() if type(value) in (int, float) and name not in kept],
    )
    if row.get("status") == "ok":
        row["status"] = SUPPRESSED


def _key(row: Row, names: Iterable[str]) -> tuple[Any, ...]:
    return tuple(row.get(name) for name in names)


def _grouped(rows: Iterable[Row], key: Callable[[Row], Any]) -> Iterable[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups.values()


class Suppression:
    def __init__(self, tables: Tables, min_cell: int) -> None:
        self.tables, self.min_cell = tables, min_cell

    def apply(self) -> None:
        """Changes the rows in place."""
        self._populations()
        self._subgroups()
        self._baseline()
        self._screening()
        for name in ("attrition", "screening_attrition"):
            self._attrition(self.tables[name])
        for row in self.tables["sweep_pairs"]:
            if self._has_small(row["n_people"], row["n_cases"]):
                _blank(row, ["n_cases", *["n_people"] * self._is_small(row["n_people"])])
        rare = {row["concept_id"] for row in self.tables["code_ranking"] if row["is_rare"]}
        for name in ("code_ranking", "uncovered_codes"):
            self.tables[name] = [row for row in self.tables[name] if row["concept_id"] not in rare]

    def _is_small(self, *counts: float | None) -> bool:
        return any(count is not None and 0 < round(count) < self.min_cell for count in counts)

    def _has_small(self, people: int | None, cases: int | None) -> bool:
        return (
            people is not None
            and cases is not None
            and self._is_small(people, cases, people - cases)
        )

    def _populations(self) -> None:
        """Where a split holds a small count, nothing measured on it is shared."""
        thin = set()
        for row in self.tables["model_performance"]:
            if row["status"] != "ok" or any(
                self._has_small(row[f"n_people{each}"], row[f"n_outcomes{each}"])
                for each in ("", "_train")
            ):
                thin.add(_key(row, _MODEL[1:3]) if row["status"] == "ok" else None)
                _blank_figures(row)
        thin |= {
            (row["database_id"], "diabetes_screening")
            for row in self.tables["screening_performance"]
            if row["model_kind"] != "factor" and self._has_small(row["n_people"], row["n_outcomes"])
        }
        for name in ("design_comparison", "predictor_curve", "questions_needed", "learning_curves"):
            for row in self.tables[name]:
                if _key(row, _MODEL[1:3]) in thin:
                    _blank_figures(row, "set_size", "train_share")
                elif row["status"] != "ok" or self._has_small(
                    row.get("n_people_train"), row.get("n_outcomes_train")
                ):
                    _blank(row, ["n_people", "n_outcomes", "n_people_train", "n_outcomes_train"])
        for name in (
            "model_metrics",
            "model_thresholds",
            "model_calibration",
            "design_differences",
        ):
            self.tables[name] = [
                row for row in self.tables[name] if _key(row, _MODEL[1:3]) not in thin
            ]
        for name in (
            "screening_roc",
            "screening_at_guideline_volume",
            "screening_by_knowledge",
            "screening_hidden_values",
            "screening_reveal_curves",
        ):
            self.tables[name] = [
                row
                for row in self.tables[name]
                if (row["database_id"], "diabetes_screening") not in thin
            ]
        hidden = set()
        for row in self.tables["external_validation"]:
            if self._has_small(row["n_people"], row["n_outcomes"]):
                hidden.add(_key(row, _MODEL))
                _blank_figures(row)
                row["missing_predictors"] = None
        self.tables["external_recalibration"] = [
            row for row in self.tables["external_recalibration"] if _key(row, _MODEL) not in hidden
        ]
        for row in self.tables["task_summary"]:
            people, cases = row["n_people"], row["n_outcomes"]
            censored = (row["share_censored"] or 0) * people
            if self._has_small(people, cases):
                _blank_figures(
                    row,
                    "risk_start_day",
                    "risk_end_day",
                    *["n_people"] * (not self._is_small(people)),
                )
            elif self._is_small(censored, people - cases - censored):
                _blank(row, ["share_censored", "kaplan_meier_risk"])

    def _attrition(self, rows: list[Row]) -> None:
        """From the end back, a step is shown only if it is far enough from every later one shown.

        Tasks can share steps, so a count hidden in one is hidden in all the database's tasks.
        """
        flows = [
            sorted(flow, key=lambda row: -row["step"])
            for flow in _grouped(rows, lambda row: _key(row, _MODEL[1:3]))
        ]
        hidden: set[tuple[str, int]] = set()
        size = -1
        while size < len(hidden):
            size = len(hidden)
            for flow in flows:
                shown = 0
                for row in flow:
                    count = (row["database_id"], row["n_people"])
                    if self._is_small(row["n_people"], row["n_people"] - shown):
                        hidden.add(count)
                    if row is flow[0] or count not in hidden:
                        shown = row["n_people"]
        for flow in flows:
            for row in flow:
                if (row["database_id"], row["n_people"]) in hidden and (
                    row is not flow[0] or self._is_small(row["n_people"])
                ):
                    row["n_people"] = None

    def _partition(self, sizes: dict[str, tuple[int, int]]) -> tuple[set[str], set[str]]:
        """Of groups that add up to a known total: the small ones, and those hidden to protect them."""
        small = {name for name, counts in sizes.items() if self._has_small(*counts)}
        shields: set[str] = set()
        for name in sorted(sizes.keys() - small, key=lambda each: (sizes[each], each)):
            if not self._has_small(
                *(sum(sizes[each][part] for each in small | shields) for part in (0, 1))
            ):
                break
            shields.add(name)
        return small, shields

    def _subgroups(self) -> None:
        hidden = set()
        in_groups = (row for row in self.tables["model_metrics"] if row["subgroup"] != "all")
        for rows in _grouped(
            in_groups, lambda row: (*_key(row, _MODEL[1:3]), row["subgroup"].split(":")[0])
        ):
            small, shields = self._partition(
                {row["subgroup"]: (row["n_people"], row["n_outcomes"]) for row in rows}
            )
            for row in rows:
                if row["subgroup"] in shields and row["metric"] in _COUNT_FREE_METRICS:
                    row.update(
                        {
                            name: row[name] and round(row[name], 2)
                            for name in ("value", "lower", "upper")
                        }
                    )
                    _blank(row, ["n_people", "n_outcomes"])
                elif row["subgroup"] in small | shields:
                    _blank_figures(row)
                    row["reason"] = SUPPRESSED
                    hidden.add(_key(row, (*_MODEL[1:3], "subgroup")))
        for name in ("model_thresholds", "model_calibration"):
            self.tables[name] = [
                row
                for row in self.tables[name]
                if _key(row, (*_MODEL[1:3], "subgroup")) not in hidden
            ]

    def _baseline(self) -> None:
        def family(row: Row) -> tuple[Any, ...]:
            kind = row["characteristic_id"].split(":")[0]
            return (
                *_key(row, _MODEL[1:3]),
                kind if kind in ("age", "sex") else row["characteristic_id"],
            )

        for rows in _grouped(self.tables["baseline"], family):
            sizes = {
                row["characteristic_id"]: (
                    row["n_cases_with"] + row["n_people_other_with"],
                    row["n_cases_with"],
                )
                for row in rows
            }
            if len(rows) == 1:
                [row] = rows
                without = row["n_cases"] - row["n_cases_with"]
                sizes["the rest"] = (
                    without + row["n_people_other"] - row["n_people_other_with"],
                    without,
                )
            hidden = set.union(*self._partition(sizes))
            for row in rows:
                if row["characteristic_id"] in hidden:
                    _blank_figures(row, "n_cases", "n_people_other")

    def _screening(self) -> None:
        tables = self.tables
        totals = {
            row["database_id"]: row
            for row in tables["screening_performance"]
            if row["model_kind"] != "factor" and row["n_people"]
        }
        totals = {name: (row["n_people"], row["n_outcomes"]) for name, row in totals.items()}
        labelled = {
            row["database_id"]: (row["n_people"], row["n_cases"])
            for row in tables["screening_summary"]
        }
        hidden = set()
        for row in tables["screening_performance"]:
            people, cases = totals.get(row["database_id"], (0, 0))
            if row["n_people"] is not None:
                missed = (
                    row["n_people"] - row["n_people_screened"],
                    row["n_outcomes"] - row["n_cases_found"],
                )
                is_thin = self._has_small(row["n_people"], row["n_outcomes"]) or self._has_small(
                    people - row["n_people"], cases - row["n_outcomes"]
                )
                has_small_cell = self._has_small(
                    row["n_people_screened"], row["n_cases_found"]
                ) or self._has_small(*missed)
                if is_thin or (has_small_cell and row["model_kind"] == "guideline"):
                    hidden.add((row["database_id"], row["model_id"]))
                    _blank_figures(row)
                elif has_small_cell:
                    _blank(
                        row,
                        [
                            "n_people_screened",
                            "n_cases_found",
                            "sensitivity",
                            "specificity",
                            "share_screened",
                            "tests_per_case",
                        ],
                    )
                if self._has_small(people, round((row["availability"] or 0) * people)):
                    row["availability"] = None
                if self._has_small(
                    row["n_people"] and row["n_people"] - row["n_outcomes"],
                    round(
                        (row["false_alarms_at_80"] or 0)
                        * ((row["n_people"] or 0) - (row["n_outcomes"] or 0))
                    ),
                ):
                    row["false_alarms_at_80"] = None
            # Less the test set's, these would give the training set's cells.
            _blank(row, ["sensitivity_all_labelled", "specificity_all_labelled"])
        tables["screening_roc"] = [
            row
            for row in tables["screening_roc"]
            if _key(row, ("database_id", "model_id")) not in hidden
        ]
        for row in tables["screening_at_guideline_volume"]:
            cases = totals.get(row["database_id"], (0, 0))[1]
            found = round(row["sensitivity"] * cases)
            is_false_alarm_rare = self._is_small(
                row["share_screened"] * totals[row["database_id"]][0] - found
            )
            if (
                self._has_small(cases, found)
                or is_false_alarm_rare
                or {
                    (row["database_id"], row["model_id"]),
                    (row["database_id"], row["guideline_id"]),
                }
                & hidden
            ):
                _blank_figures(row)
        tables["design_differences"] = [
            row
            for row in tables["design_differences"]
            if _key(row, ("database_id", "reference_id")) not in hidden
        ]
        for row in tables["screening_by_knowledge"]:
            _blank(
                row,
                [
                    "n_people",
                    "n_outcomes",
                    *(_AUROC if self._has_small(row["n_people"], row["n_outcomes"]) else ()),
                ],
            )
        for row in tables["screening_missingness"]:
            if self._has_small(*labelled[row["database_id"]]) or any(
                self._has_small(row[f"n_people_{each}"], row[f"n_cases_{each}"])
                for each in ("known", "missing")
            ):
                _blank_figures(row)
        for row in tables["screening_summary"]:
            if self._has_small(row["n_people"], row["n_people_tested"]):
                _blank(row, ["n_people_tested", "share_tested"])
            if self._has_small(row["n_cases"], row["n_cases_diagnosed"]):
                row["n_cases_diagnosed"] = None
            if self._has_small(row["n_people"], row["n_cases"]):
                _blank(row, ["n_cases", "n_cases_diagnosed"])
            _blank(
                row,
                [name for name in ("n_people", "n_people_unlabelled") if self._is_small(row[name])],
            )
        for row in tables["screening_value_checks"]:
            if self._is_small(row["n_people"]):
                _blank_figures(row)
        for row in tables["data_checks"]:
            if self._is_small(row["n_rows"]):
                _blank_figures(row)
