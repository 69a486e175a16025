// The page's sections. Each is drawn from the samples that the filters let through.

const noneMatch = (things, total) =>
  element("p", {}, `No ${things} match the filters. The whole report has ${number(total)}.`);

function targetCard(name, version, samples) {
  const counts = tally(samples);
  const present = STATUSES.filter((status) => counts[status]);
  const judged = samples.filter((sample) => !["inconclusive", "unsupported", "error"].includes(sample.status));
  const nodes = judged.flatMap((x) => (x.nodes ? nodesOf(x).filter((y) => y.status !== "unsupported") : [x]));
  const ops = distinct(nodes, "op").filter((op) => !op.includes("+"));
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

function exampleOf(samples) {
  const tests = [hasReproducer, (x) => x.reproducedBy, (x) => x.isExample, (x) => x.reproducer];
  return tests.map((test) => samples.find(test)).find(Boolean) ?? samples[0];
}

function causeList(id, title, samples, titles, openFirst) {
  if (!samples.length) return null;
  const causes = [...groupBy(samples, (sample) => sample.cause)].sort(([a], [b]) => a - b);
  const draw = ([cause, own], place) => {
    const example = exampleOf(own);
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

// `total` counts the failures that there are without the filters.
function failureList(samples, titles, total) {
  const title = "Failures, by cause";
  if (samples.length || !total) return causeList("failures", title, samples, titles, true);
  return section("failures", title, noneMatch("failures", total));
}

// `total` counts the changes that there are without the filters.
function changeList(samples, { baseline, changeKinds }, total) {
  const groups = groupBy(samples, (sample) => sample.change?.[0]);
  const lists = changeKinds.filter((kind) => groups.has(kind)).flatMap((kind) => [
    element("h3", {}, `${number(groups.get(kind).length)} ${kind}`),
    paged(groups.get(kind), (sample) => sampleLine(sample, sample.change[1]), 5),
  ]);
  const none = total ? noneMatch("changes", total) : element("p", {}, "Nothing has changed.");
  const about = hint(`The baseline is ${baseline}.`);
  return section("changes", "Since the baseline", about, lists.length ? lists : none);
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
  const about = hint("These were not judged, so they do not count as passes.");
  return section("unsupported", "Unsupported", about, paged(reasons, draw, 5));
}
