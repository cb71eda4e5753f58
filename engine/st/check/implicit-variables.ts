/** Finds the variables that are declared by being assigned, and the type that each one's assignments agree on. */
import type { Body, Expression, ExpressionOf, Name } from '../syntax/tree.ts';
import { type SyntaxNode, walk, walkBody } from '../syntax/walk.ts';
import { matchArguments } from './arguments.ts';
import type { Variable } from './bound.ts';
import { signatureOf } from './call.ts';
import { components } from './components.ts';
import { bindValue } from './expression.ts';
import type { Globals, Scope } from './scope.ts';
import { agree, describe, DYNAMIC, ERROR, LINT, type StType, widened } from './types.ts';

interface Site {
  scope: Scope;
  name: Name;
  variable: Variable;
  /** What is assigned, or its type where that is plain. */
  source: { value: Expression } | { type: StType };
  /** As last worked out. */
  type: StType;
}

const ASSIGNING: ReadonlySet<SyntaxNode['kind']> = new Set(['assign', 'for', 'call', 'invalid']);

class Sites {
  readonly byVariable = new Map<Variable, Site[]>();

  add(scope: Scope, target: Expression, source: Site['source']): void {
    if (target.kind !== 'name') return;
    const { name } = target;
    let variable = scope.variable(name.key);
    if (!variable) {
      variable = { name: name.text, type: ERROR, role: 'shared', declaredAt: name };
      scope.globals.share(variable);
      this.byVariable.set(variable, []);
    }
    this.byVariable.get(variable)?.push({ scope, name, variable, source, type: ERROR });
  }

  visit(scope: Scope, node: SyntaxNode): void {
    if (node.kind === 'assign') this.add(scope, node.target, { value: node.value });
    else if (node.kind === 'for') this.add(scope, node.counter, { type: LINT });
    else if (node.kind === 'call') this.visitCall(scope, node);
    // A statement that could not be read still declares what it assigns.
    else if (node.kind === 'invalid' && node.partial?.kind === 'call') this.visitCall(scope, node.partial);
  }

  private visitCall(scope: Scope, call: ExpressionOf<'call'>): void {
    const callee = scope.globals.functions.get(call.callee.key);
    const hasOutputs = callee?.parameters.at(-1)?.role === 'output';
    const matched = hasOutputs ? matchArguments(scope, call, signatureOf(callee)) : undefined;
    for (const [at, argument] of (matched ?? call.args).entries()) {
      const parameter = matched && callee?.parameters[at];
      if (!argument || (!argument.isOutput && parameter?.role !== 'output')) continue;
      this.add(scope, argument.value, { type: parameter?.type ?? ERROR });
    }
  }
}

const assigners = new WeakMap<Body, SyntaxNode[]>();

/** The nodes that may assign something. A tree outlives a check where its text is remembered. */
function assignersIn(tree: Body): SyntaxNode[] {
  const known = assigners.get(tree);
  if (known) return known;
  const found: SyntaxNode[] = [];
  walkBody(tree, (node) => ASSIGNING.has(node.kind) && found.push(node));
  assigners.set(tree, found);
  return found;
}

function variablesIn({ scope, source }: Site): Variable[] {
  const found: Variable[] = [];
  if ('type' in source) return found;
  walk(source.value, (node) => {
    const variable = node.kind === 'name' ? scope.variable(node.name.key) : undefined;
    if (variable?.role === 'shared' && variable.declaredAt) found.push(variable);
  });
  return found;
}

/** Widens the variable to hold what this site assigns. True if its type changed. */
function learn(site: Site): boolean {
  const { scope, source, variable } = site;
  site.type = 'type' in source ? source.type : bindValue(scope, source.value).type;
  if (site.type.kind === 'error') return false;
  const before = variable.type;
  variable.type = before.kind === 'error' ? widened(site.type) : (agree(before, site.type) ?? before);
  return variable.type !== before;
}

/** Works out variables that depend on each other. A type only ever widens, and not far, so this ends. */
function settle(variables: Variable[], sites: Site[], uses: ReadonlyMap<Site, Variable[]>): void {
  const dependents = new Map(variables.map((variable) => [variable, new Set<Site>()]));
  for (const site of sites) for (const used of uses.get(site) ?? []) dependents.get(used)?.add(site);
  const queue = new Set(sites);
  const changed = (variable: Variable): void => dependents.get(variable)?.forEach((site) => queue.add(site));
  const drain = (): void => {
    for (const site of queue) if (queue.delete(site) && learn(site)) changed(site.variable);
  };
  drain();
  for (const variable of variables) {
    const feedsItself = dependents.get(variable)?.size;
    if (variable.type.kind !== 'error' || !feedsItself) continue;
    // Assigned only from itself, as in `n := n + 1`, so that running it will fault.
    variable.type = DYNAMIC;
    changed(variable);
  }
  drain();
}

/** The first assignment that does not agree with those before it. */
function conflictIn(sites: readonly Site[]): { site: Site; before: StType } | undefined {
  let before: StType | undefined;
  for (const site of sites) {
    if (site.type.kind === 'error') continue;
    const common = agree(before ?? site.type, site.type);
    if (!common && before) return { site, before };
    before = common;
  }
  return undefined;
}

export function declareImplicitVariables(globals: Globals, routines: readonly { scope: Scope; tree: Body }[]): void {
  const conflicts = globals.trial(() => {
    const sites = new Sites();
    for (const { scope, tree } of routines) for (const node of assignersIn(tree)) sites.visit(scope, node);
    const sitesOf = (variable: Variable): Site[] => sites.byVariable.get(variable) ?? [];
    const uses = new Map([...sites.byVariable.values()].flat().map((site) => [site, variablesIn(site)]));
    const needs = (variable: Variable): Variable[] => sitesOf(variable).flatMap((site) => uses.get(site) ?? []);
    return components(sites.byVariable.keys(), needs).flatMap((variables) => {
      settle(variables, variables.flatMap(sitesOf), uses);
      const found = variables.flatMap((variable) => conflictIn(sitesOf(variable)) ?? []);
      for (const { site } of found) site.variable.type = ERROR;
      return found;
    });
  });
  for (const { site, before } of conflicts) {
    const message = `"${site.name.text}" is assigned ${describe(site.type)} here, but ${describe(before)} elsewhere`;
    const hint = 'A variable has one type in the whole phase. Use another name, or convert the value.';
    site.scope.report('st-type', site.name.span, message, { hint });
  }
}
