"""What is blanked in each shared table, so that no small count can be had.

Threshold steps and calibration bins are made wide enough where they are computed.
"""

from typing import Any

from phenorisk.outputs.cells import SUPPRESSED, Cells, Row, blank, blank_figures, grouped, key_of
from phenorisk.outputs.screening_suppression import ScreeningSuppression

_MODEL = ("development_database_id", "database_id", "task_id", "design_id")
# What a subgroup keeps when its counts are hidden only to protect another subgroup.
_COUNT_FREE_METRICS = ("auroc", "calibration_slope")


class Suppression(Cells):
    def apply(self) -> None:
        """Changes the rows in place."""
        self._populations()
        self._subgroups()
        self._baseline()
        ScreeningSuppression(self.tables, self.min_cell).apply()
        for name in ("attrition", "screening_attrition"):
            self._attrition(self.tables[name])
        for row in self.tables["sweep_pairs"]:
            if self.has_small(row["n_people"], row["n_cases"]):
                blank(row, ["n_cases", *["n_people"] * self.is_small(row["n_people"])])
        for row in self.tables["data_checks"]:
            if self.is_small(row["n_rows"]):
                row["n_rows"] = None
        rare = {row["concept_id"] for row in self.tables["code_ranking"] if row["is_rare"]}
        for name in ("code_ranking", "uncovered_codes"):
            self.tables[name] = [row for row in self.tables[name] if row["concept_id"] not in rare]

    def _populations(self) -> None:
        """Where a split holds a small count, nothing measured on it is shared."""
        thin = set()
        for row in self.tables["model_performance"]:
            if row["status"] != "ok" or any(
                self.has_small(row[f"n_people{each}"], row[f"n_outcomes{each}"])
                for each in ("", "_train")
            ):
                thin.add(key_of(row, _MODEL[1:3]) if row["status"] == "ok" else None)
                blank_figures(row)
        thin |= {
            (row["database_id"], "diabetes_screening")
            for row in self.tables["screening_performance"]
            if row["model_kind"] != "factor" and self.has_small(row["n_people"], row["n_outcomes"])
        }
        for name in ("design_comparison", "predictor_curve", "questions_needed", "learning_curves"):
            for row in self.tables[name]:
                if key_of(row, _MODEL[1:3]) in thin:
                    blank_figures(row, "set_size", "train_share")
                elif row["status"] != "ok" or self.has_small(
                    row.get("n_people_train"), row.get("n_outcomes_train")
                ):
                    blank(row, ["n_people", "n_outcomes", "n_people_train", "n_outcomes_train"])
        for name in (
            "model_metrics",
            "model_thresholds",
            "model_calibration",
            "design_differences",
        ):
            self.tables[name] = [
                row for row in self.tables[name] if key_of(row, _MODEL[1:3]) not in thin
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
            if self.has_small(row["n_people"], row["n_outcomes"]):
                hidden.add(key_of(row, _MODEL))
                blank_figures(row)
                row["missing_predictors"] = None
        self.tables["external_recalibration"] = [
            row
            for row in self.tables["external_recalibration"]
            if key_of(row, _MODEL) not in hidden
        ]
        for row in self.tables["task_summary"]:
            people, cases = row["n_people"], row["n_outcomes"]
            censored = (row["share_censored"] or 0) * people
            if self.has_small(people, cases):
                blank_figures(
                    row,
                    "risk_start_day",
                    "risk_end_day",
                    *["n_people"] * (not self.is_small(people)),
                )
            elif self.is_small(censored, people - cases - censored):
                blank(row, ["share_censored", "kaplan_meier_risk"])

    def _attrition(self, rows: list[Row]) -> None:
        """From the end back, a step is shown only if it is far enough from every later one shown.

        Tasks can share steps, so a count hidden in one is hidden in all the database's tasks.
        """
        flows = [
            sorted(flow, key=lambda row: -row["step"])
            for flow in grouped(rows, lambda row: key_of(row, _MODEL[1:3]))
        ]
        hidden: set[tuple[str, int]] = set()
        size = -1
        while size < len(hidden):
            size = len(hidden)
            for flow in flows:
                shown = 0
                for row in flow:
                    count = (row["database_id"], row["n_people"])
                    if self.is_small(row["n_people"], row["n_people"] - shown):
                        hidden.add(count)
                    if row is flow[0] or count not in hidden:
                        shown = row["n_people"]
        for flow in flows:
            for row in flow:
                if (row["database_id"], row["n_people"]) in hidden and (
                    row is not flow[0] or self.is_small(row["n_people"])
                ):
                    row["n_people"] = None

    def _partition(self, sizes: dict[str, tuple[int, int]]) -> tuple[set[str], set[str]]:
        """Of groups that add up to a known total: the small ones, and those hidden to protect them."""
        small = {name for name, counts in sizes.items() if self.has_small(*counts)}
        shields: set[str] = set()
        for name in sorted(sizes.keys() - small, key=lambda each: (sizes[each], each)):
            if not self.has_small(
                *(sum(sizes[each][part] for each in small | shields) for part in (0, 1))
            ):
                break
            shields.add(name)
        return small, shields

    def _subgroups(self) -> None:
        hidden = set()
        in_groups = (row for row in self.tables["model_metrics"] if row["subgroup"] != "all")
        for rows in grouped(
            in_groups, lambda row: (*key_of(row, _MODEL[1:3]), row["subgroup"].split(":")[0])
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
                    blank(row, ["n_people", "n_outcomes"])
                elif row["subgroup"] in small | shields:
                    blank_figures(row)
                    row["reason"] = SUPPRESSED
                    hidden.add(key_of(row, (*_MODEL[1:3], "subgroup")))
        for name in ("model_thresholds", "model_calibration"):
            self.tables[name] = [
                row
                for row in self.tables[name]
                if key_of(row, (*_MODEL[1:3], "subgroup")) not in hidden
            ]

    def _baseline(self) -> None:
        def family(row: Row) -> tuple[Any, ...]:
            kind = row["characteristic_id"].split(":")[0]
            return (
                *key_of(row, _MODEL[1:3]),
                kind if kind in ("age", "sex") else row["characteristic_id"],
            )

        for rows in grouped(self.tables["baseline"], family):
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
                    blank_figures(row, "n_cases", "n_people_other")
