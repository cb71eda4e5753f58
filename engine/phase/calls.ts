/** What the builtins that reach a service ask of it. */
import type { Scalar } from '../documents/model.ts';
import { showValue, toStored } from '../documents/scalar.ts';
import { PROCEDURE } from '../mtp/index.ts';
import type { Verdict } from '../verdict.ts';
import type { ServiceCall } from './io.ts';
import type { Run } from './run.ts';

/** A command takes along all that the run has set, as the module may have lost it since. */
export function mtpCommand(run: Run, unit: string, service: string, command: string): ServiceCall {
  const chosen = run.mtp?.find((each) => each.unit === unit && each.service === service);
  const mtp = { command, procedure: chosen?.procedure, parameters: chosen?.parameters ?? [] };
  return { unit, service, args: [command], mtp };
}

export function mtpSet(run: Run, unit: string, service: string, name: string, value: Scalar): Verdict<ServiceCall> {
  const all = run.mtp ?? [];
  const before = all.find((each) => each.unit === unit && each.service === service);
  const mtp = { procedure: before?.procedure, parameters: before?.parameters ?? [] };
  if (name === PROCEDURE) {
    const id = toStored('DWORD', value);
    if (!id.ok) return { ...id, message: `MTP_SET cannot select that procedure: ${id.message}` };
    mtp.procedure = Number(value);
  } else mtp.parameters = [...new Map(mtp.parameters).set(name, value)];
  run.mtp = [...all.filter((each) => each !== before), { unit, service, ...mtp }];
  return { ok: true, value: { unit, service, args: [name, value], mtp } };
}

/** As the journal shows it. */
export function describeCall({ unit, service, args }: ServiceCall): string {
  return `${unit}/${service}(${args.map(showValue).join(', ')})`;
}
