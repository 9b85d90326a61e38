const { words } = data;
const indexOf = new Map(words.map((word, index) => [word, index]));
const bytes = atob(data.vectors);
const size = bytes.length / words.length;
const table = new Float32Array(bytes.length);
for (let at = 0; at < bytes.length; at++) table[at] = (bytes.charCodeAt(at) << 24) >> 24;
const vectorOf = (index) => table.subarray(index * size, (index + 1) * size);
words.forEach((_, index) => normalize(vectorOf(index)));

function normalize(vector) {
  const length = Math.sqrt(vector.reduce((sum, x) => sum + x * x, 0)) || 1;
  for (let j = 0; j < size; j++) vector[j] /= length;
  return vector;
}

// The [index, cosine] of the words nearest to a unit vector, of the first `among` words.
function nearest(vector, count, skipped, among = words.length) {
  const best = [];
  for (let index = 0; index < among; index++) {
    let cosine = 0;
    for (let j = 0, at = index * size; j < size; j++) cosine += vector[j] * table[at + j];
    if ((best.length < count || cosine > best.at(-1)[1]) && !skipped.includes(index)) {
      best.push([index, cosine]);
      best.sort((a, b) => b[1] - a[1]).splice(count);
    }
  }
  return best;
}

function find(typed) {
  const word = typed.trim().replace(/\s+/g, "_"); // a phrase
  return indexOf.get(typed) ?? indexOf.get(word) ?? indexOf.get(word.normalize("NFKC").toLowerCase());
}

