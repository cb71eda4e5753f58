import type { EdgeUnit, UnitWishes } from './protocol.ts';

/** Which version of each unit to have, when the nodes of a cluster differ. */
export class Wishes {
  /** By connection. */
  readonly #nodes = new Map<object, Required<UnitWishes>>();

  note(connection: object, { units = this.#nodes.get(connection)?.units ?? [], ...use }: UnitWishes): void {
    this.#nodes.set(connection, { units, ...use });
  }

  /** Says whether that leaves others to go by. */
  forget(connection: object): boolean {
    return this.#nodes.delete(connection) && this.#nodes.size > 0;
  }

  /** The node whose run holds a unit decides. A free unit changes once no node wants it as it is. */
  resolve(present: EdgeUnit[]): EdgeUnit[] {
    const nodes = [...this.#nodes.values()];
    const wished = nodes.flatMap(({ units, own }) =>
      units.map((unit) => ({ unit, held: own.includes(unit.plan.name) })),
    );
    const names = new Set([...present, ...wished.map(({ unit }) => unit)].map(({ plan }) => plan.name));
    return [...names].flatMap((name) => {
      const now = present.find(({ plan }) => plan.name === name);
      const all = wished.filter(({ unit }) => unit.plan.name === name);
      const holders = all.filter(({ held }) => held);
      if (now && holders.length === 0 && nodes.some(({ foreign }) => foreign.includes(name))) return now;
      const choices = (holders.length > 0 ? holders : all)
        .map(({ unit }) => unit)
        .sort((a, b) => b.version - a.version);
      return choices.find(({ version }) => version === now?.version) ?? choices[0] ?? [];
    });
  }
}
