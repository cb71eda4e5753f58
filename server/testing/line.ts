/** A rig with the approved documents of line.yaml, and both edge runtimes connected. */
import { readFileSync } from 'node:fs';
import type { EdgeBox } from './edge-box.ts';
import { Rig } from './rig.ts';

export const HEARTBEAT_MS = 3_000;
export const OPEN = 'mixer/xv.CMD true';
export const SHUT = 'mixer/xv.CMD false';
/** What the holding chart of `charge` writes. */
export const IDLED = ['mixer/ag.SP 20', SHUT];

const LINE_YAML = readFileSync(new URL('line.yaml', import.meta.url), 'utf8');

export async function openLine(edit = (text: string) => text): Promise<{ rig: Rig; north: EdgeBox; south: EdgeBox }> {
  const rig = await Rig.open();
  const [north, south] = [rig.addEdge('north'), rig.addEdge('south')];
  await rig.save(edit(LINE_YAML));
  for (const unit of ['store', 'mixer']) await rig.decide('approve', 'Unit', unit);
  for (const template of ['charge', 'transfer']) await rig.decide('approve', 'PhaseTemplate', template);
  await rig.decide('approve', 'Recipe', 'charge-both');
  await rig.pass(200);
  return { rig, north, south };
}
