const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);

// Strings among the children become text nodes, so the user's text is never parsed as HTML.
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function toned(node, tone) {
  if (tone !== null) {
    node.classList.add("toned");
    node.style.setProperty("--tone", tone);
  }
  return node;
}

function countOf(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function jumpTo(node, block = "start") {
  node.focus({ preventScroll: true });
  node.scrollIntoView({ block });
}

