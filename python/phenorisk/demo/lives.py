"""What happens to the demo's people. Dates are days since 1970."""

from datetime import date

import numpy as np
from scipy.special import expit, logit

from phenorisk.demo.world import EFFECTS, TRAITS, Site
from phenorisk.numerics.arrays import Booleans, Floats, Integers

NEVER = 10**6


def day(year: int) -> int:
    return (date(year, 1, 1) - date(1970, 1, 1)).days


class Lives:
    def __init__(self, site: Site, size: int, random: np.random.Generator) -> None:
        self.site, self.size, self.random = site, size, random
        self.birth_year = 2018 - random.normal(site.mean_age, 13, size).clip(20, 97).astype(int)
        self.gender = random.choice([8507, 8532, 0], size, p=[0.47, 0.52, 0.01])
        self.start = random.integers(day(2013), day(2017) + 120, size)
        # The young and men leave sooner.
        years = 6 * np.exp((2018 - self.birth_year - 55) / 40 + 0.3 * (self.gender == 8532) - 0.15)
        dropout = day(2018) + random.exponential(365 * years).astype(int)
        self.end: Integers = np.minimum(dropout, day(2022) - 1)
        self.first_visit_2018 = day(2018) + random.integers(0, 200, size)
        self.glycaemia = random.normal(size=size)
        self.onsets: dict[str, Integers] = {}
        self.outcomes: list[tuple[str, Integers]] = []
        self._draw_traits()
        self._draw_outcomes()

    def chance(self, probability: float | Floats) -> Booleans:
        return self.random.random(self.size) < probability

    def _between(self, first: Integers, last: Integers) -> Integers:
        return self.random.integers(first, np.maximum(first, last) + 1)

    def _draw_traits(self) -> None:
        age = (2018 - self.birth_year - 55) / 15
        sickness = self.site.sickness + 0.4 * self.random.normal(size=self.size)
        for name, trait in TRAITS.items():
            if trait.course == "class":
                continue
            if trait.course in ("index", "new_drug"):
                onset = self._between(self.start + 250, self.end)
            else:
                last = np.where(self.chance(0.7), self.start + 400, self.end)
                onset = self._between(self.start, last)
            has_it = self.chance(expit(logit(trait.prevalence) + trait.age_slope * age + sickness))
            self.onsets[name] = np.where(has_it, onset, NEVER)
        self._treat("af", "warfarin", 0.75, 0, 90)
        self._treat("depression", "antidepressant", 0.9, -20, 35)

    def _treat(self, illness: str, drug: str, share: float, first: int, last: int) -> None:
        onset = self.onsets[illness]
        is_treated = (onset < NEVER) & self.chance(share)
        self.onsets[drug] = np.where(
            is_treated, self._between(onset + first, onset + last), self.onsets[drug]
        )

    def _draw_outcomes(self) -> None:
        warfarin = np.where(
            self.onsets["af"] <= self.onsets["warfarin"], self.onsets["warfarin"], NEVER
        )
        bleed = self._outcome("warfarin_major_bleed", warfarin, 30)
        in_gut = self.chance(0.7)
        self.outcomes += [
            ("gi_bleed", np.where(in_gut, bleed, NEVER)),
            ("brain_bleed", np.where(in_gut, NEVER, bleed)),
            ("stroke", self._outcome("af_stroke", self.onsets["af"], 365)),
        ]
        for name in ("seizure", "fracture", "gi_bleed", "diarrhoea", "insomnia"):
            self.outcomes.append(
                (name, self._outcome(f"mdd_{name}", self.onsets["depression"], 365))
            )
        self.new_diabetes = self._outcome("screening", self.start + 550, 1000)
        self.outcomes.append(
            ("type_2_diabetes", np.where(self.chance(0.8), self.new_diabetes, NEVER))
        )
        self.death = self._outcome("outpatient_death", self.first_visit_2018, 365)
        self.end = np.minimum(self.end, self.death)

    def _outcome(self, task_id: str, index: Integers, days: int) -> Integers:
        """The day of the task's outcome, by the planted model."""
        age = (1970 + index / 365.25 - self.birth_year - 55) / 15
        factors = {
            "intercept": np.ones(self.size),
            "age": age,
            "female": self.gender == 8532,
            "glycaemia": self.glycaemia,
        }
        log_odds = np.zeros(self.size)
        for term, effect in EFFECTS[task_id].items():
            parts = [
                factors[name] if name in factors else self.onsets[name] <= index
                for name in term.split("*")
            ]
            log_odds += effect * np.prod(parts, axis=0)
        happens = (index < NEVER) & self.chance(expit(log_odds))
        return np.where(happens, self._between(index + 1, index + days), NEVER)
