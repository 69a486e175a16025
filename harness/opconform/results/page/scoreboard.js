// The table of ops by targets and dtypes. It is one tab stop, and the arrow keys move within it.

const MOST_OPS = 400;

function scoreCell(samples, open) {
  if (!samples) return element("td", {});
  const counts = tally(samples);
  const worst = WORST_FIRST.find((status) => counts[status]);
  const { op, dtype, target } = samples[0];
  const told = STATUSES.filter((x) => counts[x]).map((x) => `${number(counts[x])} ${x}`);
  const title = `${op} ${dtype} on ${target}: ${told.join(", ")}`;
  const isPartly = ["inconclusive", "unsupported"].some((x) => x !== worst && counts[x]);
  const className = worst + (isPartly ? " partly" : "");
  const properties = { className, title, ariaLabel: title, tabIndex: -1 };
  const text = worst === "unsupported" ? "" : counts.failed + counts.error || counts[worst];
  const onclick = (event) => {
    event.target.focus({ preventScroll: true }); // Safari does not focus a button on a click.
    open({ op, dtype, target });
  };
  return element("td", {}, element("button", { ...properties, onclick }, text));
}

// Returns the button that a key leads to. Every row has one, but not in every column.
function neighbour(button, key) {
  const { cellIndex, parentElement: row } = button.parentElement;
  const buttonsOf = (each) => [...(each?.querySelectorAll("button") ?? [])];
  const distance = (other) => Math.abs(other.parentElement.cellIndex - cellIndex);
  const nearestIn = (each) => buttonsOf(each).sort((a, b) => distance(a) - distance(b))[0];
  const across = buttonsOf(row);
  return {
    ArrowLeft: across[across.indexOf(button) - 1],
    ArrowRight: across[across.indexOf(button) + 1],
    ArrowUp: nearestIn(row.previousElementSibling),
    ArrowDown: nearestIn(row.nextElementSibling),
    Home: across[0],
    End: across.at(-1),
  }[key];
}

function addKeys(table) {
  let stop = table.querySelector("button:is(.failed, .error)") ?? table.querySelector("button");
  stop.tabIndex = 0;
  table.addEventListener("focusin", ({ target }) => {
    stop.tabIndex = -1;
    stop = Object.assign(target, { tabIndex: 0 });
  });
  table.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || !/^(Arrow|Home|End)/.test(event.key)) return;
    event.preventDefault();
    const next = neighbour(event.target, event.key);
    next?.focus({ preventScroll: true });
    next?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}

// A wide table can't show every failing target at once, so each has a button above it.
function failingTargets(samples, open) {
  const failing = groupBy(samples.filter(isFailing), (sample) => sample.target);
  const button = (target) => {
    const onclick = () => open({ target, status: "failed" });
    const title = `Show the failures of ${target}`;
    return element("button", { onclick, title }, `${target}: ${number(failing.get(target).length)} failed`);
  };
  return failing.size > 0 && element("div", { className: "failing" }, [...failing.keys()].sort(inOrder).map(button));
}

function scoreboard(samples, open) {
  const byTarget = groupBy(samples, (sample) => sample.target);
  const columns = targetsOf(samples).map((x) => [x, dtypesOf(byTarget.get(x))]);
  const byOp = groupBy(samples, (sample) => sample.op);
  const rank = new Map([...byOp].map(([op, own]) => [op, op.includes("+") - 2 * own.some(isFailing)]));
  const ops = [...byOp.keys()].sort((a, b) => rank.get(a) - rank.get(b) || inOrder(a, b));
  const gap = () => element("td", { className: "gap" });
  const row = (head, cellsOf) =>
    element("tr", {}, head, columns.flatMap((x, at) => [at ? gap() : null, ...cellsOf(...x)]));
  const head = [
    row(gap(), (target, dtypes) => [
      element("th", { scope: "colgroup", colSpan: dtypes.length }, element("span", {}, target)),
    ]),
    row(gap(), (_, dtypes) => dtypes.map((x) => element("th", { title: x }, shortDtype(x)))),
  ];
  const body = ops.slice(0, MOST_OPS).map((op) => {
    const cells = groupBy(byOp.get(op), ({ target, dtype }) => `${target}\n${dtype}`);
    return row(element("th", { scope: "row", title: op }, op), (target, dtypes) =>
      dtypes.map((dtype) => scoreCell(cells.get(`${target}\n${dtype}`), open)),
    );
  });
  const table = element("table", {}, element("thead", {}, head), element("tbody", {}, body));
  addKeys(table);
  const about = hint(
    "A cell counts the samples of its worst status. Click one, or use the arrow keys and Enter. " +
      "Hatched means unsupported, and underlined means partly unsupported or inconclusive.",
  );
  return section(
    "scoreboard",
    "Scoreboard",
    about,
    columns.length > 1 && failingTargets(samples, open),
    element("div", { className: "board" }, table),
    ops.length > MOST_OPS && hint(`${count(ops.length - MOST_OPS, "more row")}: filter to see them.`),
  );
}

// Scrolls the table sideways if its first failing cell is out of view. The table must be on the page.
function showFirstFailure() {
  const board = document.querySelector(".board");
  const names = board.querySelector("tbody th").offsetWidth;
  board.style.setProperty("--names-width", `${names}px`);
  const cell = board.querySelector("button:is(.failed, .error)")?.getBoundingClientRect();
  const { left, right } = board.getBoundingClientRect();
  if (cell?.right > right) board.scrollLeft = cell.left - left - names - 8;
}

// The browser restores the page's own scrolling on Back, but not the table's, nor the focus.
function placeOnBoard() {
  const board = document.querySelector(".board");
  const focused = [...document.querySelectorAll("#scoreboard button")].indexOf(document.activeElement);
  return board && { left: board.scrollLeft, top: board.scrollTop, focused };
}

function returnToBoard({ left, top, focused }) {
  document.querySelector(".board")?.scrollTo(left, top);
  document.querySelectorAll("#scoreboard button")[focused]?.focus({ preventScroll: true });
}
