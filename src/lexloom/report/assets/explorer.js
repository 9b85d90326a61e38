function wordButton(index) {
  const onclick = () => {
    pick(index);
    byId("word").focus({ preventScroll: true });
  };
  return element("button", { className: "link", dir: "auto", onclick }, words[index]);
}

function rank(list, found) {
  const items = found.map(([index, cosine]) => {
    const bar = element("span", { className: "bar" });
    bar.style.setProperty("--share", Math.max(cosine, 0));
    return element("li", {}, wordButton(index), bar, element("span", { className: "muted" }, cosine.toFixed(2)));
  });
  byId(list).replaceChildren(...items);
  return found.map(([index]) => index);
}

function pick(index) {
  byId("word").value = words[index];
  showNeighbours();
}

function showNeighbours() {
  const typed = byId("word").value;
  const index = find(typed);
  const found = rank("neighbours", index === undefined ? [] : nearest(vectorOf(index), 10, [index]));
  mark(index === undefined ? [] : [index, ...found]);
  byId("word-status").replaceChildren();
  if (index === undefined && typed.trim()) {
    const start = typed.trim().toLowerCase();
    const close = words.filter((word) => word.toLowerCase().startsWith(start)).slice(0, 6);
    const offers = close.flatMap((word, place) => [place ? ", " : " Try ", wordButton(indexOf.get(word))]);
    byId("word-status").append(`“${typed}” is not among these words.`, ...offers);
  }
}

function showAnalogy() {
  const typed = ["a", "b", "c"].map((id) => byId(id).value);
  const indices = typed.map(find);
  const unknown = typed.find((word, place) => word.trim() && indices[place] === undefined);
  byId("analogy-status").textContent = unknown ? `“${unknown}” is not among these words.` : "";
  if (indices.includes(undefined)) return rank("answers", []);
  const [a, b, c] = indices.map(vectorOf);
  const answers = rank("answers", nearest(normalize(b.map((x, j) => x - a[j] + c[j])), 5, indices));
  mark([...answers.slice(0, 1), ...indices]);
}

byId("word").oninput = showNeighbours;
document.querySelector(".analogy").oninput = showAnalogy;
canvas.addEventListener("pick", (event) => pick(event.detail));
