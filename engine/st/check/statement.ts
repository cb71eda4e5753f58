import { showValue } from '../../documents/scalar.ts';
import type { Expression, ExpressionOf, Range, Statement, StatementOf } from '../syntax/tree.ts';
import { assigned, bitsOf, read } from './access.ts';
import { apply, type Assignment, type Bound, type BoundStatement, constant, constantOf, hidden } from './bound.ts';
import { invalid, isInvalid, pinned, type Place, placeOf, TRAITS } from './bound.ts';
import { asInteger, coerce, convert } from './coerce.ts';
import { bindCondition, bindConstantValue, bindPlace, bindValue, flowUnder } from './expression.ts';
import { atFullWidth, bindBinary } from './operators.ts';
import { FLOW, type Scope } from './scope.ts';
import { BOOL, describe, isAggregate, isDynamic, LINT, widened } from './types.ts';

function bindBitAssignment(
  scope: Scope,
  { base, bit, span }: ExpressionOf<'bit'>,
  value: Expression,
): Assignment | undefined {
  const whole = assigned(scope, bindPlace(scope, base));
  const on = coerce(scope, bindValue(scope, value), BOOL, 'a bit');
  if (!whole) return undefined;
  const [place, again] = pinned(whole);
  const integer = bitsOf(scope, read(scope, again), bit, span);
  const width = atFullWidth(integer.type);
  if (width.kind !== 'integer') return undefined;
  const rest = [bit, width.bits, width.signed].map((item) => constant(item, LINT, span));
  const changed = apply('setBit', [on, integer, ...rest], width, span);
  return { place, value: isDynamic(place.type) ? changed : coerce(scope, changed, place.type, scope.quote(base.span)) };
}

function bindAssignment(scope: Scope, target: Expression, source: Expression): Assignment | undefined {
  if (target.kind === 'bit') return bindBitAssignment(scope, target, source);
  const place = assigned(scope, bindPlace(scope, target));
  const value = bindValue(scope, source, place?.type);
  if (!place) return undefined;
  if (value.traits & TRAITS.asksStepActive) scope.globals.followStepActive.add(place.variable);
  return { place, value: coerce(scope, value, place.type, scope.quote(target.span)) };
}

function bindIf(scope: Scope, statement: StatementOf<'if'>): BoundStatement {
  const branches = statement.branches.map(({ condition: written, body }) => {
    const condition = bindCondition(scope, written);
    scope.flow |= flowUnder(condition);
    return { condition, body: bindStatements(scope, body) };
  });
  return { kind: 'if', span: statement.span, branches, otherwise: bindStatements(scope, statement.otherwise) };
}

function bindLabel(scope: Scope, selector: Place, { low, high }: Range, seen: Set<unknown>): Bound {
  const first = bindConstantValue(scope, low);
  if (!high) {
    const value = constantOf(first);
    if (value !== undefined && seen.has(value)) {
      return scope.report('st-type', low.span, `An earlier branch of this CASE already takes ${showValue(value)}`);
    }
    seen.add(value);
    return bindBinary(scope, '=', selector, first, low.span);
  }
  const last = bindConstantValue(scope, high);
  const span = { start: low.span.start, end: high.span.end };
  const isEmpty = bindBinary(scope, '>', first, last, span);
  if (constantOf(isEmpty) === true)
    return scope.report('st-type', span, 'This range is empty: the lower bound comes first');
  const above = isInvalid(isEmpty) ? isEmpty : bindBinary(scope, '>=', selector, first, span);
  return isInvalid(above)
    ? above
    : bindBinary(scope, 'AND', above, bindBinary(scope, '<=', selector, last, span), span);
}

/** The value that a CASE chooses by. If it fits no label at all, that is one mistake and not one for each. */
function bindSelector(scope: Scope, { selector, branches }: StatementOf<'case'>): Bound {
  const value = bindValue(scope, selector);
  const { type, span } = value;
  if (isAggregate(type) || type.kind === 'real') {
    const hint = type.kind === 'real' ? 'Use IF and ELSIF, or make it whole with TRUNC(…).' : undefined;
    return scope.report('st-type', span, `CASE cannot choose by ${describe(type)}`, { hint });
  }
  const { globals } = scope;
  const labels = globals.trial(() =>
    branches.flatMap((branch) => branch.labels.map(({ low }) => bindConstantValue(scope, low))),
  );
  const first = labels.find((label) => !isInvalid(label));
  if (!first || isInvalid(value)) return value;
  if (globals.trial(() => labels.every((label) => isInvalid(bindBinary(scope, '=', value, label, span))))) {
    const message = `${scope.quote(span)} is ${describe(type)}, but ${scope.quote(first.span)} is ${describe(first.type)}`;
    return scope.report('st-type', span, message);
  }
  // Checked here, a wrong value is read again on a retry.
  return isDynamic(type) ? coerce(scope, value, widened(first.type), 'this CASE') : value;
}

/** A CASE is an IF on a value that is evaluated once. */
function bindCase(scope: Scope, statement: StatementOf<'case'>): BoundStatement[] {
  const { span } = statement;
  const value = bindSelector(scope, statement);
  const selector = placeOf(hidden(value.type), value.span);
  scope.flow |= flowUnder(value);
  const seen = new Set<unknown>();
  const branches = statement.branches.map(({ labels, body }) => {
    const [first = invalid(span), ...rest] = labels.map((range) => bindLabel(scope, selector, range, seen));
    const condition = rest.reduce((left, right) => bindBinary(scope, 'OR', left, right, right.span), first);
    return { condition, body: bindStatements(scope, body) };
  });
  return [
    { kind: 'assign', span, place: selector, value },
    { kind: 'if', span, branches, otherwise: bindStatements(scope, statement.otherwise) },
  ];
}

function bindFor(scope: Scope, statement: StatementOf<'for'>): BoundStatement[] {
  const { span } = statement;
  const counter = assigned(scope, bindPlace(scope, statement.counter));
  const whole = (node: Expression): Bound => asInteger(scope, bindValue(scope, node), 'a FOR loop');
  let from = whole(statement.from);
  const to = whole(statement.to);
  const by = convert('stride', statement.by ? whole(statement.by) : constant(1, LINT, span), LINT);
  if (counter && !isInvalid(counter)) {
    const { type, variable } = counter;
    // Other assignments may have made an implicit variable a REAL.
    const counts =
      type.kind === 'integer' || (variable.role === 'shared' && (type.kind === 'real' || type.kind === 'number'));
    if (counts) from = coerce(scope, from, type, variable.name);
    else
      scope.report(
        'st-type',
        counter.span,
        `A FOR loop counts in an integer, but ${variable.name} is ${describe(type)}`,
      );
  }
  const alwaysRuns = constantOf(apply('isPast', [from, to, by], BOOL, span)) === false;
  scope.flow |= FLOW.inLoop | (alwaysRuns ? 0 : flowUnder(from) | flowUnder(to));
  const body = bindStatements(scope, statement.body);
  return counter ? [{ kind: 'for', span, counter, from, to, by, body }] : [];
}

function bindLoop(scope: Scope, { kind, span, ...loop }: StatementOf<'while' | 'repeat'>): BoundStatement {
  scope.flow |= FLOW.inLoop;
  if (kind === 'repeat') {
    return { kind, span, body: bindStatements(scope, loop.body), condition: bindCondition(scope, loop.condition) };
  }
  const condition = bindCondition(scope, loop.condition);
  if (constantOf(condition) !== true) scope.flow |= flowUnder(condition);
  return { kind, span, condition, body: bindStatements(scope, loop.body) };
}

function bindStatement(scope: Scope, statement: Statement): BoundStatement | BoundStatement[] {
  const { span } = statement;
  const skipsRest = FLOW.conditional | (scope.flow & FLOW.underStepActive);
  switch (statement.kind) {
    case 'assign': {
      const assignment = bindAssignment(scope, statement.target, statement.value);
      return assignment ? { kind: 'assign', span, ...assignment } : [];
    }
    case 'evaluate':
      return { kind: 'evaluate', span, value: read(scope, bindPlace(scope, statement.expression)) };
    case 'if':
      return bindIf(scope, statement);
    case 'case':
      return bindCase(scope, statement);
    case 'for':
    case 'while':
    case 'repeat': {
      const { afterExit } = scope;
      const loop = statement.kind === 'for' ? bindFor(scope, statement) : bindLoop(scope, statement);
      scope.afterExit = afterExit;
      return loop;
    }
    case 'exit':
    case 'continue':
      if (!scope.inLoop) {
        const hint = 'RETURN ends an action or a function.';
        scope.report('st-syntax', span, `${statement.kind.toUpperCase()} is not inside a loop`, { hint });
      }
      scope.afterExit |= skipsRest;
      return { kind: statement.kind, span };
    case 'return':
      scope.afterReturn |= skipsRest;
      return { kind: 'return', span };
  }
}

export function bindStatements(scope: Scope, statements: readonly Statement[]): BoundStatement[] {
  const { flow } = scope;
  const bound: BoundStatement[] = [];
  for (const statement of statements) {
    const result = bindStatement(scope, statement);
    if (Array.isArray(result)) bound.push(...result);
    else bound.push(result);
    scope.flow = flow;
  }
  return bound;
}
