/** Parts that several requests share. */
import { z } from 'zod';
import { TEMPLATE_KINDS, type DocumentKind } from '../../engine/documents/model.ts';
import { utf8Bytes } from '../../engine/documents/scalar.ts';
import { LIMITS } from '../../engine/limits.ts';

const STRING_LIMIT = `is over the limit of ${LIMITS.stringBytes / 1024} KB for a string`;

export const name = z.string().min(1).max(LIMITS.nameCharacters);
export const id = z.string().min(1).max(LIMITS.idCharacters);
export const lotId = z
  .string()
  .trim()
  .min(1, 'must not be empty')
  .regex(/^\P{Cc}*$/u, 'must be one line, with no control characters')
  .pipe(name);
export const text = z.string().refine((value) => utf8Bytes(value) <= LIMITS.stringBytes, STRING_LIMIT);
export const scalar = z.union([z.boolean(), z.number(), text], {
  error: (issue) => (issue.input === undefined ? undefined : 'must be a number, text, true or false'),
});
export const credentials = z.strictObject({ user: name, password: z.string().max(LIMITS.nameCharacters) });
export const byId = z.object({ id: z.string() });

/** Null says the same as leaving it out, since that is how many clients say it. */
export function optional<Value>(schema: z.ZodType<Value>): z.ZodOptional<z.ZodType<Value | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export function anyCase<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  const canonical = (given: unknown): unknown =>
    words.find((word) => typeof given === 'string' && word.toLowerCase() === given.toLowerCase()) ?? given;
  return z.preprocess(canonical, z.enum(words));
}

export const documentKind = anyCase<DocumentKind>(['Recipe', ...TEMPLATE_KINDS, 'Unit', 'Scenario']);
export const byKindAndName = z.object({ kind: documentKind, name: z.string() });

function nestsWithin(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((inner) => nestsWithin(inner, depth - 1));
}

/** Any JSON of a size that is fit for the journal. */
export const boundedJson = z
  .unknown()
  .refine((value) => nestsWithin(value, LIMITS.provenanceDepth), {
    error: `is nested deeper than the limit of ${LIMITS.provenanceDepth}`,
    abort: true,
  })
  .refine((value) => value === undefined || utf8Bytes(JSON.stringify(value)) <= LIMITS.stringBytes, STRING_LIMIT);

/** Passed on as it is, because a copy would lose a key named `__proto__`. */
export const scalarsByName = z
  .custom<Record<string, unknown>>(
    (value) => typeof value === 'object' && !Array.isArray(value) && nestsWithin(value, 1),
    'must be an object of numbers, text, true or false',
  )
  .meta({ type: 'object' });

export const wholeNumber = z.coerce
  .number<string>()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const limit = z.coerce
  .number<string>()
  .int()
  .min(1)
  .transform((asked) => Math.min(asked, LIMITS.itemsPerPage))
  .default(LIMITS.itemsPerPage);
export const paging = z.object({ after: wholeNumber.optional(), limit });
