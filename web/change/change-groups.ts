/** The changes between two documents, gathered by the step, transition or declaration that they are in. */
import { stringify } from 'yaml';
import type { Document, FieldPath } from '../../engine/documents/model.ts';
import type { Alteration } from '../../engine/edit/diff-chart.ts';
import { diffData, namesOf, type Change } from '../../engine/edit/diff.ts';
import { getAt } from '../../engine/edit/edit.ts';
import { sectionName } from '../editor/places.ts';

export interface ChangeGroup {
  /** As a change's `path`. */
  path: FieldPath;
  how: Alteration;
  /** From the outside in, such as "Holding chart" and "Step shut". */
  place: string[];
  /** `field` is empty where the change is to the whole. */
  changes: (Change & { field: string })[];
}

const NOUNS = new Map<unknown, string>([
  ['steps', 'Step '],
  ['transitions', 'Transition '],
  ['divergences', 'Divergence '],
  ['branches', 'Branch to '],
]);

const FIELDS = new Map([
  ['actionST', 'Action'],
  ['conditionST', 'Condition'],
  ['description', 'Description'],
  ['initialStep', 'Initial step'],
  ['timeoutSeconds', 'Timeout, in seconds'],
  ['holdAfterSeconds', 'Hold after, in seconds'],
  ['timeoutOptOut', 'Reason for having no timeout'],
  ['onControlGap', 'Verdict on a control gap'],
  ['templateRef', 'Template'],
  ['subChart', 'Sub-chart'],
]);

function itemNames(document: Document, path: FieldPath): string[] {
  return path.flatMap((key, depth) => {
    if (typeof key !== 'number') return [];
    const item = getAt(document, path.slice(0, depth + 1));
    const name = typeof item === 'string' ? item : (namesOf(item)?.join(' → ') ?? `Number ${key + 1}`);
    return `${NOUNS.get(path[depth - 1]) ?? ''}${name}`;
  });
}

/** With no earlier version, all that the later specifies is new. */
export function changeGroups(earlier: Document | null, later: Document): ChangeGroup[] {
  const groups = new Map<string, ChangeGroup>();
  for (const change of diffData(earlier ?? { ...later, spec: {} }, later)) {
    const { how, path, was } = change;
    const section = sectionName(path);
    const depth = path.findLastIndex((key) => typeof key === 'number') + 1 || (section ? 2 : 1);
    const names = how === 'removed' && earlier ? itemNames(earlier, was) : itemNames(later, path);
    const own = path.slice(0, depth);
    const group = groups.get(own.join('/')) ?? {
      path: own,
      how: (depth === path.length || !earlier) && how !== 'moved' ? how : 'changed',
      place: [section ?? 'General', ...names],
      changes: [],
    };
    const field = path.slice(depth).join('.');
    group.changes.push({ ...change, field: FIELDS.get(field) ?? field });
    groups.set(own.join('/'), group);
  }
  return [...groups.values()];
}

/** Text is shown as it is, unless the other side is no text: `'1'` must not look like `1`. */
export function shownTexts({ before, after }: Change): (string | undefined)[] {
  const sides = [before, after];
  if (sides.every((side) => side === undefined || typeof side === 'string')) return sides;
  return sides.map((side) =>
    side === undefined ? side : stringify(side, { lineWidth: 0, aliasDuplicateObjects: false }),
  );
}
