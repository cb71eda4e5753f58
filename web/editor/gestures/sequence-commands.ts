/** The gestures above the phase, where a chart has neither branches nor conditions. */
import { ArrowDown, ArrowUp, FolderOpen } from 'lucide-react';
import { allowsSubChart, childOf } from '../../../engine/documents/levels.ts';
import * as edits from '../../../engine/edit/sequence/index.ts';
import { decline, siteOf } from '../../../engine/edit/structure/index.ts';
import type { Verdict } from '../../../engine/verdict.ts';
import { asComposite } from '../use-editor.ts';
import type { Command, CommandSet, Effect, Situation } from './command.ts';
import { COMMANDS, does, editing } from './commands.ts';

export function deskOf({ document, known }: Situation): edits.Desk {
  return { document: asComposite(document), known };
}

function copying({ document, selected }: Situation): Verdict<Effect> {
  const copied = edits.copyChildren(asComposite(document), selected);
  return copied.ok ? does({ copy: copied.value }) : copied;
}

const removing = editing((situation) => edits.removeChildren(deskOf(situation), situation.selected));

function cutting(situation: Situation): Verdict<Effect> {
  const [copied, removed] = [copying(situation), removing(situation)];
  if (!copied.ok) return copied;
  return removed.ok ? does({ ...copied.value, ...removed.value }) : removed;
}

function opening(situation: Situation): Verdict<Effect> {
  const { document, known, at } = situation;
  const step = siteOf(document, at)?.step;
  if (!step) return decline('Select a step first');
  if (step.subChart) return COMMANDS.open.ask(situation);
  const child = childOf(asComposite(document), at);
  if (!child || !edits.findStored(known, child)) return decline('The library has no template for this step');
  return does({ visit: { ...child, step: step.name } });
}

function moving(way: 'earlier' | 'later'): Command['ask'] {
  return editing((situation) => edits.moveChild(deskOf(situation), situation.at, way));
}

export const SEQUENCE_COMMANDS: CommandSet = {
  step: { ...COMMANDS.step, ask: () => does({ pick: 'after' }) },
  stepBefore: {
    ...COMMANDS.stepBefore,
    ask: ({ document, at }) => (siteOf(document, at)?.step ? does({ pick: 'before' }) : decline('Select a step first')),
  },
  subChart: {
    ...COMMANDS.subChart,
    label: 'Add inline sub-chart',
    tool: 'Inline sub-chart',
    ask: ({ document, at }) =>
      allowsSubChart(asComposite(document), at)
        ? does({ pick: 'inline' })
        : decline('These steps are phases, and there is no level below them'),
  },

  rename: COMMANDS.rename,
  earlier: {
    label: 'Run earlier',
    tool: 'Earlier',
    icon: ArrowUp,
    group: 'Change',
    keys: ['[', 'Alt+ArrowUp'],
    ask: moving('earlier'),
  },
  later: {
    label: 'Run later',
    tool: 'Later',
    icon: ArrowDown,
    group: 'Change',
    keys: [']', 'Alt+ArrowDown'],
    ask: moving('later'),
  },
  remove: { ...COMMANDS.remove, ask: removing },

  cut: { ...COMMANDS.cut, ask: cutting },
  copy: { ...COMMANDS.copy, ask: copying },
  paste: {
    ...COMMANDS.paste,
    ask: editing((situation) => edits.pasteChildren(deskOf(situation), situation.at, situation.copied)),
  },
  duplicate: {
    ...COMMANDS.duplicate,
    ask: editing((situation) => edits.duplicateChildren(deskOf(situation), situation.selected)),
  },

  open: {
    label: 'Open step',
    tool: 'Open',
    icon: FolderOpen,
    group: 'Go',
    keys: ['Enter', 'O'],
    reads: true,
    ask: opening,
  },
  all: COMMANDS.all,
  menu: COMMANDS.menu,
  shortcuts: COMMANDS.shortcuts,
};
