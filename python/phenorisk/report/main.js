// The remaining sections, and the page itself.
function checkSection() {
  const checks = T.data_checks.toSorted((a, b) => b.severity.localeCompare(a.severity));
  return checks.length ? table(checks, [["Database", (each) => each.database_id], ["Severity", (each) => each.severity], ["Finding", (each) => each.message], ["Rows", (each) => count(each.n_rows)]])
    : el("p", {}, "Nothing was found.");
}

function sharingSection() {
  const size = SETTINGS.min_cell_count;
  return [
    el("p", {}, `In report.html and the results folder, every count of people is rounded to a multiple of ${size}, and rates are worked out from the rounded counts. ` +
      `So a sensitivity of 100% can hide a few missed cases, fewer than ${size}, and curves climb in steps, longer where each person stands for several who left. A group with fewer than ${size} cases or non-cases has no figures. ` +
      "The site that made this report has the exact figures in site_report.html."),
    Object.keys(DATA.levels).length ? titled("Words from the data that are shared", note(`The report, the results and the models name these levels. ${SETTINGS.is_applying_saved_models ? "They come with the saved models." : `At least ${size} training people have each.`}`),
      table(Object.entries(DATA.levels), [["Column", (each) => each[0]], ["Levels", (each) => each[1].join("; ")]])) : null,
  ];
}

function methodSection() {
  const databases = T.build_inputs.map((each) => each.database_id + (each.is_held_out ? " (held out from choosing predictors)" : "")).join(", ");
  const windows = distinct(T.task_summary, "task_id").map((task_id) => where(T.task_summary, { task_id })[0]).filter((each) => each.risk_end_day != null).map((each) => `${each.task_name}, days ${each.risk_start_day} to ${each.risk_end_day}`);
  const flat = distinct(T.task_summary.filter((each) => each.risk_end_day == null), "task_name");
  const runs = (part) => SETTINGS.parts.includes(part) && (part !== "study" || windows.length > 0) && (part !== "screening" || T.screening_summary.length > 0 || !flat.length);
  const byPart = (study, screening) => [runs("study") && study, runs("screening") && screening].filter(Boolean).join(" ");
  const lookback = SETTINGS.phenotype_lookback_days == null ? "at any time up to" : `in the ${SETTINGS.phenotype_lookback_days} days up to`;
  return [
    note("Topics of the TRIPOD+AI statement (Collins et al., BMJ 2024) that software can fill. The authors add the setting and dates, the rationale, ethics, funding, patient involvement, interpretation and limitations."),
    table([
      ["Data sources", databases],
      ["Participants", !runs("study") ? null : "Entries into the target cohort: each person's first, unless a task takes all. The attrition of each task gives the criteria, and each model file the cohort definitions."],
      ["Outcome", !runs("study") ? null : `An entry into the outcome cohort, from coded records, blind to the predictions. ${windows.join("; ")}`],
      ["Predictors", byPart(`Age, sex, and phenotypes ${lookback} the index date, unless the name gives a window (set “${SETTINGS.predictor_set}”). Later records are never read.`, "Screening uses the year up to its index date.")],
      ["Flat tables", flat.length ? `Every row takes part. Outcomes (${flat.join("; ")}) and predictors are the table's columns; the authors say when and how each was measured. For a missing number, the LASSO imputes the training mean and adds an indicator, and XGBoost learns a branch.` : null],
      ["Loss to follow-up", SETTINGS.lost_to_follow_up === "weight"
        ? (SETTINGS.is_applying_saved_models ? "Figures" : "Fits and figures") + " weight each person by the inverse of the Kaplan-Meier chance of staying observed, among people alike in sex, age and the codes or columns that go with leaving. Death is a competing event."
        : "People who leave before the end of the window count as non-cases."],
      ["Sample size", `Everyone eligible, unless a task samples. A task needs ${SETTINGS.min_outcomes} outcomes. The sample_sizes table compares each model's sample with Riley's criteria.`],
      ["Missing data", byPart("In the study, no record means no condition.", "In screening, naive Bayes skips a missing value, the LASSO imputes the training mean and adds an indicator, and XGBoost learns a branch.")],
      ["Analysis", `A ${percent(SETTINGS.test_fraction, 0)} test set, by person and stratified by outcome, with seed ${SETTINGS.random_seed}, unless a task splits by date. Tuning is by ${SETTINGS.n_folds}-fold cross-validation in the rest.`],
      ["Class imbalance", "Classes are not rebalanced."],
      ["Fairness", "Performance is reported by sex and age group."],
      ["Model output", "A probability. " + byPart("", `Screening thresholds ${SETTINGS.screening_risk_threshold ? "are set by the user" : `aim for ${percent(SETTINGS.screening_sensitivity, 0)} sensitivity in the training people`}.`)],
      ["Participant characteristics", !runs("study") ? null : "The baseline table in the results folder."],
      ["Model specification", "In full, in the models folder."],
      ["Performance and updating", "Above, with 95% intervals. Recalibration in other databases is apart, in the external_recalibration table."],
      ["Software", `phenorisk ${DATA.run.version}, run ${DATA.run.id}`],
    ].filter(([, text]) => text), [["Topic", (each) => each[0]], ["This analysis", (each) => each[1]]]),
  ];
}

document.querySelector("header").append(
  el("h1", {}, ["constrained_lr", "all_codes_lr"].every((design_id) => where(T.model_performance, { design_id }).length) ? "Do a few phenotypes predict as well as every code?" : "Clinical risk prediction"),
  note(`phenorisk report of ${DATA.run.date}. ` + (DATA.run.isShared ? `Counts are rounded to multiples of ${SETTINGS.min_cell_count}, and a dash is a figure that does not exist or is withheld.` : "A dash is a figure that does not exist.")),
  DATA.run.isShared ? "" : banner("Keep this page at your site: it shows exact and small counts. The page to share is report.html."),
  [...T.build_inputs, ...T.external_validation].some((each) => each.is_synthetic) || T.data_checks.some((each) => each.check_id === "synthetic_models")
    ? banner("These results come from synthetic data, or from models fitted on it. They say nothing about real patients.") : "");

const tasks = [["detail", "Each task", detailSection], ["external", "External validation", externalSection]];
for (const [id, title, draw] of [
  ["answer", "The answer", answerSection], ...(SETTINGS.is_applying_saved_models ? tasks.toReversed() : tasks),
  ["predictors", "Predictors", predictorSection], ["screening", "Diabetes screening", screeningSection], ["calculator", "Risk calculator", calculatorSection],
  ["checks", "Data checks", checkSection], ["sharing", "What is shared", sharingSection], ["methods", "TRIPOD+AI", methodSection],
]) {
  const body = draw();
  if (body) {
    document.querySelector("main").append(el("section", { id }, el("h2", {}, title), body));
    document.querySelector("nav div").append(el("a", { href: `#${id}` }, title));
  }
}
