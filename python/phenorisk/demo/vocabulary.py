"""The demo's concepts: real ids for the traits, and local ids above two billion for the rest."""

from typing import Any

import pyarrow as pa

from phenorisk.demo.labs import LABS
from phenorisk.demo.world import ILLNESSES, INPATIENT, OUTPATIENT, TRAITS

N_VARIANTS = 3
FIRST_OTHER_CODE = 2_100_000_000
_POSITIONS = {name: position for position, name in enumerate(TRAITS)}


def first_variant(trait: str) -> int:
    """A trait's more specific codes have consecutive ids from this one."""
    return 2_000_001_000 + 10 * _POSITIONS[trait]


def is_drug_code(rank: Any) -> Any:
    return rank % 3 == 0


def vocabulary(n_other_codes: int) -> dict[str, pa.Table]:
    concepts = [
        (INPATIENT, "Hospital stay", "Visit", "Visit"),
        (OUTPATIENT, "Clinic visit", "Visit", "Visit"),
    ]
    concepts += [(lab.concept_id, lab.label, "Measurement", "Lab Test") for lab in LABS]
    concepts += [(each, label, "Condition", "Condition") for each, label, _ in ILLNESSES]
    parents = {}
    for name, trait in TRAITS.items():
        domain = "Drug" if trait.is_drug else "Condition"
        is_ingredient = trait.is_drug and trait.course != "class"
        concepts.append(
            (trait.concept_id, trait.label, domain, "Ingredient" if is_ingredient else domain)
        )
        parents[trait.concept_id] = trait.parent_id
        for variant in range(N_VARIANTS if trait.course != "class" else 0):
            label = f"{trait.label}, variant {variant + 1}"
            concepts.append((first_variant(name) + variant, label, domain, domain))
            parents[first_variant(name) + variant] = trait.concept_id
    for rank in range(n_other_codes):
        kind = ("Drug", "Ingredient") if is_drug_code(rank) else ("Condition", "Condition")
        concepts.append((FIRST_OTHER_CODE + rank, f"Synthetic {kind[0].lower()} {rank + 1}", *kind))
    pairs = []
    for concept_id, *_ in concepts:
        ancestor: int | None = concept_id
        while ancestor:
            pairs.append((ancestor, concept_id))
            ancestor = parents.get(ancestor)
    return {
        "concept": pa.table(
            list(zip(*concepts, strict=True)),
            ["concept_id", "concept_name", "domain_id", "concept_class_id"],
        ),
        "concept_ancestor": pa.table(
            list(zip(*pairs, strict=True)), ["ancestor_concept_id", "descendant_concept_id"]
        ),
    }
