const MOST_LISTED = 500;
const spans = showText();

function showText() {
  const blocks = document.createDocumentFragment();
  let paragraph;
  const made = data.map((sentence) => {
    if (sentence.skipped) {
      blocks.append(element("p", { className: "muted" }, `${countOf(sentence.skipped, "sentence")} left out`));
    }
    if (sentence.source) blocks.append(element("h3", {}, sentence.source));
    if (sentence.opens || sentence.skipped || "source" in sentence) {
      paragraph = blocks.appendChild(element("p", { dir: "auto" }));
    }
    const span = toned(element("span", { tabIndex: -1 }, sentence.text), sentence.weights ? sentence.topic : null);
    paragraph.append(span, " ");
    return span;
  });
  byId("text").append(blocks);
  return made;
}

function select() {
  const topic = document.querySelector("#picker :checked").value;
  const threshold = byId("threshold").valueAsNumber;
  const listed = new Map(); // by text, since a repeated sentence counts once
  data.forEach((sentence, index) => {
    const selected = topic ? sentence.weights && (sentence.weights[topic] ?? 0) >= threshold : sentence.picked;
    spans[index].classList.toggle("selected", Boolean(selected));
    if (selected && !listed.has(sentence.text)) listed.set(sentence.text, index);
  });
  const items = [...listed].slice(0, MOST_LISTED).map(([text, index]) => {
    const onclick = () => jumpTo(spans[index], "center");
    return toned(element("li", {}, element("button", { className: "link", dir: "auto", onclick }, text)), data[index].topic);
  });
  byId("selection").replaceChildren(...items);
  byId("threshold").disabled = !topic;
  byId("slider").title = topic ? "" : "Pick a topic first";
  byId("level").value = byId("threshold").ariaValueText = (threshold / 100).toFixed(2);
  byId("count").textContent =
    countOf(listed.size, "sentence") +
    (topic ? ` with at least ${threshold}% of this topic` : "") +
    (listed.size > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "");
}

byId("picker").oninput = byId("threshold").oninput = select;
select();
