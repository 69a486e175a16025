// What the page shows of one sample: its message, a picture of its errors, and its reproducer.

const MARKS = {
  ".": ["#8691a122", "right"],
  1: ["#f2b233", "up to 10 times the limit"],
  2: ["#ea7327", "up to 1000 times the limit"],
  3: ["#cf2f36", "far outside the limit"],
  4: ["#8a3ec2", "NaN or infinity"],
};

function picture({ shape, rows }) {
  const columns = rows[0]?.length;
  if (!columns) return null;
  const cell = Math.max(4, Math.min(18, Math.floor(480 / columns), Math.floor(160 / rows.length)));
  const canvas = element("canvas", { width: columns * cell, height: rows.length * cell });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) =>
    [...row].forEach((mark, x) => {
      pen.fillStyle = (MARKS[mark] ?? MARKS["."])[0];
      pen.fillRect(x * cell, y * cell, cell - 1, cell - 1);
    }),
  );
  const size = shape.reduce((product, length) => product * length, 1);
  const scaled = size > columns * rows.length ? "; a cell is the worst of several elements" : "";
  const keys = [1, 2, 3, 4].filter((mark) => rows.some((row) => row.includes(mark)));
  const legend = keys.map((mark) => {
    const swatch = element("i", { style: `background: ${MARKS[mark][0]}` });
    return element("span", { className: "key" }, swatch, MARKS[mark][1]);
  });
  const caption = `Errors in [${shape.join(", ")}], with the last axis across${scaled}.`;
  return element("figure", {}, canvas, element("figcaption", {}, caption, legend));
}

const hasReproducer = (sample) => Boolean(sample.reproducer?.folder);

// A run saves one reproducer for each cause and op. It stands for the other samples of that cause
// and op too, whatever the filters let through.
function shareReproducers(samples) {
  const keyOf = ({ cause, op }) => `${cause} ${op}`;
  const saved = groupBy(samples.filter(hasReproducer), keyOf);
  for (const sample of samples.filter(({ cause }) => cause !== null)) {
    sample.reproducedBy = hasReproducer(sample) ? sample : saved.get(keyOf(sample))?.[0];
  }
}

function savedReproducer(sample) {
  const source = sample.reproducedBy;
  const { summary, folder, case: caseFile } = source.reproducer;
  const origin = `It was made from ${source.id} (${source.dtype}), which has the same op and cause.`;
  return disclosure(`Reproducer: ${summary}, in ${folder}`, () => [
    source !== sample && hint(origin),
    ...runReproducer(folder, rerunOf(source)?.options ?? []),
    caseFile && element("pre", {}, caseFile),
  ]);
}

function howToReproduce(sample, rerun) {
  const title = sample.reproducedBy ? "Get a reproducer of this sample" : "Get a reproducer";
  // Only a failure is shrunk, so the command turns off what excuses the sample.
  const unexcused = isExcused(sample) ? ["--opconform-known=none", "--opconform-strict"] : [];
  const options = new Set([...(rerun?.options ?? []), ...unexcused, `--opconform-reproduce=${USUAL_FOLDER}`]);
  const label = rerun ? "Shrink this sample, and save it as a case file:" : "Run the tests again like this:";
  const words = ["pytest", ...(rerun ? [rerun.test] : []), ...options];
  return disclosure(title, () => command(label, words));
}

function evidence(sample) {
  const { reproducer, used } = sample;
  const rerun = rerunOf(sample);
  const passed = used === null ? "" : `It used ${percent(used)} of its tolerance.`;
  const text = rerun?.message || sample.message || passed;
  const canShrink = (sample.status === "failed" || isExcused(sample)) && !hasReproducer(sample) && (rerun || !sample.nodes);
  return [
    element("pre", {}, text || `${sample.op} ${sample.dtype} on ${sample.target}`),
    sample.picture && picture(sample.picture),
    rerun && command("Run this sample again:", ["pytest", rerun.test, ...rerun.options]),
    reproducer && !hasReproducer(sample) && hint(`Reproducer: ${reproducer.summary}.`),
    sample.reproducedBy && savedReproducer(sample),
    canShrink && howToReproduce(sample, rerun),
  ];
}

function sampleLine(sample, label = sample.status) {
  const summary = [badge(sample.status, label), element("code", {}, sample.id), quiet(sample.target)];
  return disclosure(summary, () => evidence(sample));
}
