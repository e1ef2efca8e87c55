// What the page knows of one element: the selectors that find it, and a new one to copy.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function answerLine(label, className, ...content) {
  return make("p", { className }, make("span", { className: "label" }, label), " ", ...content);
}

// `numbers` are those of entries, with spaces between them.
function entryLinks(numbers) {
  return numbers.split(" ").flatMap((number) => {
    const entry = document.getElementById(`selector-${number}`);
    const sign = entry.querySelector(".sign").cloneNode(true);
    return [make("a", { href: `#${entry.id}` }, sign, entry.querySelector(".id").textContent), " "];
  });
}

function selectorLines({ certain, possible, missedBy, unlisted }) {
  const lines = [];
  if (certain) lines.push(answerLine("Found by", "finders", ...entryLinks(certain)));
  if (possible) lines.push(answerLine("May be found by", "finders", ...entryLinks(possible)));
  if (unlisted) lines.at(-1).append(`and ${unlisted} more that do or may`);
  if (!lines.length) lines.push(answerLine("Found by", "finders", "none of your selectors"));
  if (missedBy) lines.push(answerLine("Near miss of", "finders", ...entryLinks(missedBy)));
  return lines;
}

function offerLine({ offer, advice }, path) {
  const { content, dataset } = document.getElementById("advice");
  if (advice) return answerLine("No stable selector:", "advice", content.textContent.split("\n")[advice]);
  const button = make("button", { className: "copy", type: "button", ariaLabel: "Copy the selector" });
  if (offer) return answerLine(`For ${dataset.dialect}`, "offer", make("code", {}, offer), button);
  const command = `suggest DUMP --path ${path} --dialect ${dataset.dialect}`;
  const why = `This page has selectors for at most ${Number(dataset.limit).toLocaleString("en")} elements. For this one, run`;
  return answerLine(why, "advice", make("code", {}, command));
}

function answerFor(node, path) {
  const [x, y, width, height] = node.box;
  const place = make("output", {}, path + (width ? ` · ${width} × ${height} at ${x}, ${y}` : ""));
  if (node.isRun) return [make("p", {}, node.traits, " of ", place)];
  const title = make("p", {}, make("b", {}, node.type), " ", make("code", {}, node.id), " ", place);
  return [title, ...selectorLines(node), offerLine(node, path)];
}

