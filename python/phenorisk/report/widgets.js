// Building blocks. Names come from users' data, so they enter the page only as text.
const T = Object.fromEntries(Object.entries(DATA.tables).map(([name, { columns, rows }]) => [
  name, rows.map((row) => Object.fromEntries(columns.map((column, at) => [column, row[at]]))),
]));
const SETTINGS = T.study_settings[0];
const SCREENING = "diabetes_screening";
const NAMES = new Map([
  ...T.model_performance.map((row) => [row.design_id, row.design_name]),
  ["age_sex_lr", "Age and sex"], ["constrained_lr", "Phenotypes, LASSO"],
  ["constrained_gbm", "Phenotypes, XGBoost"], ["all_codes_lr", "All codes, LASSO"],
  ["has_bled", "HAS-BLED"], ["charlson", "Charlson"], ["cha2ds2_vasc", "CHA₂DS₂-VASc"],
  ...T.screening_performance.map((row) => [row.model_id, row.model_name]),
]);
// Okabe and Ito's colours, which stay apart for colour-blind readers.
const PALETTE = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555", "#8c6d31"];
const COLOURS = new Map([
  ["age_sex_lr", "#8a8f98"], ["constrained_lr", "#0072b2"], ["constrained_gbm", "#56b4e9"],
  ["all_codes_lr", "#d55e00"], ["has_bled", "#009e73"], ["charlson", "#009e73"], ["cha2ds2_vasc", "#009e73"],
]);

const nameOf = (id) => NAMES.get(id) ?? id;
const taskName = (id) => id === SCREENING ? "Diabetes screening" : T.task_summary.find((row) => row.task_id === id)?.task_name ?? id;
const colourOf = (id, at) => COLOURS.get(id) ?? PALETTE[at % PALETTE.length];
const distinct = (rows, column) => [...new Set(rows.map((row) => row[column]))];
const where = (rows, match) => rows.filter((row) => Object.entries(match).every(([key, value]) => row[key] === value));
const pluck = (rows, column) => rows.map((row) => row[column]);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const fixed = (value, digits = 3) => value == null ? "–" : value.toFixed(digits).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
const percent = (value, digits = 1) => value == null ? "–" : `${(100 * value).toFixed(digits)}%`;
const count = (value) => value == null ? "–" : value.toLocaleString("en");
// Shared figures have three significant digits, and rounding them again could move the last one.
const digitsOf = (value) => value == null || Math.abs(value) < 1 ? 3 : 2;
const ranged = (...values) => {
  const [value, lower, upper] = values.map((each) => fixed(each, digitsOf(each)));
  return value + (values[1] == null ? "" : ` (${lower},\u00a0${upper})`);
};
// Plotly reads a few HTML tags in its labels.
const plain = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("%{", "% {");

function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter((child) => child != null));
  return node;
}
const note = (text) => el("p", { className: "note" }, text);
const banner = (text) => el("p", { className: "banner" }, text);
const FOUND = "The untested count as healthy, so these are risks of diabetes being found, not of having it.";
const row = (...parts) => el("div", { className: "row" }, parts);
const titled = (title, ...parts) => el("div", {}, el("h3", {}, title), ...parts);

function table(rows, columns) {
  const cells = (tag, values) => el("tr", {}, values.map((value) => el(tag, {}, String(value ?? "–"))));
  return el("div", { className: "scroll" }, el("table", {},
    el("thead", {}, cells("th", columns.map(([title]) => title))),
    el("tbody", {}, rows.map((each) => cells("td", columns.map(([, cell]) => cell(each)))))));
}

function chart(traces, { x = {}, y = {}, height = 380, ...layout }) {
  const node = el("div", {});
  node.style.height = `${height}px`;
  const axis = ({ title, ...rest }) => ({ title: { text: title }, gridcolor: "#eceff2", zeroline: false, automargin: true, ticklabelstandoff: 6, ...rest });
  // Drawn once it is in the page and has a width.
  queueMicrotask(() => Plotly.newPlot(node, traces, {
    height, xaxis: axis(x), yaxis: axis(y), margin: { t: 10, r: 10, b: 40, l: 50 },
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: "#1c2430" },
    legend: { orientation: "h", yref: "container", y: 0, yanchor: "bottom" }, ...layout,
  }, { responsive: true, displayModeBar: false }));
  return node;
}

// From no one screened to everyone.
const alongCurve = (steps) => steps.filter((each) => each.sensitivity != null && each.specificity != null).toSorted((a, b) => b.specificity - a.specificity || a.sensitivity - b.sensitivity);
const diagonal = (end = 1) => ({ x: [0, end], y: [0, end], mode: "lines", line: { color: "#c4c9d0", dash: "dot" }, showlegend: false, hoverinfo: "skip" });

function lines(rows, key, x, y, { label = nameOf, mode = "lines", origin = false } = {}) {
  return distinct(rows, key).sort().map((id, at) => {
    const own = where(rows, { [key]: id });
    const start = origin ? [0] : [];
    return { x: [...start, ...own.map(x)], y: [...start, ...own.map(y)], name: plain(label(id)), mode, line: { color: colourOf(id, at) } };
  });
}

// Menus, and under them whatever `draw` makes of the current choices.
function choosing(menus, draw) {
  const body = el("div", {});
  const selects = menus.map(([, ids, label = String]) => el("select", {}, ids.map((id) => el("option", {}, label(id)))));
  const redraw = () => {
    body.querySelectorAll(".js-plotly-plot").forEach((node) => Plotly.purge(node));
    body.replaceChildren(...[draw(...selects.map((select, at) => menus[at][1][select.selectedIndex]))].flat().filter(Boolean));
  };
  selects.forEach((select) => select.addEventListener("change", redraw));
  redraw();
  return el("div", {}, el("div", { className: "controls" }, selects.map((select, at) => el("label", {}, `${menus[at][0]} `, select))), body);
}

function attritionTable(steps) {
  return table(steps.toSorted((a, b) => a.step - b.step), [["Step", (each) => each.description], ["People", (each) => count(each.n_people)],
    ...(steps.some((each) => each.n_entries > each.n_people) ? [["Entries", (each) => count(each.n_entries)]] : [])]);
}
