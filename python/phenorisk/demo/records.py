"""The CDM rows that a site keeps of its people's lives."""

from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa

from phenorisk.demo.labs import HBA1C, LABS, Lab
from phenorisk.demo.lives import NEVER, Lives, day
from phenorisk.demo.vocabulary import FIRST_OTHER_CODE, N_VARIANTS, first_variant, is_drug_code
from phenorisk.demo.world import GENERAL_RISK_FACTORS, ILLNESSES, INPATIENT, OUTPATIENT, TRAITS
from phenorisk.numerics.arrays import Floats, Integers

# By course: mean number of repeat records, and mean days between them.
_REPEATS = {
    "chronic": (2, 200),
    "lifelong": (14, 200),
    "new_drug": (1.5, 45),
    "index": (2, 150),
    "drug": (1.5, 45),
    "treatment": (4, 32),
}


class Records:
    def __init__(self, lives: Lives, first_person_id: int, n_other_codes: int) -> None:
        self.lives, self.random, self.site = lives, lives.random, lives.site
        self.person_ids = first_person_id + np.arange(lives.size)
        self._parts: dict[str, list[pa.Table]] = defaultdict(list)
        for name, onsets in [*lives.onsets.items(), *lives.outcomes]:
            self._trait(name, onsets)
        self._illnesses()
        self._other_codes(n_other_codes)
        self._clinic_visits()
        self._labs()

    def tables(self) -> dict[str, pa.Table]:
        lives = self.lives
        died = lives.death == lives.end
        tables = {name: pa.concat_tables(parts) for name, parts in self._parts.items()}
        return tables | {
            "person": pa.table(
                {
                    "person_id": self.person_ids,
                    "gender_concept_id": lives.gender,
                    "year_of_birth": lives.birth_year,
                    "race_concept_id": self.random.choice(
                        [8527, 8516, 8515, 0], lives.size, p=[0.6, 0.15, 0.05, 0.2]
                    ),
                }
            ),
            "observation_period": pa.table(
                {
                    "person_id": self.person_ids,
                    "observation_period_start_date": _dates(lives.start),
                    "observation_period_end_date": _dates(lives.end),
                }
            ),
            "death": pa.table(
                {"person_id": self.person_ids[died], "death_date": _dates(lives.death[died])}
            ),
        }

    def _add(
        self, table: str, people: Integers, days: Integers, date_column: str, **columns: Any
    ) -> None:
        """Only what happens while a person is observed is recorded."""
        seen = (self.lives.start[people] <= days) & (days <= self.lives.end[people])
        rows = pa.table(
            {"person_id": self.person_ids[people], date_column: _dates(days), **columns}
        )
        self._parts[table].append(rows.filter(seen))

    def _code(self, is_drug: bool, people: Integers, days: Integers, concepts: Integers) -> None:
        has_no_end = self.random.random(len(days)) >= self.site.end_date_share
        if is_drug:
            supply = self.random.choice(np.array([10, 30, 30, 90], np.int32), len(days))
            self._add(
                "drug_exposure", people, days, "drug_exposure_start_date",
                drug_concept_id=concepts, days_supply=supply,
                drug_exposure_end_date=_dates(days + supply - 1, has_no_end),
            )  # fmt: skip
        else:
            ends = days + self.random.integers(0, 15, len(days))
            self._add(
                "condition_occurrence", people, days, "condition_start_date",
                condition_concept_id=concepts, condition_end_date=_dates(ends, has_no_end),
            )  # fmt: skip

    def _visit(self, concept_id: int, people: Integers, days: Integers, ends: Integers) -> None:
        self._add(
            "visit_occurrence", people, days, "visit_start_date",
            visit_concept_id=np.full(len(days), concept_id),
            visit_end_date=_dates(np.minimum(ends, self.lives.end[people])),
        )  # fmt: skip

    def _repeated(self, days: Integers, repeats: float, gap: float) -> tuple[Integers, Integers]:
        """Each record and its repeats: their positions in `days`, and their own days."""
        counts = 1 + self.random.poisson(repeats, len(days))
        source = np.repeat(np.arange(len(days)), counts)
        nth = np.arange(len(source)) - (np.cumsum(counts) - counts)[source]
        return source, days[source] + (
            nth * gap * self.random.uniform(0.7, 1.3, len(source))
        ).astype(int)

    def _trait(self, name: str, onsets: Integers) -> None:
        trait = TRAITS[name]
        people = np.flatnonzero(onsets < NEVER)
        source, days = self._repeated(onsets[people], *_REPEATS.get(trait.course, (0.4, 4)))
        variants = first_variant(name) + self.random.integers(0, N_VARIANTS, len(people))
        share = self.site.specific_code_share * (0.2 if trait.course == "lifelong" else 1)
        is_specific = self.random.random(len(people)) < share
        concepts = np.where(is_specific, variants, trait.concept_id)
        self._code(trait.is_drug, people[source], days, concepts[source])
        if trait.course == "hospital":
            stays = self.random.integers(1, 9, len(people))
            self._visit(INPATIENT, people, onsets[people], onsets[people] + stays)

    def _occasions(self, mean_count: Any) -> tuple[Integers, Integers]:
        people = np.repeat(
            np.arange(self.lives.size), self.random.poisson(mean_count, self.lives.size)
        )
        return people, self.random.integers(self.lives.start[people], day(2022))

    def _illnesses(self) -> None:
        """Drawn at each person's eventual rate, then thinned to their rate on the day."""
        concepts, _, rates = (np.array(column) for column in zip(*ILLNESSES, strict=True))
        onsets = np.stack([self.lives.onsets[name] for name in GENERAL_RISK_FACTORS])
        years = (day(2022) - self.lives.start) / 365
        people, days = self._occasions(rates.sum() * years * 2.0 ** (onsets < NEVER).sum(axis=0))
        yet_to_come = ((onsets[:, people] > days) & (onsets[:, people] < NEVER)).sum(axis=0)
        happens = self.random.random(len(days)) < 0.5**yet_to_come
        people, days = people[happens], days[happens]
        kinds = self.random.choice(concepts, len(days), p=rates / rates.sum())
        self._code(False, people, days, kinds)
        is_admitted = self.random.random(len(days)) < 0.1
        self._visit(INPATIENT, people[is_admitted], days[is_admitted], days[is_admitted] + 3)

    def _other_codes(self, n_codes: int) -> None:
        """A long tail of codes that say nothing about any outcome."""
        people, first_days = self._occasions(2 * self.site.other_codes)
        ranks = (20 * (1 + n_codes / 20) ** self.random.random(len(people)) - 20).astype(int)
        source, days = self._repeated(first_days, 0.7, 60)
        people, ranks = people[source], ranks[source]
        for is_drug in (False, True):
            chosen = is_drug_code(ranks) == is_drug
            self._code(is_drug, people[chosen], days[chosen], FIRST_OTHER_CODE + ranks[chosen])

    def _clinic_visits(self) -> None:
        people, days = self._occasions(14)
        first = self.lives.first_visit_2018
        keeps_first_first = (days < day(2018)) | (days > first[people])
        people = np.concatenate([people[keeps_first_first], np.arange(self.lives.size)])
        days = np.concatenate([days[keeps_first_first], first])
        self._visit(OUTPATIENT, people, days, days)

    def _labs(self) -> None:
        """Whether a test is ordered depends on the patient, and on what its result would be."""
        for lab in LABS:
            onsets, glycaemia = self.lives.onsets[lab.trait], self.lives.glycaemia
            concern = np.where(onsets < NEVER, 2, 1) * np.exp(
                0.3 * glycaemia * bool(lab.per_glycaemia)
            )
            people, days = self._occasions(5 * self.site.lab_share * lab.order_rate * concern)
            means = (
                lab.mean
                + lab.shift * (onsets[people] <= days)
                + lab.per_glycaemia * glycaemia[people]
            )
            self._results(lab, people, days, self.random.normal(means, lab.sd))
        people = np.flatnonzero((self.lives.new_diabetes < NEVER) & self.lives.chance(0.7))
        self._results(
            HBA1C, people, self.lives.new_diabetes[people], self.random.uniform(6.5, 9, len(people))
        )

    def _results(self, lab: Lab, people: Integers, days: Integers, values: Floats) -> None:
        """Some have no value, a slipped decimal point, another unit or no unit."""
        fate = self.random.random(len(days))
        other_unit, factor = lab.other_unit or (lab.unit_concept_id, 1)
        units = np.select([fate < 0.01, fate < 0.3], [0, other_unit], lab.unit_concept_id)
        values = values * np.select([fate < 0.3, fate < 0.302], [factor, 100], 1)
        self._add(
            "measurement", people, days, "measurement_date",
            measurement_concept_id=np.full(len(days), lab.concept_id),
            value_as_number=pa.array(values.round(1), mask=fate > 0.95), unit_concept_id=units,
        )  # fmt: skip


def _dates(days: Integers, is_blank: Any = None) -> pa.Array:
    return pa.array(days.astype(np.int32), pa.date32(), mask=is_blank)
