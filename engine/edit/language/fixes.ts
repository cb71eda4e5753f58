/** Ways to mend a problem in ST that lie outside its text. */
import { checkDocument, type Remark } from '../../admission/check-document.ts';
import type { Document, PhaseTemplate } from '../../documents/model.ts';
import { quote } from '../../documents/spelling.ts';
import type { Mention } from '../../st/service/mentions.ts';
import { whyNotIdentifier } from '../../st/service/rename.ts';
import { asIdentifier } from '../../st/syntax/token.ts';
import type { Verdict } from '../../verdict.ts';
import { type Edit, setAt } from '../edit.ts';
import { renameStep, whyNotRoleName } from '../rename.ts';
import { stAt } from './fields.ts';
import type { Source } from './sources.ts';

export interface DocumentFix {
  title: string;
  /** Worked out only when it is chosen. */
  edit: () => Verdict<Edit>;
}

const LIKELY_TYPES = ['REAL', 'BOOL', 'STRING', 'DINT', 'TIME'] as const;

/** Its type is the one that its uses find least fault with. */
function withParameter(phase: PhaseTemplate, name: string): Document {
  const tries = LIKELY_TYPES.map((type) => {
    const document = setAt(phase, ['spec', 'parameters', phase.spec.parameters?.length ?? 0], { name, type });
    return { document, faults: checkDocument(document, []).filter(({ code }) => code === 'st-type').length };
  });
  return tries.reduce((best, each) => (each.faults < best.faults ? each : best)).document;
}

/** `mention` is the name that the problem starts at. */
export function documentFix(
  document: Document,
  source: Source,
  { code, path, span }: Remark,
  mention: Mention | undefined,
): DocumentFix | undefined {
  const meaning = mention?.meaning;
  const step = meaning?.kind === 'step' ? source.outline.steps[meaning.step] : undefined;
  if (code === 'step-name-not-identifier' && step) {
    const name = asIdentifier(step.spec.name);
    return { title: `Rename the step to ${name}`, edit: () => renameStep(document, step.path, name) };
  }
  if (document.kind !== 'PhaseTemplate' || !span) return undefined;
  const fix = (title: string, edit: () => Document): DocumentFix => ({
    title,
    edit: () => ({ ok: true, value: { document: edit() } }),
  });
  if (code === 'unknown-role' && meaning?.kind === 'role' && !whyNotRoleName(meaning.role)) {
    const roles = [...(document.spec.cmRoles ?? []), meaning.role];
    return fix(`Declare the role ${quote(meaning.role)}`, () => setAt(document, ['spec', 'cmRoles'], roles));
  }
  const name = stAt(document, path).slice(span.start, span.end);
  if (code !== 'undefined-variable' || whyNotIdentifier(name)) return undefined;
  return fix(`Make ${quote(name)} a parameter`, () => withParameter(document, name));
}
