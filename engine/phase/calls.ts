/** What the builtins that reach a service ask of it. */
import type { Scalar } from '../documents/model.ts';
import { showValue, toStored } from '../documents/scalar.ts';
import { PROCEDURE } from '../mtp/index.ts';
import type { Verdict } from '../verdict.ts';
import type { ServiceCall } from './io.ts';
import type { Run } from './run.ts';

type Settings = NonNullable<Run['mtp']>[number];

function settingsOf(run: Run, [unit, service]: readonly Scalar[]): Settings {
  const found = run.mtp?.find((each) => each.unit === unit && each.service === service);
  return found ?? { unit: String(unit), service: String(service), parameters: [] };
}

function keep(run: Run, settings: Settings): void {
  const others = (run.mtp ?? []).filter(({ unit, service }) => unit !== settings.unit || service !== settings.service);
  run.mtp = [...others, settings];
}

/** A command takes along all that the run has set, as the module may have lost it since. */
export function mtpCommand(run: Run, args: readonly Scalar[]): ServiceCall {
  const { unit, service, ...chosen } = settingsOf(run, args);
  const command = String(args[2]);
  return { unit, service, args: [command], mtp: { command, ...chosen } };
}

export function mtpSet(run: Run, args: readonly Scalar[]): Verdict<ServiceCall> {
  const [name, value] = [String(args[2]), args[3] ?? false];
  const settings = { ...settingsOf(run, args) };
  if (name === PROCEDURE) {
    const id = toStored('DWORD', value);
    if (!id.ok) return { ...id, message: `MTP_SET cannot select that procedure: ${id.message}` };
    settings.procedure = Number(value);
  } else settings.parameters = [...new Map(settings.parameters).set(name, value)];
  keep(run, settings);
  const { unit, service, ...mtp } = settings;
  return { ok: true, value: { unit, service, args: [name, value], mtp } };
}

/** After a failed `MTP_SET`: a value that the service refuses would otherwise fail every later command too. */
export function forgetSetting(run: Run, args: readonly Scalar[]): void {
  const settings = { ...settingsOf(run, args) };
  if (args[2] === PROCEDURE) delete settings.procedure;
  else settings.parameters = settings.parameters.filter(([name]) => name !== args[2]);
  keep(run, settings);
}

/** As the journal shows it. */
export function describeCall({ unit, service, args }: ServiceCall): string {
  return `${unit}/${service}(${args.map(showValue).join(', ')})`;
}
