// Turns a screen's outline into a tree that is tied to its wireframe. Only open rows are built.
// Longer lists of children are folded into runs of this many.
const RUN = 100;
// Below a root with no more children than this, the next level starts open too.
const FEW = 8;
const NO_BOX = [0, 0, 0, 0];
const CAPTIONED = /^(Button|SplitButton|CheckBox|RadioButton|Hyperlink|(Header|List|Menu|Tab|Tree)Item)$/;
const explorers = new Map();

// The lines are those of `record` in records.rs.
function parse(text) {
  const lineage = [];
  const nodes = text.split("\n").slice(0, -1).map((line) => {
    const [depth, ordinal, type = "", id = "", traits = "", bounds, ...rest] = line.split("\t");
    const [advice, offer, certain, possible, missedBy, unlisted] = rest;
    const box = bounds ? bounds.split(" ").map(Number) : NO_BOX;
    const node = {
      parent: lineage[depth - 1], children: [], ordinal, type, id, traits, box,
      advice, offer, certain, possible, missedBy, unlisted,
    };
    node.parent?.children.push(node);
    lineage[depth] = node;
    return node;
  });
  nodes.filter((node) => node.children.length > RUN).forEach(fold);
  return nodes;
}

function fold(parent) {
  const all = parent.children;
  parent.children = [];
  for (let start = 0; start < all.length; start += RUN) {
    const children = all.slice(start, start + RUN);
    const traits = `children ${children[0].ordinal} to ${children.at(-1).ordinal}`;
    const run = { parent, children, ordinal: "", type: "", id: "", traits, box: NO_BOX, isRun: true };
    children.forEach((child) => (child.parent = run));
    parent.children.push(run);
  }
}

function pathOf(node) {
  const parts = [];
  for (let at = node; at.parent; at = at.parent) if (at.ordinal) parts.push(at.ordinal);
  return ["root", ...parts.reverse()].join("/");
}

// A click on a control's text or icon means the control, unless a selector has to do with that part.
function isMereCaption({ type, parent, certain, possible, missedBy }) {
  return (type === "Text" || type === "Image") && CAPTIONED.test(parent?.type) && !(certain || possible || missedBy);
}

function withOpen(node, isOpen) {
  node.isOpen = isOpen;
  return node;
}

class Explorer {
  constructor(screen) {
    this.nodes = parse(screen.querySelector("template").content.textContent);
    this.rowId = `${screen.id}-row`;
    this.tree = make("div", { className: "tree", role: "tree", tabIndex: 0, ariaLabel: "Element tree" });
    this.tree.id = `${screen.id}-tree`;
    this.answer = make("div", { className: "answer", id: `${screen.id}-answer`, ariaLive: "polite" });
    const hint = "Find an id, type or class, then Enter";
    const find = make("input", { type: "search", placeholder: hint, ariaLabel: hint });
    const browser = make("div", { className: "browser" }, find, this.tree);
    screen.querySelector(".outline").replaceWith(this.answer, browser);

    find.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.find(find.value);
    });
    this.tree.addEventListener("keydown", (event) => this.press(event));
    this.tree.addEventListener("click", (event) => this.click(event.target.closest(".row")));
    const drawing = screen.querySelector(".wireframe");
    if (drawing) {
      this.cursor = drawing.appendChild(document.createElementNS(drawing.namespaceURI, "path"));
      this.cursor.classList.add("cursor");
      screen.querySelector("figcaption").prepend(make("p", {}, "Click a box for its selectors."));
    }
    const [root] = this.nodes;
    root.isOpen = true;
    if (root.children.length <= FEW) root.children.forEach((node) => (node.isOpen = true));
    this.select(root);
  }

  select(node) {
    this.current = node;
    for (let at = node.parent; at; at = at.parent) at.isOpen = true;
    this.list();
    const [x, y, width, height] = node.box;
    this.cursor?.setAttribute("d", node.parent ? `M${x} ${y}h${width}v${height}h${-width}z` : "");
    this.answer.replaceChildren(...answerFor(node, pathOf(node)));
  }

  list() {
    const rows = document.createDocumentFragment();
    const pending = [[this.nodes[0], 1]];
    this.listed = [];
    while (pending.length) {
      const [node, level] = pending.pop();
      this.listed.push(node);
      rows.append(this.row(node, level));
      if (!node.isOpen) continue;
      for (const child of [...node.children].reverse()) pending.push([child, level + 1]);
    }
    this.tree.replaceChildren(rows);
    this.tree.setAttribute("aria-activedescendant", this.rowId + this.listed.indexOf(this.current));
  }

  row(node, level) {
    const ordinal = make("small", {}, node.parent ? node.ordinal : "root");
    const parts = [ordinal, " ", make("b", {}, node.type), " ", node.id, " ", make("i", {}, node.traits)];
    const row = make("div", { className: "row", role: "treeitem", ariaLevel: level }, ...parts);
    row.id = this.rowId + (this.listed.length - 1);
    row.ariaSelected = node === this.current;
    if (node.children.length) row.ariaExpanded = Boolean(node.isOpen);
    row.style.setProperty("--level", level);
    return row;
  }

  // Scrolls the tree and leaves the page where it is.
  go(node) {
    if (!node) return;
    this.select(node);
    const { tree } = this;
    const row = tree.querySelector("[aria-selected=true]");
    const lowest = row.offsetTop + 2 * row.offsetHeight - tree.clientHeight;
    tree.scrollTop = Math.min(Math.max(tree.scrollTop, lowest), row.offsetTop - row.offsetHeight);
  }

  click(row) {
    if (!row) return;
    const node = this.listed[row.id.slice(this.rowId.length)];
    node.isOpen = !node.isOpen;
    this.go(node);
  }

  press(event) {
    const { current, listed } = this;
    const isOpen = current.isOpen && current.children.length > 0;
    const move = {
      ArrowDown: () => listed[listed.indexOf(current) + 1],
      ArrowUp: () => listed[listed.indexOf(current) - 1],
      ArrowRight: () => (isOpen ? current.children[0] : withOpen(current, true)),
      ArrowLeft: () => (isOpen ? withOpen(current, false) : current.parent),
      Enter: () => withOpen(current, !isOpen),
      Home: () => listed[0],
      End: () => listed.at(-1),
    }[event.key];
    if (!move || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.go(move());
  }

  find(text) {
    const wanted = text.trim().toLowerCase();
    const fits = (node) => `${node.type} ${node.id} ${node.traits}`.toLowerCase().includes(wanted);
    const after = this.nodes.indexOf(this.current);
    const found = this.nodes.find((node, index) => index > after && fits(node)) ?? this.nodes.find(fits);
    if (found) this.go(found);
    else this.answer.replaceChildren("No element fits.");
  }

  // The smallest element under the pointer, in any drawing of this screen.
  nodeAt(drawing, event) {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(drawing.getScreenCTM().inverse());
    let best;
    let least = Infinity;
    for (const node of this.nodes) {
      const [x, y, width, height] = node.box;
      const isUnder = point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
      if (isUnder && width * height <= least) {
        best = node;
        least = width * height;
      }
    }
    return best && isMereCaption(best) ? best.parent : best;
  }
}

function explorerOf(screen) {
  if (!explorers.has(screen)) explorers.set(screen, new Explorer(screen));
  return explorers.get(screen);
}

// A large tree takes a moment to read, so that waits until its screen is about to be seen.
function build({ isIntersecting, target }) {
  if (isIntersecting) explorerOf(target.closest(".screen"));
}
const observer = new IntersectionObserver((changes) => changes.forEach(build), { rootMargin: "100%" });
document.querySelectorAll(".explorer").forEach((explorer) => observer.observe(explorer));

// From a selector's entry. It adds to the history, so that Back returns there.
function visit(screen, node) {
  location.hash = screen.id;
  screen.open = true;
  screen.scrollIntoView();
  explorerOf(screen).go(node);
  explorerOf(screen).tree.focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-node]");
  const drawing = event.target.closest(".wireframe");
  if (link) {
    event.preventDefault();
    const screen = document.querySelector(link.hash);
    visit(screen, explorerOf(screen).nodes[link.dataset.node]);
  } else if (drawing) {
    const screen = document.getElementById(`screen-${drawing.dataset.screen}`);
    const explorer = explorerOf(screen);
    const node = explorer.nodeAt(drawing, event);
    if (screen.contains(drawing)) explorer.go(node);
    else visit(screen, node);
    explorer.answer.scrollIntoView({ block: "nearest" });
  }
});

