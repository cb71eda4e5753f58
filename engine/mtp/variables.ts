/** The variables through which a service is commanded. */
import type { MtpServiceSpec, Scalar, ScalarType, UnitService } from '../documents/model.ts';
import { toStored } from '../documents/scalar.ts';
import type { MtpRequest } from '../phase/io.ts';
import { refuse, type Verdict } from '../verdict.ts';

/** The parameter by which `MTP_SET` selects a procedure. */
export const PROCEDURE = 'Procedure';

const CONTROL = {
  StateAutOp: { type: 'BOOL', writable: true },
  StateAutAct: { type: 'BOOL', writable: false },
  SrcExtOp: { type: 'BOOL', writable: true },
  SrcExtAct: { type: 'BOOL', writable: false },
  ProcedureExt: { type: 'DWORD', writable: true },
  ProcParamApplyExt: { type: 'BOOL', writable: true },
  CommandEn: { type: 'DWORD', writable: false },
  CommandExt: { type: 'DWORD', writable: true },
  StateCur: { type: 'DWORD', writable: false },
} as const;

export const MTP_CONTROL_NAMES = Object.keys(CONTROL);

export interface MtpVariable {
  /** A standard name, or `parameter.VExt`. */
  name: string;
  /** The browse names that lead to it from the service's `objectId`. */
  browsePath: string[];
  /** Where the document gives one, in place of that path. */
  nodeId?: string;
  type: ScalarType;
  writable: boolean;
}

export function mtpVariables({ mtp = {} }: Pick<UnitService, 'mtp'>): MtpVariable[] {
  return [
    ...Object.entries(CONTROL).map(([name, kind]) => ({
      name,
      browsePath: [name],
      nodeId: mtp.nodes?.[name],
      ...kind,
    })),
    ...Object.entries(mtp.parameters ?? {}).map(([name, { type, nodeId }]) => ({
      name: `${name}.VExt`,
      browsePath: [name, 'VExt'],
      nodeId,
      type,
      writable: true,
    })),
  ];
}

/** The commands that make a module safe, weakest first. */
const URGENT = ['Hold', 'Stop', 'Abort'];

/** 0 for a request that can wait its turn. */
export function urgencyOf({ command = '' }: MtpRequest): number {
  return URGENT.indexOf(command) + 1;
}

/** What is written before a request's command. An urgent one takes nothing along, so that no bad value can stop it. */
export function mtpSettings(spec: MtpServiceSpec, request: MtpRequest): Verdict<[variable: string, value: Scalar][]> {
  if (urgencyOf(request) > 0) return { ok: true, value: [] };
  const declared = new Map(Object.entries(spec.parameters ?? {}));
  const procedure = request.procedure ?? spec.procedure;
  const settings: [string, Scalar][] = procedure === undefined ? [] : [['ProcedureExt', procedure]];
  for (const [name, value] of request.parameters) {
    const type = declared.get(name)?.type;
    if (!type) return refuse('invalid-value', `the service has no parameter "${name}"`);
    const fitted = toStored(type, value);
    if (!fitted.ok) return refuse('invalid-value', `for the parameter "${name}", ${fitted.message}`);
    settings.push([`${name}.VExt`, value]);
  }
  return { ok: true, value: settings };
}
