/** What was done by hand is kept in the browser tab, so that leaving the page or reloading it loses no recording. */
import type { ScriptVerb } from '../../../engine/documents/model.ts';
import type { Setting } from '../../../engine/scenario/index.ts';

interface Kept {
  setting: Setting;
  script: readonly ScriptVerb[];
}

const keyOf = (phase: string): string => `phaseline.simulation.${phase}`;

export function keepScript(phase: string, kept: Kept): void {
  if (kept.script.length === 0) sessionStorage.removeItem(keyOf(phase));
  else sessionStorage.setItem(keyOf(phase), JSON.stringify(kept));
}

export function keptScript(phase: string): Kept | null {
  return JSON.parse(sessionStorage.getItem(keyOf(phase)) ?? 'null') as Kept | null;
}
