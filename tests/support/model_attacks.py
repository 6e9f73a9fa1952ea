"""What a recipient can work out from a model's JSON, knowing how many people it was fitted on.

Each attack gives estimates of counts. One that is a whole number, to the last digits, is a count.
"""

import json
from collections import defaultdict
from itertools import product

import numpy as np
from scipy.special import expit

JITTER, MAX_PER_CLASS, LEARNING_RATES = 0.005, 3000, (0.3, 0.1, 0.05)


def small_counts(estimates, min_cell, tolerance=1e-8):
    """Of estimates by name, those that are a whole number from 1 to under `min_cell`."""
    return {
        name: round(value)
        for name, value in estimates.items()
        if 0.5 < value < min_cell - 0.5 and abs(value - round(value)) < tolerance
    }


def _flags(models):
    return [
        (at, each["feature_id"])
        for at, each in enumerate(models["features"])
        if each["kind"] == "flag"
    ]


def _class_means(models, n_cases):
    gaussian = {key: np.array(each) for key, each in models["joint_bayes"]["gaussian"].items()}
    scales = np.sqrt(gaussian["covariance"].diagonal())
    correlation = gaussian["covariance"] / np.outer(scales, scales)
    coefficients = np.linalg.solve(correlation, gaussian["shifts"] / scales)
    difference = gaussian["shifts"] + scales * 2 * len(scales) / n_cases * coefficients
    return gaussian["means"] + difference, gaussian["means"], correlation


def undo_ridge(models, n_cases, n_others):
    """Each flag's cases and non-cases, from `joint_bayes`."""
    n_cases, n_others = min(n_cases, MAX_PER_CLASS), min(n_others, MAX_PER_CLASS)
    in_cases, in_others, _ = _class_means(models, n_cases)
    return {
        (name, group, has_it): size * (means[at] if has_it else 1 - means[at])
        for at, name in _flags(models)
        for group, size, means in (("cases", n_cases, in_cases), ("others", n_others, in_others))
        for has_it in (True, False)
    }


def flags_together(models, n_cases, n_others):
    """The people with both of two flags, under each way in which a release has added its jitter."""
    n_cases, n_others = min(n_cases, MAX_PER_CLASS), min(n_others, MAX_PER_CLASS)
    in_cases, in_others, correlation = _class_means(models, n_cases)
    size = n_cases + n_others
    within = n_cases * in_cases * (1 - in_cases) + n_others * in_others * (1 - in_others)
    holders = n_cases * in_cases + n_others * in_others
    by_chance = n_cases * np.outer(in_cases, in_cases) + n_others * np.outer(in_others, in_others)
    estimates = {}
    for way, jittered in (("total", holders * (1 - holders / size)), ("within", within)):
        spreads = np.sqrt(np.abs(within + JITTER * jittered))
        both = correlation * np.outer(spreads, spreads) + by_chance
        estimates |= {
            (first, second, way): both[a, b]
            for (a, first), (b, second) in product(_flags(models), repeat=2)
            if a < b
        }
    return estimates


def bayes_ratios(models, n_cases, n_others):
    """A flag's two ratios are two equations in its counts. A number's centre is a sum."""
    estimates = {}
    for feature, evidence in zip(
        models["features"], models["naive_bayes_all"]["evidence"], strict=True
    ):
        name = feature["feature_id"]
        if evidence["quadratic"]:
            estimates[name, "sum in others"] = evidence["quadratic"][0] * n_others
        elif feature["kind"] == "flag" and len(set(evidence["by_level"])) == 2:
            without, within = np.exp(evidence["by_level"]) * (n_cases + 2) / (n_others + 2)
            others = (n_cases + 2 - without * (n_others + 2)) / (within - without)
            estimates |= {(name, "others"): others - 1, (name, "cases"): within * others - 1}
    return estimates


def lasso_means(models, n_cases, n_others):
    """An indicator's holders from its mean, and the people who lack a flag's value from its sd."""
    size, estimates = n_cases + n_others, {}
    for term in models["lasso_best"]["terms"] + models["lasso_sparse"]["terms"]:
        feature, mean = models["features"][term["column"]], term["mean"]
        key = (feature["feature_id"], term["form"], term["level"])
        if term["form"] != "value" or feature["kind"] == "flag":
            known = size * term["sd"] ** 2 / (mean * (1 - mean))
            estimates[*key, "missing"] = size - known
            estimates[*key, "holders"] = known * mean
            estimates[*key, "the rest"] = known * (1 - mean)
    return estimates


def _trees(booster):
    return json.loads(booster)["learner"]["gradient_booster"]["model"]["trees"]


def leaf_covers(booster):
    """The people, cases and non-cases in each leaf of the first tree. These have float32's digits."""
    base = float(json.loads(booster)["learner"]["learner_model_param"]["base_score"].strip("[]"))
    tree, estimates = _trees(booster)[0], {}
    for node, rate in product(range(len(tree["left_children"])), LEARNING_RATES):
        if tree["left_children"][node] < 0 and (cover := tree["sum_hessian"][node]):
            people = cover / (base * (1 - base))
            cases = people * base + tree["split_conditions"][node] / rate * (cover + 1)
            estimates[node, "people"] = people
            estimates |= {(node, rate, "cases"): cases, (node, rate, "others"): people - cases}
    return estimates


def splits(booster):
    """By column, the values at which trees split."""
    found = defaultdict(set)
    for tree in _trees(booster):
        for column, value, child in zip(
            tree["split_indices"], tree["split_conditions"], tree["left_children"], strict=True
        ):
            if child >= 0:
                found[column].add(value)
    return {column: sorted(values) for column, values in found.items()}


def exact_tree_numbers(booster):
    """Covers, gains, weights, and leaves of over two digits: whatever there is to solve."""
    return [
        value
        for tree in _trees(booster)
        for value in [
            *filter(None, tree["sum_hessian"] + tree["loss_changes"] + tree["base_weights"]),
            *(
                leaf
                for leaf, child in zip(tree["split_conditions"], tree["left_children"], strict=True)
                if child < 0 and leaf != float(f"{leaf:.2g}")
            ),
        ]
    ]


def cases_behind_risk(log_odds, penalty, n_people, min_cell):
    """The small counts of cases, and the group's size, that give exactly this risk."""
    sizes = np.arange(1, n_people + 1)
    return [
        (cases, int(size))
        for cases, sign in product(range(1, min_cell), (1, -1) if penalty else (1,))
        for size in sizes[np.abs(sizes * expit(log_odds) + sign * penalty - cases) < 1e-5]
    ]


def screening_counts(models, n_cases, n_others, min_cell):
    """Every small count that the attacks find in screening models, by attack and name."""
    sizes = (n_cases, n_others)
    rounded = tuple(max(int(each / min_cell + 0.5), 1) * min_cell for each in sizes)
    found = {
        (attack.__name__, *name): count
        for attack in (undo_ridge, flags_together, bayes_ratios, lasso_means)
        for guess in (sizes, rounded)
        for name, count in small_counts(attack(models, *guess), min_cell).items()
    }
    in_leaves = small_counts(leaf_covers(models["gbm"]["booster"]), min_cell, 1e-3)
    return found | {("leaf_covers", *name): count for name, count in in_leaves.items()}
