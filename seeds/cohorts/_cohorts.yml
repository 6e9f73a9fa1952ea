seeds:
  - name: cohort_definitions
    description: >
      One row per cohort: how entries are limited and how they end. Library cohorts keep their ids
      from the OHDSI Phenotype Library 3.37.0; ours start at 1000001.
    columns:
      - {name: cohort_id, data_type: bigint, description: The cohort.}
      - {name: cohort_name, data_type: varchar, description: Its name in results.}
      - name: prior_observation_days
        data_type: integer
        description: Days of observation that an entry needs before it. Blank is 0.
      - name: post_observation_days
        data_type: integer
        description: Days of observation that an entry needs after it. Blank is 0.
      - name: entry_limit
        data_type: varchar
        description: Keep each person's `first`, `last` or `all` (blank) entries, before any rule.
      - {name: qualified_limit, data_type: varchar, description: "The same, after `qualify` rules."}
      - {name: final_limit, data_type: varchar, description: "The same, after `include` rules."}
      - name: exit_at
        data_type: varchar
        description: >
          `observation_end` (blank) for chronic conditions; the record's `start_date` or `end_date`
          for acute ones; `era_end` for drugs.
      - name: exit_offset_days
        data_type: integer
        description: Days added to that date, but not to the end of observation. Blank is 0.
      - name: era_gap_days
        data_type: integer
        description: Longest gap between exposures of one era. Blank is 0.
      - name: collapse_gap_days
        data_type: integer
        description: Longest gap between episodes that are merged into one. Blank is 0.
      - name: predictor_lookback_days
        data_type: integer
        description: >
          As a predictor, it counts if the person was in it at most this many days before index.
          Blank is the `phenotype_lookback_days` setting.

  - name: cohort_rules
    description: >
      One row per cohort and rule. Rules form a tree: a rule with a parent is a member of that group,
      or a condition on each of that parent's records. A blank limit is no limit.
    columns:
      - {name: cohort_id, data_type: bigint, description: The cohort.}
      - {name: rule_id, data_type: integer, description: "The rule, from 1 within its cohort."}
      - {name: parent_id, data_type: integer, description: The rule that this one belongs to.}
      - name: role
        data_type: varchar
        description: >
          For rules with no parent. `entry` records start the cohort; `qualify` and `include` rules
          must all hold for an entry; `censor` records end it; `era` records form its drug eras.
      - name: domain
        data_type: varchar
        description: >
          `condition`, `drug`, `procedure`, `device`, `measurement`, `observation`, `visit` or
          `death` to match records; `person` to test age, sex or date; `group` to count members.
      - {name: concept_set_id, data_type: integer, description: Set that holds the record's concept.}
      - name: source_concept_set_id
        data_type: integer
        description: Set that holds the record's source concept.
      - name: first_only
        data_type: boolean
        description: Only the person's first record ever, taken before the limits below.
      - name: min_count
        data_type: integer
        description: >
          Fewest matching records, or members that hold. With both counts blank a rule needs one
          record, and a group needs all its members.
      - {name: max_count, data_type: integer, description: "Most records or members; 0 excludes."}
      - {name: start_from_day, data_type: integer, description: First day on which it may start.}
      - {name: start_to_day, data_type: integer, description: Last day on which it may start.}
      - name: start_counts_from
        data_type: varchar
        description: Day 0 for those two is the `start` (blank) or `end` of the record being judged.
      - {name: end_from_day, data_type: integer, description: First day on which it may end.}
      - {name: end_to_day, data_type: integer, description: Last day on which it may end.}
      - {name: end_counts_from, data_type: varchar, description: Day 0 for those two.}
      - name: ignore_observation
        data_type: boolean
        description: Count records outside the observation period too.
      - {name: min_age, data_type: integer, description: Lowest year of record minus year of birth.}
      - {name: max_age, data_type: integer, description: Highest such age.}
      - {name: gender_concept_ids, data_type: varchar, description: "Genders, separated by spaces."}
      - {name: first_date, data_type: date, description: Earliest start date.}
      - {name: last_date, data_type: date, description: Latest start date.}
      - {name: min_value, data_type: double, description: The value is at least this.}
      - {name: max_value, data_type: double, description: The value is at most this.}
      - {name: above_value, data_type: double, description: The value is more than this.}
      - {name: below_value, data_type: double, description: The value is less than this.}
      - {name: unit_concept_ids, data_type: varchar, description: "Units, separated by spaces."}
      - {name: value_concept_ids, data_type: varchar, description: "Coded values, likewise."}
      - {name: same_visit, data_type: boolean, description: Count only records of the same visit.}
      - name: distinct_by
        data_type: varchar
        description: Count different values of `concept`, `start_date` or `visit`, and not records.
      - {name: min_range_low, data_type: double, description: Lowest lower limit of normal.}
      - {name: max_range_low, data_type: double, description: Highest lower limit of normal.}
      - {name: above_range_high, data_type: double, description: The upper limit is more than this.}
      - name: above_times_normal
        data_type: double
        description: The value is more than this many times the upper limit.

  - name: cohort_concept_sets
    description: One row per cohort, concept set and listed concept.
    columns:
      - {name: cohort_id, data_type: bigint, description: The cohort.}
      - {name: concept_set_id, data_type: integer, description: The set within its cohort.}
      - {name: concept_id, data_type: bigint, description: The OMOP concept.}
      - {name: include_descendants, data_type: boolean, description: Its valid descendants too.}
      - {name: is_excluded, data_type: boolean, description: Take these out of the set.}
      - {name: vocabulary_id, data_type: varchar, description: "With `concept_code`, in place of an id."}
      - {name: concept_code, data_type: varchar, description: The code in that vocabulary.}
      - {name: ingredient_name, data_type: varchar, description: "Or a name in lower case; % is any text."}
