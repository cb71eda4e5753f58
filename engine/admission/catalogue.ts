import type { Document, DocumentKind } from '../documents/model.ts';

type OfKind<Kind extends DocumentKind> = Extract<Document, { kind: Kind }>;

/** The documents that may be referred to by name. One that is there but cannot be relied on is null. */
export class Catalogue {
  /** Those with mistakes of their own, which are no fault of a document that refers to them. */
  readonly faulty = new Set<Document>();
  /** The names of those whose kind could not be made out. */
  readonly kindless = new Set<string>();
  readonly #shelves = new Map<string, Map<string, Document | null>>();

  constructor(documents: Iterable<Document>) {
    for (const document of documents) this.add(document);
  }

  of<Kind extends DocumentKind>(kind: Kind): ReadonlyMap<string, OfKind<Kind> | null> {
    return this.#shelf(kind) as Map<string, OfKind<Kind> | null>;
  }

  add(document: Document): void {
    this.#shelf(document.kind).set(document.metadata.name, document);
  }

  addUnreadable(kind: DocumentKind | undefined, name: string): void {
    if (kind === undefined) this.kindless.add(name);
    else this.#shelf(kind).set(name, null);
  }

  #shelf(kind: string): Map<string, Document | null> {
    const shelf = this.#shelves.get(kind) ?? new Map<string, Document | null>();
    this.#shelves.set(kind, shelf);
    return shelf;
  }
}
