/** A document's ST, read as admission reads it, with the way back from each text to its field. */
import { EDITING_MEMORY } from '../../admission/check-document.ts';
import type { Outline, OutlineChart } from '../../admission/outline.ts';
import { outlinePhase } from '../../admission/phase-outline.ts';
import { MODEL_VARIABLES, outlineModel, outlineSafeState } from '../../admission/unit-outline.ts';
import type { Document, FieldPath, PhaseSpec, UnitSpec } from '../../documents/model.ts';
import { type DeclaredVariable, declareSt, type StPlace } from '../../st/index.ts';
import { Mentions } from '../../st/service/mentions.ts';
import { samePath } from '../chart-path.ts';

/** Texts that share their variables: all of a phase's, a unit's safe-state chart, or its model. */
export interface Source {
  outline: Outline;
  charts: OutlineChart[];
  mentions: Mentions;
}

const FUNCTIONS: FieldPath = ['spec', 'functionsST'];

function sourceOf(
  outline: Outline,
  charts: OutlineChart[],
  variables: readonly DeclaredVariable[],
  declarations = '',
): Source {
  const analysis = declareSt(
    { declarations, variables, pieces: outline.pieces, tag: () => ({ ok: true }) },
    EDITING_MEMORY,
  );
  return { outline, charts, mentions: new Mentions(analysis, charts[0]?.scope.steps) };
}

function ofPhase(spec: PhaseSpec): Source[] {
  const { outline, charts, variables } = outlinePhase(spec);
  return [sourceOf(outline, Object.values(charts), variables, spec.functionsST)];
}

function ofUnit({ safeStateChart, simulation }: UnitSpec): Source[] {
  const safe = safeStateChart && outlineSafeState(safeStateChart);
  return [
    ...(safe ? [sourceOf(safe.outline, [safe.chart], [])] : []),
    ...(simulation?.modelST === undefined ? [] : [sourceOf(outlineModel(simulation.modelST), [], MODEL_VARIABLES)]),
  ];
}

/** Only the latest is kept: an editor's history holds hundreds of documents, and an analysis is large. */
let latest: { document: Document; sources: Source[] } | undefined;

export function sourcesOf(document: Document): Source[] {
  if (document.kind !== 'PhaseTemplate' && document.kind !== 'Unit') return [];
  if (latest?.document !== document)
    latest = { document, sources: document.kind === 'Unit' ? ofUnit(document.spec) : ofPhase(document.spec) };
  return latest.sources;
}

export function pathOf({ outline }: Source, piece: StPlace['piece']): FieldPath {
  return (piece !== 'declarations' && outline.pieces[piece]?.path) || FUNCTIONS;
}

export function findPiece(
  document: Document,
  path: FieldPath,
): { source: Source; piece: StPlace['piece'] } | undefined {
  for (const source of sourcesOf(document)) {
    const piece = samePath(path, FUNCTIONS)
      ? 'declarations'
      : source.outline.pieces.find((each) => samePath(each.path, path))?.id;
    if (piece !== undefined) return { source, piece };
  }
  return undefined;
}
