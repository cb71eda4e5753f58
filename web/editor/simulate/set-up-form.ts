/** A setting as the texts of a form, and back. */
import { durationMs, formatDuration } from '../../../engine/documents/duration.ts';
import type { ParameterSpec, Scalar, SimulatedService } from '../../../engine/documents/model.ts';
import { LIMITS } from '../../../engine/limits.ts';
import type { Setting } from '../../../engine/scenario/index.ts';
import { readEntry, type Entry, type Wanted } from '../../entry/read-entry.ts';
import { showQuantity } from '../../ui/show.ts';
import { defaultText, wantedFor } from '../../operate/start/parameter-entry.ts';

export const SPAN_OF_TIME: Wanted = { type: 'TIME', min: 0, max: LIMITS.durationSeconds };

export interface ServiceTexts {
  key: string;
  outcome: 'returns' | 'fails' | 'hangs';
  after: string;
  returns: string;
  fails: string;
}

export interface SetUpForm {
  parameters: { spec: ParameterSpec; text: string }[];
  tags: { path: string; text: string }[];
  services: ServiceTexts[];
}

function literal(value: Scalar): string {
  return typeof value === 'string' ? `'${value}'` : showQuantity(value, {});
}

/** A value whose type is not declared anywhere, so that its spelling must tell. */
export function readLiteral(typed: string): Entry {
  const text = typed.trim();
  if (/^(true|false)$/i.test(text)) return { kind: 'value', value: text.toUpperCase() === 'TRUE' };
  if (/^(['"]).*\1$/s.test(text)) return { kind: 'value', value: text.slice(1, -1) };
  const entry = readEntry(text, { type: 'REAL' });
  return entry.kind === 'value'
    ? entry
    : { kind: 'invalid', message: "Write a number such as 1.5, TRUE, FALSE or 'a text'." };
}

export function formOf(setting: Setting, parameters: readonly ParameterSpec[]): SetUpForm {
  const given = new Map(Object.entries(setting.parameters ?? {}).map(([name, value]) => [name.toLowerCase(), value]));
  return {
    parameters: parameters.map((spec) => ({
      spec,
      text: defaultText({ ...spec, default: given.get(spec.name.toLowerCase()) ?? spec.default }),
    })),
    tags: Object.entries(setting.tags ?? {}).map(([path, value]) => ({ path, text: literal(value) })),
    services: Object.entries(setting.services ?? {}).map(([key, { after = 0, returns = true, fails, hangs }]) => ({
      key,
      outcome: hangs ? 'hangs' : fails === undefined ? 'returns' : 'fails',
      after: formatDuration(durationMs(after) ?? 0),
      returns: literal(returns),
      fails: fails ?? 'The service reported a fault',
    })),
  };
}

/** Null if any text is not a value. A parameter that is left at its default is left out. */
export function settingOf(form: SetUpForm): Pick<Setting, 'parameters' | 'tags' | 'services'> | null {
  const entries: Entry[] = [];
  const valueOf = (entry: Entry): Scalar => {
    entries.push(entry);
    return entry.kind === 'value' ? entry.value : '';
  };
  const service = ({ outcome, after, returns, fails }: ServiceTexts): SimulatedService => {
    if (outcome === 'hangs') return { hangs: true };
    const delay = formatDuration(Number(valueOf(readEntry(after, SPAN_OF_TIME))) * 1_000);
    return outcome === 'fails' ? { after: delay, fails } : { after: delay, returns: valueOf(readLiteral(returns)) };
  };
  const parameters = form.parameters
    .filter(({ spec, text }) => spec.default === undefined || text !== defaultText(spec))
    .map(
      ({ spec, text }) =>
        [spec.name, spec.type === 'STRING' ? text : valueOf(readEntry(text, wantedFor(spec)))] as const,
    );
  const setting = {
    parameters: Object.fromEntries(parameters),
    tags: Object.fromEntries(form.tags.map(({ path, text }) => [path, valueOf(readLiteral(text))])),
    services: Object.fromEntries(form.services.map((texts) => [texts.key, service(texts)])),
  };
  return entries.every(({ kind }) => kind === 'value') ? setting : null;
}
