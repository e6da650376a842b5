// Pairs up the lines of two pieces of code, and the words of two lines.

/** @typedef {number[]} Row Indices into two lists; -1 for none. */

// Beyond this, only the items near the diagonal are compared.
const MOST_COMPARISONS = 2e6;

/**
 * Pairs items in order, for the greatest total likeness.
 * @param {number} left @param {number} right How many items each has.
 * @param {(i: number, j: number) => number} likeness
 * @returns {Row[]}
 */
export function align(left, right, likeness) {
  const reach = Math.ceil(Math.max(MOST_COMPARISONS / (left + 1), right / (left || 1))) + 1;
  const middle = (/** @type {number} */ i) => Math.round((i * right) / (left || 1));
  const first = (/** @type {number} */ i) => Math.max(0, middle(i) - reach);
  const best = Array.from(
    { length: left + 1 },
    (_, i) => new Float64Array(Math.min(right, middle(i) + reach) - first(i) + 1),
  );
  /** @type {(i: number, j: number) => number} */
  const from = (i, j) => best[i][j - first(i)] ?? -Infinity;
  for (let i = left - 1; i >= 0; i--) {
    for (let j = Math.min(right - 1, middle(i) + reach); j >= first(i); j--) {
      best[i][j - first(i)] = Math.max(
        from(i + 1, j),
        from(i, j + 1),
        from(i + 1, j + 1) + likeness(i, j),
      );
    }
  }
  const rows = [];
  for (let i = 0, j = 0; i < left || j < right;) {
    const both = i < left && j < right;
    if (both && from(i, j) === from(i + 1, j + 1) + likeness(i, j)) rows.push([i++, j++]);
    else if (j === right || (both && from(i, j) === from(i + 1, j))) rows.push([i++, -1]);
    else rows.push([-1, j++]);
  }
  return rows;
}

/** Words, marks and spaces, which join to give the line again. @param {string} line */
export function piecesOf(line) {
  return line.match(/[\p{L}\p{N}_]+|\s+|./gsu) ?? [];
}

/** Case and underscores are dropped, since ports change them. @param {string} line */
export function wordsOf(line) {
  return new Set(piecesOf(line.toLowerCase().replaceAll("_", "")).filter((piece) => piece.trim()));
}

/** @param {Set<string>} left @param {Set<string>} right */
export function lineLikeness(left, right) {
  if (left.size === 0 || right.size === 0) return left.size === right.size ? 0.1 : -1;
  let shared = 0;
  for (const word of left) shared += right.has(word) ? 1 : 0;
  return ((2 * shared) / (left.size + right.size)) ** 2;
}
