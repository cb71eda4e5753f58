/** A program or function block while it is read: what it names, and how much has come of it. */
import type { ChartStep } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { LIMITS } from '../limits.ts';
import { hasRole, SOURCE_DATA } from './marks.ts';
import { byName } from './names.ts';
import type { Project } from './project.ts';
import { allAt, attribute, childrenOf, firstAt, textOf, Unfit, type XmlElement } from './xml.ts';

const LANGUAGES = new Set(['ST', 'IL', 'FBD', 'LD', 'SFC']);

/** The child of a body that is named for its language. */
export function languageOf(body: XmlElement | undefined): XmlElement | undefined {
  return childrenOf(body).find(({ name }) => LANGUAGES.has(name));
}

export class Pou {
  readonly element: XmlElement;
  readonly project: Project;
  readonly name: string;
  /** The text of the document that it was exported from. */
  readonly source: string | undefined;
  /** Its ST is in our dialect already. */
  readonly ours: boolean;
  readonly actions: ReadonlyMap<string, XmlElement>;
  readonly transitions: ReadonlyMap<string, XmlElement>;
  /** The named actions and transitions that have found a place in the draft. */
  readonly used = new Set<XmlElement>();
  /** Function block instances, in lower case, that have their note already. */
  readonly explained = new Set<string>();
  /** Those drawn beside the chart. */
  readonly comments: string[] = [];
  readonly counts = { steps: 0, transitions: 0 };
  readonly #noted = new Map<ChartStep, Set<string>>();
  #size = 0;

  constructor(element: XmlElement, project: Project) {
    const data = allAt(element, 'addData', 'data').find((each) => attribute(each, 'name') === SOURCE_DATA);
    this.element = element;
    this.name = attribute(element, 'name');
    this.source = data && textOf(childrenOf(data)[0]);
    this.ours = data !== undefined || hasRole(element, 'phase');
    this.actions = byName(allAt(element, 'actions', 'action'));
    this.transitions = byName(allAt(element, 'transitions', 'transition'));
    this.project = project;
  }

  /** Without the margin and the empty lines that another tool's indentation has put round it. */
  text(element: XmlElement | undefined): string {
    const text = textOf(element);
    this.work(text.length);
    if (this.ours) return text;
    const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
    const margin = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
    return lines
      .map((line) => line.slice(margin))
      .join('\n')
      .trim();
  }

  documentation(element: XmlElement): string | undefined {
    const documentation = firstAt(element, 'documentation');
    return textOf(documentation).trim() === '' ? undefined : this.keep(this.text(documentation));
  }

  note(step: ChartStep, text: string): void {
    const noted = this.#noted.get(step) ?? new Set();
    if (noted.has(text)) return;
    this.#noted.set(step, noted.add(text));
    (step.importNotes ??= []).push(this.keep(text));
  }

  /** What is written once can be used many times, so a small file could make a draft of any size. */
  keep(text: string): string {
    this.#size += text.length;
    this.checkSize(this.#size);
    this.work(text.length);
    return text;
  }

  checkSize(bytes: number): void {
    if (bytes > LIMITS.documentBytes)
      throw new Unfit(
        `${quote(this.name)} would be over the limit of ${LIMITS.documentBytes / 2 ** 20} MB for a document`,
      );
  }

  /** A character that is read or kept counts as one, and so does a link that is followed. */
  work(amount: number): void {
    this.project.work += amount;
    if (this.project.work > 2 * LIMITS.xmlBytes)
      throw new Unfit(`Its charts, written out, would be over the limit of ${LIMITS.xmlBytes / 2 ** 20} MB`);
  }
}
