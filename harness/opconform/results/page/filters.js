// The filters. The address's fragment holds them, so that links, Back and Forward all work.

const FILTERS = ["text", "target", "op", "dtype", "status"];
const controls = {};
let typing; // the timer that waits for a pause in typing

function drawFilters(samples) {
  const choices = {
    target: distinct(samples, "target"),
    op: distinct(samples, "op"),
    dtype: dtypesOf(samples),
    status: STATUSES,
  };
  const placeholder = "Search ids, targets, causes and messages";
  controls.text = element("input", { name: "text", type: "search", placeholder, ariaLabel: placeholder });
  controls.text.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => choose({}, "text"), 150);
  };
  for (const [name, values] of Object.entries(choices)) {
    const labelOf = (value) => (name === "status" && value === "failed" ? "failed or error" : value);
    const options = values.map((value) => element("option", { value }, labelOf(value)));
    const any = element("option", { value: "" }, `Any ${name}`);
    const oninput = () => choose({ [name]: controls[name].value }, name);
    controls[name] = element("select", { name, ariaLabel: name, oninput }, any, options);
  }
  const none = Object.fromEntries(FILTERS.map((name) => [name, ""]));
  const bar = document.getElementById("filters");
  bar.append(...Object.values(controls), element("button", { onclick: () => choose(none) }, "Clear"));
  // The style sheet keeps whatever has the focus clear of this sticky bar.
  const measure = () => document.documentElement.style.setProperty("--filters-height", `${bar.offsetHeight}px`);
  new ResizeObserver(measure).observe(bar);
}

// Returns the filters that have a value, in their usual order.
const filtersFrom = (valueOf) =>
  new URLSearchParams(FILTERS.map((name) => [name, valueOf(name)]).filter(([, value]) => value));

function filtersInAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  return filtersFrom((name) => given.get(name));
}

// Changes some filters. A run of changes through one `control` is a single step for Back.
function choose(values, control = null) {
  const old = filtersInAddress();
  const wanted = { text: controls.text.value, ...values };
  const filters = filtersFrom((name) => wanted[name] ?? old.get(name));
  showValue(controls.text, wanted.text); // Clear also drops text that is still waiting for its pause.
  if (`${filters}` === `${old}`) return;
  if (control && control === history.state?.control) {
    history.replaceState({ control }, "", `#${filters}`);
  } else {
    history.replaceState({ place: placeOnBoard() }, "");
    history.pushState({ control }, "", `#${filters}`);
  }
  followAddress();
}

function followAddress() {
  clearTimeout(typing);
  const filters = filtersInAddress();
  for (const name of FILTERS) showValue(controls[name], filters.get(name) ?? "");
  drawSections(filters);
  if (history.state?.place) returnToBoard(history.state.place);
}

// A link may name a value that the report lacks. The menu then shows it for as long as it applies.
function showValue(control, value) {
  control.querySelector(".lacking")?.remove();
  if (control.value !== value) control.value = value;
  if (control.selectedIndex === -1) {
    control.append(element("option", { value, className: "lacking", selected: true }, value));
  }
}

function matcher(filters, causeTitles) {
  const exact = [...filters].filter(([name]) => name !== "text");
  // The headline counts an error as failed, and so does this.
  const has = (sample, [name, value]) =>
    name === "status" && value === "failed" ? isFailing(sample) : sample[name] === value;
  const terms = (filters.get("text") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  const textOf = ({ id, op, dtype, target, cause, message, reproducer }) =>
    [id, op, dtype, target, causeTitles[cause], message, reproducer?.folder].join(" ").toLowerCase();
  return (sample) =>
    exact.every((filter) => has(sample, filter)) &&
    terms.every((term) => (sample.text ??= textOf(sample)).includes(term));
}

function nothingMatches(filters, samples) {
  const isLacking = ([name, value]) => name !== "text" && !samples.some(matcher(new Map([[name, value]])));
  const reasons = [...filters].filter(isLacking).map(([name, value]) =>
    element("p", {}, `This report has no sample with the ${name} “${value}”.`),
  );
  return section("nothing", "No samples match the filters", reasons, hint("Clear the filters to see them all."));
}
