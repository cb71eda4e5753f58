/** A chart as an SFC body, where steps and transitions alternate and every fork or meeting of lines is an element. */
import { analyseStructure } from '../chart/structure.ts';
import type { Chart, ChartDivergence, ChartStep, ChartTransition, FieldPath } from '../documents/model.ts';
import { quote } from '../documents/spelling.ts';
import { layoutChart, type Point } from '../edit/layout/index.ts';
import { choiceText, mark, NO_CONDITION, type Role, stepText } from './marks.ts';
import { type Content, tag } from './markup.ts';
import { connect, documentation, type Figure, sheetElement, stBody } from './sheet.ts';
import { Unfit, type XmlElement } from './xml.ts';

type Guard = Pick<ChartTransition, 'conditionST' | 'priority' | 'description'>;

/** Our own layout is stretched by this, to make room for what IEC 61131-3 draws between the rows. */
const STRETCH = 3;
const GAP = 24;

export function writeChart(chart: Chart, nextId: () => number): XmlElement {
  return new ChartWriter(chart, nextId).write();
}

/** The middle of each step and bar, by its path in the chart. */
function placesOf(chart: Chart): Map<string, Point> {
  const { shapes, elements } = layoutChart(chart);
  const places = new Map<string, Point>();
  for (const shape of shapes) {
    const part = shape.kind === 'step' ? shape.body : shape.kind === 'guard' ? shape.bar : undefined;
    const path = elements.get(shape.owner ?? '')?.path.join();
    if (part && path)
      places.set(path, {
        x: Math.round(shape.box.x + part.x + part.width / 2),
        y: Math.round(shape.box.y + part.y) * STRETCH,
      });
  }
  return places;
}

class ChartWriter {
  readonly #chart: Chart;
  readonly #nextId: () => number;
  readonly #places: Map<string, Point>;
  readonly #memberships = new Map<string, [divergence: number, branch: number][]>();
  readonly #figures: Figure[] = [];
  readonly #steps = new Map<string, Figure>();
  /** For each Simultaneous divergence, a step for each branch to wait in until the others have arrived. */
  readonly #waiting = new Map<number, Figure[]>();
  readonly #exits = new Map<Figure, { transition: Figure; priority: number; bar?: Figure }[]>();
  readonly #entries = new Map<Figure, Figure[]>();

  constructor(chart: Chart, nextId: () => number) {
    this.#chart = chart;
    this.#nextId = nextId;
    this.#places = placesOf(chart);
    const structure = analyseStructure(chart);
    for (const [index, { name }] of chart.steps.entries())
      this.#memberships.set(name, structure.steps[index]?.branches ?? []);
  }

  write(): XmlElement {
    const { steps, transitions = [], divergences = [], initialStep } = this.#chart;
    for (const [index, step] of steps.entries()) this.#addStep(step, this.#place('steps', index));
    this.#step(initialStep).attributes.initialStep = true;
    for (const [index, divergence] of divergences.entries()) this.#addWaitingSteps(divergence, index);
    for (const [index, { from, to, interlock, ...guard }] of transitions.entries()) {
      const transition = this.#addExit(
        from,
        guard,
        this.#place('transitions', index),
        interlock ? 'interlock' : 'plain',
      );
      this.#lead(transition, interlock ? this.#step(to) : this.#arrival(from, to));
    }
    for (const [index, divergence] of divergences.entries()) this.#addDivergence(divergence, index);
    this.#wireExits();
    this.#wireEntries();
    return sheetElement(this.#figures);
  }

  #place(...path: FieldPath): Point {
    return this.#places.get(path.join()) ?? { x: 0, y: 0 };
  }

  #step(name: string): Figure {
    const step = this.#steps.get(name);
    if (!step) throw new Unfit(`It names the step ${quote(name)}, which its chart does not have`);
    return step;
  }

  #add(kind: Figure['kind'], { x, y }: Point, down = 0, role?: Role, ...content: Content[]): Figure {
    const id = this.#nextId();
    const figure = {
      kind,
      id,
      x,
      y: y + down,
      attributes: { globalId: role && mark(role, id) },
      content,
      inputs: [],
      outputs: [],
    };
    this.#figures.push(figure);
    return figure;
  }

  /** P1 is the qualifier that runs an action once, as its step starts. */
  #addStep(spec: ChartStep, place: Point): void {
    const { name, actionST, subChart } = spec;
    if (this.#steps.has(name)) throw new Unfit(`It has two steps named ${quote(name)}`);
    const step = this.#add('step', place, 0, 'step', documentation(stepText(spec)));
    step.attributes.name = name;
    this.#steps.set(name, step);
    const action = (qualifier: string, body: XmlElement): XmlElement =>
      tag(
        'action',
        { localId: this.#nextId(), qualifier },
        tag('relPosition', { x: 0, y: 0 }),
        tag('inline', {}, body),
      );
    const actions = [
      actionST !== undefined && action('P1', stBody(actionST)),
      subChart && action('N', writeChart(subChart, this.#nextId)),
    ];
    if (actions.some(Boolean))
      connect(step, this.#add('actionBlock', { ...place, x: place.x + 220 }, 0, undefined, ...actions));
  }

  #addWaitingSteps({ type, branches, convergeAt }: ChartDivergence, index: number): void {
    if (type !== 'Simultaneous' || convergeAt === undefined) return;
    const { y } = this.#step(convergeAt);
    const steps = branches.map(({ to }) => {
      const step = this.#add('step', { x: this.#step(to).x, y }, -4 * GAP, 'arrived');
      let name = `arrived_${step.id}`;
      while (this.#steps.has(name)) name += '_';
      step.attributes.name = name;
      return step;
    });
    this.#waiting.set(index, steps);
  }

  /** Where a way from `from` to `to` ends: at that step, unless it ends a Simultaneous branch. */
  #arrival(from: string, to: string): Figure {
    const ended = this.#memberships
      .get(from)
      ?.findLast(([index]) => this.#chart.divergences?.[index]?.convergeAt === to);
    return (ended && this.#waiting.get(ended[0])?.[ended[1]]) ?? this.#step(to);
  }

  #addTransition({ conditionST, description }: Guard, place: Point, role?: Role): Figure {
    const inline = tag(
      'inline',
      { name: conditionST === undefined ? NO_CONDITION : '' },
      stBody(conditionST ?? 'TRUE'),
    );
    return this.#add('transition', place, 0, role, tag('condition', {}, inline), documentation(description));
  }

  #addExit(from: string, guard: Guard, place: Point, role?: Role, bar?: Figure): Figure {
    const [step, transition] = [this.#step(from), this.#addTransition(guard, place, role)];
    const exit = { transition, priority: guard.priority ?? 0, bar };
    if (!this.#exits.get(step)?.push(exit)) this.#exits.set(step, [exit]);
    return transition;
  }

  #addDivergence(divergence: ChartDivergence, index: number): void {
    const { name, description, type, from, branches, convergeAt } = divergence;
    const end = convergeAt === undefined ? undefined : this.#step(convergeAt);
    const marked = (bar: Figure): Figure => {
      bar.attributes.globalId = mark('divergence', bar.id, end?.id);
      return bar;
    };
    if (type === 'Selective') {
      const text = documentation(choiceText(name, description));
      const bar = marked(this.#add('selectionDivergence', this.#step(from), 3 * GAP, undefined, text));
      connect(this.#step(from), bar);
      for (const [at, branch] of branches.entries()) {
        const transition = this.#addExit(
          from,
          branch,
          this.#place('divergences', index, 'branches', at),
          undefined,
          bar,
        );
        this.#lead(transition, this.#arrival(from, branch.to));
      }
      return;
    }
    const transition = this.#addExit(from, divergence, this.#place('divergences', index));
    const bar = marked(this.#add('simultaneousDivergence', transition, GAP));
    bar.attributes.name = name;
    connect(transition, bar);
    const waiting = this.#waiting.get(index) ?? [];
    for (const [at, { to }] of branches.entries())
      this.#lead(bar, (to === convergeAt && waiting[at]) || this.#step(to));
    if (!end || convergeAt === undefined) return;
    const convergence = this.#add('simultaneousConvergence', end, -2 * GAP);
    const join = this.#addTransition({}, { x: end.x, y: end.y - 1.5 * GAP }, 'join');
    for (const step of waiting) connect(step, convergence);
    connect(convergence, join);
    this.#lead(join, this.#arrival(from, convergeAt));
  }

  /** A step has one line into it. A way back up is a jump, and ways down meet above the step. */
  #lead(from: Figure, step: Figure): void {
    if (step.y > from.y && from.kind === 'transition') {
      if (!this.#entries.get(step)?.push(from)) this.#entries.set(step, [from]);
    } else if (step.y > from.y && step.inputs.length === 0 && !this.#entries.has(step)) connect(from, step);
    else this.#jump(from, step);
  }

  #jump(from: Figure, step: Figure): void {
    const jump = this.#add('jumpStep', from, GAP);
    jump.attributes.targetName = step.attributes.name;
    connect(from, jump);
  }

  #wireExits(): void {
    for (const [step, exits] of this.#exits) {
      const fan =
        exits.find(({ bar }) => bar)?.bar ??
        (exits.length > 1 ? this.#add('selectionDivergence', step, 3 * GAP) : step);
      if (fan !== step && fan.inputs.length === 0) connect(step, fan);
      for (const { transition, bar = fan } of exits) connect(bar, transition);
      if (exits.length === 1) continue;
      for (const [index, { transition }] of exits.toSorted((a, b) => a.priority - b.priority).entries())
        transition.attributes.priority = index + 1;
    }
  }

  #wireEntries(): void {
    for (const [step, sources] of this.#entries) {
      if (step.inputs.length > 0) {
        for (const source of sources) this.#jump(source, step);
        continue;
      }
      const meeting = sources.length > 1 ? this.#add('selectionConvergence', step, -GAP / 2) : step;
      for (const source of sources) connect(source, meeting);
      if (meeting !== step) connect(meeting, step);
    }
  }
}
