/** A long batch's past is stored in pages beside its state, so that a commit does not write all of it again. */
import type { BatchRun } from '../../engine/batch/index.ts';
import type { SavedRun } from '../store/run-writes.ts';
import { fromJson } from '../store/schema.ts';

type Records = BatchRun['elements'];

const RECORDS_PER_PAGE = 100;

/** By their first record. A record never changes once its element has ended, and a Reset starts with new ones. */
const finalPages = new WeakMap<object, string>();

function pageText(records: Records): string {
  const [first] = records;
  const text = (first && finalPages.get(first)) ?? JSON.stringify(records);
  if (first && records.every(({ end }) => end)) finalPages.set(first, text);
  return text;
}

export function saveBatch(run: BatchRun): SavedRun {
  const pages: string[] = [];
  let paged = 0;
  for (; paged + RECORDS_PER_PAGE <= run.elements.length; paged += RECORDS_PER_PAGE) {
    pages.push(pageText(run.elements.slice(paged, paged + RECORDS_PER_PAGE)));
  }
  return { json: JSON.stringify({ ...run, elements: run.elements.slice(paged) }), pages };
}

export function restoreBatch({ json, pages }: SavedRun): BatchRun {
  const run = fromJson<BatchRun>(json);
  return { ...run, elements: [...pages.flatMap(fromJson<Records>), ...run.elements] };
}
