const UNIT_MS = new Map([
  ['ms', 1],
  ['', 1_000],
  ['s', 1_000],
  ['m', 60_000],
  ['min', 60_000],
  ['h', 3_600_000],
  ['d', 86_400_000],
]);

/** Reads `15` (seconds), `15s`, `00:00:15` and, with days, `2.00:00:00`. Anything else is NaN. */
export function durationMs(text: string): number {
  const clock = /^(?:(\d+)\.)?(\d+):([0-5]?\d):([0-5]?\d(?:\.\d+)?)$/.exec(text);
  if (clock) {
    const [, days = 0, hours, minutes, seconds] = clock;
    return Math.round((((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60 + Number(seconds)) * 1_000);
  }
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([a-z]*)$/.exec(text) ?? [];
  return Math.round(Number(amount) * (UNIT_MS.get(unit) ?? NaN));
}
