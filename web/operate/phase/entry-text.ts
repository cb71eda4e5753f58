import type { BatchEntry } from '../../../engine/batch/io.ts';
import type { Scalar } from '../../../engine/documents/model.ts';
import type { JournalFact } from '../../../engine/phase/io.ts';
import { withoutNoise } from '../../ui/show.ts';

/** What a person has typed or signed, or a laboratory has sent, is not among them. */
function computedIn(entry: BatchEntry): (Scalar | undefined)[] {
  if (entry.type === 'outputs') return Object.values(entry.outputs);
  if (entry.type === 'element') return Object.values(entry.parameters ?? {});
  if (entry.type === 'call') return entry.args;
  return entry.type === 'write' || entry.type === 'call-reply' ? [entry.value] : [];
}

/** Where and when an edge runtime did it, if one did. */
export function edgeOf(entry: BatchEntry): JournalFact['edge'] {
  return 'edge' in entry ? entry.edge : undefined;
}

/** An entry's text, with its computed reals rounded as the pages' other values are. */
export function entryText(entry: BatchEntry): string {
  const reals = computedIn(entry).filter((value) => typeof value === 'number');
  if (reals.length === 0) return entry.text;
  const rounded = new Map(reals.map((value) => [String(value), String(withoutNoise(value))]));
  return entry.text.replaceAll(/-?\d[\d.]*(?:e[+-]\d+)?/g, (digits) => rounded.get(digits) ?? digits);
}
