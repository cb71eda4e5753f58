/**
 * A unit's I/O for as long as one link lasts. Every value in the image is the answer to a read or a confirmed write. The
 * subscription says what to read at once, and everything is read several times within the stale time. So a subscription
 * that lags, dies quietly or misses a change can delay a value, but cannot pass an old one off as present.
 */
import { randomUUID } from 'node:crypto';
import type { Scalar, UnitService } from '../../../engine/documents/model.ts';
import { LIMITS, TIMING } from '../../../engine/limits.ts';
import type { CallOutcome, TagReading } from '../../../engine/phase/io.ts';
import { messageOf } from '../../failure.ts';
import type { Objection } from '../device.ts';
import { within } from './deadline.ts';
import { Image } from './image.ts';
import type { Link } from './link.ts';
import type { TypedPoint, Watched } from './points.ts';
import { sendByIn, type SendBy } from './send-by.ts';
import { readingOf, uaValueOf } from './values.ts';
import type { Argument, Setback, UaValue } from './wire.ts';

const READS_PER_STALE_TIME = 4;
/** Also bounds how long a dead link goes unnoticed, whatever the stale time. */
const LONGEST_PAUSE_MS = 2_000;

function failed({ problem, unknown }: Setback): CallOutcome {
  return unknown ? { failure: problem, unknown } : { failure: problem };
}

export class UnitSession {
  readonly id = randomUUID();
  readonly #link: Link;
  readonly #watched: Map<string, Watched>;
  readonly #image: Image;
  readonly #pauseMs: number;
  readonly #sendWithinMs: number | undefined;
  readonly #types = new Map<TypedPoint, string>();
  readonly #due = new Set<Watched>();
  /** When each method call that is under way runs out of time. */
  readonly #calls = new Set<{ endsMs: number }>();
  #reading = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(link: Link, watched: Watched[], staleMs: number, sendWithinMs?: number) {
    this.#sendWithinMs = sendWithinMs;
    this.#link = link;
    this.#watched = new Map(watched.map((each) => [each.address, each]));
    this.#image = new Image(staleMs);
    this.#pauseMs = Math.min(staleMs / READS_PER_STALE_TIME, LONGEST_PAUSE_MS);
  }

  get alive(): boolean {
    return this.#link.problem === undefined;
  }

  /** Resolves when the image is filled, or the link has ended. */
  async start(): Promise<void> {
    const all = [...this.#watched.values()];
    const points = all.map(({ point }) => point);
    this.#link.onChanged = (indexes) => this.#readSoon(indexes.flatMap((index) => all[index] ?? []));
    await this.#link.ask('watch', points).catch(() => {});
    await this.refresh();
    const timer = setInterval(() => this.#readSoon(all), this.#pauseMs);
    void this.#link.ended.then(() => clearInterval(timer));
  }

  read(address: string): TagReading {
    return this.#image.read(address, performance.now());
  }

  async refresh(): Promise<void> {
    await this.#fetch([...this.#watched.values()]);
  }

  /** Runs `work` when all that was asked for earlier is done. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  readBack(addresses: readonly string[]): Promise<TagReading[]> {
    return this.inTurn(async () => {
      const fetched = await this.#fetch(addresses.flatMap((address) => this.#watched.get(address) ?? []));
      return addresses.map((address) => fetched.get(address) ?? this.read(address));
    });
  }

  /** Undefined where the server has no such node. */
  async readPoint({ point, type }: TypedPoint): Promise<TagReading | undefined> {
    try {
      const [sample] = await this.#link.ask('read', [point]);
      return !sample || ('problem' in sample && sample.missing) ? undefined : readingOf(sample, type);
    } catch (error) {
      return { good: false, reason: messageOf(error) };
    }
  }

  write(address: string, value: Scalar, objection: Objection): Promise<CallOutcome> {
    const tag = this.#watched.get(address);
    if (!tag) return Promise.resolve({ failure: `${address} has no node id` });
    return this.writePoint(tag, value, objection, (sent) => {
      this.#image.enter(address, tag.readingOf(sent), performance.now());
    });
  }

  writePoint(
    target: TypedPoint,
    value: Scalar,
    objection: Objection,
    confirmed?: (sent: UaValue) => void,
  ): Promise<CallOutcome> {
    return this.inTurn(async () => {
      const type = this.#types.get(target) ?? (await this.#typeOf(target));
      const sent = typeof type === 'string' ? uaValueOf(value, type, target.type) : type;
      if ('problem' in sent) return failed(sent);
      const setback = await this.#send(objection, (sendBy) => this.#link.ask('write', target.point, sent, sendBy));
      if (setback) return failed(setback);
      confirmed?.(sent);
      return {};
    });
  }

  async callMethod(service: UnitService, given: Scalar[], objection: Objection): Promise<CallOutcome> {
    const { name, objectId, methodId, timeoutSeconds = TIMING.defaultServiceMs / 1_000 } = service;
    if (!objectId || !methodId) return { failure: `${name} has no objectId and methodId` };
    const limitMs = timeoutSeconds * 1_000;
    // The turn ends when the call has left, so its answer is handed out in a box.
    const { answer, output } = await this.inTurn(async () => {
      const signature = await this.#link.ask('signatureOf', methodId).catch(setbackOf);
      if ('problem' in signature) return { answer: signature };
      const args = argumentsFor(signature.inputs, given);
      if ('problem' in args) return { answer: args };
      const call = (sendBy?: SendBy): Promise<UaValue[] | Setback> => {
        const underWay = { endsMs: performance.now() + limitMs };
        this.#calls.add(underWay);
        // The link gives it longer, since a method that is slow is no sign of a lost connection.
        return this.#link
          .askWithin(limitMs + 2 * LIMITS.equipmentReplyMs, 'call', objectId, methodId, args, limitMs, sendBy)
          .finally(() => this.#calls.delete(underWay));
      };
      const late = `it did not answer within ${timeoutSeconds} s`;
      return {
        answer: this.#send(objection, (sendBy) => within(limitMs, late, call(sendBy))),
        output: signature.outputs[0],
      };
    });
    const outputs = await answer;
    if ('problem' in outputs) return failed(outputs);
    await this.refresh();
    const result = outputs[0] && readingOf(outputs[0], output?.duration ? 'TIME' : undefined);
    if (!result || result.good) return { value: result?.value ?? true };
    // It has run, so calling it again must be somebody's decision.
    return { failure: `it was carried out, but its result cannot be used: ${result.reason}`, unknown: true };
  }

  async #send<Answer>(objection: Objection, request: (sendBy?: SendBy) => Promise<Answer>): Promise<Answer | Setback> {
    // Before the objection, so that a freeze between the two counts.
    const sendBy = this.#sendWithinMs === undefined ? undefined : sendByIn(this.#sendWithinMs);
    const problem = this.#link.problem ?? objection();
    if (problem !== undefined) return { problem };
    return request(sendBy).catch((error: unknown) => ({
      problem: `it was not confirmed: ${messageOf(error)}`,
      unknown: true,
    }));
  }

  async #typeOf(target: TypedPoint): Promise<string | Setback> {
    const found = await this.#link.ask('typeOf', target.point).catch(setbackOf);
    if ('problem' in found) return found;
    this.#types.set(target, found.type);
    return found.type;
  }

  /** One such read is under way at a time, so a slow server is not buried in them. */
  #readSoon(wanted: Watched[]): void {
    for (const each of wanted) this.#due.add(each);
    if (this.#reading || !this.alive) return;
    this.#reading = true;
    const due = [...this.#due];
    this.#due.clear();
    // Some servers answer nothing else while a method runs. The values go stale then, but the call is not cut off.
    const busyMs = Math.max(0, ...[...this.#calls].map(({ endsMs }) => Math.ceil(endsMs - performance.now())));
    void this.#fetch(due, busyMs + LIMITS.equipmentReplyMs).then(() => {
      this.#reading = false;
      if (this.#due.size > 0) this.#readSoon([]);
    });
  }

  async #fetch(wanted: Watched[], limitMs: number = LIMITS.equipmentReplyMs): Promise<Map<string, TagReading>> {
    const askedMs = performance.now();
    const points = wanted.map(({ point }) => point);
    const samples = await this.#link
      .askWithin(limitMs, 'read', points)
      .catch((error: unknown) => wanted.map(() => setbackOf(error)));
    const readings = new Map<string, TagReading>();
    for (const [index, sample] of samples.entries()) {
      const tag = wanted[index] as Watched;
      const reading = tag.readingOf(sample);
      readings.set(tag.address, reading);
      this.#image.enter(tag.address, reading, askedMs);
    }
    return readings;
  }
}

function setbackOf(error: unknown): Setback {
  return { problem: messageOf(error) };
}

/** A chart gives a `TIME` in seconds, and a `Duration` is in milliseconds. */
function argumentsFor(declared: Argument[], given: Scalar[]): UaValue[] | Setback {
  if (declared.length !== given.length) {
    const wanted = declared.map(({ name, type }) => `${name} (${type})`).join(', ') || 'no arguments';
    return { problem: `the method takes ${wanted}, and was given ${given.length}` };
  }
  const args: UaValue[] = [];
  for (const [index, { name, type, duration }] of declared.entries()) {
    const value = given[index] as Scalar;
    const arg = uaValueOf(value, type, duration && typeof value === 'number' ? 'TIME' : undefined);
    if ('problem' in arg) return { problem: `for the argument ${name} ${arg.problem}` };
    args.push(arg);
  }
  return args;
}
