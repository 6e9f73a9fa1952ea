// The sections on the constrained-predictor study.
function verdict(label, rows) {
  if (!rows.length) return null;
  const gap = mean(pluck(rows, "difference"));
  const [wins, losses] = [rows.filter((each) => each.lower > 0), rows.filter((each) => each.upper < 0)];
  return el("p", { className: "lead" }, el("strong", {}, `Against ${label}: `),
    `the LASSO on phenotypes has an AUROC ${fixed(Math.abs(gap))} ${gap < 0 ? "lower" : "higher"} on average. Of ${rows.length} comparisons it is ` +
    `clearly better in ${wins.length}, clearly worse in ${losses.length}, and shown to be no worse than ${SETTINGS.auroc_margin} in ${where(rows, { is_as_good: true }).length}.`);
}

function answerSection() {
  const all = T.model_performance;
  if (!all.length) return null;
  const fitted = where(all, { status: "ok" });
  const isTooSmall = ({ database_id, task_id, design_id }) => where(T.sample_sizes, { database_id, task_id, design_id })[0]?.caution;
  const tooSmall = fitted.filter(isTooSmall);
  const ours = where(T.design_differences, { design_id: "constrained_lr" });
  const isScore = (id) => all.some((each) => each.design_id === id && each.design_name.startsWith("Existing score"));
  const designs = [...new Set(["age_sex_lr", "constrained_lr", "constrained_gbm", "all_codes_lr", ...distinct(all, "design_id")])]
    .filter((id) => !isScore(id) && all.some((each) => each.design_id === id));
  const series = [...designs.map((id) => [id, (each) => each.design_id === id]), ["Existing score", (each) => isScore(each.design_id)]]
    .filter(([, has]) => all.some(has));
  const databases = distinct(fitted, "database_id");
  const tasks = distinct(fitted, "task_id");
  const panels = databases.flatMap((database_id, panel) => series.map(([id, has], at) => {
    const own = where(fitted, { database_id }).filter(has);
    return {
      x: pluck(own, "auroc"), y: own.map((each) => tasks.indexOf(each.task_id) + (at - (series.length - 1) / 2) * 0.16),
      error_x: { array: own.map((each) => each.auroc_upper - each.auroc), arrayminus: own.map((each) => each.auroc - each.auroc_lower), width: 0, thickness: 1.3 },
      text: own.map((each) => plain(`${nameOf(each.design_id)}: ${ranged(each.auroc, each.auroc_lower, each.auroc_upper)}`)), hoverinfo: "text",
      name: plain(nameOf(id)), legendgroup: id, showlegend: panel === 0, mode: "markers", xaxis: `x${panel + 1}`,
      marker: { color: id === "Existing score" ? "#009e73" : colourOf(id, at), size: 7 },
    };
  }));
  const axes = Object.fromEntries(databases.map((id, at) => [`xaxis${at ? at + 1 : ""}`, {
    domain: [at / databases.length + 0.01, (at + 1) / databases.length - 0.01], title: { text: plain(id) }, matches: at ? "x" : undefined,
    side: "top", gridcolor: "#eceff2", automargin: true,
  }]));
  const cell = (pair, has) => where(all, { database_id: pair.database_id, task_id: pair.task_id }).filter(has)
    .map((each) => each.auroc == null ? "–" : ranged(each.auroc, each.auroc_lower, each.auroc_upper) + (each.n_predictors ? "" : " †") + (isTooSmall(each) ? "\u00a0‡" : "")).join("; ");
  const cautions = [...Map.groupBy(T.task_summary.filter((each) => each.caution && each.status === "ok"), (each) => each.caution)];
  const hasRepeats = ({ task_id, database_id }) => {
    const last = where(T.attrition, { task_id, database_id }).toSorted((a, b) => a.step - b.step).at(-1);
    return last?.n_entries > last?.n_people;
  };
  const unfitted = T.task_summary.filter((each) => each.status !== "ok");
  return [
    tooSmall.length ? banner(`By Riley's criteria the sample is too small for ${tooSmall.length} of ${fitted.length} models, marked ‡. “Each task” says how many people it would take.`) : null,
    verdict("every code", where(ours, { reference_id: "all_codes_lr" })),
    verdict("existing scores", ours.filter((each) => isScore(each.reference_id))),
    fitted.length ? chart(panels, {
      height: 110 + 54 * tasks.length, ...axes,
      y: { tickvals: tasks.map((_, at) => at), ticktext: tasks.map((id) => plain(taskName(id))), range: [tasks.length - 0.5, -0.5], showgrid: false },
      shapes: tasks.map((_, at) => ({ type: "rect", xref: "paper", x0: 0, x1: 1, y0: at - 0.5, y1: at + 0.5, fillcolor: at % 2 ? "#fff0" : "#f5f7f9", line: { width: 0 }, layer: "below" })),
    }) : el("p", {}, "No task could be fitted."),
    note("Test-set AUROC with 95% intervals. “Clearly” means that the paired DeLong interval excludes 0. † The model kept no predictor."),
    fitted.length ? table(where(T.task_summary, { status: "ok" }).toSorted((a, b) => a.task_id.localeCompare(b.task_id)), [
      ["Task", (each) => each.task_name], ["Database", (each) => each.database_id], ["Outcomes / people", (each) => `${count(each.n_outcomes)} / ${count(each.n_people)}${hasRepeats(each) ? " entries" : ""}`],
      ...series.map(([id, has]) => [nameOf(id), (each) => cell(each, has)]),
    ]) : null,
    ...cautions.map(([caution, rows]) => banner(`${distinct(rows, "task_name").join("; ")}: ${caution}`)),
    unfitted.length ? titled("Not fitted", table(unfitted, [["Task", (each) => each.task_name], ["Database", (each) => each.database_id], ["Why", (each) => each.status]])) : null,
  ];
}

function curveCharts(key) {
  const steps = alongCurve(where(T.model_thresholds, key));
  if (!steps.length) return null;
  const bins = where(T.model_calibration, key).filter((each) => each.mean_risk != null).toSorted((a, b) => a.bin - b.bin);
  const reach = Math.min(0.6, Math.max(0.01, ...pluck(steps.filter((each) => each.sensitivity > 0), "threshold")));
  const decisions = steps.filter((each) => each.threshold != null && each.threshold <= reach).toSorted((a, b) => a.threshold - b.threshold);
  const top = Math.max(0.01, ...pluck(decisions, "net_benefit"));
  return row(
    titled("ROC", chart([diagonal(), ...lines(steps, "design_id", (each) => 1 - each.specificity, (each) => each.sensitivity, { origin: true })],
      { x: { title: "False-alarm rate" }, y: { title: "Sensitivity" }, height: 420 })),
    titled("Calibration", chart([diagonal(Math.max(...pluck(bins, "mean_risk"))), ...lines(bins, "design_id", (each) => each.mean_risk, (each) => each.observed_risk, { mode: "lines+markers" })],
      { x: { title: "Predicted risk" }, y: { title: "Observed risk" }, height: 420 })),
    titled("Decision curve", chart([
      { x: pluck(decisions, "threshold"), y: pluck(decisions, "net_benefit_all"), name: "Treat all", mode: "lines", line: { color: "#c4c9d0", dash: "dot" } },
      ...lines(decisions, "design_id", (each) => each.threshold, (each) => each.net_benefit),
    ], { x: { title: "Risk threshold" }, y: { title: "Net benefit", range: [-0.1 * top, 1.15 * top] }, height: 420 })));
}

function detailSection() {
  const tasks = [...new Set([...distinct(where(T.task_summary, { status: "ok" }), "task_id"), ...distinct(T.model_metrics, "task_id"), ...distinct(T.task_summary, "task_id"), ...distinct(T.screening_attrition, "step").map(() => SCREENING)])];
  if (!tasks.length) return null;
  return choosing([["Task", tasks, taskName], ["Database", distinct(T.build_inputs, "database_id")]], (task_id, database_id) => {
    const key = { task_id, database_id };
    const metrics = where(T.model_metrics, { ...key, sample: "test" });
    const figure = (metric, subgroup = "all") => (design_id) => {
      const [found] = where(metrics, { design_id, metric, subgroup });
      return found?.value == null ? found?.reason ?? "–" : ranged(found.value, found.lower, found.upper);
    };
    const designs = distinct(metrics, "design_id");
    const reference = task_id === SCREENING ? "lasso_best" : designs.includes("standard_lr") && !designs.includes("constrained_lr") ? "standard_lr" : "constrained_lr";
    const differences = where(T.design_differences, { ...key, design_id: reference });
    const learning = where(T.learning_curves, { ...key, status: "ok" });
    const ofLeavers = SETTINGS.lost_to_follow_up === "weight" ? "the others are weighted to stand for them." : "they count as non-cases, so risks are too low.";
    const [summary] = where(T.task_summary, key);
    const sizes = where(T.sample_sizes, key).filter((each) => each.caution);
    return [
      summary?.caution ? banner(summary.caution) : null,
      task_id === SCREENING && database_id !== "screening" ? banner(FOUND) : null,
      summary?.aalen_johansen_risk == null ? null : summary.risk_end_day == null ? note(`The risk of ${summary.task_name} is ${percent(summary.aalen_johansen_risk)}.` +
        (summary.n_people_censored ? ` ${percent(summary.share_censored, 0)} of the people left before then; ${ofLeavers}` : "")) : note(`Among the people whom the attrition table keeps, the risk on days ${summary.risk_start_day} to ${summary.risk_end_day} is ${percent(summary.aalen_johansen_risk)}` +
        `${summary.n_people_died ? ", with death as a competing event" : ""}. ${percent(summary.share_censored, 0)} of them left before the last day; ${ofLeavers}`),
      curveCharts(key),
      designs.length ? table(designs, [["Model", nameOf], ["AUROC", figure("auroc")], ["AUPRC", figure("auprc")], ["Brier score", figure("brier")], ["Observed over expected", figure("observed_over_expected")],
        ["Calibration in the large", figure("calibration_in_the_large")], ["Calibration slope", figure("calibration_slope")], ["Mean calibration error", figure("e_avg")]]) : SETTINGS.is_applying_saved_models ? note("The saved models' figures are under “External validation”.") : note(`There is no figure for this task in this database${summary && summary.status !== "ok" ? `: ${summary.status}` : ""}.`),
      sizes.length ? titled("The sample is too small, by Riley's criteria", table(sizes, [["Model", (each) => nameOf(each.design_id)], ["Parameters", (each) => count(each.n_parameters)],
        ["Training people", (each) => count(each.n_people_train)], ["Needed", (each) => count(each.people_needed_to_fit)],
        ["Test people", (each) => count(each.n_people_test)], ["Needed", (each) => count(each.people_needed_to_judge)]])) : null,
      designs.length ? titled("AUROC by sex and age", table(distinct(metrics, "subgroup").filter((id) => id !== "all"),
        [["Group", (id) => id.replace(":", ": ")], ...designs.map((id) => [nameOf(id), (subgroup) => figure("auroc", subgroup)(id).replace(/^withheld: /, "")])])) : null,
      row(summary && summary.risk_end_day == null ? null : titled("Attrition", attritionTable(task_id === SCREENING ? where(T.screening_attrition, { database_id }) : where(T.attrition, key))),
        differences.length ? titled(`${nameOf(reference)} minus the others`, table(differences, [["Against", (each) => nameOf(each.reference_id)],
          ["AUROC difference", (each) => ranged(each.difference, each.lower, each.upper)], [`No worse than ${SETTINGS.auroc_margin}`, (each) => each.is_as_good ? "shown" : "not shown"]])) : null),
      learning.length ? titled("Learning curves", chart(lines(learning, "design_id", (each) => each.train_share, (each) => each.auroc, { mode: "lines+markers" }), { x: { title: "Share of the training set" }, y: { title: "AUROC" } })) : null,
    ];
  });
}

function externalSection() {
  const all = T.external_validation;
  if (!all.length) return null;
  return choosing([["Task", distinct(all, "task_id"), taskName]], (task_id) => {
    const rows = where(all, { task_id });
    const own = task_id === SCREENING ? T.screening_performance.map((each) => ({ ...each, design_id: each.model_id })) : where(T.model_performance, { task_id });
    const [from, to] = [distinct(rows, "development_database_id"), distinct(rows, "database_id").sort()];
    const matrix = (design_id) => {
      const z = from.map((origin) => to.map((database_id) => (
        where(rows, { design_id, database_id, development_database_id: origin })[0] ?? where(own, { design_id, database_id })[0])?.auroc ?? null));
      return titled(nameOf(design_id), chart([{
        type: "heatmap", z, x: to.map(plain), y: from.map(plain), zmin: 0.5, zmax: 0.9, colorscale: [[0, "#f5f7f9"], [1, "#0b63a8"]],
        texttemplate: "%{z:.2f}", showscale: false, xgap: 2, ygap: 2, hoverinfo: "skip",
      }], { x: { title: "Applied in", type: "category", showgrid: false }, y: { title: "Fitted in", type: "category", autorange: "reversed", showgrid: false }, height: 90 + 42 * from.length }));
    };
    const lacking = rows.filter((each) => each.n_predictors_missing || each.status !== "ok");
    return [
      note(SETTINGS.is_applying_saved_models ? "AUROC of each saved model on a database's whole population." : "AUROC of each frozen model on another database's whole population. The diagonal is the model's own test set."),
      ...T.data_checks.filter((each) => ["saved_models_fitted_here", "saved_models_unweighted"].includes(each.check_id)).map((each) => banner(`${each.database_id}: ${each.message}.`)),
      task_id === SCREENING && from.some((id) => id !== "screening") ? banner(FOUND) : null,
      ...[...Map.groupBy(rows.filter((each) => each.caution), (each) => each.database_id)]
        .map(([id, own]) => banner(`${id}: ${own.toSorted((a, b) => b.people_needed - a.people_needed)[0].caution}`)),
      row(...distinct(rows, "design_id").map(matrix)),
      titled("Are the risks right there?", table(where(rows, { status: "ok" }), [["Model", (each) => nameOf(each.design_id)], ["Fitted in", (each) => each.development_database_id], ["Applied in", (each) => each.database_id],
        ["Predicted risk", (each) => percent(each.mean_risk)], ["Observed risk", (each) => percent(each.observed_risk)],
        ["Calibration slope", (each) => ranged(each.calibration_slope, each.calibration_slope_lower, each.calibration_slope_upper)]])),
      lacking.length ? table(lacking, [["Model", (each) => nameOf(each.design_id)], ["Fitted in", (each) => each.development_database_id], ["Applied in", (each) => each.database_id],
        ["Note", (each) => each.status === "ok" ? `No one has ${each.n_predictors_missing} of its ${each.n_predictors} predictors` : each.status]]) : null,
    ];
  });
}

function predictorSection() {
  const leading = where(T.predictor_importance, { predictor_kind: "phenotype" }).filter((each) => each.n_nonzero).toSorted((a, b) => b.mean_abs_coefficient - a.mean_abs_coefficient).slice(0, 20);
  const curve = where(T.predictor_curve, { status: "ok" });
  if (!leading.length && !T.code_ranking.length) return null;
  return [
    row(
      leading.length ? titled("Phenotypes that matter most", chart([{
        type: "bar", orientation: "h", x: pluck(leading, "mean_abs_coefficient"), y: leading.map((_, at) => at), marker: { color: "#0072b2" },
        hovertext: leading.map((each) => `Used by ${each.n_nonzero} of ${each.n_models} models`), hoverinfo: "text",
      }], { x: { title: "Mean absolute coefficient" }, y: { tickvals: leading.map((_, at) => at), ticktext: leading.map((each) => plain(each.predictor_name)), autorange: "reversed", showgrid: false }, height: 520 })) : null,
      T.predictor_curve.length === 0 ? null : titled("AUROC against number of predictors", curve.length ? choosing([["Held-out database", distinct(curve, "database_id")]], (database_id) => chart(
        lines(where(curve, { database_id }), "task_id", (each) => each.n_predictors, (each) => each.auroc, { mode: "lines+markers", label: (task_id) =>
          `${taskName(task_id)}: ${where(T.questions_needed, { database_id, task_id })[0]?.n_questions ?? "–"} questions` }),
        { x: { title: "Learned predictors besides age and sex" }, y: { title: "AUROC" }, height: 480 })) : note(T.predictor_curve[0].status))),
    T.code_ranking.length ? titled("Codes that go with the most outcomes", table(T.code_ranking, [
      ["Rank", (each) => each.rank], ["Code", (each) => each.concept_name], ["Concept id", (each) => each.concept_id],
      [`SMD over ${SETTINGS.sweep_smd_threshold}`, (each) => count(each.n_smd_significant)], ["Beyond chance", (each) => count(each.n_smd_beyond_chance)],
      ["Negative", (each) => count(each.n_smd_negative)], ["Outcomes", (each) => each.n_distinct_outcomes],
    ]), note(`Counts are out of ${count(T.code_ranking[0].n_combinations)} combinations of drug, outcome and database.`)) : null,
  ];
}
