/** ST as it was written. Every node has a span, and a text with mistakes still has a tree. */
import type { Scalar } from '../../documents/model.ts';
import type { Span } from '../../documents/problem.ts';
import type { Mistake } from './token.ts';

export interface Name {
  text: string;
  /** In lower case, which is how names are compared. */
  key: string;
  span: Span;
}

export type Comparison = '=' | '<>' | '<' | '<=' | '>' | '>=';
export type BinaryOperator = Comparison | 'OR' | 'XOR' | 'AND' | '+' | '-' | '*' | '/' | 'MOD' | '**';

export interface Argument {
  name: Name | undefined;
  /** Written `name => variable`. */
  isOutput: boolean;
  value: Expression;
}

export type Expression = { span: Span } & (
  | { kind: 'literal'; type: 'integer' | 'real' | 'time' | 'string' | 'bool'; value: Scalar }
  /** `INT#5`, `Colour#Red`. */
  | { kind: 'typed'; type: Name; value: Expression }
  | { kind: 'name'; name: Name }
  | { kind: 'group'; inner: Expression }
  | { kind: 'unary'; operator: '+' | '-' | 'NOT'; operand: Expression }
  /** Operators of one precedence, applied from the left. It is a list, so that length never becomes depth. */
  | { kind: 'chain'; first: Expression; links: { operator: BinaryOperator; operand: Expression }[] }
  | { kind: 'field'; base: Expression; field: Name }
  | { kind: 'bit'; base: Expression; bit: number }
  | { kind: 'index'; base: Expression; indexes: Expression[] }
  | { kind: 'call'; callee: Name; args: Argument[] }
  /** Its mistake is reported. `partial` is as much as could be read, which is not checked. */
  | { kind: 'invalid'; partial?: Expression }
);
export type ExpressionOf<Kind extends Expression['kind']> = Extract<Expression, { kind: Kind }>;

/** A single value has no `high`. */
export interface Range {
  low: Expression;
  high: Expression | undefined;
}

export type Statement = { span: Span } & (
  | { kind: 'assign'; target: Expression; value: Expression }
  | { kind: 'evaluate'; expression: Expression }
  | { kind: 'if'; branches: { condition: Expression; body: Statement[] }[]; otherwise: Statement[] }
  | { kind: 'case'; selector: Expression; branches: { labels: Range[]; body: Statement[] }[]; otherwise: Statement[] }
  | { kind: 'for'; counter: Expression; from: Expression; to: Expression; by?: Expression; body: Statement[] }
  | { kind: 'while' | 'repeat'; condition: Expression; body: Statement[] }
  | { kind: 'exit' | 'continue' | 'return' }
);
export type StatementOf<Kind extends Statement['kind']> = Statement & { kind: Kind };

export type TypeSpec = { span: Span } & (
  | { kind: 'named'; name: Name; /** A subrange, or the length of a `STRING`. */ range?: Range }
  | { kind: 'array'; dimensions: Range[]; element: TypeSpec }
  | { kind: 'enum'; members: { name: Name; value: Expression | undefined }[] }
  | { kind: 'struct'; fields: Declaration[] }
  | { kind: 'invalid' }
);

export type Initializer =
  | Expression
  /** An item without a value, `3()`, keeps the default. */
  | { kind: 'items'; span: Span; items: { count: number; value: Initializer | undefined }[] }
  | { kind: 'fields'; span: Span; fields: { name: Name; value: Initializer }[] };

/** Of variables, fields or types. */
export interface Declaration {
  names: Name[];
  type: TypeSpec;
  initializer: Initializer | undefined;
  span: Span;
}

export type Section = 'local' | 'constant' | 'input' | 'output' | 'in-out';

export interface Body {
  variables: (Declaration & { section: Section })[];
  statements: Statement[];
}

export interface FunctionDeclaration extends Body {
  name: Name;
  result: TypeSpec | undefined;
  /** Its heading or declarations have a mistake, so calls cannot be checked against them. */
  broken: boolean;
  span: Span;
}

export interface Parsed {
  mistakes: Mistake[];
  /** Names that seem to be declared or assigned in text that was skipped. Using one is no further mistake. */
  skippedNames: string[];
}

export interface PieceTree extends Parsed, Body {
  empty: boolean;
  /** Of a condition that is not empty. */
  condition: Expression | undefined;
}

export interface DeclarationsTree extends Parsed {
  types: Declaration[];
  functions: FunctionDeclaration[];
}
