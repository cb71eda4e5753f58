/** Every gesture in a chart that drives equipment, once. The toolbar, the menu, the keys, the handles and the list of shortcuts all come from here. */
import {
  ArrowLeft,
  ArrowRight,
  ArrowUpToLine,
  BoxSelect,
  ClipboardPaste,
  Code,
  Copy,
  CopyPlus,
  CornerDownRight,
  Ellipsis,
  Equal,
  Flag,
  GitBranchPlus,
  Keyboard,
  Repeat2,
  Scissors,
  ShieldAlert,
  Spline,
  Split,
  SquarePlus,
  TextCursorInput,
  Trash2,
  Workflow,
} from 'lucide-react';
import * as edits from '../../../engine/edit/structure/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import type { Command, Effect, Situation } from './command.ts';

export function does(effect: Effect): Verdict<Effect> {
  return { ok: true, value: effect };
}

export function editing(edit: (situation: Situation) => Verdict<edits.StructureEdit>): Command['ask'] {
  return (situation) => {
    const verdict = edit(situation);
    return verdict.ok ? does({ edit: verdict.value }) : verdict;
  };
}

function picking(kind: edits.LinkKind): Command['ask'] {
  return ({ document, at }) => {
    const { step, way } = edits.siteOf(document, at) ?? {};
    if (kind === 'retarget' && !way) return edits.decline('Select a transition or a branch first');
    if (kind !== 'retarget' && !step) return edits.decline('Select a step first');
    const { done } = edits.linkTargets(document, at, kind).next();
    return done ? edits.decline('There is no other step that it could lead to') : does({ show: kind });
  };
}

function copying({ document, selected }: Situation): Verdict<Effect> {
  const copied = edits.copy(document, selected);
  return copied.ok ? does({ copy: copied.value }) : copied;
}

function cutting({ document, selected }: Situation): Verdict<Effect> {
  const cut = edits.cut(document, selected);
  return cut.ok ? does({ copy: cut.value.copied, edit: cut.value.edit }) : cut;
}

function opening({ document, at, level }: Situation): Verdict<Effect> {
  const step = edits.siteOf(document, at)?.step;
  if (!step?.subChart) return edits.decline('Select a step that has a sub-chart first');
  const { steps, initialStep } = step.subChart;
  const first = steps.findIndex(({ name }) => name === initialStep);
  return does({
    open: [...level.trail, step].map(({ name }) => name),
    select: first < 0 ? [] : [[...at, 'subChart', 'steps', first]],
  });
}

function naming({ document, at }: Situation): Verdict<Effect> {
  const { step, way, divergence } = edits.siteOf(document, at) ?? {};
  return step || (divergence && !way) ? does({ focus: 'name' }) : edits.decline('Select a step or a divergence first');
}

function coding({ document, at }: Situation): Verdict<Effect> {
  const { element, way, divergence } = edits.siteOf(document, at) ?? {};
  if (!element) return edits.decline('Select something first');
  if (way?.kind === 'Simultaneous') return edits.decline('The condition of these branches is above the double line');
  if (divergence?.type === 'Selective' && !way) return edits.decline('Each branch has its own condition: select one');
  return does({ focus: 'code' });
}

function selectingAll({ name, level }: Situation): Verdict<Effect> {
  return does({ select: level.chart.steps.map((_, index) => ['spec', name, ...level.path, 'steps', index]) });
}

const TABLE = {
  step: {
    label: 'Add step',
    tool: 'Step',
    icon: SquarePlus,
    group: 'Add',
    keys: ['N'],
    ask: editing(({ document, at }) => edits.insertStep(document, at)),
  },
  stepBefore: {
    label: 'Add step before',
    icon: ArrowUpToLine,
    group: 'Add',
    keys: ['Shift+N'],
    ask: editing(({ document, at }) => edits.insertStepBefore(document, at)),
  },
  simultaneous: {
    label: 'Add Simultaneous divergence',
    tool: 'Simultaneous',
    icon: Equal,
    group: 'Add',
    keys: ['S'],
    ask: editing(({ document, at }) => edits.addDivergence(document, at, 'Simultaneous')),
  },
  selective: {
    label: 'Add Selective divergence',
    tool: 'Selective',
    icon: Split,
    group: 'Add',
    keys: ['A'],
    ask: editing(({ document, at }) => edits.addDivergence(document, at, 'Selective')),
  },
  branch: {
    label: 'Add branch',
    tool: 'Branch',
    icon: GitBranchPlus,
    group: 'Add',
    keys: ['B'],
    ask: editing(({ document, at }) => edits.addBranch(document, at)),
  },
  interlock: {
    label: 'Add interlock',
    tool: 'Interlock',
    icon: ShieldAlert,
    group: 'Add',
    keys: ['I'],
    ask: editing(({ document, at }) => edits.addInterlock(document, at)),
  },
  interlockTo: {
    label: 'Add interlock to…',
    icon: ShieldAlert,
    group: 'Add',
    keys: ['Shift+I'],
    ask: picking('interlock'),
  },
  connect: {
    label: 'Connect to…',
    tool: 'Connect',
    icon: Spline,
    group: 'Add',
    keys: ['C'],
    ask: picking('transition'),
  },
  subChart: {
    label: 'Add sub-chart',
    icon: Workflow,
    group: 'Add',
    keys: ['U'],
    ask: editing(({ document, at }) => edits.addSubChart(document, at)),
  },

  rename: { label: 'Rename', icon: TextCursorInput, group: 'Change', keys: ['F2'], ask: naming },
  code: { label: 'Edit the code', icon: Code, group: 'Change', keys: ['Enter'], ask: coding },
  flip: {
    label: 'Flip divergence',
    tool: 'Flip',
    icon: Repeat2,
    group: 'Change',
    keys: ['F'],
    ask: editing(({ document, at }) => edits.flipDivergence(document, at)),
  },
  earlier: {
    label: 'Move branch earlier',
    icon: ArrowLeft,
    group: 'Change',
    keys: ['['],
    ask: editing(({ document, at }) => edits.moveBranch(document, at, 'earlier')),
  },
  later: {
    label: 'Move branch later',
    icon: ArrowRight,
    group: 'Change',
    keys: [']'],
    ask: editing(({ document, at }) => edits.moveBranch(document, at, 'later')),
  },
  retarget: { label: 'Redirect to…', icon: CornerDownRight, group: 'Change', keys: ['R'], ask: picking('retarget') },
  initial: {
    label: 'Make initial',
    icon: Flag,
    group: 'Change',
    keys: ['M'],
    ask: editing(({ document, at }) => edits.makeInitial(document, at)),
  },
  remove: {
    label: 'Delete',
    tool: '',
    icon: Trash2,
    group: 'Change',
    keys: ['Delete', 'Backspace'],
    ask: editing(({ document, selected }) => edits.remove(document, selected)),
  },
  removeSubChart: {
    label: 'Remove sub-chart',
    icon: Trash2,
    group: 'Change',
    keys: ['Shift+U'],
    ask: editing(({ document, at }) => edits.removeSubChart(document, at)),
  },
  removeChart: {
    label: 'Remove this chart',
    icon: Trash2,
    group: 'Change',
    keys: [],
    ask: editing(({ document, name }) => edits.removeChart(document, name)),
  },

  cut: { label: 'Cut', icon: Scissors, group: 'Clipboard', keys: ['Ctrl+X'], ask: cutting },
  copy: { label: 'Copy', icon: Copy, group: 'Clipboard', keys: ['Ctrl+C'], reads: true, ask: copying },
  paste: {
    label: 'Paste',
    icon: ClipboardPaste,
    group: 'Clipboard',
    keys: ['Ctrl+V'],
    ask: editing(({ document, at, copied }) =>
      copied ? edits.paste(document, at, copied) : edits.decline('The clipboard holds no steps'),
    ),
  },
  duplicate: {
    label: 'Duplicate',
    icon: CopyPlus,
    group: 'Clipboard',
    keys: ['Ctrl+D'],
    ask: editing(({ document, selected }) => edits.duplicate(document, selected)),
  },

  open: { label: 'Open sub-chart', icon: Workflow, group: 'Go', keys: ['O'], reads: true, ask: opening },
  all: { label: 'Select all steps', icon: BoxSelect, group: 'Go', keys: ['Ctrl+A'], reads: true, ask: selectingAll },
  menu: {
    label: 'More',
    tool: '',
    icon: Ellipsis,
    group: 'Go',
    keys: ['Shift+F10', 'ContextMenu'],
    reads: true,
    ask: () => does({ show: 'menu' }),
  },
  shortcuts: {
    label: 'Keyboard shortcuts',
    tool: '',
    icon: Keyboard,
    group: 'Go',
    keys: ['?'],
    reads: true,
    ask: () => does({ show: 'shortcuts' }),
  },
} satisfies Record<string, Command>;

export const COMMANDS: Record<keyof typeof TABLE, Command> = TABLE;
export const GROUPS = [...new Set(Object.values(COMMANDS).map(({ group }) => group))];
