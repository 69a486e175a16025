// Reads the data, and keeps the sections in step with the filters.

const report = JSON.parse(document.getElementById("data").textContent);
const everything = report.rows.map(([id, op, dtype, target, status, message, used, cause, extras]) => {
  const { words } = report;
  const sample = { id, op: words[op], dtype: words[dtype], target: words[target], used, cause };
  return Object.assign(sample, { status: words[status], message: words[message] }, extras);
});
const isPresent = (sample) => sample.status !== "absent"; // else only the baseline has it
const present = everything.filter(isPresent);
const NOT_THE_TARGET = "where the case, the reference or a fixture is at fault, not the target";

function drawTop() {
  const [index, shards] = report.shard;
  const platforms = report.platforms.map(
    (each) => `${each.system} ${each.machine}, Python ${each.python}, NumPy ${each.numpy}`,
  );
  const about = ["opconform", `seed ${report.seed}`, shards > 1 && `shard ${index} of ${shards}`];
  const versions = new Map(report.targets.map(({ name, version }) => [name, version]));
  const byTarget = groupBy(present, (sample) => sample.target);
  const cards = targetsOf(present).map((x) => targetCard(x, versions.get(x), byTarget.get(x)));
  const note = ([text, fails]) => element("p", { className: `note ${fails ? "failed" : "known"}` }, text);
  const headline = report.headline[0].toUpperCase() + report.headline.slice(1);
  document.title = `opconform: ${report.headline}`;
  const errors = tally(present).error;
  const parts = [
    element("h1", { className: report.passes ? "passed" : "failed" }, headline),
    errors > 0 && element("p", {}, `That includes ${count(errors, "error")}, ${NOT_THE_TARGET}.`),
    quiet([...about, ...platforms].filter(Boolean).join(" · ")),
    paged(report.notes, note, 5),
    element("div", { className: "cards" }, cards),
  ];
  document.getElementById("top").replaceChildren(...parts.filter(Boolean));
}

function drawSections(filters) {
  const matching = everything.filter(matcher(filters, report.causes));
  const samples = matching.filter(isPresent);
  const failing = samples.filter(isFailing);
  const excused = "Known failures and advisory differences";
  const about = `${number(samples.length)} of ${number(present.length)}`;
  const column = element(
    "div",
    { className: "column" },
    !samples.length && present.length > 0 && nothingMatches(filters, present),
    report.baseline && changeList(matching, report, everything.filter((x) => x.change).length),
    samples.length > 0 && failureList(failing, report.causes, present.filter(isFailing).length),
    modelList(samples),
    causeList("excused", excused, samples.filter(isExcused), report.causes, !failing.length && filters.has("op")),
    headroom(samples),
    inconclusiveList(samples.filter((sample) => sample.status === "inconclusive" || sample.vacuous)),
    unsupportedList(samples.filter((sample) => sample.status === "unsupported")),
    samples.length > 0 && section("samples", "Samples", hint(about), paged(samples, (x) => sampleLine(x))),
  );
  const board = samples.length ? [scoreboard(samples, openCell)] : [];
  document.getElementById("sections").replaceChildren(...board, column);
  if (samples.length) showFirstFailure();
}

// The section that tells most about the worst of the samples that are shown.
const worstSection = () =>
  ["#failures:has(details)", "#excused", "#samples", ".column > *"]
    .map((selector) => document.querySelector(selector))
    .find(Boolean);

function openCell(values) {
  choose(values);
  goTo(worstSection());
}

function drawSkipButton() {
  const text = present.some(isFailing) ? "Skip to the failures" : "Skip to the results";
  const onclick = () => goTo(worstSection());
  if (everything.length) document.body.prepend(element("button", { className: "skip", onclick }, text));
}

shareReproducers(present);
drawSkipButton();
drawTop();
drawFilters(everything);
followAddress();
addEventListener("popstate", followAddress);
