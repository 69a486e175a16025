// The page's sections. Each is drawn from the samples that the filters let through.

const MOST_OPS = 400;
const DTYPE_ORDER = ["float64", "float32", "float16", "bfloat16", "float8", "int", "uint", "bool"];

const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const distinct = (samples, key) => [...new Set(samples.map((sample) => sample[key]))].sort(inOrder);
const shortDtype = (dtype) =>
  dtype.replace("float8_", "").replace("float", "f").replace("uint", "u").replace("int", "i");

function dtypesOf(samples) {
  const rank = (dtype) => DTYPE_ORDER.findIndex((start) => dtype.startsWith(start));
  return distinct(samples, "dtype").sort((a, b) => rank(a) - rank(b));
}

function targetCard(name, version, samples) {
  const counts = tally(samples);
  const present = STATUSES.filter((status) => counts[status]);
  const judged = samples.filter((sample) => !["inconclusive", "unsupported", "error"].includes(sample.status));
  const ops = distinct(judged, "op").filter((op) => !op.includes("+"));
  const parts = present.map((x) => element("i", { className: x, style: `flex: ${counts[x]}` }));
  const badges = present.map((status) => badge(status, `${number(counts[status])} ${status}`));
  const about = [version, `${count(ops.length, "op")} judged`].filter(Boolean).join(" · ");
  return element(
    "div",
    { className: "card" },
    element("h2", {}, `${name} `, quiet(about)),
    element("div", { className: "bar" }, parts),
    element("div", { className: "badges" }, badges),
  );
}

function scoreCell(samples, choose) {
  if (!samples) return element("td", {});
  const counts = tally(samples);
  const worst = WORST_FIRST.find((status) => counts[status]);
  const { op, dtype, target } = samples[0];
  const told = STATUSES.filter((x) => counts[x]).map((x) => `${number(counts[x])} ${x}`);
  const title = `${op} ${dtype} on ${target}: ${told.join(", ")}`;
  const isPartly = ["inconclusive", "unsupported"].some((x) => x !== worst && counts[x]);
  const className = worst + (isPartly ? " partly" : "");
  const properties = { className, title, ariaLabel: title };
  const text = worst === "unsupported" ? "" : counts[worst];
  const onclick = () => choose({ op, dtype, target });
  return element("td", {}, element("button", { ...properties, onclick }, text));
}

function scoreboard(samples, choose) {
  const byTarget = groupBy(samples, (sample) => sample.target);
  const columns = distinct(samples, "target").map((x) => [x, dtypesOf(byTarget.get(x))]);
  const byOp = groupBy(samples, (sample) => sample.op);
  const fails = (op) => byOp.get(op).some(({ status }) => status === "failed" || status === "error");
  const rank = new Map([...byOp.keys()].map((op) => [op, op.includes("+") - 2 * fails(op)]));
  const ops = [...byOp.keys()].sort((a, b) => rank.get(a) - rank.get(b) || inOrder(a, b));
  const gap = () => element("td", { className: "gap" });
  const row = (head, cellsOf) =>
    element("tr", {}, head, columns.flatMap((x, at) => [at ? gap() : null, ...cellsOf(...x)]));
  const head = [
    row(gap(), (target, dtypes) => [
      element("th", { scope: "colgroup", colSpan: dtypes.length }, target),
    ]),
    row(gap(), (_, dtypes) => dtypes.map((x) => element("th", { title: x }, shortDtype(x)))),
  ];
  const body = ops.slice(0, MOST_OPS).map((op) => {
    const cells = groupBy(byOp.get(op), ({ target, dtype }) => `${target}\n${dtype}`);
    return row(element("th", { scope: "row", title: op }, op), (target, dtypes) =>
      dtypes.map((dtype) => scoreCell(cells.get(`${target}\n${dtype}`), choose)),
    );
  });
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, body));
  return section(
    "scoreboard",
    "Scoreboard",
    element(
      "p",
      { className: "hint" },
      "A cell counts the samples of its worst status. Click one to filter.",
      element("br", {}),
      "Hatched: unsupported. Underlined: some are unsupported or inconclusive.",
    ),
    element("div", { className: "board" }, table),
    ops.length > MOST_OPS && hint(`${count(ops.length - MOST_OPS, "more row")}: filter to see them.`),
  );
}

function causeList(id, title, samples, titles, openFirst) {
  if (!samples.length) return null;
  const causes = [...groupBy(samples, (sample) => sample.cause)].sort(([a], [b]) => a - b);
  const draw = ([cause, own], place) => {
    const example = own.find((sample) => sample.isExample) ?? own[0];
    const ops = distinct(own, "op");
    const named = ops.slice(0, 3).join(", ") + (ops.length > 3 ? ` and ${ops.length - 3} more` : "");
    const summary = [
      badge(example.status, `${number(own.length)} ${example.status}`),
      element("b", {}, named),
      element("span", {}, titles[cause]),
      quiet(`${example.target} · ${dtypesOf(own).map(shortDtype).join(" ")}`),
    ];
    const all = () => paged(own, (sample) => sampleLine(sample));
    const content = () => [...evidence(example), disclosure(count(own.length, "sample"), all)];
    return disclosure(summary, content, openFirst && place === 0);
  };
  const about = `${count(samples.length, "sample")}, ${count(causes.length, "cause")}`;
  return section(id, title, hint(about), paged(causes, draw, 20));
}

function changeList(samples, kinds) {
  const groups = groupBy(samples, (sample) => sample.change?.[0]);
  const lists = kinds.filter((kind) => groups.has(kind)).flatMap((kind) => [
    element("h3", {}, `${number(groups.get(kind).length)} ${kind}`),
    paged(groups.get(kind), (sample) => sampleLine(sample, sample.change[1]), 5),
  ]);
  return section("changes", "Since the baseline", lists.length ? lists : hint("No changes."));
}

function headroom(samples) {
  const measured = samples.filter((sample) => sample.status === "passed" && sample.used !== null);
  if (!measured.length) return null;
  const bins = Array(10).fill(0);
  for (const { used } of measured) bins[Math.max(0, Math.min(9, Math.floor(used * 10)))] += 1;
  const tallest = Math.log1p(Math.max(...bins));
  const bars = bins.map((size, at) => {
    const bar = element("i", { style: `height: ${(48 * Math.log1p(size)) / tallest}px` });
    return element("div", {}, size ? number(size) : "", bar, `${at * 10}%`);
  });
  const nearest = measured.filter((sample) => sample.used > 0).sort((a, b) => b.used - a.used);
  return section(
    "headroom",
    "Tolerance headroom",
    hint("Passes by the share of the tolerance used (log scale), and the nearest to failing."),
    element("div", { className: "histogram" }, bars),
    paged(nearest, (sample) => sampleLine(sample, percent(sample.used)), 3),
  );
}

function inconclusiveList(samples) {
  if (!samples.length) return null;
  const about = hint("These agreed with the reference, but all zeros would have too.");
  return section("inconclusive", "Inconclusive", about, paged(samples, (sample) => sampleLine(sample), 5));
}

function unsupportedList(samples) {
  if (!samples.length) return null;
  const groups = groupBy(samples, (sample) => `${sample.target}\n${sample.message}`);
  const draw = (own) =>
    disclosure(
      [badge("unsupported", number(own.length)), element("span", {}, own[0].message), quiet(own[0].target)],
      () => paged(own, (sample) => sampleLine(sample)),
    );
  const reasons = [...groups.values()].sort((a, b) => b.length - a.length);
  const about = hint("These were not judged, and are no passes.");
  return section("unsupported", "Unsupported", about, paged(reasons, draw, 5));
}
