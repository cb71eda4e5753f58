/** A deep copy of plain JSON, without its undefined members. The engine's language level has no `structuredClone`. */
export function copyOf<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data)) as Data;
}
