import { z } from 'zod';
import { SCHEMAS } from '../../engine/documents/schemas.ts';

/** What `phaseline schema` prints. It gives the shape of a document; `validate` checks much more. */
export function schemaText(kind?: string): string {
  const chosen = Object.entries(SCHEMAS).filter(([name]) => name.toLowerCase() === (kind ?? name).toLowerCase());
  if (chosen.length === 0) throw new Error(`${kind} is not one of ${Object.keys(SCHEMAS).join(', ')}`);
  const anyOfThem = z.union(chosen.map(([, each]) => each));
  const described = z.toJSONSchema(anyOfThem, {
    target: 'draft-7',
    io: 'input',
    unrepresentable: 'any',
    reused: 'ref',
  });
  return `${JSON.stringify(described, null, 2)}\n`;
}
