// The calculator's arithmetic. It mirrors the Python package, and a test holds the two together.
const expit = (logOdds) => 1 / (1 + Math.exp(-logOdds));

function linearRisk(model, age, sex, phenotypes) {
  const present = new Set([`age:${5 * Math.floor(age / 5)}`, `sex:${sex}`, ...phenotypes]);
  return expit(model.predictors.reduce((sum, each) => sum + (present.has(each.predictor_id) ? each.coefficient : 0), model.intercept));
}

function interpolate(value, knots, scores) {
  const above = knots.findIndex((knot) => knot > value);
  if (above <= 0) return scores.at(above);
  return scores[above - 1] + (scores[above] - scores[above - 1]) * (value - knots[above - 1]) / (knots[above] - knots[above - 1]);
}

const entropy = (logOdds) => [expit(logOdds), expit(-logOdds)].reduce((sum, share) => sum - (share ? share * Math.log2(share) : 0), 0);
const clip = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);

// Each possible answer as its chance and the log odds after it.
function numberAnswers(logOdds, separation) {
  const nodes = Array.from({ length: 801 }, (_, at) => (at - 400) / 80);
  const total = nodes.reduce((sum, node) => sum + Math.exp(-node * node / 2), 0);
  return [1, -1].flatMap((sign) => nodes.map((node) => [
    expit(sign * logOdds) * Math.exp(-node * node / 2) / total, logOdds + separation * (sign * separation / 2 + node),
  ]));
}

function flagAnswers(logOdds, share, logOddsRatio) {
  const inOthers = clip(share, 0.001, 0.999);
  const inCases = expit(Math.log(inOthers / (1 - inOthers)) + clip(logOddsRatio, -15, 15));
  return [[inCases, inOthers], [1 - inCases, 1 - inOthers]].map(([cases, others]) => [
    expit(logOdds) * cases + expit(-logOdds) * others, logOdds + Math.log(cases / others),
  ]);
}

// `values` holds a number for each feature, a level's position for a category, or null.
function diabetesRisk({ features, joint_bayes: model, thresholds }, values) {
  const [means, shifts] = [[...model.gaussian.means], [...model.gaussian.shifts]];
  const covariance = model.gaussian.covariance.map((each) => [...each]);
  let evidence = 0;
  values.forEach((value, known) => {
    if (value == null) return;
    const [shared, variance, shift] = [[...covariance[known]], covariance[known][known], shifts[known]];
    const surprise = interpolate(value, model.knots[known], model.scores[known]) - means[known];
    evidence += shift / variance * (surprise - shift / 2);
    shared.forEach((link, at) => {
      means[at] += link / variance * surprise;
      shifts[at] -= link / variance * shift;
      shared.forEach((other, column) => { covariance[at][column] -= link * other / variance; });
    });
  });
  const logOdds = model.base_log_odds + model.scale * evidence;
  const screens = (each) => expit(each) >= thresholds.joint_bayes;
  const items = features.flatMap((feature, at) => {
    if (values[at] != null) return [];
    const answers = model.is_flag[at] ? flagAnswers(logOdds, means[at], model.scale * shifts[at] / covariance[at][at])
      : numberAnswers(logOdds, Math.abs(shifts[at]) * Math.sqrt(model.scale / covariance[at][at]));
    const expected = (of) => answers.reduce((sum, [chance, after]) => sum + chance * of(after), 0);
    return [{ ...feature, bits: Math.max(entropy(logOdds) - expected(entropy), 0), change: expected((after) => screens(after) !== screens(logOdds)) }];
  });
  return { risk: expit(logOdds), shouldScreen: screens(logOdds), items: items.sort((a, b) => b.bits / b.cost - a.bits / a.cost) };
}
