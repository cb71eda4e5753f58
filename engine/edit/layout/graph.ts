/** A chart as the graph that is drawn: transitions and Simultaneous bars are vertices, like steps. */
import type { ChartLevel } from '../../documents/levels.ts';
import type { Chart, ChartDivergence, ChartStep } from '../../documents/model.ts';
import type { BranchMembership } from '../../chart/structure-branches.ts';
import type { StepStructure } from '../../chart/structure.ts';
import { analyseStructure } from '../../chart/structure.ts';
import { guardFace, stepFace, type GuardFace, type StepFace } from './faces.ts';
import type { ChartElement, ElementPath } from './shapes.ts';

export interface Vertex {
  id: string;
  /**
   * A `fork` opens into one `branch` for each branch, and a `join` closes it. A `merge` gathers the alternatives
   * within one branch before the join. Only a step and a fork have more than one way out.
   */
  kind: 'step' | 'guard' | 'fork' | 'branch' | 'merge' | 'join';
  owner: string | null;
  /** Among steps, the order of the document. */
  index: number;
  step: StepFace | null;
  guard: GuardFace | null;
  /** A guard's. */
  priority: number;
  rank: number | null;
  /** A step's first Selective divergence, which its single line stands for. */
  selective: string | null;
  /** An interlock that leads here stays within its Simultaneous branch, whose convergence waits for this. */
  recovers: boolean;
  /** Interlocks are among `ins`, but not among `outs`. */
  ins: Edge[];
  outs: Edge[];
  interlocks: Edge[];
  /** The passes fill these in, in this order. */
  row: number;
  x: number;
  top: number;
  bottom: number;
}

export interface Edge {
  from: Vertex;
  to: Vertex;
  interlock: { id: string; face: GuardFace } | null;
  /** It leaves sideways for a lane, and does not drop straight down. */
  detour: boolean;
}

export interface Graph {
  vertices: Vertex[];
  initial: Vertex | undefined;
  elements: Map<string, ChartElement>;
}

type Way = Pick<Edge, 'from' | 'interlock'>;

interface Fork {
  id: string;
  /** By branch, what arrives at the convergence. */
  arrivals: Way[][];
}

function newVertex(id: string, kind: Vertex['kind'], owner: string | null, index: number): Vertex {
  return {
    id,
    kind,
    owner,
    index,
    step: null,
    guard: null,
    priority: 0,
    rank: null,
    selective: null,
    recovers: false,
    ins: [],
    outs: [],
    interlocks: [],
    row: -1,
    x: NaN,
    top: 0,
    bottom: 0,
  };
}

function connect(from: Vertex, to: Vertex, interlock: Edge['interlock'] = null): void {
  const edge = { from, to, interlock, detour: interlock !== null };
  (interlock ? from.interlocks : from.outs).push(edge);
  to.ins.push(edge);
}

class GraphBuilder {
  readonly vertices: Vertex[] = [];
  readonly elements = new Map<string, ChartElement>();
  readonly steps = new Map<string, Vertex>();
  readonly #repeats = new Map<string, number>();
  readonly #divergences: readonly ChartDivergence[];
  readonly #branchesOf = new Map<string, BranchMembership[]>();
  /** By the index of the divergence. */
  readonly #forks = new Map<number, Fork>();

  readonly #abovePhase: ChartLevel | undefined;

  constructor(chart: Chart, abovePhase: ChartLevel | undefined) {
    this.#abovePhase = abovePhase;
    this.#divergences = chart.divergences ?? [];
    const hasInitial = chart.steps.some((step) => step.name === chart.initialStep);
    const structure = analyseStructure(hasInitial ? chart : { ...chart, initialStep: chart.steps[0]?.name ?? '' });
    chart.steps.forEach((step, index) => this.#addStep(step, index, chart.initialStep, structure.steps[index]));
    chart.transitions?.forEach((transition, index) => {
      const { from, to, interlock, conditionST, description } = transition;
      const label = `${interlock ? 'Interlock' : 'Transition'} from ${from} to ${to}`;
      const id = this.#addElement('transition', [from, to], ['transitions', index], label);
      if (interlock) {
        const face = guardFace(conditionST, description ? `Interlock: ${description}` : 'Interlock', 'No condition');
        this.#lead(this.#step(from), from, to, { id, face });
      } else {
        this.#lead(this.#addGuard(id, from, transition), from, to);
      }
    });
    chart.divergences?.forEach((divergence, index) => this.#addDivergence(divergence, index));
    this.#closeForks();
    for (const step of this.steps.values()) rankGuards(step);
  }

  #add(id: string, kind: Vertex['kind'], owner: string | null): Vertex {
    const vertex = newVertex(id, kind, owner, this.vertices.length);
    this.vertices.push(vertex);
    return vertex;
  }

  #addElement(kind: string, names: string[], path: ElementPath, label: string): string {
    const key = `${kind}:${names.map((name) => name.replace(/[%>#]/g, encodeURIComponent)).join('>')}`;
    const repeat = (this.#repeats.get(key) ?? 0) + 1;
    this.#repeats.set(key, repeat);
    const id = repeat === 1 ? key : `${key}#${repeat}`;
    this.elements.set(id, { path, label });
    return id;
  }

  #addStep(step: ChartStep, index: number, initialStep: string, structure: StepStructure | undefined): void {
    const first = !this.steps.has(step.name);
    const initial = first && step.name === initialStep;
    const label = `${initial ? 'Initial step' : 'Step'} ${step.name}`;
    const id = this.#addElement('step', [step.name], ['steps', index], label);
    const vertex = this.#add(id, 'step', id);
    vertex.step = stepFace(step, initial, false, this.#abovePhase && { level: this.#abovePhase, order: index + 1 });
    if (!first || !structure) return;
    vertex.recovers = structure.onlyByInterlock && structure.branches.length > 0;
    this.steps.set(step.name, vertex);
    this.#branchesOf.set(step.name, structure.branches);
  }

  #step(name: string): Vertex {
    let vertex = this.steps.get(name);
    if (!vertex) {
      vertex = this.#add(`missing:${name}`, 'step', null);
      vertex.step = stepFace({ name }, false, true);
      this.steps.set(name, vertex);
    }
    return vertex;
  }

  #addGuard(
    id: string,
    from: string,
    source: { conditionST?: string; description?: string; priority?: number },
  ): Vertex {
    const guard = this.#add(id, 'guard', id);
    guard.guard = guardFace(source.conditionST, source.description);
    guard.priority = source.priority ?? 0;
    connect(this.#step(from), guard);
    return guard;
  }

  /** Leads a way out of step `from` on to `to`, by way of the convergence of the innermost branch that ends there. */
  #lead(way: Vertex, from: string, to: string, interlock: Edge['interlock'] = null): void {
    const branch = this.#branchesOf.get(from)?.findLast(([index]) => this.#divergences[index]?.convergeAt === to);
    if (branch) this.#arrive({ from: way, interlock }, branch);
    else connect(way, this.#step(to), interlock);
  }

  #arrive(way: Way, [divergence, branch]: BranchMembership): void {
    (this.#fork(divergence).arrivals[branch] ??= []).push(way);
  }

  #fork(divergence: number): Fork {
    const fork = this.#forks.get(divergence) ?? { id: '', arrivals: [] };
    this.#forks.set(divergence, fork);
    return fork;
  }

  #addDivergence(divergence: ChartDivergence, index: number): void {
    const { name, type, from, branches, convergeAt } = divergence;
    const id = this.#addElement('divergence', [name], ['divergences', index], `${type} divergence ${name}`);
    const branchId = (to: string, branch: number) =>
      this.#addElement('branch', [name, to], ['divergences', index, 'branches', branch], `Branch of ${name} to ${to}`);
    if (type === 'Selective') {
      this.#step(from).selective ??= id;
      branches.forEach((branch, at) => {
        this.#lead(this.#addGuard(branchId(branch.to, at), from, branch), from, branch.to);
      });
      return;
    }
    const fork = this.#add(`fork:${id}`, 'fork', id);
    connect(this.#addGuard(id, from, divergence), fork);
    this.#fork(index).id = id;
    branches.forEach(({ to }, at) => {
      const owner = branchId(to, at);
      const branch = this.#add(owner, 'branch', owner);
      connect(fork, branch);
      if (to === convergeAt) this.#arrive({ from: branch, interlock: null }, [index, at]);
      else connect(branch, this.#step(to));
    });
  }

  /** Innermost first, because a join may itself arrive at the convergence round it. */
  #closeForks(): void {
    const depth = (index: number) => this.#branchesOf.get(this.#divergences[index]?.from ?? '')?.length ?? 0;
    for (const [index, { id, arrivals }] of [...this.#forks].sort(([a], [b]) => depth(b) - depth(a))) {
      const { from = '', convergeAt } = this.#divergences[index] ?? {};
      if (convergeAt === undefined || arrivals.length === 0) continue;
      const join = this.#add(`join:${id}`, 'join', id);
      arrivals.forEach((ways, branch) => {
        const interlocked = ways.some((way) => way.interlock);
        const end = ways.length > 1 || interlocked ? this.#add(`merge:${branch}:${id}`, 'merge', null) : join;
        if (interlocked) end.recovers = true;
        for (const way of ways) connect(way.from, end, way.interlock);
        if (end !== join) connect(end, join);
      });
      this.#lead(join, from, convergeAt);
    }
  }
}

/** Lowest priority first, then transitions before divergences, which is the order in which they were added. */
function rankGuards(step: Vertex): void {
  if (step.outs.length < 2) return;
  step.outs.sort((a, b) => a.to.priority - b.to.priority);
  step.outs.forEach((edge, index) => (edge.to.rank = index + 1));
}

/** A name that no step has gets a placeholder, and a name that several have means the first. */
export function chartGraph(chart: Chart, abovePhase?: ChartLevel): Graph {
  const { vertices, elements, steps } = new GraphBuilder(chart, abovePhase);
  return { vertices, elements, initial: steps.get(chart.initialStep) };
}
