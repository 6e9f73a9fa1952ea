seeds:
  - name: tasks
    description: >
      One row per prediction task. The first five columns are required; a blank in any other takes
      the study setting of the same name.
    columns:
      - {name: task_id, data_type: varchar, description: The task's id in results.}
      - {name: target_id, data_type: bigint, description: Cohort whose entries give the index.}
      - {name: outcome_id, data_type: bigint, description: Cohort whose entry is predicted.}
      - {name: risk_start_day, data_type: integer, description: "First day at risk, 0 or more."}
      - {name: risk_end_day, data_type: integer, description: Last day at risk.}
      - name: target_source
        data_type: varchar
        description: >
          `seeds`, or `database` for its own `cohort` table. Blank means whichever has the id, and
          is an error if both do.
      - {name: outcome_source, data_type: varchar, description: The same for the outcome.}
      - name: prior_observation_days
        data_type: integer
        description: Days of observation needed before index.
      - name: prior_outcome_days
        data_type: integer
        description: An outcome from this many days before index to the risk window excludes.
      - name: min_days_at_risk
        data_type: integer
        description: Observed days needed in the risk window, by cases and non-cases alike.
      - {name: sample_size, data_type: integer, description: Most people to keep from a database.}
      - name: score_ids
        data_type: varchar
        description: Existing scores to compare with, separated by spaces.
      - {name: task_name, data_type: varchar, description: The task's name in results.}
      - name: design_ids
        data_type: varchar
        description: The designs to fit, separated by spaces. Blank is every row of `designs.csv`.
      - name: index_at
        data_type: varchar
        description: >
          Day 0 is the `start` of the target entry (or blank), its `end`, or a date that it spans.
      - name: entries
        data_type: varchar
        description: A person's `first` entry counts (or blank), or `all`.
      - name: exclude_prior_outcome
        data_type: boolean
        description: An outcome before the risk window excludes; blank is true.
      - {name: first_index_date, data_type: date, description: Earlier entries are passed over.}
      - {name: last_index_date, data_type: date, description: Later entries are passed over.}
      - name: test_from_date
        data_type: date
        description: Index dates from this one on are the test set. Blank is a random split.

  - name: predictor_sets
    description: >
      One row per set and phenotype. The constrained designs use the set that the `predictor_set`
      setting names. `published` holds the 64 of Reps et al. 2025.
    columns:
      - {name: set_id, data_type: varchar, description: The set.}
      - {name: cohort_id, data_type: bigint, description: A cohort of the seeds.}

  - name: designs
    description: One row per model design, fitted for every database and task.
    columns:
      - {name: design_id, data_type: varchar, description: The design's id in results.}
      - {name: algorithm, data_type: varchar, description: "The learner, such as `lasso`."}
      - name: predictor_kind
        data_type: varchar
        description: >
          What it uses besides age and sex in a CDM: `none`, `phenotypes` or `codes`. Or `standard`,
          for every predictor of a flat table.
      - {name: design_name, data_type: varchar, description: The design's name in results.}

  - name: sweep_drugs
    description: One row per ingredient whose new users are a target of the sweep. Model-chosen.
    columns:
      - {name: concept_id, data_type: bigint, description: The ingredient; descendants count too.}
      - {name: drug_name, data_type: varchar, description: Its name in results.}

  - name: sweep_outcomes
    description: One row per outcome of the sweep. Model-chosen.
    columns:
      - {name: cohort_id, data_type: bigint, description: A cohort of the seeds.}
      - {name: note, data_type: varchar, description: For the reader; results use the cohort's name.}

  - name: code_annotations
    description: >
      One row per code that a reviewer has looked at. Save the filled-in `review_worksheet.csv` over
      this file. Rows with no decision are passed over.
    columns:
      - {name: concept_id, data_type: bigint, description: The code.}
      - name: decision
        data_type: varchar
        description: >
          `existing` points to a phenotype; `chronic`, `acute` or `drug` puts the code in a new one;
          `unspecific` marks it as too vague.
      - name: phenotype
        data_type: varchar
        description: The existing phenotype's name or id, or the new one's name.
      - name: include_descendants
        data_type: boolean
        description: A new phenotype takes the code's descendants too, unless this is false.
      - {name: note, data_type: varchar, description: The reviewer's own words.}
      - {name: rank, data_type: varchar, description: From the worksheet; not used.}
      - {name: concept_name, data_type: varchar, description: From the worksheet; not used.}
      - {name: n_smd_significant, data_type: varchar, description: From the worksheet; not used.}
      - {name: n_smd_beyond_chance, data_type: varchar, description: From the worksheet; not used.}
      - {name: n_smd_negative, data_type: varchar, description: From the worksheet; not used.}
      - {name: top_outcomes, data_type: varchar, description: From the worksheet; not used.}
      - {name: covered_by, data_type: varchar, description: From the worksheet; not used.}
      - {name: is_synthetic, data_type: varchar, description: From the worksheet; not used.}
