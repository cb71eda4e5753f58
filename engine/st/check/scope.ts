import { nearest } from '../../documents/nearest.ts';
import type { ProblemCode, Span, TextFix } from '../../documents/problem.ts';
import { LIMITS } from '../../limits.ts';
import type { HostBuiltin } from '../machine.ts';
import type { StepScope, StProblem, StSource, TagLookup } from '../source.ts';
import { excerpt, isIdentifier } from '../syntax/token.ts';
import { type Bound, invalid, type UserFunction, type Variable } from './bound.ts';
import type { StType } from './types.ts';

/** Looking for the nearest name takes a pass over all names, so only the first problems get a suggestion. */
const SUGGESTIONS = 200;

/** What all the ST of one source has in common. Names are keyed in lower case. */
export class Globals {
  readonly source: StSource;
  readonly problems: StProblem[] = [];
  readonly variables = new Map<string, Variable>();
  /** By slot. */
  readonly slots: Variable[] = [];
  readonly types = new Map<string, StType>();
  /** The type of each enum member's bare name. */
  readonly members = new Map<string, StType>();
  readonly functions = new Map<string, UserFunction>();
  readonly skippedNames = new Set<string>();
  /** Variables that were assigned something that depends on `STEP_ACTIVE`. */
  readonly followStepActive = new Set<Variable>();
  /** What `STEP_ACTIVE` resolves against inside a function. */
  readonly actionSteps: ReadonlyMap<string, number> | null;
  /** While types are being worked out, nothing is reported or recorded: the text will be checked again. */
  isTrial = false;
  suggestionsLeft = SUGGESTIONS;
  /** See `Scope.expand`. */
  expanded = 0;
  /** The paths that have been looked up. */
  readonly tags = new Map<string, TagLookup>();
  private readonly stepNames = new Map<ReadonlyMap<string, number>, Map<string, string[]>>();
  private readonly oddNames = new Map<ReadonlyMap<string, number>, Set<string>>();

  constructor(source: StSource) {
    this.source = source;
    this.actionSteps = source.pieces.find(({ scope }) => scope.actionSteps)?.scope.actionSteps ?? null;
  }

  tag(path: string): TagLookup {
    let found = this.tags.get(path);
    if (!found) this.tags.set(path, (found = this.source.tag(path)));
    return found;
  }

  share(variable: Variable): void {
    variable.slot = this.slots.push(variable) - 1;
    const key = variable.name.toLowerCase();
    if (!this.variables.has(key)) this.variables.set(key, variable);
  }

  /** A chart's step names, by their lower case. */
  stepsByKey({ steps }: StepScope): ReadonlyMap<string, readonly string[]> {
    let byKey = this.stepNames.get(steps);
    if (byKey) return byKey;
    this.stepNames.set(steps, (byKey = new Map<string, string[]>()));
    for (const name of steps.keys()) byKey.set(name.toLowerCase(), [...(byKey.get(name.toLowerCase()) ?? []), name]);
    return byKey;
  }

  /** The lower-case names of a chart's steps that are not identifiers. */
  oddSteps(chart: StepScope): ReadonlySet<string> {
    let odd = this.oddNames.get(chart.steps);
    if (odd) return odd;
    odd = new Set([...this.stepsByKey(chart).keys()].filter((name) => !isIdentifier(name)));
    this.oddNames.set(chart.steps, odd);
    return odd;
  }

  trial<Result>(attempt: () => Result): Result {
    this.isTrial = true;
    const result = attempt();
    this.isTrial = false;
    return result;
  }
}

/** The circumstances in which some code runs, as bits. */
export const FLOW = { conditional: 1, underStepActive: 2, inLoop: 4 } as const;

export interface CallRecord {
  callee: HostBuiltin | UserFunction;
  args: Bound[];
  span: Span;
  flow: number;
}

export interface Advice {
  hint?: string;
  fix?: TextFix;
}

/** One action, condition or function while it is checked, with what has been learnt of it. */
export class Scope {
  readonly globals: Globals;
  readonly piece: StProblem['piece'];
  readonly text: string;
  /** Undefined in the declarations, which belong to no chart. */
  readonly chart: StepScope | undefined;
  readonly isCondition: boolean;
  readonly locals = new Map<string, Variable>();
  readonly calls: CallRecord[] = [];
  // Made when first needed: after a keystroke, most of a phase's scopes are never looked into.
  #reads: Map<Variable, Span> | undefined;
  #assigns: Set<Variable> | undefined;
  /** Names already reported as unknown here. */
  #unknownNames: Set<string> | undefined;
  traits = 0;
  effect: string | undefined;
  /** Of the enclosing statements. */
  flow = 0;
  /** What an earlier `RETURN`, or an `EXIT` or `CONTINUE` of this loop, adds to the flow of all that follows. */
  afterReturn = 0;
  afterExit = 0;
  /** Inside an array's bound, a label or a default. */
  needsConstant = false;

  constructor(globals: Globals, piece: StProblem['piece']) {
    const own = piece === 'declarations' ? undefined : globals.source.pieces[piece];
    this.globals = globals;
    this.piece = piece;
    this.text = own?.text ?? globals.source.declarations;
    this.chart = own?.scope;
    this.isCondition = own?.kind === 'condition';
  }

  get reads(): Map<Variable, Span> {
    return (this.#reads ??= new Map<Variable, Span>());
  }

  get assigns(): Set<Variable> {
    return (this.#assigns ??= new Set<Variable>());
  }

  variable(key: string): Variable | undefined {
    return this.locals.get(key) ?? this.globals.variables.get(key);
  }

  quote(span: Span): string {
    return excerpt(this.text, span);
  }

  /** Gives the node that stands for what was wrong. */
  report(code: ProblemCode, span: Span, message: string, advice?: Advice): Bound {
    if (!this.globals.isTrial) this.globals.problems.push({ piece: this.piece, code, message, span, ...advice });
    return invalid(span);
  }

  /** Proposes the nearest candidate for the word at `span`, if there is one. */
  suggest(
    word: string,
    span: Span,
    candidates: () => Iterable<string>,
    spell = (name: string) => name,
  ): Advice | undefined {
    if (this.globals.isTrial || this.globals.suggestionsLeft-- <= 0) return undefined;
    const found = nearest(word, candidates());
    if (found === undefined) return undefined;
    const text = spell(found);
    return { hint: `Did you mean ${text}?`, fix: { title: `Change to ${text}`, span, text } };
  }

  /** Whether an unknown name is news: not reported here yet, and not declared in text that was skipped. */
  isFirstUnknown(key: string): boolean {
    if (this.globals.isTrial || this.globals.skippedNames.has(key) || this.#unknownNames?.has(key)) return false;
    (this.#unknownNames ??= new Set()).add(key);
    return true;
  }

  /** Counts what a call at `span` brings in from its function, which grows as calls times functions. False past the limit. */
  expand(amount: number, span: Span): boolean {
    const { globals } = this;
    if (globals.expanded > LIMITS.stExpansion) return false;
    if ((globals.expanded += amount) <= LIMITS.stExpansion) return true;
    const message = `With the functions written out wherever they are called, the ST is over the limit of ${LIMITS.stExpansion} calls and variables`;
    globals.problems.push({ code: 'limit-exceeded', message, span, piece: this.piece });
    return false;
  }

  recordCall(callee: CallRecord['callee'], args: Bound[], span: Span, traits: number): void {
    if (this.globals.isTrial) return;
    this.traits |= traits;
    this.calls.push({ callee, args, span, flow: this.flow | this.afterReturn | this.afterExit });
  }

  get inLoop(): boolean {
    return (this.flow & FLOW.inLoop) !== 0;
  }
}
