/** Something that an author's ST did and may not do. It ends a run of the machine, and never leaves it as a throw. */
export class Fault extends Error {}

export function fault(message: string): never {
  throw new Fault(message);
}
