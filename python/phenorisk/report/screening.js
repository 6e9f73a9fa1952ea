// The section on diabetes screening.
function screeningSection() {
  const judged = where(T.screening_performance, { status: "ok" });
  if (!judged.length) return null;
  return choosing([["Database", distinct(judged, "database_id")]], (database_id) => {
    const here = (rows) => where(rows, { database_id });
    const [models, guidelines, factors] = ["model", "guideline", "factor"].map((model_kind) => where(here(judged), { model_kind }));
    const roc = alongCurve(here(T.screening_roc).filter((each) => models.some((model) => model.model_id === each.model_id)));
    const found = (guideline, rule) => percent(where(here(T.screening_at_guideline_volume), { guideline_id: guideline.model_id, model_id: rule.model_id })[0]?.sensitivity, 0);
    const unjudged = here(T.screening_performance).filter((each) => each.status !== "ok" && each.model_kind !== "factor");
    const leftOut = here(T.screening_missingness);
    const points = (rows, name, x, y, marker, labelled = rows) => ({
      x: rows.map(x), y: rows.map(y), name, mode: "markers+text", marker: { size: 9, ...marker }, cliponaxis: false,
      text: rows.map((each) => labelled.includes(each) ? plain(each.model_name) : ""), hovertext: rows.map((each) => plain(each.model_name)), hoverinfo: "text+x+y",
      textposition: rows.map((each) => rows.toSorted((a, b) => x(a) - x(b)).indexOf(each) % 2 ? "bottom right" : "top left"), textfont: { size: 10 },
    });
    const placed = (rows, name, marker, labelled) => points(rows, name, (each) => each.availability, (each) => each.auroc, marker, labelled);
    const diamond = { symbol: "diamond", color: "#1c2430" };
    const path = here(T.screening_lasso_path).filter((each) => each.entry_order <= 8).toSorted((a, b) => a.entry_order - b.entry_order || b.penalty - a.penalty)
      .map((each) => ({ ...each, label: each.term === "value" ? each.feature_id : `${each.feature_id}: ${each.term}` }));
    const [summary] = here(T.screening_summary);
    const ifTested = [...models, ...guidelines].flatMap(({ model_id }) => where(here(T.screening_if_all_tested), { model_id })).filter((each) => each.auroc != null);
    const orders = { own: "Each patient's own order", best_fixed: "Best fixed order", random: "Random order" };
    return [
      note(`${DATA.run.isShared ? "About " : ""}${count(summary.n_cases)} of ${count(summary.n_people)} people ${summary.share_tested == null ? "have" : "were found to have"} diabetes.`),
      summary.share_tested == null ? null : banner(`${percent(summary.share_tested, 0)} of the people were tested. ${FOUND}`),
      row(
        titled("Models and guidelines", chart([diagonal(), ...lines(roc, "model_id", (each) => 1 - each.specificity, (each) => each.sensitivity, { origin: true }),
          points(guidelines, "Guidelines", (each) => 1 - each.specificity, (each) => each.sensitivity, diamond)], { x: { title: "False-alarm rate" }, y: { title: "Sensitivity" }, height: 460 })),
        titled("AUROC against availability", chart([placed(factors, "Single factors", { color: "#e69f00" }, factors.toSorted((a, b) => b.auroc - a.auroc).slice(0, 3)),
          placed(guidelines, "Guidelines", diamond, []), placed(models, "Models", { color: "#0072b2" }, [])], { x: { title: "Share of patients to whom it applies", tickformat: ".0%" }, y: { title: "AUROC" }, height: 460 }))),
      row(
        path.length === 0 ? null : titled("LASSO path: the first terms to enter", chart(lines(path, "label", (each) => each.penalty, (each) => each.odds_ratio_per_sd, { label: String }),
          { x: { title: "Penalty", type: "log", dtick: "D2", autorange: "reversed" }, y: { title: "Odds ratio per SD" } })),
        here(T.screening_reveal_curves).length === 0 ? null : titled("Measuring the right thing next", chart(lines(here(T.screening_reveal_curves), "item_order", (each) => each.n_items, (each) => each.auroc, { mode: "lines+markers", label: (id) => orders[id] }),
          { x: { title: "Items known besides age and sex" }, y: { title: "AUROC" } }))),
      table([...models, ...guidelines], [["Rule", (each) => each.model_name], ["AUROC", (each) => ranged(each.auroc, each.auroc_lower, each.auroc_upper)],
        ["Sensitivity", (each) => percent(each.sensitivity, 0)], ["Specificity", (each) => percent(each.specificity, 0)], ["Screened", (each) => percent(each.share_screened, 0)],
        ["Tests per case", (each) => fixed(each.tests_per_case, 1)], ["False alarms at 80% sensitivity", (each) => percent(each.false_alarms_at_80, 0)]]),
      ifTested.length ? titled("If everyone had been tested", note(`The tested are weighted to stand for untested people like them. The risk of diabetes is then ${percent(ifTested[0].observed_risk)}, ` +
        `against ${percent([...models, ...guidelines][0].n_outcomes_weighted / [...models, ...guidelines][0].n_people)} found. It is too high if people were tested for reasons that the records do not show.`),
      table(ifTested, [["Rule", (each) => nameOf(each.model_id)], ["AUROC", (each) => ranged(each.auroc, each.auroc_lower, each.auroc_upper)],
        ["Sensitivity", (each) => percent(each.sensitivity, 0)], ["Specificity", (each) => percent(each.specificity, 0)]])) : null,
      DATA.run.isShared && models[0]?.n_outcomes ? note(`Cases are counted in steps of ${SETTINGS.min_cell_count}, so each sensitivity is within ${percent(SETTINGS.min_cell_count / 2 / models[0].n_outcomes)} of the exact one, and 100% can hide a few missed cases.`) : null,
      unjudged.length ? table(unjudged, [["Rule with no figure", (each) => each.model_name], ["Why", (each) => each.status]]) : null,
      guidelines.length && models.length ? titled("Cases found when testing as many people as a guideline does", table(guidelines, [["Guideline", (each) => each.model_name], ["Tested", (each) => percent(each.share_screened, 0)],
        ["The guideline finds", (each) => percent(each.sensitivity, 0)], ...models.map((model) => [model.model_name, (each) => found(each, model)])])) : null,
      leftOut.length ? titled("Columns that no model uses", table(leftOut, [["Column", (each) => each.feature_name], ["Why", (each) => each.left_out_because]])) : null,
    ];
  });
}
