import { LIMITS } from '../engine/limits.ts';

export const TOO_MANY_VALUES = `is over the limit of ${LIMITS.jsonValues} values in JSON`;

/** The index of the quote that closes the string whose opening quote is at `start`. */
function stringEnd(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let before = end - 1;
    while (json[before] === '\\') before--;
    if ((end - before) % 2 === 1) return end;
  }
  return json.length;
}

/** Counts without parsing, which is what takes the time. An empty list or object counts twice. */
export function hasTooManyValues(json: string): boolean {
  if (json.length < LIMITS.jsonValues) return false;
  const signs = /[",[{]/g;
  let [values, strings] = [1, 0];
  // Every value has at most a key and a text, so more strings than that are no JSON that could pass.
  while (values <= LIMITS.jsonValues && strings <= 2 * LIMITS.jsonValues) {
    if (!signs.test(json)) return false;
    const at = signs.lastIndex - 1;
    if (json[at] === '"') {
      strings++;
      signs.lastIndex = stringEnd(json, at) + 1;
    } else values++;
  }
  return true;
}
