import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { bundleTexts } from '../../engine/edit/bundle.ts';
import { LIMITS } from '../../engine/limits.ts';
import { importPlcopen, XML_TOO_LARGE } from '../../engine/plcopen/index.ts';
import { cannotRead, readText } from './read-files.ts';
import { printable } from './render-problem.ts';
import { writeNewFiles } from './write-files.ts';

export interface ImportFlags {
  out?: string;
  json?: boolean;
}

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** `phaseline import`. Notes are no failure: they are in the drafts, where `validate` reports them. */
export async function importFile(file: string, { out, json }: ImportFlags): Promise<void> {
  const refusal = (message: string): Error => new Error(printable(`Cannot import ${file}. ${message}`));
  const entry = await stat(file).catch((error: unknown) => cannotRead(file, error));
  if (entry.isDirectory()) throw refusal('It is a folder. Name one XML file');
  if (entry.size > LIMITS.xmlBytes) throw refusal(XML_TOO_LARGE);
  const imported = importPlcopen(await readText(file).catch((error: unknown) => cannotRead(file, error)));
  if (!imported.ok) throw refusal(imported.message);

  const { skipped } = imported.value;
  const charts = imported.value.charts.map((chart) => ({
    ...chart,
    file: out === undefined ? undefined : join(out, `${chart.name}.yaml`),
  }));
  await writeNewFiles(new Map(charts.flatMap((chart) => (chart.file ? [[chart.file, chart.text]] : []))));
  if (json) {
    const listed = charts.map(({ name, steps, transitions, notes, file }) => ({
      name,
      steps,
      transitions,
      notes,
      file,
    }));
    return void process.stdout.write(`${JSON.stringify({ charts: listed, skipped }, null, 2)}\n`);
  }
  if (out === undefined) process.stdout.write(bundleTexts(charts.map(({ text }) => text)));
  const lines = [
    ...charts.flatMap(({ name, file: written, steps, transitions, notes }) => [
      `${written ?? name}: ${count(steps, 'step')}, ${count(transitions, 'transition')}, ${count(notes.length, 'note')}`,
      ...notes.map(({ step, text }) => `  ${step}: ${text}`),
    ]),
    ...skipped.map((what) => `Not imported: ${what}`),
  ];
  if (charts.some(({ notes }) => notes.length > 0))
    lines.push("A draft cannot run until each note is dealt with, and removed from its step's importNotes.");
  (out === undefined ? process.stderr : process.stdout).write(`${lines.map(printable).join('\n')}\n`);
}
