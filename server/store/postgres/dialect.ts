/** Makes PostgreSQL take the queries and the values that SQLite takes, and give the same back. */
import {
  Kysely,
  OperatorNode,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  PrimitiveValueListNode,
  type BinaryOperationNode,
  type Driver,
} from 'kysely';
import pg from 'pg';
import type { Database } from '../schema.ts';

/** Text there can hold neither NUL nor half a surrogate pair. They are kept as U+0001 and four hex digits, as is U+0001. */
const MARK = '\u0001';
const UNFIT = new RegExp(`[\0${MARK}\\p{Surrogate}]`, 'gu');
const MARKED = new RegExp(`${MARK}([0-9a-f]{4})`, 'g');

export function toParameter(value: unknown): unknown {
  if (typeof value !== 'string') return Number.isNaN(value) ? null : value;
  return value.replace(UNFIT, (unit) => MARK + unit.charCodeAt(0).toString(16).padStart(4, '0'));
}

function fromText(text: string): string {
  return text.includes(MARK) ? text.replace(MARKED, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))) : text;
}

export const TYPES = new pg.TypeOverrides();
TYPES.setTypeParser(pg.types.builtins.TEXT, fromText);
TYPES.setTypeParser(pg.types.builtins.INT8, Number);
TYPES.setTypeParser(pg.types.builtins.NUMERIC, Number);
TYPES.setTypeParser(pg.types.builtins.BOOL, (flag) => Number(flag === 't'));

class Compiler extends PostgresQueryCompiler {
  /** `in ()` is a syntax error. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const { operator, rightOperand: list } = node;
    if (PrimitiveValueListNode.is(list) && list.values.length === 0 && OperatorNode.is(operator))
      this.append(String(operator.operator === 'not in'));
    else super.visitBinaryOperation(node);
  }

  /** A parameter takes the type of the column beside it, and one that is no whole number would be refused as such. */
  protected override appendValue(parameter: unknown): void {
    super.appendValue(parameter);
    if (typeof parameter === 'number' && !Number.isSafeInteger(parameter)) this.append('::float8');
  }
}

export function databaseOn(driver: Driver): Database {
  return new Kysely({
    dialect: {
      createAdapter: () => new PostgresAdapter(),
      createDriver: () => driver,
      createIntrospector: (db) => new PostgresIntrospector(db),
      createQueryCompiler: () => new Compiler(),
    },
  });
}
