/** A document's revisions while it is edited: one for each gesture, each with its data and its text. */
import type { Remark } from '../admission/check-document.ts';
import type { Document, FieldPath } from '../documents/model.ts';
import { readDraft } from './draft.ts';
import { getAt } from './edit.ts';
import { writeBack } from './write-back.ts';

/** How many gestures can be undone. */
const DEPTH = 500;

export class Revision {
  /** While `waiting`, the last data that the text loaded as. */
  readonly document: Document;
  /** The text does not load, or is of another kind of document, so the data must not be edited. */
  readonly waiting: boolean;
  /** Consecutive changes with one group, such as the keystrokes in one field, make one revision. */
  readonly group: string | undefined;
  /** What was selected just before the change and just after it, and a path in the part that it was made in. */
  readonly selected: { before: FieldPath | null; after: FieldPath | null; within: FieldPath };
  /** The warnings that only the text can give, and so no check of the data. */
  readonly lostText: readonly Remark[];
  /** The text, or else the revision to write the change into. That is put off, to keep it out of the way of a repaint. */
  #text: string | Revision;

  constructor(
    text: string | Revision,
    about: Pick<Revision, 'document' | 'waiting' | 'group' | 'selected' | 'lostText'>,
  ) {
    this.#text = text;
    this.document = about.document;
    this.waiting = about.waiting;
    this.group = about.group;
    this.selected = about.selected;
    this.lostText = about.lostText;
  }

  get text(): string {
    if (typeof this.#text !== 'string') this.#text = writeBack(this.#text.text, this.#text.document, this.document);
    return this.#text;
  }
}

export interface History {
  past: readonly Revision[];
  present: Revision;
  future: readonly Revision[];
}

interface Change {
  group?: string;
  selected?: Revision['selected'];
}

const NOTHING_SELECTED = { before: null, after: null, within: [] };

function read(text: string, last: Document, { group, selected = NOTHING_SELECTED }: Change): Revision {
  const { document, problems } = readDraft(text, [], { comments: true });
  const loads = document?.kind === last.kind;
  const lostText = problems.flatMap(({ code, severity, message, hint, path }) =>
    code === 'text-lost' ? { code, severity, message, hint, path } : [],
  );
  return new Revision(text, { document: loads ? document : last, waiting: !loads, group, selected, lostText });
}

/** `fallback` stands in for as long as the text does not load. */
export function beginHistory(text: string, fallback: Document): History {
  return { past: [], present: read(text, fallback, {}), future: [] };
}

/** The history that a change in `group` is made on: without the last change, if this one continues it. */
function rewound(history: History, group: string | undefined): History {
  return group !== undefined && history.present.group === group && history.future.length === 0
    ? undo(history)
    : history;
}

function pushed({ past, present }: History, next: Revision): History {
  return { past: [...past, present].slice(-DEPTH), present: next, future: [] };
}

export function withEdit(
  history: History,
  document: Document,
  { group, selected = NOTHING_SELECTED }: Change = {},
): History {
  if (history.present.waiting || document === history.present.document) return history;
  const base = rewound(history, group);
  const lostText = base.present.lostText.filter(
    ({ path }) => getAt(document, path) === getAt(base.present.document, path),
  );
  return pushed(base, new Revision(base.present, { document, waiting: false, group, selected, lostText }));
}

export function withText(history: History, text: string, change: Change = {}): History {
  if (text === history.present.text) return history;
  return pushed(rewound(history, change.group), read(text, history.present.document, change));
}

export function undo(history: History): History {
  const { past, present, future } = history;
  const previous = past.at(-1);
  return previous ? { past: past.slice(0, -1), present: previous, future: [present, ...future] } : history;
}

export function redo(history: History): History {
  const [next, ...future] = history.future;
  return next ? { past: [...history.past, history.present], present: next, future } : history;
}
