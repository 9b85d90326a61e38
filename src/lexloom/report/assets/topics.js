const PAGE = 20;
const EXCERPT = 320;
const folded = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
const documents = data.documents.map(([source, text, group, weights]) => ({ source, text, group, weights }));
let hits = [];
let pattern = null;

function search() {
  const words = folded(byId("query").value).split(/\s+/).filter(Boolean);
  const topic = byId("topic").value;
  const group = byId("group")?.selectedIndex > 0 ? byId("group").value : null;
  hits = documents.filter(
    (one) =>
      one.text &&
      (!topic || (one.weights[0]?.[0] ?? -1) === Number(topic)) &&
      (group === null || one.group === group) &&
      words.every((word) => (one.searched ??= folded(one.text)).includes(word)),
  );
  const ranked = topic && topic !== "-1";
  if (ranked) hits.sort((a, b) => b.weights[0][1] - a.weights[0][1]);
  const literal = (word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  pattern = words.length ? new RegExp(`(${words.map(literal).join("|")})`, "i") : null;
  byId("count").textContent = countOf(hits.length, "document") + (ranked ? " with this as the main topic" : "");
  byId("hits").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("hits").childElementCount;
  byId("hits").append(...hits.slice(shown, shown + PAGE).map(item));
  byId("more").hidden = hits.length <= shown + PAGE;
}

function marked(text) {
  if (!pattern) return [text];
  return text.split(pattern).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}

function item({ source, text, group, weights }) {
  const chips = weights.map(([topic, share]) =>
    toned(element("span", { className: "chip" }, `${data.labels[topic]} ${share}%`), topic),
  );
  const start = text.length > EXCERPT && pattern ? Math.max(text.search(pattern) - EXCERPT / 4, 0) : 0;
  const body = element("p", { dir: "auto" }, start ? "…" : "", ...marked(text.slice(start, start + EXCERPT)));
  if (text.length > EXCERPT) {
    const onclick = () => body.replaceChildren(...marked(text));
    body.append("… ", element("button", { className: "link muted", onclick }, "Show all"));
  }
  return element("li", {}, element("cite", {}, group ? `${source} · ${group}` : source), " ", ...chips, body);
}

for (const button of document.querySelectorAll("[data-jump]")) {
  button.onclick = () => jumpTo(byId(button.dataset.jump));
}
for (const button of document.querySelectorAll("[data-topic]")) {
  button.onclick = () => {
    byId("topic").value = button.dataset.topic;
    byId("query").value = "";
    search();
    jumpTo(byId("documents"));
  };
}
document.querySelector(".controls").oninput = search;
byId("more").onclick = showMore;
search();
