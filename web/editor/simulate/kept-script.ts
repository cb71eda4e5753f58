/** What was done by hand is kept in the browser tab, so that leaving the page or reloading it loses no recording. */
import type { ScriptVerb } from '../../../engine/documents/model.ts';
import type { Setting, Subject } from '../../../engine/scenario/index.ts';

interface Kept {
  setting: Setting;
  script: readonly ScriptVerb[];
}

const keyOf = ({ kind, metadata }: Subject): string => `phaseline.simulation.${kind}/${metadata.name}`;

export function keepScript(subject: Subject, kept: Kept): void {
  if (kept.script.length === 0) sessionStorage.removeItem(keyOf(subject));
  else sessionStorage.setItem(keyOf(subject), JSON.stringify(kept));
}

export function keptScript(subject: Subject): Kept | null {
  return JSON.parse(sessionStorage.getItem(keyOf(subject)) ?? 'null') as Kept | null;
}
