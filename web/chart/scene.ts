/** What lies over the layout and changes more often than it: status, selection and problems. */
import { createContext } from 'react';
import type { Chart, FieldPath } from '../../engine/documents/model.ts';
import { elementOf, startsWith, type Level } from '../../engine/edit/chart-path.ts';
import type { Alteration, AlteredElement } from '../../engine/edit/diff-chart.ts';
import type { ChartLayout } from '../../engine/edit/layout/index.ts';
import type { ChartStatus, StepStatus } from '../../engine/phase/status-types.ts';

export interface Mark {
  path: FieldPath;
  severity: 'error' | 'warning';
  message: string;
}

/** All of one element's marks together. */
export type Flag = Omit<Mark, 'path'>;

export interface LiveStep extends StepStatus {
  /** The titles of the active steps of its sub-chart. */
  inner: string[];
}

export interface Scene {
  /** Prefixes the ids of this chart's DOM elements. */
  domId: string;
  layout: ChartLayout;
  /** By element id, as are the next three. */
  selected: ReadonlySet<string | null>;
  unreached: ReadonlySet<string | null>;
  flags: ReadonlyMap<string, Flag>;
  alterations: ReadonlyMap<string, Alteration>;
  /** By step name. */
  active: ReadonlyMap<string, LiveStep>;
  completed: ReadonlySet<string>;
  /** Every step above the phase can be opened, and not only one with a sub-chart. */
  opensSteps: boolean;
}

export const SceneContext = createContext<Scene | null>(null);

export function elementDomId(domId: string, id: string): string {
  return `${domId}-${id.replace(/[\s%]/g, encodeURIComponent)}`;
}

const idsByPath = new WeakMap<ChartLayout, Map<string, string>>();

/** Finds the element that a path is in, at this level. What is inside a sub-chart counts as its step. */
export function elementFinder(layout: ChartLayout, level: Level): (path: FieldPath) => string | null {
  const ids = idsByPath.get(layout) ?? new Map([...layout.elements].map(([id, { path }]) => [path.join('/'), id]));
  idsByPath.set(layout, ids);
  return (path) => {
    const element = startsWith(path, level.path) ? elementOf(path.slice(level.path.length)) : null;
    return element && (ids.get(element.join('/')) ?? null);
  };
}

export function flagsOf(marks: readonly Mark[], find: (path: FieldPath) => string | null): Map<string, Flag> {
  const flags = new Map<string, Flag>();
  for (const { path, severity, message } of marks) {
    const id = find(path);
    if (id === null) continue;
    const earlier = flags.get(id);
    flags.set(id, {
      severity: earlier?.severity === 'error' ? 'error' : severity,
      message: earlier ? `${earlier.message}\n${message}` : message,
    });
  }
  return flags;
}

/** In one of the level's sub-charts. */
export function isBelow(level: Level, path: FieldPath): boolean {
  return path.slice(level.path.length).includes('subChart');
}

export function alterationsOf(
  altered: readonly AlteredElement[],
  level: Level,
  find: (path: FieldPath) => string | null,
): Map<string, Alteration> {
  return new Map(
    altered.flatMap(({ path, how }) => {
      const id = isBelow(level, path) ? null : find(path);
      return id === null ? [] : [[id, how]];
    }),
  );
}

export function activeSteps(chart: Chart, status: ChartStatus | undefined): Map<string, LiveStep> {
  const byName = new Map(status?.activeSteps.map((step) => [step.name, step]));
  const active = new Map<string, LiveStep>();
  for (const { name, subChart } of chart.steps) {
    const live = byName.get(name);
    if (!live) continue;
    const inner = subChart?.steps.filter((step) => byName.has(step.name)) ?? [];
    active.set(name, { ...live, inner: inner.map((step) => step.description || step.name) });
  }
  return active;
}
