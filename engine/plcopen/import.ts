import { copyOf } from '../copy.ts';
import { API_VERSION, type PhaseSpec, type PhaseTemplate } from '../documents/model.ts';
import { utf8Bytes } from '../documents/scalar.ts';
import { listOf, quote } from '../documents/spelling.ts';
import { readDraft } from '../edit/draft.ts';
import { writeBack, writeDocument } from '../edit/write-back.ts';
import { LIMITS } from '../limits.ts';
import { asIdentifier } from '../st/syntax/token.ts';
import { refuse, type Verdict } from '../verdict.ts';
import { uniqueNames } from './names.ts';
import { languageOf, Pou } from './pou.ts';
import { type Project, projectOf } from './project.ts';
import { initialOf, notesOf, readPhase } from './read-phase.ts';
import { reconcile } from './reconcile.ts';
import { allAt, attribute, childrenOf, descendants, firstAt, parseXml, Unfit, type XmlElement } from './xml.ts';

export interface ImportedChart {
  name: string;
  /** The draft, as YAML. */
  text: string;
  /** As the file counts them, where parallel branches end in one transition. */
  steps: number;
  transitions: number;
  notes: { step: string; text: string }[];
}

export interface Imported {
  charts: ImportedChart[];
  /** What else the file has, each as a phrase such as `the program "Main" (LD)`. */
  skipped: string[];
}

const POU_NOUNS = new Map([
  ['functionBlock', 'function block'],
  ['function', 'function'],
]);

/** Each SFC body in a PLCopen TC6 file as the draft of a phase. A refusal calls the file "It". */
export function importPlcopen(xml: string): Verdict<Imported> {
  try {
    return { ok: true, value: new Importer(parseXml(xml)).read() };
  } catch (error) {
    if (error instanceof Unfit) return refuse('invalid-value', error.message);
    throw error;
  }
}

class Importer {
  readonly #root: XmlElement;
  readonly #project: Project;
  readonly #unique = uniqueNames('-');
  readonly #charts: ImportedChart[] = [];
  readonly #skipped = new Map<XmlElement, string>();

  constructor(root: XmlElement) {
    this.#root = root;
    this.#project = projectOf(root);
  }

  read(): Imported {
    if (this.#root.name !== 'project')
      throw new Unfit(`It is not PLCopen TC6 XML: its outermost element is ${quote(this.#root.name)}, not "project"`);
    for (const element of descendants(this.#root, 'pou')) this.#readPou(element);
    for (const element of this.#project.taken)
      for (const body of childrenOf(element, 'body')) this.#skipped.delete(body);
    const skipped = [...this.#skipped.values()];
    if (this.#charts.length === 0)
      throw new Unfit(`It has no SFC with steps${skipped.length > 0 ? `, only ${listOf(skipped, 'and')}` : ''}`);
    return { charts: this.#charts, skipped };
  }

  #readPou(element: XmlElement): void {
    const name = attribute(element, 'name');
    const used = new Set<XmlElement>();
    const readBody = (body: XmlElement | undefined, draftName: string): boolean => {
      const language = languageOf(body);
      if (language?.name !== 'SFC') return false;
      const pou = new Pou(element, this.#project);
      pou.work(10 * (element.content.length + pou.actions.size + pou.transitions.size));
      const spec = readPhase(language, pou);
      if (spec) this.#add(draftName, spec, pou);
      for (const each of pou.used) used.add(each);
      return spec !== undefined;
    };
    const skip = (key: XmlElement, what: string, body: XmlElement | undefined): void => {
      const language = languageOf(body)?.name ?? 'an unknown language';
      this.#skipped.set(key, `the ${what} (${language === 'SFC' ? 'SFC with no steps' : language})`);
    };
    const before = this.#charts.length;
    const noun = POU_NOUNS.get(attribute(element, 'pouType')) ?? 'program';
    for (const body of childrenOf(element, 'body'))
      if (!readBody(body, name)) skip(body, `${noun} ${quote(name)}`, body);
    const hasChart = this.#charts.length > before;
    const methods = allAt(element, 'addData', 'data', 'Method');
    for (const part of [
      ...allAt(element, 'actions', 'action'),
      ...allAt(element, 'transitions', 'transition'),
      ...methods,
    ]) {
      const [partName, body] = [attribute(part, 'name'), firstAt(part, 'body')];
      if (used.has(part) || readBody(body, `${name}.${partName}`) || !hasChart) continue;
      skip(part, `${part.name.toLowerCase()} ${quote(partName)} of ${quote(name)}, which no step has`, body);
    }
  }

  #add(wanted: string, read: PhaseSpec, pou: Pou): void {
    if (this.#charts.length >= LIMITS.documentsPerFile)
      throw new Unfit(`It is over the limit of ${LIMITS.documentsPerFile} charts`);
    const { source = '' } = pou;
    pou.work(source.length);
    const old = source ? readDraft(source).document : null;
    const exported = old?.kind === 'PhaseTemplate' ? old : null;
    const own = exported?.metadata.name;
    const isRenamed = own === undefined || asIdentifier(own).toLowerCase() !== wanted.toLowerCase();
    const name = this.#unique(isRenamed ? safeName(wanted) : own);
    const spec = exported ? reconcile(read, exported, pou) : read;
    if (pou.ours && !exported)
      pou.note(
        initialOf(spec),
        'The file has lost the addData of its export, and with it any roles, bounds, timeouts, gap verdicts and other step settings. Set them again.',
      );
    const document: PhaseTemplate = {
      apiVersion: API_VERSION,
      kind: 'PhaseTemplate',
      metadata: { name },
      spec: copyOf(spec),
    };
    const comments = pou.comments
      .filter(Boolean)
      .map((comment) => `${comment.replace(/^/gm, '# ').replace(/ $/gm, '')}\n\n`);
    const text = comments.join('') + (exported ? writeBack(source, exported, document) : writeDocument(document));
    pou.checkSize(utf8Bytes(text));
    this.#charts.push({ name, text, ...pou.counts, notes: notesOf(spec) });
  }
}

/** It becomes the name of a file too, which must not be in another folder. */
function safeName(name: string): string {
  const safe = name.replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, '_').replace(/^[.-]+/, '');
  return (
    Array.from(safe)
      .slice(0, LIMITS.nameLength / 2)
      .join('') || 'imported'
  );
}
