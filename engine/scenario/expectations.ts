/** Checks an `expect` against a run, and says how they differ. */
import type { CurrentPhase } from '../batch/index.ts';
import { accentHint, otherSpellings } from '../documents/accents.ts';
import { durationMs } from '../documents/duration.ts';
import type { Expectation } from '../documents/model.ts';
import { unquoted } from '../documents/spelling.ts';
import { showVariable } from '../st/index.ts';
import { elementsOf } from './elements.ts';
import type { Host } from './hosts.ts';
import { activeSteps } from './readings.ts';

const NUMBER_TOLERANCE = 1e-9;
const ELAPSED_TOLERANCE_SECONDS = 0.5;
const GAP_TOLERANCE_SECONDS = 1;

function show(value: unknown): string {
  const text = JSON.stringify(value) ?? 'absent';
  return text.length > 600 ? `${text.slice(0, 599)}…` : text;
}

function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function lowerKeys(map: object): Map<string, unknown> {
  return new Map<string, unknown>(Object.entries(map).map(([key, value]) => [key.toLowerCase(), value]));
}

/** Names in a map ignore letter case, as they do in ST. A time may be written as `1m30s`, and any value in quotes. */
function same(actual: unknown, expected: unknown, tolerance: number = NUMBER_TOLERANCE): boolean {
  if (typeof actual !== 'string' && typeof expected === 'string' && unquoted(expected) !== expected)
    return same(actual, unquoted(expected), tolerance);
  if (typeof actual === 'number' && typeof expected === 'string')
    return same(actual, (durationMs(expected) ?? NaN) / 1_000, tolerance);
  if (typeof actual === 'number' && typeof expected === 'number') return Math.abs(actual - expected) <= tolerance;
  if (!isMap(actual) || !isMap(expected)) return actual === expected;
  const [has, wants] = [lowerKeys(actual), lowerKeys(expected)];
  return has.size === wants.size && [...wants].every(([key, value]) => same(has.get(key), value));
}

function asSet(items: readonly string[] | undefined): string[] | undefined {
  return items && [...new Set(items)].sort();
}

function variable({ plan, run }: CurrentPhase, name: string): unknown {
  const slot = plan.program.variables.findIndex((each) => each.name.toLowerCase() === name.toLowerCase());
  const value = run.variables[slot];
  return value === undefined || value === null ? undefined : showVariable(plan.program, slot, value);
}

/** A step's `T`, which keeps its last value once the step is left. */
function elapsedSeconds({ plan, run }: CurrentPhase, name: string): number | undefined {
  const { first, end } = plan.charts.actionChart;
  const id = plan.steps.findIndex((step, index) => index >= first && index < end && step.name === name);
  const step = run.position.active.find((each) => each.id === id) ?? run.position.visits[id];
  return step && step.elapsedMs / 1_000;
}

export function differences(host: Host, expected: Expectation): string[] {
  const { status, phase } = host;
  const found: string[] = [];
  const check = (what: string, actual: unknown, wanted: unknown, tolerance?: number): void => {
    if (wanted !== undefined && !same(actual, wanted, tolerance))
      found.push(`${what} is ${show(actual)}, expected ${show(wanted)}`);
  };
  const checkSet = (what: string, actual: string[], wanted: string[] | undefined): void =>
    check(what, asSet(actual), asSet(wanted));
  const checkEach = (
    what: string,
    wanted: object | undefined,
    actual: (name: string) => unknown,
    tolerance?: number,
  ): void => {
    for (const [name, value] of Object.entries(wanted ?? {})) {
      const present = actual(name);
      const meant = present === undefined && otherSpellings(name).find((other) => actual(other) !== undefined);
      if (meant) found.push(`${what} ${name} is absent, though there is ${meant}`);
      else check(`${what} ${name}`, present, value, tolerance);
    }
  };

  check('state', status.state, expected.state);
  check('mode', status.mode, expected.mode);
  check('stalled', status.engineStalledSince !== null, expected.stalled);
  const children = new Map(('children' in status ? elementsOf(status) : []).map(({ path, state }) => [path, state]));
  checkEach('the state of', expected.children, (path) => children.get(path));
  checkSet('active', activeSteps(host), expected.active);
  checkEach(
    'the elapsed time of',
    expected.elapsed,
    (name) => (phase ? elapsedSeconds(phase, name) : undefined),
    ELAPSED_TOLERANCE_SECONDS,
  );
  checkEach('tag', expected.tags, (path) => host.plant.valueOf(path));
  checkEach('variable', expected.variables, (name) => (phase ? variable(phase, name) : undefined));
  check('outputs', status.outputs, expected.outputs);
  check(
    'messages',
    host.journal.flatMap(({ type, text }) => (type === 'message' ? [text] : [])),
    expected.messages,
  );
  checkSet(
    'prompts',
    status.prompts.map(({ text }) => text),
    expected.prompts,
  );
  checkSet(
    'results',
    status.awaitedResults.map(({ name }) => name),
    expected.results,
  );
  checkEach('the count of calls to', expected.calls, (key) => host.plant.calls.get(key) ?? 0);
  checkSet(
    'alarms',
    host.journal.flatMap((entry) => (entry.type === 'alarm' ? [entry.kind] : [])),
    expected.alarms,
  );
  if (expected.reason !== undefined && !status.message.includes(expected.reason)) {
    found.push(`the status message is ${show(status.message)}, expected it to contain ${show(expected.reason)}`);
  }

  const gap = status.controlGap;
  if (gap && expected.controlGap) {
    check("the control gap's verdict", gap.verdict, expected.controlGap.verdict);
    check("the control gap's length in seconds", gap.seconds, expected.controlGap.seconds, GAP_TOLERANCE_SECONDS);
    checkSet("the control gap's steps", gap.steps, expected.controlGap.steps);
  } else check('controlGap', gap, expected.controlGap);
  return found.map((difference) => [difference, accentHint(difference)].filter(Boolean).join('. '));
}
