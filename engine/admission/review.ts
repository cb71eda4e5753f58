import { Damage } from '../documents/damage.ts';
import type { Misfit } from '../documents/fit.ts';
import type { Document, FieldPath } from '../documents/model.ts';
import { nearest } from '../documents/nearest.ts';
import { getAt } from '../edit/edit.ts';
import type { StMemory } from '../st/index.ts';
import type { Catalogue } from './catalogue.ts';

/** Each suggestion compares a word with every candidate, so a document full of unknown names would take quadratic time. */
const SUGGESTIONS = 100;

/** What the checks may ask about a document's text. */
export interface DocumentText {
  /** A scalar as it was typed. */
  written(path: FieldPath): string | undefined;
  /** A `step-timeout-optout` comment belongs to the step at `path`. */
  optsOut(path: FieldPath): boolean;
}

/** The checking of one document. */
export class Review {
  readonly findings: Misfit[] = [];
  readonly damage: Damage;
  readonly text: DocumentText;
  readonly catalogue: Catalogue;
  /** For a document that is checked again and again. */
  readonly memory: StMemory | undefined;
  #suggestionsLeft = SUGGESTIONS;

  constructor(damage: Damage, text: DocumentText, catalogue: Catalogue, memory?: StMemory) {
    this.memory = memory;
    this.damage = damage;
    this.text = text;
    this.catalogue = catalogue;
  }

  /** For a document that has no text. */
  static ofData(document: Document, catalogue: Catalogue, memory?: StMemory): Review {
    const optsOut = (step: FieldPath): boolean => getAt(document, [...step, 'timeoutOptOut']) !== undefined;
    return new Review(new Damage(), { written: () => undefined, optsOut }, catalogue, memory);
  }

  /** A finding about a stand-in is dropped: the schema has already said what is wrong there. */
  report(finding: Misfit): void {
    if (!this.damage.at(finding.path)) this.findings.push(finding);
  }

  nearest(word: string, candidates: Iterable<string>): string | undefined {
    return this.#suggestionsLeft-- > 0 ? nearest(word, candidates) : undefined;
  }
}
