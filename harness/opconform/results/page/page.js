// Reads the data, and keeps the sections in step with the filters, which live in the URL's fragment.

const report = JSON.parse(document.getElementById("data").textContent);
const everything = report.rows.map(([id, op, dtype, target, status, message, used, cause, extras]) => {
  const { words } = report;
  const sample = { id, op: words[op], dtype: words[dtype], target: words[target], used, cause };
  return Object.assign(sample, { status: words[status], message: words[message] }, extras);
});
const isPresent = (sample) => sample.status !== "absent"; // else only the baseline has it
const present = everything.filter(isPresent);
const controls = {};

function drawTop() {
  const [index, shards] = report.shard;
  const platforms = report.platforms.map(
    (each) => `${each.system} ${each.machine}, Python ${each.python}, NumPy ${each.numpy}`,
  );
  const about = ["opconform", `seed ${report.seed}`, shards > 1 && `shard ${index} of ${shards}`];
  const versions = new Map(report.targets.map(({ name, version }) => [name, version]));
  const byTarget = groupBy(present, (sample) => sample.target);
  const cards = distinct(present, "target").map((x) => targetCard(x, versions.get(x), byTarget.get(x)));
  const note = ([text, fails]) => element("p", { className: `note ${fails ? "failed" : "known"}` }, text);
  const headline = report.headline[0].toUpperCase() + report.headline.slice(1);
  document.title = `opconform: ${report.headline}`;
  document.getElementById("top").replaceChildren(
    element("h1", { className: report.passes ? "passed" : "failed" }, headline),
    quiet([...about, ...platforms].filter(Boolean).join(" · ")),
    paged(report.notes, note, 5),
    element("div", { className: "cards" }, cards),
  );
}

function drawFilters() {
  const choices = {
    target: distinct(everything, "target"),
    op: distinct(everything, "op"),
    dtype: dtypesOf(everything),
    status: STATUSES,
  };
  const placeholder = "Search ids and messages";
  controls.text = element("input", { type: "search", placeholder, ariaLabel: placeholder });
  for (const [name, values] of Object.entries(choices)) {
    const options = values.map((value) => element("option", { value }, value));
    const any = element("option", { value: "" }, `Any ${name}`);
    controls[name] = element("select", { ariaLabel: name }, any, options);
  }
  let waiting;
  for (const [name, control] of Object.entries(controls)) {
    control.name = name;
    control.oninput = () => {
      clearTimeout(waiting);
      waiting = setTimeout(choose, name === "text" ? 150 : 0, {});
    };
  }
  const none = Object.fromEntries(Object.keys(controls).map((name) => [name, ""]));
  const clear = element("button", { onclick: () => choose(none) }, "Clear");
  document.getElementById("filters").append(...Object.values(controls), clear);
}

const chosen = () =>
  Object.entries(controls).map(([name, { value }]) => [name, value]).filter(([, value]) => value);

function choose(values) {
  for (const [name, value] of Object.entries(values)) controls[name].value = value;
  drawSections();
  history.replaceState(null, "", `#${new URLSearchParams(chosen())}`);
}

function followFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const [name, control] of Object.entries(controls)) control.value = given.get(name) ?? "";
  drawSections();
}

function filtered() {
  const exact = chosen().filter(([name]) => name !== "text");
  const terms = controls.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const textOf = (sample) => (sample.text ??= `${sample.id} ${sample.op} ${sample.message}`.toLowerCase());
  return everything.filter(
    (sample) =>
      exact.every(([name, value]) => sample[name] === value) &&
      terms.every((term) => textOf(sample).includes(term)),
  );
}

function drawSections() {
  const matching = filtered();
  const samples = matching.filter(isPresent);
  const having = (...statuses) => samples.filter((sample) => statuses.includes(sample.status));
  const excused = "Known failures and advisory differences";
  const about = hint(`${number(samples.length)} of ${number(present.length)}`);
  const column = element(
    "div",
    { className: "column" },
    report.changes && changeList(matching, report.changes),
    causeList("failures", "Failures, by cause", having("failed", "error"), report.causes, true),
    causeList("excused", excused, having("known", "differs"), report.causes, false),
    headroom(samples),
    inconclusiveList(samples.filter((sample) => sample.status === "inconclusive" || sample.vacuous)),
    unsupportedList(having("unsupported")),
    section("samples", "Samples", about, paged(samples, (sample) => sampleLine(sample))),
  );
  const board = samples.length ? [scoreboard(samples, choose)] : [];
  document.getElementById("sections").replaceChildren(...board, column);
}

drawTop();
drawFilters();
followFragment();
addEventListener("hashchange", followFragment);
