// A whole model's nodes in order, with the share of its tolerance that each used.

const nodesOf = (sample) =>
  sample.nodes.map(([name, op, status, used, why], place) => ({ name, op, status, used, why, place }));

const shareOf = (node) => (node.status === "passed" ? (node.used ?? 0) : 1);

// One bar for each node, or for the worst of several.
function nodeChart(nodes) {
  const each = Math.ceil(nodes.length / 300);
  const bars = [];
  for (let start = 0; start < nodes.length; start += each) {
    const rank = (node) => WORST_FIRST.indexOf(node.status) + (node.status === "passed" ? 10 : 0) - shareOf(node);
    const worst = nodes.slice(start, start + each).sort((a, b) => rank(a) - rank(b))[0];
    const title = `${worst.place + 1}. ${worst.name}: ${worst.status === "passed" ? percent(shareOf(worst)) : worst.status}`;
    bars.push(element("i", { className: worst.status, title, style: `height: ${100 * shareOf(worst)}%` }));
  }
  const grouped = each > 1 ? `; a bar is the worst of ${each} nodes` : "";
  const caption = `The share of its tolerance that each node used, in order${grouped}.`;
  return element("figure", {}, element("div", { className: "node-chart" }, bars), element("figcaption", {}, caption));
}

function nodeLine(node) {
  const label = node.status === "passed" ? percent(shareOf(node)) : node.status;
  const parts = [badge(node.status, label), quiet(number(node.place + 1)), element("b", {}, node.op)];
  return element("div", { className: "node" }, parts, element("code", {}, node.name), node.why && quiet(node.why));
}

function nodeList(sample) {
  const nodes = nodesOf(sample);
  const others = nodes.filter((node) => node.status !== "passed");
  return [
    nodeChart(nodes),
    others.length > 0 && disclosure(`${count(others.length, "node")} that did not pass`, () => paged(others, nodeLine, 20), true),
    disclosure(`All ${count(nodes.length, "node")}, in order`, () => paged(nodes, nodeLine, 50), !others.length),
  ];
}

function modelList(samples) {
  const models = samples.filter((sample) => sample.nodes);
  if (!models.length) return null;
  const draw = (sample, place) => {
    const summary = [badge(sample.status), element("code", {}, sample.id), quiet(sample.target)];
    return disclosure(summary, () => nodeList(sample), place === 0);
  };
  const about = hint("Each node is judged on the inputs that the target itself gave it.");
  return section("models", "Models, node by node", about, paged(models, draw));
}
