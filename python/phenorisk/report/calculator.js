// The two calculators. What is typed stays in the page.
function live(form, show) {
  const result = el("div", { className: "result", ariaLive: "polite" });
  const update = () => result.replaceChildren(...show());
  form.addEventListener("input", update);
  update();
  return result;
}

const outside = (ages, age) => ages && (age < ages[0] || age > ages[1]) ? ` (fitted on ages ${ages[0]} to ${ages[1]})` : "";

function outcomeCalculator(database_id) {
  const models = where(DATA.linear, { database_id });
  const phenotypes = new Map(models.flatMap((model) => model.predictors).filter((each) => each.predictor_id.startsWith("phenotype:")).map((each) => [each.predictor_id, each.predictor_name]));
  const age = el("input", { type: "number", name: "age", min: 0, max: 120, value: 65, required: true });
  const sex = el("select", { name: "sex" }, ["female", "male", "unknown"].map((each) => el("option", {}, each)));
  const boxes = [...phenotypes].sort((a, b) => a[1].localeCompare(b[1])).map(([value]) => el("input", { type: "checkbox", value }));
  const form = el("div", {}, el("div", { className: "controls" }, el("label", {}, "Age ", age), el("label", {}, "Sex ", sex)),
    el("div", { className: "fields scroll" }, boxes.map((box) => el("label", {}, box, ` ${phenotypes.get(box.value)}`))));
  return row(form, live(form, () => {
    if (!age.validity.valid) return [note("Enter an age in whole years, from 0 to 120.")];
    const ticked = pluck(boxes.filter((box) => box.checked), "value");
    const days = (task_id) => T.task_summary.find((each) => each.task_id === task_id);
    return [table(models, [["Outcome", (each) => taskName(each.task_id)], ["Days", (each) => days(each.task_id) && `${days(each.task_id).risk_start_day} to ${days(each.task_id).risk_end_day}`],
      ["Risk", (each) => percent(linearRisk(each, age.valueAsNumber, sex.value, ticked), 2) + outside(each.ages, age.valueAsNumber)]]),
    note("Each risk applies only to someone in that task's target population, on the index date.")];
  }));
}

function diabetesCalculator(database_id) {
  const [model] = where(DATA.screening, { database_id });
  const inputs = model.features.map((feature) => feature.kind === "number" ? el("input", { type: "number", step: "any", name: feature.feature_id })
    : el("select", { name: feature.feature_id }, ["", ...(feature.kind === "flag" ? ["no", "yes"] : feature.levels)].map((each) => el("option", {}, each))));
  const valueOf = (input) => input.value === "" ? null : input.type === "number" ? input.valueAsNumber : input.selectedIndex - 1;
  const place = (feature) => ["age", "sex"].includes(feature.feature_id) ? 0 : feature.kind === "flag" ? 2 : 1;
  const order = model.features.map((_, at) => at).sort((a, b) => place(model.features[a]) - place(model.features[b]));
  const form = el("div", { className: "fields scroll" }, order.map((at) => el("label", { className: "entry" }, model.features[at].feature_name, inputs[at])));
  return row(form, live(form, () => {
    const { risk, shouldScreen, items } = diabetesRisk(model, inputs.map(valueOf));
    return [
      el("div", { className: "risk" }, percent(risk, 2)),
      el("p", {}, `${shouldScreen ? "At or above" : "Below"} the screening threshold of ${percent(model.thresholds.joint_bayes)}. Leave blank whatever is not known.`),
      note((database_id === "screening" ? "The risk of diabetes" : "The risk of diabetes being found, since the untested counted as healthy") +
        `${outside(model.joint_bayes.ages, inputs.find((each) => each.name === "age")?.valueAsNumber)}.`),
      table(items.slice(0, 6), [["Find out next", (each) => each.feature_name], ["Cost", (each) => each.cost], ["Expected bits", (each) => fixed(each.bits, 4)],
        ["Changes the decision", (each) => percent(each.change, 0)]]),
    ];
  }));
}

function calculatorSection() {
  const part = (id, title, models, draw) => models.length ? Object.assign(titled(title, choosing([["Models fitted in", distinct(models, "database_id")]], draw)), { id }) : null;
  const parts = [part("outcome-calculator", "Outcomes from phenotypes", DATA.linear, outcomeCalculator), part("diabetes-calculator", "Diabetes, and what to measure next", DATA.screening, diabetesCalculator)];
  return parts.some(Boolean) ? [note("For exploring the models, not for the care of a patient."), ...parts] : null;
}
