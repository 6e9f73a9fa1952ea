"""What is blanked in the shared screening tables."""

from phenorisk.outputs.cells import Cells, Row, blank, blank_figures, key_of

_RULE = ("database_id", "model_id")
_RATES = (
    "n_people_screened",
    "n_cases_found",
    "sensitivity",
    "specificity",
    "share_screened",
    "tests_per_case",
)


class ScreeningSuppression(Cells):
    def apply(self) -> None:
        self.rules = {
            key_of(row, _RULE): dict(row)
            for row in self.tables["screening_performance"]
            if row["n_people"] is not None
        }
        self.totals = {
            key[0]: (row["n_people"], row["n_outcomes"])
            for key, row in self.rules.items()
            if row["model_kind"] != "factor"
        }
        # People screened and cases found, at each point of a rule's curve that is shared so far.
        self.points: dict[tuple[str, ...], list[tuple[float, float]]] = {
            key: [] for key in self.rules
        }
        self.hidden: set[tuple[str, ...]] = set()
        for row in self.tables["screening_performance"]:
            # Less the test set's, these would give the training set's cells.
            blank(row, ["sensitivity_all_labelled", "specificity_all_labelled"])
            if row["n_people"] is not None:
                self._rule(row)
        for name, keys in (
            ("screening_roc", _RULE),
            ("design_differences", ("database_id", "reference_id")),
        ):
            self.tables[name] = [
                row for row in self.tables[name] if key_of(row, keys) not in self.hidden
            ]
        self._volumes()
        self._descriptions()

    def _is_near(self, point: tuple[float, float], others: list[tuple[float, float]]) -> bool:
        """Whether the people between it and another point of the same curve hold a small count."""
        return any(
            self.has_small(abs(point[0] - screened), abs(point[1] - found))
            for screened, found in others
        )

    def _rule(self, row: Row) -> None:
        key, own = key_of(row, _RULE), (row["n_people"], row["n_outcomes"])
        everyone, point = (
            self.totals.get(key[0], own),
            (row["n_people_screened"], row["n_cases_found"]),
        )
        inner = [self.rules[key[0], each] for each in (row["contains"] or "").split()]
        neighbours = [
            (0, 0),
            own,
            *((each["n_people_screened"], each["n_cases_found"]) for each in inner),
        ]
        if self._is_near(own, [(0, 0), everyone]) or (
            self._is_near(point, neighbours) and row["model_kind"] == "guideline"
        ):
            self.hidden.add(key)
            blank_figures(row)
            return
        if self._is_near(point, neighbours):
            blank(row, _RATES)
        else:
            self.points[key].append(point)
        if self.has_small(everyone[0], row["availability"] * everyone[0]):
            row["availability"] = None
        others = own[0] - own[1]
        alarms = (row["false_alarms_at_80"] or 0) * others
        if self.has_small(others, alarms) or self.is_small(abs(alarms - point[0] + point[1])):
            row["false_alarms_at_80"] = None

    def _volumes(self) -> None:
        for row in self.tables["screening_at_guideline_volume"]:
            key, everyone = key_of(row, _RULE), self.totals[row["database_id"]]
            point = (row["share_screened"] * everyone[0], row["sensitivity"] * everyone[1])
            if {key, (key[0], row["guideline_id"])} & self.hidden or self._is_near(
                point, [(0, 0), everyone, *self.points[key]]
            ):
                blank_figures(row)
            else:
                self.points[key].append(point)

    def _descriptions(self) -> None:
        for row in self.tables["screening_by_knowledge"]:
            if self.has_small(row["n_people"], row["n_outcomes"]):
                blank(row, ["auroc", "auroc_lower", "auroc_upper"])
            blank(row, ["n_people", "n_outcomes"])
        for row in self.tables["screening_missingness"]:
            groups = [
                (row[f"n_people_{each}"], row[f"n_cases_{each}"]) for each in ("known", "missing")
            ]
            if factor := self.rules.get((row["database_id"], f"factor:{row['feature_id']}")):
                # Less its single factor's test people, they give the training set's.
                tested, everyone = (
                    (factor["n_people"], factor["n_outcomes"]),
                    self.totals.get(row["database_id"], (0, 0)),
                )
                in_test = (tested, (everyone[0] - tested[0], everyone[1] - tested[1]))
                groups += [(a[0] - b[0], a[1] - b[1]) for a, b in zip(groups, in_test, strict=True)]
            if any(self.has_small(*group) for group in groups):
                blank_figures(row)
        for row in self.tables["screening_summary"]:
            if self.has_small(row["n_people"], row["n_people_tested"]):
                blank(row, ["n_people_tested", "share_tested"])
            if self.has_small(row["n_cases"], row["n_cases_diagnosed"]):
                row["n_cases_diagnosed"] = None
            if self.has_small(row["n_people"], row["n_cases"]):
                blank(row, ["n_cases", "n_cases_diagnosed"])
            blank(
                row,
                [name for name in ("n_people", "n_people_unlabelled") if self.is_small(row[name])],
            )
        for row in self.tables["screening_value_checks"]:
            if self.is_small(row["n_people"]):
                blank_figures(row)
