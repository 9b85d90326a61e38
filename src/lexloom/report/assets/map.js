const canvas = byId("map");
const pen = canvas.getContext("2d");
const MARGIN = 36;
const mapped = data.points.map(([x, y], index) => ({ index, x: x / 1e4, y: y / 1e4, tone: data.colours[index] }));
const view = { x: 0.5, y: 0.5, zoom: 1 };
let marked = [];
let labels = [];

// A word that is not on the map goes beside its nearest word that is.
function pointOf(index) {
  if (index < mapped.length) return mapped[index];
  const host = mapped[nearest(vectorOf(index), 1, [], mapped.length)[0][0]];
  return { ...host, index, x: host.x + 0.008 * Math.cos(index), y: host.y + 0.008 * Math.sin(index) };
}

// The first word is the one asked about, and the map centres on it.
function mark(indices) {
  marked = indices.map(pointOf);
  if (marked.length) Object.assign(view, { x: marked[0].x, y: marked[0].y, zoom: Math.max(view.zoom, 4) });
  draw();
}

const scale = () => [canvas.clientWidth, canvas.clientHeight].map((side) => (side - 2 * MARGIN) * view.zoom);

function draw() {
  const { clientWidth: width, clientHeight: height } = canvas;
  const style = getComputedStyle(canvas);
  const [ink, muted, card, solid] = ["ink", "muted", "card", "solid"].map((name) => style.getPropertyValue(`--${name}`));
  const [across, down] = scale();
  const place = (point) => [width / 2 + (point.x - view.x) * across, height / 2 + (point.y - view.y) * down];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  pen.scale(devicePixelRatio, devicePixelRatio);

  function dot(point, radius) {
    pen.fillStyle = `oklch(${solid} 0.14 ${255 + point.tone * 137.5})`;
    pen.beginPath();
    pen.arc(...place(point), radius, 0, 2 * Math.PI);
    pen.fill();
  }

  // In the first of a few spots beside its point that no earlier label has taken.
  function label(point, font, colour, spots) {
    const [x, y] = place(point);
    if (x < 0 || x > width || y < 0 || y > height) return;
    pen.font = `${font} system-ui, sans-serif`;
    const text = words[point.index].slice(0, 40);
    const length = pen.measureText(text).width;
    const left = Math.min(Math.max(x - length / 2, 2), width - length - 2);
    const free = (top) => labels.every((l) => Math.abs(l.top - top) > 16 || l.left > left + length + 8 || l.right < left - 8);
    const top = spots.map((offset) => y + offset).find(free);
    if (top === undefined) return;
    labels.push({ index: point.index, x, y, left, right: left + length, top });
    Object.assign(pen, { strokeStyle: card, fillStyle: colour, lineWidth: 3, lineJoin: "round" });
    pen.strokeText(text, left, top);
    pen.fillText(text, left, top);
  }

  pen.globalAlpha = marked.length ? 0.35 : 0.65;
  mapped.forEach((point) => dot(point, Math.min(2 + view.zoom / 4, 3.5)));
  pen.globalAlpha = 1;
  marked.forEach((point, rank) => dot(point, rank ? 4.5 : 7));
  labels = [];
  marked.forEach((point, rank) => label(point, rank ? "600 13px" : "700 17px", ink, [-9, 19, -26, 36]));
  const taken = new Set(marked.map((point) => point.index));
  mapped.forEach((point) => taken.has(point.index) || label(point, "12px", marked.length ? muted : ink, [-5]));
}

function move(right, down) {
  const [across, tall] = scale();
  view.x = Math.min(Math.max(view.x + right / across, 0), 1);
  view.y = Math.min(Math.max(view.y + down / tall, 0), 1);
  draw();
}

function zoom(factor) {
  view.zoom = Math.min(Math.max(view.zoom * factor, 1), 60);
  draw();
}

let dragged = 0;
let pointer = null;
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  [pointer, dragged] = [event, 0];
};
canvas.onpointermove = (event) => {
  if (!pointer || !event.buttons) return;
  const step = [pointer.clientX - event.clientX, pointer.clientY - event.clientY];
  [pointer, dragged] = [event, dragged + Math.hypot(...step)];
  move(...step);
};
canvas.onclick = ({ offsetX: x, offsetY: y }) => {
  const hit =
    labels.find((l) => x > l.left && x < l.right && y > l.top - 12 && y < l.top + 3) ??
    labels.find((l) => Math.hypot(l.x - x, l.y - y) < 12);
  if (hit && dragged < 5) canvas.dispatchEvent(new CustomEvent("pick", { detail: hit.index }));
};
canvas.onwheel = (event) => {
  event.preventDefault();
  const offset = [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
  const before = view.zoom;
  zoom(Math.exp(-event.deltaY / 400));
  move(...offset.map((pixels) => pixels * (view.zoom / before - 1)));
};
canvas.onkeydown = (event) => {
  const step = { ArrowLeft: [-60, 0], ArrowRight: [60, 0], ArrowUp: [0, -60], ArrowDown: [0, 60] }[event.key];
  const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
  if (event.ctrlKey || event.metaKey || !(step || factor)) return;
  event.preventDefault();
  step ? move(...step) : zoom(factor);
};
byId("in").onclick = () => zoom(1.5);
byId("out").onclick = () => zoom(1 / 1.5);
byId("all").onclick = () => {
  Object.assign(view, { x: 0.5, y: 0.5, zoom: 1 });
  draw();
};
new ResizeObserver(draw).observe(canvas);
matchMedia("(prefers-color-scheme: dark)").onchange = draw;

