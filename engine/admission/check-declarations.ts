/** A document's roles, parameters and outputs. Defaults and bounds are left in their declared type. */
import type { FieldPath, ParameterSpec, PhaseSpec } from '../documents/model.ts';
import { showValue } from '../documents/scalar.ts';
import { quote } from '../documents/spelling.ts';
import { KEYWORDS, NAME } from '../st/syntax/token.ts';
import { checkUnique } from './check-unique.ts';
import type { Review } from './review.ts';
import { magnitude, outOfBounds, readTyped } from './typed-value.ts';

const IDENTIFIER = new RegExp(`^${NAME.source}$`, 'u');
const RESERVED: ReadonlySet<string> = new Set(KEYWORDS);

/** Why a name will not do, if it will not. `reason` follows "because". */
export type NameRule = (name: string) => { reason: string; hint: string } | undefined;

const ST_NAME: NameRule = (name) => {
  const reason = 'ST could not refer to it';
  if (RESERVED.has(name.toUpperCase())) return { reason, hint: 'It is a keyword of ST.' };
  return IDENTIFIER.test(name) ? undefined : { reason, hint: 'Use letters, digits and _, and start with a letter.' };
};

/** Gives the variables whose type could not be read. */
export function checkDeclarations(
  spec: Pick<PhaseSpec, 'cmRoles' | 'parameters' | 'outputs'>,
  review: Review,
  rule = ST_NAME,
): string[] {
  const { cmRoles = [], parameters = [], outputs = [] } = spec;
  checkUnique(
    cmRoles.map((name, index) => ({ name, path: ['spec', 'cmRoles', index], what: 'a role' })),
    review,
  );
  const variables = [
    ...parameters.map(({ name }, index) => ({
      name,
      path: ['spec', 'parameters', index, 'name'],
      what: 'a parameter',
    })),
    ...outputs.map(({ name }, index) => ({ name, path: ['spec', 'outputs', index, 'name'], what: 'an output' })),
  ];
  checkUnique(variables, review, 'ignored');
  for (const { name, path, what } of variables) {
    const fault = rule(name);
    if (!fault) continue;
    const mended = name.trim().replace(/[^\p{L}\p{N}_]+/gu, '_');
    const message = `${quote(name)} cannot be the name of ${what}, because ${fault.reason}`;
    review.report({ code: 'schema', message, hint: fault.hint, path });
    review.damage.addWords(`${mended} ${name.replaceAll('-', ' ')}`);
  }
  for (const [index, parameter] of parameters.entries()) {
    const path = ['spec', 'parameters', index];
    if (!review.damage.at([...path, 'type'])) checkParameter(parameter, path, review);
  }
  return variables.filter(({ path }) => review.damage.at([...path.slice(0, -1), 'type'])).map(({ name }) => name);
}

function checkParameter(parameter: ParameterSpec, path: FieldPath, review: Review): void {
  const { name, type } = parameter;
  const slot = (field: string) =>
    ({ type, path: [...path, field], subject: `The ${field} of ${quote(name)}`, code: 'schema' }) as const;
  for (const field of ['minValue', 'maxValue'] as const) {
    const bound = parameter[field];
    if (bound === '') delete parameter[field];
    else if (bound !== undefined && (type === 'BOOL' || type === 'STRING')) {
      review.report({
        code: 'schema',
        message: `A ${type} parameter takes no ${field}`,
        hint: 'Remove it.',
        path: [...path, field],
      });
    } else if (bound !== undefined) {
      const value = readTyped(bound, slot(field), review);
      if (value !== undefined && typeof value !== 'boolean') parameter[field] = value;
    }
  }
  const { minValue, maxValue } = parameter;
  const reversed = (magnitude(type, minValue) ?? -Infinity) > (magnitude(type, maxValue) ?? Infinity);
  if (reversed) {
    const message = `No value fits ${quote(name)}: its minValue ${showValue(minValue)} is above its maxValue ${showValue(maxValue)}`;
    review.report({ code: 'schema', message, path: [...path, 'minValue'] });
  }
  if (parameter.default === '' && type !== 'STRING') delete parameter.default;
  const value = parameter.default === undefined ? undefined : readTyped(parameter.default, slot('default'), review);
  if (value === undefined) return;
  parameter.default = value;
  const excess = reversed ? undefined : outOfBounds(parameter, value);
  if (excess) {
    review.report({
      code: 'parameter-mismatch',
      message: `The default of ${quote(name)} is out of bounds: ${excess}`,
      path: [...path, 'default'],
    });
  }
}
