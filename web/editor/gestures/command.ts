import type { LucideIcon } from 'lucide-react';
import type { Chart, Document, FieldPath } from '../../../engine/documents/model.ts';
import type { ChartField, Level } from '../../../engine/edit/chart-path.ts';
import { decline, type LinkKind, type StructureEdit } from '../../../engine/edit/structure/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import type { Visit } from '../sequence/use-trail.ts';

export type Placing = 'before' | 'after' | 'inline';

/** Where the author is. Paths start at the document, but for that of `level`. */
export interface Situation {
  document: Document;
  known: readonly Document[];
  commands: CommandSet;
  editable: boolean;
  name: ChartField;
  level: Level;
  /** What is selected, or else the open chart or sub-chart. */
  at: FieldPath;
  /** All that is selected: one element of any kind, or several steps. */
  selected: readonly FieldPath[];
  /** The steps that were last copied. */
  copied: Chart | null;
}

/** What a command does, as data, so that asking for it changes nothing. */
export interface Effect {
  edit?: StructureEdit;
  copy?: Chart;
  select?: readonly FieldPath[];
  /** Of a sub-chart, as the names of the steps that enclose it. */
  open?: readonly string[];
  focus?: 'name' | 'code';
  show?: LinkKind | 'menu' | 'shortcuts';
  /** Asks for the template of a new step. */
  pick?: Placing;
  /** Goes to another document. */
  visit?: Visit;
}

export interface Command {
  label: string;
  icon: LucideIcon;
  group: 'Add' | 'Change' | 'Clipboard' | 'Go';
  /** As in `Shift+N`. The first is the one that is shown. */
  keys: readonly string[];
  /** Its word in the toolbar, if it is there. Empty for the icon alone. */
  tool?: string;
  /** It changes nothing, and so serves a reader too. */
  reads?: true;
  ask: (situation: Situation) => Verdict<Effect>;
}

/** The gestures that a chart has. Those named here are at every level. */
export type CommandSet = Record<'step' | 'rename' | 'cut' | 'copy' | 'paste' | 'open' | 'menu', Command> &
  Record<string, Command>;

export function verdictOf(command: Command, situation: Situation): Verdict<Effect> {
  return situation.editable || command.reads ? command.ask(situation) : decline('This chart cannot be edited now');
}

type Stroke = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** A sign counts as itself, whichever of Shift and AltGr the keyboard needs for it. */
export function keyOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Stroke): string {
  const isSign = /^\P{L}$/u.test(key);
  if (isSign && !metaKey && ctrlKey === altKey) return key;
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift'];
  return [...held, key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join('+');
}
