/** An exported phase comes back twice: as its drawing, and as the document in its `addData`. */
import type { PhaseSpec, PhaseTemplate } from '../documents/model.ts';
import { type Change, diffData } from '../edit/diff.ts';
import { inheritedNote } from '../edit/structure/import-notes.ts';
import { phaseElement } from './export.ts';
import { Pou } from './pou.ts';
import { initialOf, notesOf, readPhase } from './read-phase.ts';
import { restore } from './restore.ts';
import { firstAt } from './xml.ts';

/** Not every release has drawn these, and no other tool can resolve a note. */
function isUndrawn({ how, was }: Change): boolean {
  const isDivergenceText = was.at(-3) === 'divergences' && was.at(-1) === 'description';
  return how === 'removed' && (isDivergenceText || was.at(-2) === 'importNotes');
}

/** The drawing is the truth. The exported document stands only if it would be drawn the same. */
export function reconcile(read: PhaseSpec, exported: PhaseTemplate, pou: Pou): PhaseSpec {
  const element = phaseElement(exported, '');
  const body = firstAt(element, 'body', 'SFC');
  const expected = body && readPhase(body, new Pou(element, pou.project));
  if (diffData(expected, read).every(isUndrawn)) return exported.spec;
  pou.note(
    initialOf(read),
    'The chart was changed after its export. Steps that kept their names kept their timeouts and other settings: check the rest, and the interlocks.',
  );
  const spec = restore(read, exported.spec);
  const kept = new Set(notesOf(spec).map(({ text }) => text));
  for (const { step, text } of notesOf(exported.spec))
    if (!kept.has(text)) pou.note(initialOf(spec), inheritedNote(step, text));
  return spec;
}
