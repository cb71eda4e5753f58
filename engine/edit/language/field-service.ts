/** The language service, for one field of one revision of a document. Places are offsets into the field's text. */
import type { Remark } from '../../admission/check-document.ts';
import type { Document, FieldPath } from '../../documents/model.ts';
import type { Span, TextFix } from '../../documents/problem.ts';
import type { StPlace } from '../../st/index.ts';
import { completeAt, type Completion } from '../../st/service/completion.ts';
import { hoverAt, signatureAt, type SignatureHelp } from '../../st/service/describe.ts';
import type { Glossary, Help } from '../../st/service/glossary.ts';
import type { Mention } from '../../st/service/mentions.ts';
import type { Verdict } from '../../verdict.ts';
import { samePath } from '../chart-path.ts';
import { decline, setAt, type Edit } from '../edit.ts';
import { NOT_RENAMED, renameMeaning } from '../rename.ts';
import { stAt } from './fields.ts';
import { documentFix, type DocumentFix } from './fixes.ts';
import { glossaryOf } from './glossary.ts';
import { findPiece, type Source } from './sources.ts';

export type QuickFix = TextFix | DocumentFix;

export interface Situation {
  document: Document;
  /** The stored documents, whose units say what tags a role has. */
  known: readonly Document[];
  remarks: readonly Remark[];
}

const RENAMED: ReadonlySet<Mention['meaning']['kind']> = new Set(['variable', 'function', 'step', 'role'] as const);

export class FieldService {
  readonly #situation: Situation;
  readonly #path: FieldPath;
  #found: { source: Source; piece: StPlace['piece']; glossary: Glossary } | undefined;

  constructor(situation: Situation, path: FieldPath) {
    this.#situation = situation;
    this.#path = path;
  }

  /** An absent field is read as an empty one. Undefined for ST that nothing runs, such as a Selective bar's own. */
  #find() {
    if (this.#found) return this.#found;
    const { document, known } = this.#situation;
    const found = findPiece(setAt(document, this.#path, stAt(document, this.#path)), this.#path);
    return (this.#found = found && { ...found, glossary: glossaryOf(document, known, found.source) });
  }

  #mentionAt(offset: number): Mention | undefined {
    const found = this.#find();
    return found?.source.mentions.at(found.piece, offset);
  }

  complete(offset: number): Completion | undefined {
    const found = this.#find();
    return found && completeAt(found.source.mentions, found.glossary, found.piece, offset);
  }

  signature(offset: number): SignatureHelp | undefined {
    const found = this.#find();
    return found && signatureAt(found.source.mentions, found.piece, offset);
  }

  hover(offset: number): (Help & { span: Span }) | undefined {
    const found = this.#find();
    return found && hoverAt(found.source.mentions, found.glossary, found.piece, offset);
  }

  /** For the problems that `span` touches. */
  fixes({ start, end }: Span): QuickFix[] {
    const { document, remarks } = this.#situation;
    return remarks.flatMap((remark) => {
      const { path, span, fix, code } = remark;
      if (!span || span.start > end || span.end < start || !samePath(path, this.#path)) return [];
      const source = this.#find()?.source;
      const mention = this.#mentionAt(span.start + (code === 'unknown-role' ? 1 : 0));
      return [fix ?? [], (source && documentFix(document, source, remark, mention)) ?? []].flat();
    });
  }

  /** The name that `rename` would change. */
  renaming(offset: number): Verdict<Span> {
    const mention = this.#mentionAt(offset);
    return mention && RENAMED.has(mention.meaning.kind) ? { ok: true, value: mention.span } : decline(NOT_RENAMED);
  }

  rename(offset: number, name: string): Verdict<Edit> {
    const [source, mention] = [this.#find()?.source, this.#mentionAt(offset)];
    if (!source || !mention) return decline(NOT_RENAMED);
    return renameMeaning(this.#situation.document, source, mention.meaning, name);
  }
}
