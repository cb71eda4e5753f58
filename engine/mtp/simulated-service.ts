import { durationMs } from '../documents/duration.ts';
import type { MtpServiceSpec, Scalar, SimulatedService } from '../documents/model.ts';
import { zeroOf } from '../documents/scalar.ts';
import type { CallOutcome, MtpRequest } from '../phase/io.ts';
import { MTP_COMMANDS, MTP_STATES, mtpCommandNamed, notEnabled, SETTLES_IN } from './states.ts';
import type { MtpCommand, MtpState } from './states.ts';
import { mtpSettings, mtpVariables } from './variables.ts';

/** How long Starting, Holding and their kin last. */
const PASSING_MS = 500;

export interface SavedMtpService {
  state: MtpState;
  /** Time in the present state, if that passes by itself. */
  passingMs: number;
  /** Time in Execute since the last Start or Restart. */
  executedMs: number;
  values: [variable: string, value: Scalar][];
}

/** A module's service, seen through its variables. With `after`, it completes by itself after so long in Execute. */
export class SimulatedMtpService {
  /** Grows whenever `save` would give something else. */
  revision = 0;
  #state: MtpState;
  #passingMs: number;
  #executedMs: number;
  readonly #values: Map<string, Scalar>;
  readonly #spec: MtpServiceSpec | null;
  readonly #behaviour: SimulatedService;

  /** Without a `spec` it takes any parameter, as a scenario without a unit takes any tag. */
  constructor(spec: MtpServiceSpec | null, behaviour: SimulatedService = {}, saved?: SavedMtpService) {
    this.#spec = spec;
    this.#behaviour = behaviour;
    this.#state = saved?.state ?? 'Idle';
    this.#passingMs = saved?.passingMs ?? 0;
    this.#executedMs = saved?.executedMs ?? 0;
    const kept = new Map(saved?.values);
    const variables = mtpVariables({ mtp: spec ?? {} });
    this.#values = new Map(variables.map(({ name, type }) => [name, kept.get(name) ?? zeroOf(type)]));
  }

  get state(): MtpState {
    return this.#state;
  }

  /** Time alone will change its state. */
  get isMoving(): boolean {
    return this.#state in SETTLES_IN || (this.#state === 'Execute' && this.#behaviour.after !== undefined);
  }

  read(variable: string): Scalar | undefined {
    if (variable === 'StateCur') return MTP_STATES[this.#state];
    return variable === 'CommandEn' ? this.#commandEn : this.#values.get(variable);
  }

  /** Like a module, it clears each request once it has seen it, and says nothing of one that it drops. */
  write(variable: string, value: Scalar): void {
    this.revision++;
    if (variable === 'StateAutOp') {
      if (value) this.#values.set('StateAutAct', true);
    } else if (variable === 'SrcExtOp') {
      if (value && this.read('StateAutAct')) this.#values.set('SrcExtAct', true);
    } else if (variable === 'CommandExt') {
      const command = MTP_COMMANDS.find(({ code }) => code === value);
      const ignores = this.#behaviour.hangs || this.#behaviour.fails !== undefined;
      if (command && !ignores && this.read('SrcExtAct') && this.#commandEn & command.code) this.#take(command);
    } else if (variable !== 'ProcParamApplyExt' && this.#values.has(variable)) this.#values.set(variable, value);
  }

  /** The whole handshake at once, for a plant with no network in between. Null when it never answers. */
  request(request: MtpRequest): CallOutcome | null {
    const { hangs, fails } = this.#behaviour;
    if (hangs) return null;
    if (fails !== undefined) return { failure: fails };
    const settings = this.#spec && mtpSettings(this.#spec, request);
    if (settings?.ok === false) return { failure: settings.message };
    this.write('StateAutOp', true);
    this.write('SrcExtOp', true);
    for (const [variable, value] of settings?.value ?? []) this.write(variable, value);
    const command = mtpCommandNamed(request.command);
    if (!command) return {};
    // The handshake with a real module waits for a passing state to end.
    if (!(this.#commandEn & command.code)) this.#settle();
    if (!(this.#commandEn & command.code)) return { failure: notEnabled(command, this.#state, this.#commandEn) };
    this.#take(command);
    return {};
  }

  step(seconds: number): void {
    const { after } = this.#behaviour;
    if (SETTLES_IN[this.#state]) {
      this.revision++;
      this.#passingMs += seconds * 1_000;
      if (this.#passingMs >= PASSING_MS) this.#settle();
    } else if (this.#state === 'Execute' && after !== undefined) {
      this.revision++;
      this.#executedMs += seconds * 1_000;
      if (this.#executedMs >= (durationMs(after) ?? 0)) this.#enter('Completing');
    }
  }

  save(): SavedMtpService {
    return { state: this.#state, passingMs: this.#passingMs, executedMs: this.#executedMs, values: [...this.#values] };
  }

  get #commandEn(): number {
    return MTP_COMMANDS.reduce((bits, { code, from }) => (from.includes(this.#state) ? bits | code : bits), 0);
  }

  #take({ enters }: MtpCommand): void {
    if (enters === 'Starting') this.#executedMs = 0;
    this.#enter(enters);
  }

  #settle(): void {
    this.#enter(SETTLES_IN[this.#state] ?? this.#state);
  }

  #enter(state: MtpState): void {
    this.#state = state;
    this.#passingMs = 0;
  }
}
