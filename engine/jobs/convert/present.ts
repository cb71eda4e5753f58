/** Without its undefined members, so that a record is the same before and after it is stored as JSON. */
export function present<T extends object>(record: T): T {
  const kept: Partial<T> = {};
  for (const key in record) if (record[key] !== undefined) kept[key] = record[key];
  return kept as T;
}
