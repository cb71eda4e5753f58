/** Commands one service of an MTP module. A module drops what it refuses, so every step is read back. */
import { secondsToMs } from '../../engine/documents/duration.ts';
import type { Scalar, UnitService } from '../../engine/documents/model.ts';
import { TIMING } from '../../engine/limits.ts';
import {
  describeService,
  type MtpCommand,
  mtpCommandNamed,
  mtpSettings,
  type MtpState,
  mtpStateOf,
  notEnabled,
  SETTLES_IN,
  showsCommand,
  urgencyOf,
} from '../../engine/mtp/index.ts';
import type { CallOutcome, MtpRequest, TagReading } from '../../engine/phase/io.ts';
import type { Clock } from '../clock.ts';
import type { Objection } from './device.ts';

/** A service's variables, by the names of `mtpVariables`. Each promise settles in bounded time. */
export interface MtpPort {
  /** Asks the module itself. Undefined when it has no such variable. */
  read(variable: string): Promise<TagReading | undefined>;
  /** Writes land in the order of asking. An outcome without a `failure` is a confirmation. */
  write(variable: string, value: Scalar, objection: Objection): Promise<CallOutcome>;
}

const POLL_MS = 50;
/** `CommandEn` follows a change of mode or procedure only in a later cycle of the module. */
const ENABLE_MS = 2_000;
const LEAST_WATCH_MS = 500;

/** One request at a time, except that a Hold, Stop or Abort overtakes whatever is not stronger than itself. */
export class MtpHandshakes {
  readonly #line: Line;
  readonly #open = new Map<Handshake, Promise<CallOutcome>>();

  constructor(service: UnitService, port: MtpPort, clock: Clock) {
    this.#line = { service, port, clock, lastCommander: null, standing: null };
  }

  /**
   * Withdraws a command that the handshakes of a connection now lost left in `CommandExt`, if it is still there. To be
   * done before any request. What cannot be withdrawn yet is left to the next connection.
   */
  async takeOver(lost: MtpHandshakes | undefined): Promise<void> {
    const line = this.#line;
    const standing = lost && lost.#line.standing;
    if (!standing) return;
    line.standing = standing;
    const reading = await line.port.read('CommandExt');
    if (!reading?.good) return;
    const stands = Number(reading.value) === standing.code;
    const outcome = stands ? await line.port.write('CommandExt', 0, () => standing.objection('take-back')) : {};
    if (outcome.failure === undefined) line.standing = null;
  }

  async run(request: MtpRequest, objection: Objection): Promise<CallOutcome> {
    const urgency = urgencyOf(request);
    if (urgency > 0) {
      const open = [...this.#open.keys()];
      const stronger = open.find((other) => urgencyOf(other.request) > urgency);
      if (stronger) return { failure: `${request.command} was not sent, as ${stronger.request.command} is under way` };
      for (const other of open) other.overtakenBy = request.command;
    }
    const handshake = new Handshake(this.#line, request, objection);
    const ahead: Promise<CallOutcome>[] = urgency > 0 ? [] : [...this.#open.values()];
    const outcome = Promise.all(ahead).then(() => handshake.run());
    this.#open.set(handshake, outcome);
    return outcome.finally(() => this.#open.delete(handshake));
  }
}

/** What the handshakes with one service share. */
interface Line {
  service: UnitService;
  port: MtpPort;
  clock: Clock;
  /** The last to have written `CommandExt`. */
  lastCommander: Handshake | null;
  /** Its command, until that is seen to be taken or is withdrawn. Never a Hold, Stop or Abort, which protect the plant. */
  standing: { code: number; objection: Objection } | null;
}

class Handshake {
  readonly request: MtpRequest;
  overtakenBy: string | undefined;
  readonly #line: Line;
  readonly #objection: Objection;
  readonly #timeoutMs: number;
  #deadlineMs: number;
  /** From the write of the command until it is known that the module did not take it. */
  #mayHaveActed = false;

  constructor(line: Line, request: MtpRequest, objection: Objection) {
    const { timeoutSeconds } = line.service;
    this.request = request;
    this.#line = line;
    this.#objection = objection;
    this.#timeoutMs = timeoutSeconds === undefined ? TIMING.defaultServiceMs : secondsToMs(timeoutSeconds);
    this.#deadlineMs = this.#nowMs + this.#timeoutMs;
  }

  async run(): Promise<CallOutcome> {
    try {
      await this.#prepare();
      const command = mtpCommandNamed(this.request.command);
      if (command) await this.#command(command);
      return {};
    } catch (error) {
      const failure = error instanceof Error ? error.message : String(error);
      return this.#mayHaveActed ? { failure, unknown: true } : { failure };
    }
  }

  async #prepare(): Promise<void> {
    const settings = mtpSettings(this.#line.service.mtp ?? {}, this.request);
    if (!settings.ok) throw new Error(settings.message);
    await this.#enterMode('StateAutOp', 'StateAutAct', 'go to automatic mode');
    await this.#enterMode('SrcExtOp', 'SrcExtAct', 'take the external source');
    for (const [variable, value] of settings.value) await this.#write(variable, value);
    if (settings.value.length === 0 || !(await this.#line.port.read('ProcParamApplyExt'))) return;
    await this.#write('ProcParamApplyExt', true);
  }

  async #enterMode(request: string, acknowledgement: string, what: string): Promise<void> {
    const isActive = async (): Promise<boolean> => Boolean(await this.#read(acknowledgement));
    if (await isActive()) return;
    await this.#write(request, true);
    if (await this.#until(isActive)) return;
    const cause = this.#whyNot() ?? `${acknowledgement} did not follow ${request} ${this.#inTime}`;
    throw new Error(`the service did not ${what}: ${cause}`);
  }

  async #command(command: MtpCommand): Promise<void> {
    const before = await this.#awaitEnabled(command);
    const sent = await this.#line.port.write('CommandExt', command.code, () => {
      const reason = this.#whyNot();
      if (reason !== undefined) return reason;
      this.#line.lastCommander = this;
      this.#line.standing = urgencyOf(this.request) > 0 ? null : { code: command.code, objection: this.#objection };
      return undefined;
    });
    this.#mayHaveActed = sent.failure === undefined || sent.unknown === true;
    if (sent.unknown) await this.#withdraw();
    if (sent.failure !== undefined) throw new Error(`cannot write CommandExt: ${sent.failure}`);
    // A command that went out at the last moment must not be withdrawn while the module is taking it.
    this.#deadlineMs = Math.max(this.#deadlineMs, this.#nowMs + LEAST_WATCH_MS);
    const isTaken = async (): Promise<boolean> => showsCommand(await this.#state(), command);
    const taken = await this.#until(isTaken).catch(async (error: unknown) => {
      await this.#withdraw();
      throw error;
    });
    if (taken) return this.#standsNoLonger();
    const withdrawn = await this.#withdraw();
    if (await isTaken()) return;
    const interruption = this.#whyNot();
    if (interruption !== undefined) throw new Error(`${command.name} was sent, and then ${interruption}`);
    const state = await this.#state();
    const service = describeService(state, Number(await this.#read('CommandEn')));
    // A Restart ends where it began, and a service that has moved may have taken the command on its way.
    if (command.name === 'Restart' || (state !== before && state !== SETTLES_IN[before]))
      throw new Error(`${command.name} was sent, but ${command.enters} was not seen ${this.#inTime}; ${service}`);
    this.#mayHaveActed = !withdrawn;
    throw new Error(`${command.name} was ignored: StateCur did not follow it ${this.#inTime}; ${service}`);
  }

  /** Waits out a state that passes by itself, and gives the one in which the command is enabled. */
  async #awaitEnabled(command: MtpCommand): Promise<MtpState> {
    let patientUntilMs = this.#nowMs + ENABLE_MS;
    for (;;) {
      const [state, commandEn] = [await this.#state(), Number(await this.#read('CommandEn'))];
      if (commandEn & command.code) return state;
      if (SETTLES_IN[state]) patientUntilMs = this.#nowMs + ENABLE_MS;
      if (this.#nowMs >= patientUntilMs || !(await this.#pause()))
        throw new Error(this.#whyNot() ?? notEnabled(command, state, commandEn));
    }
  }

  /** A command that is left standing could be taken at any later time. */
  async #withdraw(): Promise<boolean> {
    const objection: Objection = () =>
      this.#line.lastCommander === this ? this.#objection('take-back') : 'it was replaced';
    const { failure } = await this.#line.port.write('CommandExt', 0, objection);
    if (failure === undefined) this.#standsNoLonger();
    return failure === undefined;
  }

  #standsNoLonger(): void {
    if (this.#line.lastCommander === this) this.#line.standing = null;
  }

  async #until(holds: () => Promise<boolean>): Promise<boolean> {
    while (!(await holds())) if (!(await this.#pause())) return false;
    return true;
  }

  /** False, at once, when there is no point in going on. */
  async #pause(): Promise<boolean> {
    if (this.#whyNot() !== undefined || this.#nowMs >= this.#deadlineMs) return false;
    await new Promise<void>((resolve) => this.#line.clock.after(POLL_MS, resolve));
    return true;
  }

  #whyNot(): string | undefined {
    return this.overtakenBy === undefined ? this.#objection() : `${this.overtakenBy} overtook it`;
  }

  async #state(): Promise<MtpState> {
    const stateCur = await this.#read('StateCur');
    const state = mtpStateOf(stateCur);
    if (!state) throw new Error(`StateCur is ${stateCur}, which is no state`);
    return state;
  }

  async #read(variable: string): Promise<Scalar> {
    const reading = (await this.#line.port.read(variable)) ?? {
      good: false,
      reason: 'the service has no such variable',
    };
    if (!reading.good) throw new Error(`cannot read ${variable}: ${reading.reason}`);
    return reading.value;
  }

  async #write(variable: string, value: Scalar): Promise<void> {
    const { failure } = await this.#line.port.write(variable, value, () => this.#whyNot());
    if (failure !== undefined) throw new Error(`cannot write ${variable}: ${failure}`);
  }

  get #nowMs(): number {
    return this.#line.clock.now().monotonicMs;
  }

  get #inTime(): string {
    return `within ${this.#timeoutMs / 1_000} s`;
  }
}
