import { CHART_NAMES, type PhaseSpec } from '../documents/model.ts';
import { didYouMean, quote } from '../documents/spelling.ts';
import type { TagLookup } from '../st/index.ts';
import { checkChart, checkChartSize, checkInterlocks } from './check-chart.ts';
import { checkDeclarations } from './check-declarations.ts';
import { checkPieces } from './check-st.ts';
import { roleOf } from './equipment.ts';
import type { OutlineChart } from './outline.ts';
import { outlinePhase } from './phase-outline.ts';
import type { Review } from './review.ts';
import { Waiting } from './waiting.ts';
import { warnBudget } from './warn-budget.ts';
import { warnPosture } from './warn-posture.ts';
import { warnNoSafeExit, warnNotEdgeArmable } from './warn-safe-state.ts';
import { warnBlindInterlocks, warnCutShort, warnUnbounded } from './warn-waiting.ts';

export function checkPhase(spec: PhaseSpec, review: Review): void {
  if (spec.timeoutSeconds === 0) {
    review.report({
      code: 'phase-timeout-zero',
      message: 'A phase cannot have a budget of 0 seconds, and it does not mean unbounded',
      hint: 'Give the longest time that the phase may take, or leave the field out for 600 seconds.',
      path: ['spec', 'timeoutSeconds'],
    });
  }
  const doubtful = checkDeclarations(spec, review);
  const fits = CHART_NAMES.map((name) => !spec[name] || checkChartSize(spec[name], ['spec', name], review));
  if (fits.includes(false)) return;

  const phase = outlinePhase(spec);
  const charts: OutlineChart[] = Object.values(phase.charts);
  // Warnings reason about the graph, so they are for charts whose graph is what the author meant.
  const sound = new Set<OutlineChart>();
  for (const chart of charts) {
    const before = review.findings.length;
    for (const name of checkChart(chart, review)) review.damage.addWords(name);
    if (review.findings.length === before && !review.damage.within(chart.root.path)) sound.add(chart);
  }
  const declared = new Set<string>();
  const variables = phase.variables.filter(
    ({ name }) => !declared.has(name.toLowerCase()) && declared.add(name.toLowerCase()),
  );
  const declarations = spec.functionsST ?? '';
  const st = checkPieces(
    { declarations, variables, pieces: phase.outline.pieces, tag: byRole(spec, review), doubtful },
    review,
  );
  for (const { condition } of phase.holdWhen) {
    if (!st.isEmpty(condition)) continue;
    const message = 'This holdWhen condition is empty, so it would hold the phase always';
    review.report({ code: 'schema', message, hint: 'Write the condition, or remove the item.', path: condition.path });
  }
  for (const chart of charts) checkInterlocks(chart, st, review);

  const waiting = new Waiting(phase.outline, declarations, st);
  if (sound.has(phase.charts.actionChart)) warnUnbounded(phase.charts.actionChart, waiting, review);
  for (const chart of sound) {
    warnBlindInterlocks(chart, waiting, review);
    warnCutShort(chart, waiting, review);
    warnBudget(chart, spec.timeoutSeconds, st, review);
  }
  const { actionChart, restartingChart } = phase.charts;
  if (restartingChart && sound.has(restartingChart))
    warnPosture(restartingChart, actionChart, spec.parameters ?? [], st, review);
  warnNotEdgeArmable(phase, st, review);
  warnNoSafeExit(phase, st, review);
}

/** With no unit at hand, all that can be known of a tag path is whether its role is declared. */
function byRole({ cmRoles = [] }: PhaseSpec, review: Review): (path: string) => TagLookup {
  const roles = new Set(cmRoles);
  return (path) => {
    const role = roleOf(path);
    if (roles.has(role) || review.damage.mentions(role)) return { ok: true };
    const meant = review.nearest(role, roles);
    return {
      ok: false,
      message: `The role ${quote(role)} is not among the phase's cmRoles`,
      hint: didYouMean(meant) ?? 'Add it to cmRoles.',
      ...(meant !== undefined && { nearest: meant + path.slice(role.length) }),
    };
  };
}
