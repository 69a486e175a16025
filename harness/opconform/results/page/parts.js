// Small pieces of the page. Text only ever becomes text nodes and attribute values.

const STATUSES = ["passed", "failed", "known", "differs", "inconclusive", "unsupported", "error"];
const WORST_FIRST = ["failed", "error", "known", "differs", "passed", "inconclusive", "unsupported"];
const MARKS = {
  ".": ["#8691a122", "right"],
  1: ["#f2b233", "up to 10 times the limit"],
  2: ["#ea7327", "up to 1000 times the limit"],
  3: ["#cf2f36", "far outside the limit"],
  4: ["#8a3ec2", "NaN or infinity"],
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

const number = (value) => value.toLocaleString("en-US");
const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(share * 100)}%`;
const quiet = (text) => element("span", { className: "quiet" }, text);
const hint = (text) => element("p", { className: "hint" }, text);
const badge = (status, text = status) => element("span", { className: `badge ${status}` }, text);
const section = (id, title, ...content) =>
  element("section", { id }, element("h2", {}, title), ...content);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

function tally(samples) {
  const counts = Object.fromEntries(STATUSES.map((status) => [status, 0]));
  for (const sample of samples) counts[sample.status] += 1;
  return counts;
}

// Its content is made when it first opens.
function disclosure(summary, makeContent, open = false) {
  const details = element("details", { open }, element("summary", {}, summary));
  const fill = () => details.children[1] || details.append(element("div", {}, makeContent()));
  details.addEventListener("toggle", fill);
  if (open) fill();
  return details;
}

// The first few, and a button for more: the page stays small however long the list is.
function paged(items, draw, first = 10) {
  const list = element("div", {});
  const more = element("button", { className: "more", onclick: () => extend(100) });
  function extend(by) {
    const start = list.children.length;
    list.append(...items.slice(start, start + by).map((item, at) => draw(item, start + at)));
    more.textContent = `Show more (${number(items.length - list.children.length)} left)`;
    if (list.children.length === items.length) more.remove();
  }
  const whole = element("div", {}, list, more);
  extend(first);
  return whole;
}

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

function evidence(sample) {
  const { reproducer, used } = sample;
  const passed = used === null ? "" : `It used ${percent(used)} of its tolerance.`;
  const text = sample.message || passed;
  const saved = reproducer?.folder ? `, in ${reproducer.folder}` : "";
  return [
    element("pre", {}, text || `${sample.op} ${sample.dtype} on ${sample.target}`),
    sample.picture && picture(sample.picture),
    reproducer &&
      disclosure(`Reproducer: ${reproducer.summary}${saved}`, () =>
        element("pre", {}, reproducer.case ?? reproducer.summary),
      ),
  ];
}

function sampleLine(sample, label = sample.status) {
  const summary = [badge(sample.status, label), element("code", {}, sample.id), quiet(sample.target)];
  return disclosure(summary, () => evidence(sample));
}
