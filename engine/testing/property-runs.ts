/** The same inputs at every run, unless `PROPERTY_TIMES` asks for that many times more, from a new seed. */
export function propertyRuns(numRuns: number): { seed?: number; numRuns: number } {
  const times = Number(process.env['PROPERTY_TIMES']);
  return times > 0 ? { numRuns: numRuns * times } : { seed: 61_131, numRuns };
}
