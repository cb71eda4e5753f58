import type { Document, PhaseTemplate, Unit } from '../documents/model.ts';

/** The documents that may be referred to by name. One that is there but cannot be read is null. */
export class Catalogue {
  readonly phases = new Map<string, PhaseTemplate | null>();
  readonly units = new Map<string, Unit | null>();

  add(document: Document): void {
    if (document.kind === 'PhaseTemplate') this.phases.set(document.metadata.name, document);
    if (document.kind === 'Unit') this.units.set(document.metadata.name, document);
  }

  addUnreadable(kind: string | null, name: string): void {
    if (kind === 'PhaseTemplate') this.phases.set(name, null);
    if (kind === 'Unit') this.units.set(name, null);
  }
}
