// Commands that the reader can copy. Each is built from words, and every word is quoted here for
// the reader's shell, so no name or message in a report can become a command of its own.

const USUAL_FOLDER = "reproducers";
const RERUN = "\n  rerun: ";
const RERUN_OPTION = /^--opconform-((target|timeout|compile-time|max-bytes)=|seed=-?\d+$|strict$|known=none$)/;
const WORD = /(?:[^ '"]|'[^']*'|"[^"]*")+/g;

const isWindows = navigator.platform.startsWith("Win");
// A terminal acts on control characters wherever they stand. On Windows, the other characters
// have no quoting that both cmd.exe and PowerShell respect.
const UNQUOTABLE = isWindows ? /[\p{Cc}"“”„$%!`]|\\$/u : /\p{Cc}/u;
const canQuote = (words) => !words.some((word) => UNQUOTABLE.test(word));

function quote(word) {
  const [, option = "", value] = word.match(/^(--[a-z-]+=)?(.*)$/s);
  if (/^[\w:./-]+$/.test(value)) return word;
  return option + (isWindows ? `"${value}"` : `'${value.replaceAll("'", `'"'"'`)}'`);
}

// Splits a sample's message from the `rerun:` line that ends it. It returns null for a line that
// is not as opconform writes them, which then stays in the message as plain text.
function rerunOf({ message }) {
  const at = message.lastIndexOf(RERUN);
  if (at < 0) return null;
  const quoted = message.slice(at + RERUN.length).match(WORD) ?? [];
  const words = quoted.map((word) => word.replace(/'([^']*)'|"([^"]*)"/g, "$1$2"));
  const [program, test = "", ...options] = words;
  const isOurs = program === "pytest" && /^[^-@].*::/.test(test) && options.every((x) => RERUN_OPTION.test(x));
  return isOurs && canQuote(words) ? { message: message.slice(0, at), test, options } : null;
}

async function copy(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // A page that is served over plain HTTP has no clipboard object.
    getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

function command(label, words) {
  if (!canQuote(words)) return hint("No command is shown, since a name in it can't be quoted for your shell.");
  const text = element("pre", {}, words.map(quote).join(" "));
  const button = element("button", { ariaLive: "polite" }, "Copy");
  button.onclick = async () => {
    button.textContent = (await copy(text)) ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = "Copy"), 2000);
  };
  return element("div", { className: "command" }, hint(label), element("div", {}, text, button));
}

// A report does not say where its reproducers are, and a reader may have downloaded them from CI.
let reproducersFolder = USUAL_FOLDER;

function runReproducer(folder, options) {
  const input = element("input", { value: reproducersFolder, spellcheck: false, autocapitalize: "off" });
  const holder = element("div", {});
  input.oninput = () => {
    reproducersFolder = input.value;
    // pytest would take a leading - for an option, and a leading @ for a file of options.
    const path = `${input.value || "."}/${folder}`.replace(/^[-@]/, "./$&");
    holder.replaceChildren(command("Run the reproducer:", ["pytest", path, ...options]));
  };
  input.oninput();
  return [element("label", { className: "hint" }, "The folder that --opconform-reproduce named: ", input), holder];
}
