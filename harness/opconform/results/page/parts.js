// Small pieces of the page. Text only ever becomes text nodes and attribute values.

const STATUSES = ["passed", "failed", "known", "differs", "inconclusive", "unsupported", "error"];
const WORST_FIRST = ["failed", "error", "known", "differs", "passed", "inconclusive", "unsupported"];
const DTYPE_ORDER = ["float64", "float32", "float16", "bfloat16", "float8", "float6", "float4", "int", "uint", "bool"];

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
  element("section", { id }, element("h2", { tabIndex: -1 }, title), ...content);

const isFailing = ({ status }) => status === "failed" || status === "error";
const isExcused = ({ status }) => status === "known" || status === "differs";
const inOrder = new Intl.Collator("en", { numeric: true }).compare;
const distinct = (samples, key) => [...new Set(samples.map((sample) => sample[key]))].sort(inOrder);
const shortDtype = (dtype) =>
  dtype.replace(/float\d_/, "").replace("float", "f").replace("uint", "u").replace("int", "i");

function dtypesOf(samples) {
  const rank = (dtype) => DTYPE_ORDER.findIndex((start) => dtype.startsWith(start));
  return distinct(samples, "dtype").sort((a, b) => rank(a) - rank(b));
}

// The targets that fail come first, so that a narrow screen shows them.
function targetsOf(samples) {
  const failing = distinct(samples.filter(isFailing), "target");
  return [...new Set([...failing, ...distinct(samples, "target")])];
}

// Scrolls to a section, and makes the Tab key go on from there.
function goTo(place) {
  place.scrollIntoView();
  place.querySelector("h2").focus({ preventScroll: true });
}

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
  const more = element("button", { className: "more" });
  more.onclick = () => {
    const start = list.children.length;
    extend(100);
    const next = list.children[start];
    (next.querySelector("summary") ?? Object.assign(next, { tabIndex: -1 })).focus();
  };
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
