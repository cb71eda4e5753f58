/** Fits text without measuring it, by counting cells as a terminal does. */

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{1f000}-\u{3ffff}]/u;
const NARROW_ONLY = /^[ -\u10ff]*$/;

export function cellCount(text: string): number {
  if (NARROW_ONLY.test(text)) return text.length;
  let cells = 0;
  for (const character of text) cells += WIDE.test(character) ? 2 : 1;
  return cells;
}

/** The length of the longest start of `text` that fits. */
function fittingLength(text: string, cells: number): number {
  let length = 0;
  let used = 0;
  for (const character of text) {
    used += WIDE.test(character) ? 2 : 1;
    if (used > cells) break;
    length += character.length;
  }
  return length;
}

export function oneLine(text: string): string {
  return text.trim().replace(/\s+/g, ' ');
}

/** Breaks one line at spaces where it can. What does not fit in `maxRows` gives way to an ellipsis. */
export function wrap(line: string, cells: number, maxRows: number): string[] {
  const rows: string[] = [];
  let rest = line;
  while (rest.length > cells || cellCount(rest) > cells) {
    if (rows.length >= maxRows - 1) return [...rows, `${rest.slice(0, fittingLength(rest, cells - 1))}…`];
    const fits = fittingLength(rest, cells);
    const space = rest.lastIndexOf(' ', fits);
    const end = space > fits / 3 ? space : fits;
    rows.push(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  return [...rows, rest];
}
